"""Who may do something now."""

from domain import kit
from .cards import Timing
from .state import HAND, FatedState, Ref


def is_unit(state: FatedState, character: str) -> bool:
    return state.owner(character) == kit.GM


def opponents(state: FatedState, character: str) -> list[str]:
    """The characters of the other side who are still standing."""
    of_the_gm = is_unit(state, character)
    return [
        id
        for id, other in state.play.characters.items()
        if (other.owner == kit.GM) != of_the_gm and not other.benched and not other.sheet.incapacitated
    ]


def skills_held(state: FatedState, character: str) -> int:
    """Everyone can count these, as Conditions are held openly."""
    return state.count(character, HAND) - sum(card.public for card in state.pile(character, HAND))


def can_react(state: FatedState, character: str) -> bool:
    opened = state.play.table.open_actions
    return bool(opened) and any(action.character != character for action in opened)


def has_the_turn(state: FatedState, character: str) -> bool:
    if state.table.mode == "rounds":
        return state.table.active == character
    return not can_react(state, character)


def is_reaction(state: FatedState, character: str, timing: Timing) -> bool:
    """Whether something with this timing would be a Reaction, if it were declared now."""
    return timing == "reaction" or (timing != "activation" and can_react(state, character))


def may_declare(state: FatedState, character: str, timing: Timing = "activation") -> bool:
    """Whether an action's timing is right, which spares an offer its trial."""
    if state.sheet(character).incapacitated or state.table.awaiting_cost:
        return False
    if is_reaction(state, character, timing):
        return can_react(state, character)
    return (timing == "any" or has_the_turn(state, character)) and not state.table.open_actions


def require_standing(ref: Ref, character: str) -> None:
    standing = not ref.sheet(character).incapacitated
    ref.require(standing, "FH-27", "incapacitated", f"{ref.name(character)} is incapacitated.")


def require_the_turn(ref: Ref, character: str, rule: str) -> None:
    if has_the_turn(ref.state, character):
        return
    if ref.table.mode == "rounds":
        raise kit.Refusal("out-of-turn", f"It is not {ref.name(character)}'s activation.", rule)
    raise kit.Refusal("out-of-turn", "Someone else's action is open. Wait until it is resolved.", "FH-24")


def require_nothing_open(ref: Ref, rule: str = "FH-14") -> None:
    if ref.table.open_actions:
        name = ref.name(ref.table.open_actions[-1].character)
        raise kit.Refusal("action-open", f"{name}'s action is still open. Resolve it first.", rule)


def require_no_demand(ref: Ref) -> None:
    if (waiting := ref.table.awaiting_cost) is None:
        return
    if waiting.complication:
        raise kit.Refusal("complication", "The GM must adjudicate a complication first.", "FH-12")
    raise kit.Refusal(
        "cost-due", f"{ref.name(waiting.character)} must first pay what the GM demanded.", "FH-12"
    )


def require_timing(ref: Ref, character: str, timing: Timing = "activation") -> None:
    """Refuse to let a character declare an action, or a Reaction, at the wrong moment."""
    require_standing(ref, character)
    if is_reaction(ref.state, character, timing):
        if not can_react(ref.state, character):
            detail = "A Reaction answers someone else's open action, and there is none."
            raise kit.Refusal("nothing-to-react-to", detail, "FH-2")
    else:
        if timing != "any":
            require_the_turn(ref, character, "FH-2")
        require_nothing_open(ref)
    require_no_demand(ref)


def require_freeform(ref: Ref, rule: str) -> None:
    ref.require(ref.table.mode == "freeform", rule, "in-round", "This waits until the GM ends the Rounds.")
    require_nothing_open(ref)
