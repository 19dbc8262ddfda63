"""Turns, rounds and actions."""

from typing import Annotated

from domain import kit
from .draws import require_no_open_draw
from .state import HalcyonState, Ref
from .vitality import require_unbroken


class TurnStarted(kit.Fact):
    """A combatant's turn began. A `new_round` gives everyone their Reaction; `skipped` are the Broken."""

    stored_as = "TurnStarted"

    round: int
    new_round: bool
    actions: int
    skipped: list[str]

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        table = state.table
        for character in filter(None, (table.turn, event.character)):
            renew_actions(state, character, event.position)
        state.sheet(event.character).actions_left = self.actions
        table.turn, table.round = event.character, self.round
        if self.new_round:
            for character in table.order:
                renew_reaction(state, character, event.position)


class ActionsSpent(kit.Fact):
    """A combatant spent actions on something that plays no card."""

    stored_as = "ActionsSpent"
    version = 2
    prose_fields = ("description",)

    count: int
    description: str

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        spend_actions(state, event, self.count)


def renew_actions(state: HalcyonState, character: str, position: int) -> None:
    sheet = state.sheet(character)
    sheet.actions_left, sheet.has_struck = sheet.actions, False
    state.character(character).caused("actions_left", position, afresh=True)


def renew_reaction(state: HalcyonState, character: str, position: int) -> None:
    state.sheet(character).reaction_ready = True
    state.character(character).caused("reaction_ready", position, afresh=True)


def spend_actions(state: HalcyonState, event: kit.Event, count: int) -> None:
    state.sheet(event.character).actions_left -= count
    state.character(event.character).caused("actions_left", event.position)


def require_combat(ref: Ref, rule: str) -> None:
    if not ref.table.order:
        raise kit.Refusal("no-combat", "No combat is running. The GM has to start one first.", rule)


def require_combatant(ref: Ref, character: str, rule: str) -> None:
    require_combat(ref, rule)
    if character not in ref.table.order:
        raise kit.Refusal("not-in-combat", f"{ref.name(character)} is not in the combat.", rule)


def require_no_attack(ref: Ref) -> None:
    if attack := ref.table.attack:
        whose = f"{ref.name(attack.attacker)}'s attack on {ref.name(attack.target)}"
        ref.require(False, "HA-10", "attack-open", f"{whose} must be settled first.")


def require_turn(ref: Ref, character: str, rule: str) -> None:
    """It is the character's turn, and nothing of it is half done."""
    require_combatant(ref, character, rule)
    turn = ref.table.turn or character
    ref.require(turn == character, rule, "out-of-turn", f"It is {ref.name(turn)}'s turn.")
    require_no_open_draw(ref, character)
    require_no_attack(ref)


def require_actions(ref: Ref, character: str, count: int, rule: str = "HA-9") -> None:
    require_unbroken(ref, character)
    require_turn(ref, character, rule)
    left = ref.sheet(character).actions_left
    if count > left:
        detail = f"That costs {count}, and {ref.name(character)} has {left} left to spend."
        raise kit.Refusal("no-actions", detail, rule)


def pass_turn(ref: Ref, leaving: str | None = None) -> None:
    """Start the next turn. The Broken are passed over, unless nobody else is left."""
    table = ref.table
    start = table.order.index(table.turn) + 1 if table.turn else len(table.order)
    queue = [character for character in table.order[start:] + table.order[:start] if character != leaving]
    following = next((character for character in queue if not ref.sheet(character).broken), queue[0])
    new_round = table.order.index(following) < start
    skipped = queue[: queue.index(following)]
    fact = TurnStarted(table.round + new_round, new_round, ref.sheet(following).actions, skipped)
    ref.record(fact, following, rules=["HA-7", "HA-9", *["HA-15"] * bool(skipped)])


class SpendAction(kit.CharacterCommand):
    """Spend actions on a Stride, or on anything else that plays no card."""

    verb = "spend-action"
    public_fields = ("description", "count")

    description: kit.Text = ""
    count: Annotated[int, kit.shape(minimum=1, maximum=20)] = 1

    def decide(self, ref: Ref) -> None:
        require_actions(ref, self.character, self.count)
        ref.record(ActionsSpent(self.count, self.description), self.character, rules="HA-9")

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        if seen.table.turn == character:
            yield kit.Offer("Spend an action", cls(character, "Stride"), asks=["description", "count"])


class EndTurn(kit.Command):
    """End a turn, and start the next."""

    verb = "end-turn"
    public_fields = ("character",)

    character: Annotated[kit.CharacterId, kit.shape("Whoever has the turn, if left out.")] | None = None

    def subject(self) -> str | None:
        return self.character

    def decide(self, ref: Ref) -> None:
        require_combat(ref, "HA-9")
        character = self.character or ref.table.turn or ""
        if not ref.controls(character):
            raise kit.Forbidden(
                f"It is {ref.name(character)}'s turn, which is not yours to end.", "not-your-character"
            )
        require_turn(ref, character, "HA-9")
        pass_turn(ref)

    @classmethod
    def offers(cls, ref: Ref, seen: HalcyonState) -> kit.Offers:
        if seen.table.turn and ref.controls(seen.table.turn):
            yield kit.Offer("End the turn", cls(seen.table.turn))
