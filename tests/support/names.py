"""What must hold of names and ids, in any game."""

import json
from functools import partial

import msgspec

from api.schemas import parse
from domain.campaign.requests import submit
from domain.engine.state import GM
from domain.references import references_in, with_references_replaced
from domain.refusals import Refusal

# With one number after them, they have one slug.
CLASHING = ("Рана", "Ожог")


def check_distinct_ids(bot):
    """Whatever the GM can make by giving only a name, no second name takes the place of the first."""
    table, made = bot.table, set()
    for action in table.get("GM", "/actions")["actions"]:
        command, fields = action["command"], bot.schemas[action["command"]]["properties"]
        if command in made or not {"id", "name"} <= fields.keys():
            continue
        made.add(command)
        body = {key: value for key, value in action["example"].items() if key not in ("id", "drawn")}
        names = [f"{name} {len(made)}" for name in CLASHING]
        accepted = [name for name in names if bot.attempt("GM", command, body | {"name": name})]
        shown = json.dumps(table.get("GM"), ensure_ascii=False)
        assert [name for name in accepted if name in shown] == accepted, command
        assert len(accepted) != 1, f"{command} takes one of two names"


def check_names_do_for_ids(table, member):
    """An example is accepted with names in place of its ids, unless a name could mean several things."""
    campaign = table.campaign
    ref = table.host.ledger.environment.referee(table.past, campaign.state, table.members[member], "trial")
    for action in table.get(member, "/actions")["actions"]:
        command = parse(action["example"], campaign.rulebook.commands[action["command"]])
        typed = with_references_replaced(command, partial(_name_of, ref, command))
        try:
            submit(ref.trial(), typed)
        except Refusal as refusal:
            assert refusal.code == "ambiguous-name", (refusal.detail, msgspec.to_builtins(typed))
            # Where a field says which pile its cards lie in, any copy will do.
            cards = [reference for reference in references_in(typed) if reference.thing == "card"]
            assert not any(refusal.detail.startswith(card.typed) and card.piles for card in cards), action


def _name_of(ref, command, reference):
    """In capitals, so that it is never the id."""
    state, character = ref.state, ref.state.play.characters.get(command.subject())
    things = {"character": state.record.seats, "member": state.record.members}.get(reference.thing)
    if reference.thing == "character" and reference.typed not in (GM, *things):
        # One who is being brought in has an id, and no name yet.
        return reference.typed
    if reference.thing == "card":
        things = state.holding(getattr(reference.within, "owner", command.subject())).cards
    if things is None:
        names = ref.game.names_of(reference.thing, state.table, character and character.sheet)
    else:
        names = {id: thing.name for id, thing in things.items()}
    return names.get(reference.typed, reference.typed).upper()
