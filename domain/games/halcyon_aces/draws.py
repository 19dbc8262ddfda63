"""The draw behind every check: cards come off the deck, one is played, and the rest go under it."""

from collections.abc import Sequence

from domain import kit
from . import values
from .outcomes import conclude
from .state import DECK, DRAWN, FATIGUE, Attack, Benefit, Check, HalcyonState, Purpose, Ref, Result, is_enemy
from .values import Reprieve


class CheckStarted(kit.Fact):
    """A character began a check, Strike, Technique or Active Guard, for `actions` or for their Reaction."""

    stored_as = "CheckStarted"
    version = 2
    prose_fields = ("check/description",)

    check: Check
    actions: int = 0
    reaction: bool = False
    awaits_defence: bool = False

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        check, table, who = self.check, state.table, event.character or ""
        character = state.character(who)
        table.checks[who] = check
        if check.is_attack:
            table.attack = Attack(
                attacker=who, target=check.target or "", check=check, awaits_defence=self.awaits_defence
            )
        elif check.purpose == "active-guard" and table.attack:
            table.attack.awaits_defence = False
        character.sheet.has_struck |= check.first_strike
        if self.actions:
            character.sheet.actions_left -= self.actions
            character.caused("actions_left", event.position)
        if self.reaction:
            character.sheet.reaction_ready = False
            character.caused("reaction_ready", event.position, afresh=True)


class CardPlayed(kit.CardPlayed):
    """A card was played for an EV of `value`. It went to fatigue, unless `returned_by` gives a reason."""

    purpose: Purpose
    value: int
    breakdown: list[kit.BreakdownPart]
    returned_by: list[Reprieve] = []
    takes: list[Benefit] = []

    @property
    def result(self) -> Result:
        critical = "critical" in self.returned_by
        return Result(
            value=self.value, breakdown=self.breakdown, card=self.card, critical=critical, takes=self.takes
        )

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        _close(state, event, self.result)


class FixedValueUsed(kit.Fact):
    """An enemy played no card, and its fixed value gave an EV of `value`."""

    stored_as = "FixedValueUsed"

    purpose: Purpose
    value: int
    breakdown: list[kit.BreakdownPart]
    takes: list[Benefit] = []

    @property
    def result(self) -> Result:
        return Result(value=self.value, breakdown=self.breakdown, takes=self.takes)

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        _close(state, event, self.result)


class DeckExhausted(kit.Fact):
    """A character had to draw, and their deck was empty."""

    stored_as = "DeckExhausted"

    purpose: Purpose

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        _close(state, event, Result())


class CardCycled(kit.Fact):
    """Resonant Soul put the top card of a deck on its bottom, unseen."""

    stored_as = "CardCycled"


class CheckCancelled(kit.Fact):
    """The GM called off a check or an attack. Cards that were drawn for it went under the deck."""

    stored_as = "CheckCancelled"

    purpose: Purpose

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        table = state.table
        table.checks.pop(event.character or "", None)
        if table.attack and table.attack.attacker == event.character:
            table.attack = None


def _close(state: HalcyonState, event: kit.Event, result: Result) -> None:
    check, attack = state.table.checks.pop(event.character or "", None), state.table.attack
    if check and attack and check.is_attack:
        attack.result = result
    elif check and attack and check.purpose == "active-guard":
        attack.active_guard = result


def require_no_open_draw(ref: Ref, character: str, rule: str = "HA-2") -> None:
    """Enemies share one drawn pile, so any enemy's open check holds up all of them."""
    for other in ref.table.checks:
        if ref.state.owner(other) == ref.state.owner(character):
            detail = f"{ref.name(other)} has drawn cards, and must play one first."
            raise kit.Refusal("check-open", detail, rule)


def draw(ref: Ref, character: str, count: int, purpose: Purpose, rule: str) -> list[kit.PlayingCard]:
    cards = ref.dealer.draw(character, count, DRAWN, purpose, rule)
    if len(cards) < count and is_enemy(ref.state, character):
        refill_gm_deck(ref)
        cards += ref.dealer.draw(character, count - len(cards), DRAWN, purpose, rule)
    return cards


def refill_gm_deck(ref: Ref) -> None:
    if kit.GM in ref.state.play.holdings and ref.state.count(kit.GM, FATIGUE):
        ref.dealer.shuffle(kit.GM, ref.move_all(kit.GM, FATIGUE, DECK), rules="HA-12")


def open_check(
    ref: Ref, character: str, opening: CheckStarted, rules: Sequence[str], take: Benefit | None = None
) -> None:
    """Begin a check, and finish it at once if there is no card to choose. It is a command's last step."""
    check, fixed = opening.check, ref.sheet(character).fixed_value
    if fixed is None:
        ref.checks_passed(draws=True)
    ref.record(opening, character, rules=rules)
    if fixed is not None:
        parts = [values.fixed_value(fixed), *check.modifiers]
        used = FixedValueUsed(
            check.purpose, kit.total(parts), parts, values.benefits_taken(check, fixed, take)
        )
        ref.record(used, character, rules="HA-12")
        conclude(ref, character, check, used.result)
    elif not draw(ref, character, values.draw_size(check.rating), check.purpose, "HA-2"):
        ref.record(DeckExhausted(check.purpose), character, rules="HA-5")
        conclude(ref, character, check, Result())


def play_card(
    ref: Ref, character: str, card: kit.PlayingCard, unplayed: Sequence[kit.PlayingCard], take: Benefit | None
) -> None:
    check, sheet = ref.table.checks[character], ref.sheet(character)
    parts = values.breakdown(card, check)
    reprieves = values.reprieves(card, check, sheet, ref.settings)
    takes = values.benefits_taken(check, values.BASE_VALUES[card.rank], take)
    played = CardPlayed(card.named, check.purpose, kit.total(parts), parts, reprieves, takes)
    ref.record(
        played,
        character,
        ref.move(character, DRAWN, DECK, unplayed),
        ref.move(character, DRAWN, DECK if reprieves else FATIGUE, [card], shown=True),
        rules=["HA-1", "HA-3", "HA-4", *(values.REPRIEVE_RULES[reason] for reason in reprieves)],
    )
    if values.stirs_soul(card, check, sheet) and ref.state.count(character, DECK):
        ref.dealer.cycle(character, CardCycled(), "HA-24")
    conclude(ref, character, check, played.result)


def cancel_checks(ref: Ref, concerning: str | None = None) -> None:
    """Call off every check and attack, or only those that are by or against one character."""
    attack = ref.table.attack
    ends_attack = attack is not None and concerning in (None, attack.attacker, attack.target)
    for character, check in list(ref.table.checks.items()):
        in_attack = check.is_attack or check.purpose == "active-guard"
        if concerning in (None, character, check.target) or (ends_attack and in_attack):
            returned = ref.move_all(character, DRAWN, DECK)
            ref.record(CheckCancelled(check.purpose), character, returned, rules="HA-3")
    if ends_attack and (attack := ref.table.attack):
        ref.record(CheckCancelled(attack.check.purpose), attack.attacker)
