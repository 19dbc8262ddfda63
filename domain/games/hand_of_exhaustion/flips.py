"""Tests: the flip, the card from the hand, and the outcome."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from domain import kit
from .exhaustion import playable_cards, require_able, require_playable
from .hands import draw, refill
from .state import FactName, OpenTest, Ref, State

Outcome = Literal["critical", "success", "failure"]
Target = Annotated[int, kit.shape("What the best card must reach.", minimum=6, maximum=13)]
Skill = Annotated[kit.Name, kit.shape("The profession or the interest that helps, as the sheet names it.")]
Equipped = Annotated[bool, kit.shape("Whether equipment helps.")]

VALUES: dict[kit.Rank, int] = {rank: value for value, rank in enumerate(get_args(kit.Rank), 1)}


def value_of(card: kit.PlayingCard) -> int:
    return VALUES[card.rank]


def outcome_of(values: Sequence[int], target: int) -> Outcome:
    if len(set(values)) < len(values):
        return "critical"
    return "success" if max(values) >= target else "failure"


def flip_size(state: State, character: str, skill: str | None, equipment: bool) -> list[kit.BreakdownPart]:
    """Why each card of a flip is turned."""
    sheet, parts = state.sheet(character), [kit.BreakdownPart("Test", 1, "HE-4")]
    if skill is not None:
        known = [name for name in sheet.skills.names if name.casefold() == skill.casefold()]
        if not known:
            detail = f"{state.name(character)}'s skills are {', '.join(sheet.skills.names)}, and not {skill}."
            raise kit.Refusal("skill-not-held", detail, "HE-4")
        parts.append(kit.BreakdownPart(known[0], 1, "HE-4"))
    return [*parts, kit.BreakdownPart("Equipment", 1, "HE-4")] if equipment else parts


def require_no_test(ref: Ref, character: str) -> None:
    if test := ref.table.tests.get(character):
        awaited = "a card, or a pass" if test.waits_for == "add-card" else "its consequence"
        detail = f"{ref.name(character)}'s test is still open, and waits for {awaited}."
        raise kit.Refusal("test-open", detail, "HE-7" if test.waits_for == "add-card" else "HE-6")


def awaits(state: State, character: str, command: str) -> bool:
    test = state.table.tests.get(character)
    # Between a test's first event and its flip, there is nothing to answer yet.
    return test is not None and test.waits_for == command and state.count(character, "flip") > 0


class TestStarted(kit.Fact):
    """A character began a test. `flip` says why each card is turned."""

    stored_as = "TestStarted"
    version = 2
    prose_fields = ("description",)

    target: int
    description: str
    skill: str | None
    equipment: bool
    facts: list[FactName]
    flip: list[kit.BreakdownPart]
    may_add_card: bool

    def evolve(self, state: State, event: kit.Event) -> None:
        test = OpenTest(event.position, self.target, self.description, "add-card")
        state.table.tests[event.character or ""] = test


class CardPlayed(kit.CardPlayed):
    """A card went from the hand into the flip."""

    after_flip: bool


class CardsFlipped(kit.Fact):
    """Cards were turned from the deck into the flip."""

    stored_as = "CardsFlipped"


class TestResolved(kit.Fact):
    """A test was settled. `value` is the `highest` card's, and the `matched` cards share a rank."""

    stored_as = "TestResolved"

    outcome: Outcome
    target: int
    cards: list[kit.CardName]
    highest: kit.CardName
    value: int
    matched: list[kit.CardName]

    def evolve(self, state: State, event: kit.Event) -> None:
        if self.outcome == "failure":
            state.table.tests[event.character or ""].waits_for = "consequence"
        else:
            del state.table.tests[event.character or ""]


