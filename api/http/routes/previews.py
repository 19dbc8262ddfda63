"""Previews: what a repair would do, before it is made."""

from api.http.call import Call
from api.http.routing import CAMPAIGN, Routes
from api.schemas import parse
from domain.campaign.previews import PREVIEWED, PreviewTaken, try_repair
from domain.campaign.requests import check_position
from domain.refusals import NotFound
from projections.views.previews import Preview, preview

routes = Routes("Previews")


@routes.add(
    "POST", f"{CAMPAIGN}/previews/<name>", "gm", takes=["application/json"], documented=False, work="read"
)
def preview_command(call: Call, name: str) -> Preview:
    if name not in PREVIEWED:
        raise NotFound("command", f"Only these can be previewed: {', '.join(PREVIEWED)}.")
    ledger, gm = call.ledger, call.caller.member
    command = parse(call.json(), call.campaign.rulebook.commands[name])
    reader = call.service.reader(call.campaign, gm)
    ref = ledger.environment.referee(reader.past, reader.whole_state, gm, name)
    check_position(ref, command)
    tried = try_repair(ref, command)
    view = preview(reader, tried)
    if tried.rejudged and tried.rejudged.tells_secrets:
        fact = PreviewTaken(tried.rejudged.first)
        stored = ledger.writer.execute(call.campaign, call.caller, "preview", lambda ref: ref.record(fact))
        view.recorded = True
        # If nothing else came between, the table that was previewed is still the one at the head.
        view.position += stored.position == view.position + 1
    return view
