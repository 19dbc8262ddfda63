"""What must hold of names and ids, in any game."""

import json

import msgspec

from api.schemas import parse
from domain.campaign.requests import submit
from domain.references import references_in, with_references_replaced
from domain.refusals import Refusal

# Each pair has one slug.
CLASHING = ("Рана 1", "Ожог 1", "Jab+", "Jab-")


def check_distinct_ids(bot):
    """Whatever the GM can make by giving only a name, no second name takes the place of the first."""
    table, made = bot.table, set()
    for action in table.get("GM", "/actions")["actions"]:
        command, fields = action["command"], bot.schemas[action["command"]]["properties"]
        if command in made or not {"id", "name"} <= fields.keys():
            continue
        made.add(command)
        body = {key: value for key, value in action["example"].items() if key not in ("id", "drawn")}
        names = [f"{name} {len(made)}" for name in CLASHING[:2]]
        accepted = [name for name in names if bot.attempt("GM", command, body | {"name": name})]
        shown = json.dumps(table.get("GM"), ensure_ascii=False)
        assert [name for name in accepted if name in shown] == accepted, command
        assert len(accepted) != 1, f"{command} takes one of two names"


def check_names_do_for_ids(table, member, offered):
    """An example is accepted with names in place of its ids, unless a name could mean several things."""
    campaign = table.campaign
    ref = table.host.ledger.environment.referee(table.past, campaign.state, table.members[member], "trial")
    for action in offered["actions"]:
        command = parse(action["example"], campaign.rulebook.commands[action["command"]])
        labels = {o["value"]: o["label"] for choice in action["choices"].values() for o in choice["options"]}
        labels |= {id: seat.name for id, seat in campaign.state.record.seats.items()}
        typed = with_references_replaced(
            command, lambda r, labels=labels: labels.get(r.typed, r.typed).upper()
        )
        try:
            submit(ref.trial(), typed)
        except Refusal as refusal:
            assert refusal.code == "ambiguous-name", (refusal.detail, msgspec.to_builtins(typed))
            # Where a field says which pile its cards lie in, any copy will do.
            cards = [reference for reference in references_in(typed) if reference.thing == "card"]
            assert not any(refusal.detail.startswith(card.typed) and card.piles for card in cards), action