class TakeTest(kit.CharacterCommand, kw_only=True):
    """Flip cards against a target. With two helpful facts and no `card`, the test waits for `add-card`."""

    verb = "test"
    public_fields = ("target", "description", "skill", "equipment", "facts")
    own_words = "description"

    target: Target
    description: kit.Text = ""
    skill: Skill | None = None
    equipment: Equipped = False
    facts: Annotated[list[FactName], kit.shape("The facts that help.", maxItems=3, uniqueItems=True)] = []
    card: (
        Annotated[kit.CardId, kit.shape("A card of the hand to play before the flip. It needs a fact.")]
        | None
    ) = None

    def judgement(self) -> kit.Judgement:
        return kit.Judgement.STATED

    def decide(self, ref: Ref) -> None:
        who, facts = self.character, self.facts
        require_able(ref.state, who)
        require_no_test(ref, who)
        flip = flip_size(ref.state, who, self.skill, self.equipment)
        ref.require(facts or not self.card, "HE-7", "no-fact", "Name a fact that helps, to play a card.")
        card = _from_hand(ref, who, self.card)
        # A rewind to before the session's deal leaves a hand empty.
        refill(ref, who)
        cards_left = ref.state.count(who, "deck") + ref.state.count(who, "discard")
        ref.require(card or cards_left, "HE-9", "no-cards", f"{ref.name(who)} has no card left to flip.")

        waits = len(facts) > 1 and card is None
        skill = flip[1].label if self.skill else None
        started = TestStarted(self.target, self.description, skill, self.equipment, facts, flip, waits)
        ref.record(started, who, rules="HE-4")
        if card:
            _play(ref, who, card, after_flip=False)
        draw(ref, who, len(flip), "flip", "HE-4", CardsFlipped())
        if not waits:
            _resolve(ref, who)

    @classmethod
    def offers_for(cls, seen: State, character: str) -> kit.Offers:
        sheet, asks = seen.sheet(character), ["description"]
        facts = among_facts(seen, character)
        choices = {
            "target": kit.Choice([kit.Option(target, str(target)) for target in range(6, 14)]),
            "skill": kit.Choice(
                [kit.Option(None, "No skill"), *(kit.Option(name, name) for name in sheet.skills.names)]
            ),
            "equipment": kit.Choice([kit.Option(False, "No equipment"), kit.Option(True, sheet.equipment)]),
        }
        yield kit.Offer("Test", cls(character, target=9), choices | {"facts": kit.Choice(facts, 0, 3)}, asks)
        if cards := playable_cards(seen, character):
            example = cls(character, target=9, facts=["belief"], card=max(cards, key=value_of).id)
            more = {"facts": kit.Choice(facts, 1, 3), "card": kit.among_cards(seen, character, cards)}
            yield kit.Offer("Test with a card from the hand", example, choices | more, asks)


class AddCard(kit.CharacterCommand):
    """Having seen the flip of a test that two facts help, add a card from the hand, or pass."""

    verb = "add-card"

    card: Annotated[kit.CardId, kit.shape("The card to add. To name none is to pass.")] | None = None

    def decide(self, ref: Ref) -> None:
        who = self.character
        ref.require(
            awaits(ref.state, who, "add-card"),
            "HE-7",
            "nothing-to-add-to",
            f"{ref.name(who)} has no flip that waits for a card. Only a test with two helpful facts does.",
        )
        if card := _from_hand(ref, who, self.card):
            _play(ref, who, card, after_flip=True)
        _resolve(ref, who)

    @classmethod
    def offers_for(cls, seen: State, character: str) -> kit.Offers:
        if awaits(seen, character, "add-card"):
            if cards := playable_cards(seen, character):
                choices = {"card": kit.among_cards(seen, character, cards)}
                yield kit.Offer("Add a card", cls(character, max(cards, key=value_of).id), choices)
            yield kit.Offer("Add no card", cls(character))


def among_facts(seen: State, character: str) -> list[kit.Option]:
    facts = seen.sheet(character).facts
    return [kit.Option(name, f"{name.capitalize()}: {getattr(facts, name)}") for name in get_args(FactName)]


def _from_hand(ref: Ref, character: str, named: str | None) -> kit.PlayingCard | None:
    if named is None:
        return None
    require_able(ref.state, character)
    [card] = ref.take(character, "hand", [named], "HE-7")
    require_playable(ref.state, character, card)
    return card


def _play(ref: Ref, character: str, card: kit.PlayingCard, after_flip: bool) -> None:
    into_flip = ref.move(character, "hand", "flip", [card])
    ref.record(CardPlayed(card.named, after_flip), character, into_flip, rules="HE-7")
    refill(ref, character)


def _resolve(ref: Ref, character: str) -> None:
    flip, target = ref.state.pile(character, "flip"), ref.table.tests[character].target
    values, highest = [value_of(card) for card in flip], max(flip, key=value_of)
    outcome = outcome_of(values, target)
    matched = [card.named for card in flip if values.count(value_of(card)) > 1]
    fact = TestResolved(outcome, target, [card.named for card in flip], highest.named, max(values), matched)
    spent = ref.move(character, "flip", "discard", [] if outcome == "failure" else flip)
    ref.record(fact, character, spent, rules="HE-5")
