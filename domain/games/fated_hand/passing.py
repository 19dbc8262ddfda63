"""Opponents pass up their chance to react, and the last pass resolves the action."""

from domain import kit
from .resolution import conclude, might_react, newest_action
from .state import FatedState, OpenAction, Ref


class ReactionPassed(kit.Fact):
    """An opponent will not react to the action that was `declared` at that position. `gm` is every unit."""

    stored_as = "ReactionPassed"

    declared: int

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        state.table.open_action(self.declared).passed.append(event.character or kit.GM)


def waiting_for_reactions(state: FatedState, action: OpenAction) -> list[kit.Waiting]:
    actor = state.name(action.character)
    return [
        kit.Waiting(
            opponent,
            # Any hidden card might allow its own Burn, so leaving that out would give a Hand away.
            ("play", "use", "burn", "pass"),
            f"{state.name(opponent)} may react to {actor}, or pass.",
        )
        for opponent in might_react(state, action)
    ]


class Pass(kit.CharacterCommand):
    """Decline to react to the newest open action. One pass covers all units, and the last one resolves it."""

    verb = "pass"
    for_gm_piles = True

    def decide(self, ref: Ref) -> None:
        action, owner = newest_action(ref), ref.state.owner(self.character)
        waited_for = set(map(ref.state.owner, might_react(ref.state, action)))
        if owner not in waited_for:
            detail = f"{ref.name(action.character)}'s action is not waiting for {ref.name(self.character)}."
            raise kit.Refusal("nothing-to-pass", detail, "FH-15")
        if len(waited_for) > 1:
            ref.checks_passed()
        ref.record(ReactionPassed(action.position), owner, rules="FH-15")
        if might_react(ref.state, action) or ref.table.awaiting_cost:
            return
        if not ref.lacks_real_cards(lambda trial: conclude(trial, newest_action(trial))):
            conclude(ref, action)

    @classmethod
    def offers(cls, ref: Ref, seen: FatedState) -> kit.Offers:
        if (actions := seen.table.open_actions) and not seen.table.awaiting_cost:
            for character in filter(ref.controls, might_react(seen, actions[-1])):
                yield kit.Offer("Pass", cls(character))
