"""Tests: the flip, the card from the hand, and the outcome."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, get_args

from domain.campaign.commands import CharacterCommand, Choice, Judgement, Offer, Option, among_cards
from domain.campaign.events import Event, Fact
from domain.cards.card import CardName
from domain.cards.playing_cards import PlayingCard, Rank
from domain.fields import CardId, Name, Text, shape
from domain.games.hand_of_exhaustion.exhaustion import playable_cards, require_able, require_playable
from domain.games.hand_of_exhaustion.hands import draw, refill
from domain.games.hand_of_exhaustion.state import FactName, OpenTest, Ref, State
from domain.mechanics import commitments
from domain.mechanics.commitments import Part
from domain.refusals import Refusal

Outcome = Literal["critical", "success", "failure"]
Target = Annotated[int, shape("What the best card must reach.", minimum=6, maximum=13)]
Skill = Annotated[Name, shape("The profession or the interest that helps, as the sheet names it.")]
Equipped = Annotated[bool, shape("Whether equipment helps.")]

VALUES: dict[Rank, int] = {rank: value for value, rank in enumerate(get_args(Rank), 1)}


def value_of(card: PlayingCard) -> int:
    return VALUES[card.rank]


def outcome_of(values: Sequence[int], target: int) -> Outcome:
    if len(set(values)) < len(values):
        return "critical"
    return "success" if max(values) >= target else "failure"


def flip_size(state: State, character: str, skill: str | None, equipment: bool) -> list[Part]:
    """Why each card of a flip is turned."""
    sheet, parts = state.sheet(character), [Part("Test", 1, "HE-4")]
    if skill is not None:
        known = [name for name in sheet.skills.names if name.casefold() == skill.casefold()]
        if not known:
            detail = f"{state.name(character)}'s skills are {', '.join(sheet.skills.names)}, and not {skill}."
            raise Refusal("skill-not-held", detail, "HE-4")
        parts.append(Part(known[0], 1, "HE-4"))
    return [*parts, Part("Equipment", 1, "HE-4")] if equipment else parts


def require_no_test(ref: Ref, character: str) -> None:
    if test := ref.table.tests.get(character):
        detail = f"{ref.name(character)}'s test is still open, and waits for {test.waits_for}."
        raise Refusal("test-open", detail, "HE-7" if test.waits_for == "add-card" else "HE-6")


def awaits(state: State, character: str, command: str) -> bool:
    test = state.table.tests.get(character)
    # Between a test's first event and its flip, there is nothing to answer yet.
    return test is not None and test.waits_for == command and state.count(character, "flip") > 0


class TestStarted(Fact):
    """A character began a test. `flip` says why each card is turned."""

    target: int
    description: str
    skill: str | None
    equipment: bool
    facts: list[FactName]
    flip: list[Part]
    may_add_card: bool

    def evolve(self, state: State, event: Event) -> None:
        test = OpenTest(event.position, self.target, self.description, "add-card")
        state.table.tests[event.character or ""] = test


class CardPlayed(commitments.CardPlayed):
    """A card went from the hand into the flip."""

    after_flip: bool


class CardsFlipped(Fact):
    """Cards were turned from the deck into the flip."""


class TestResolved(Fact):
    """A test was settled. `value` is the `highest` card's, and the `matched` cards share a rank."""

    outcome: Outcome
    target: int
    cards: list[CardName]
    highest: CardName
    value: int
    matched: list[CardName]

    def evolve(self, state: State, event: Event) -> None:
        if self.outcome == "failure":
            state.table.tests[event.character or ""].waits_for = "consequence"
        else:
            del state.table.tests[event.character or ""]


class TakeTest(CharacterCommand, kw_only=True):
    """Flip cards against a target. With two helpful facts and no `card`, the test waits for `add-card`."""

    verb = "test"

    target: Target
    description: Text = ""
    skill: Skill | None = None
    equipment: Equipped = False
    facts: Annotated[list[FactName], shape("The facts that help.", maxItems=3, uniqueItems=True)] = []
    card: Annotated[CardId, shape("A card of the hand to play before the flip. It needs a fact.")] | None = (
        None
    )

    def judgement(self) -> Judgement:
        return Judgement.STATED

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
    def offers_for(cls, seen: State, character: str) -> Iterable[Offer]:
        sheet, asks = seen.sheet(character), ["description"]
        facts = among_facts(seen, character)
        choices = {
            "target": Choice([Option(target, str(target)) for target in range(6, 14)]),
            "skill": Choice([Option(None, "No skill"), *(Option(name, name) for name in sheet.skills.names)]),
            "equipment": Choice([Option(False, "No equipment"), Option(True, sheet.equipment)]),
        }
        yield Offer("Test", cls(character, target=9), choices | {"facts": Choice(facts, 0, 3)}, asks)
        if cards := playable_cards(seen, character):
            example = cls(character, target=9, facts=["belief"], card=max(cards, key=value_of).id)
            more = {"facts": Choice(facts, 1, 3), "card": among_cards(seen, character, cards)}
            yield Offer("Test with a card from the hand", example, choices | more, asks)


class AddCard(CharacterCommand):
    """Having seen the flip of a test that two facts help, add a card from the hand, or pass."""

    verb = "add-card"

    card: Annotated[CardId, shape("The card to add. Null passes.")] | None = None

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
    def offers_for(cls, seen: State, character: str) -> Iterable[Offer]:
        if awaits(seen, character, "add-card"):
            if cards := playable_cards(seen, character):
                choices = {"card": among_cards(seen, character, cards)}
                yield Offer("Add a card", cls(character, max(cards, key=value_of).id), choices)
            yield Offer("Add no card", cls(character))


def among_facts(seen: State, character: str) -> list[Option]:
    facts = seen.sheet(character).facts
    return [Option(name, f"{name.capitalize()}: {getattr(facts, name)}") for name in get_args(FactName)]


def _from_hand(ref: Ref, character: str, named: str | None) -> PlayingCard | None:
    if named is None:
        return None
    require_able(ref.state, character)
    [card] = ref.take(character, "hand", [named], "HE-7")
    require_playable(ref.state, character, card)
    return card


def _play(ref: Ref, character: str, card: PlayingCard, after_flip: bool) -> None:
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
