"""The table as dealer: real cards and dice, as people report them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from domain.cards.chance import SeedUse
from domain.cards.piles import C, Move, Visibility
from domain.cards.typed_cards import are_alike
from domain.engine.dealers.dealer import Dealer, Reports
from domain.engine.dealers.facts import DeckShuffled, report_cards
from domain.engine.draft import Draft, Rules
from domain.engine.events import Fact
from domain.engine.real_decks import CardsNeeded, RealDeck
from domain.engine.state import GM, AnyState
from domain.names import Names, ambiguous
from domain.refusals import Invalid, Refusal

# The codes of the refusals that are put right by reporting real cards or dice.
SHORTAGES = ("cards-needed", "dice-needed", "card-not-in-deck")


class DiceNeeded(Struct):
    """Real dice to roll. `die` is their key in `rolled`."""

    die: str
    sides: int
    count: int
    purpose: str


def owner_of_reports(state: AnyState, command: Reports, character: str | None) -> str:
    """Whose cards `drawn` names: under a character's id or, for None, as a plain list."""
    if character is None:
        return command.draws_for(state)
    # A character whom the command adds is not at the table yet.
    joins = character != GM and character not in state.play.characters
    return character if joins and command.adds(state, character) else state.owner(character)


class TableDealer(Dealer[C]):
    """When the reported cards run out it uses stand-ins, so that one refusal lists everyone's next draw."""

    def __init__(self, ref: Draft[C, Any, Any, Any]) -> None:
        super().__init__(ref)
        # With every card in them. A refusal leaves out those that its sender may not know.
        self.needed: dict[str, CardsNeeded] = {}
        self.dice_needed: list[DiceNeeded] = []
        # All that the command has used, stand-ins included.
        self.drawn: dict[str, list[str]] = {}
        self.rolled: dict[str, list[int]] = {}
        self._unrecorded: dict[str, list[str]] = {}
        self._list_taken_for: str | None = None
        self._given: set[str] = set()
        self._dice: dict[str, list[int]] = {}
        # The decks shuffled and not yet drawn from, each with the piles that went into it.
        self._shuffled: dict[str, list[str]] = {}

    def shuffle(self, character: str, *moves: Move, rules: Rules = ()) -> None:
        owner = self.state.owner(character)
        # Cards named between sessions, or just before a deal, are meant for after its shuffle.
        if self.state.play.real_decks.get(owner, RealDeck()).reported_in not in (
            None,
            self.state.record.session,
        ):
            self._forget_reports(owner)
        self._shuffled.setdefault(owner, []).extend(m.source for m in moves if m.count and m.source)
        self.ref.record(DeckShuffled(), character, *moves, rules=rules)

    def cycle(self, character: str, fact: Fact, rules: Rules = ()) -> None:
        self.ref.record(
            fact, character, Move(self.state.owner(character), self.deck, self.deck, 1), rules=rules
        )

    def accept(self, command: Reports) -> None:
        drawn = command.drawn
        if isinstance(drawn, dict):
            drawn = {
                owner_of_reports(self.state, command, character): cards for character, cards in drawn.items()
            }
        elif drawn:
            self._list_taken_for = command.draws_for(self.state)
            drawn = {self._list_taken_for: drawn}
        else:
            drawn = {}
        for owner in drawn.keys() & self.state.play.holdings.keys():
            self.ref.require_sight(owner)
        self._unrecorded |= drawn
        self._given.update(drawn)
        self._dice |= {die: r if isinstance(r, list) else [r] for die, r in command.rolled.items()}

    def finish(self) -> None:
        self.refuse_if_short()
        for owner, cards in self._unrecorded.items():
            if owner not in self.state.play.holdings:
                raise Invalid({"/drawn": "Say whose cards these are, by listing them under a character."})
            report_cards(self.ref, owner, cards)
        for owner in self._shuffled:
            if owner not in self._given:
                self._forget_reports(owner)

    def rewound(self) -> None:
        for owner in self.state.play.holdings:
            self._forget_reports(owner)

    def _forget_reports(self, owner: str) -> None:
        if self.state.play.reported.get(owner):
            report_cards(self.ref, owner, [])

    def refuse_if_short(self) -> None:
        if self.dice_needed:
            dice = ", ".join(f"{need.count}d{need.sides}" for need in self.dice_needed)
            raise Refusal("dice-needed", f"Roll {dice}, and send the results.", needed=self.dice_needed)
        if self.needed:
            steps = [
                f"{self.state.name(need.character)}: {'shuffle, then ' * need.shuffle_first}"
                f"take {need.count} from the {need.pile} pile ({need.purpose.replace('-', ' ')})."
                for need in self.needed.values()
            ]
            if self._list_taken_for and self._list_taken_for not in self.needed:
                steps.append(
                    "The cards sent were not taken as theirs, so list each character's under their name."
                )
            needed = [n if self.ref.reads_cards(o) else n.without_cards() for o, n in self.needed.items()]
            raise Refusal("cards-needed", " ".join(["Report real cards.", *steps]), needed=needed)

    def was_given_too_few(self) -> bool:
        return not self._given.isdisjoint(self.needed)

    def _top(self, character: str, count: int, purpose: str) -> tuple[list[C], Literal["reported"]]:
        owner = self.state.owner(character)
        return self._pick(owner, count, self.deck, self.state.pile(owner, self.deck), purpose)[0], "reported"

    def _pick(
        self, owner: str, count: int, pile: str, candidates: list[C], purpose: str
    ) -> tuple[list[C], None]:
        self._give_list_to_only_deck(owner)
        if owner in self._unrecorded:
            report_cards(self.ref, owner, self._unrecorded.pop(owner))
        candidates = sorted(candidates, key=lambda card: (card.public, card.id))
        reported = self.state.play.reported.get(owner, [])[:count]
        used = self.drawn.setdefault(owner, [])
        if len(reported) < count and owner not in self.needed and not self.dice_needed:
            self.needed[owner] = CardsNeeded(
                owner,
                pile,
                count,
                purpose,
                shuffle_first=owner in self._shuffled or self.ref.game.piles[pile] is not Visibility.SECRET,
                earlier=used.copy(),
                options=[card.named for card in candidates],
                shuffle_in=self._shuffled.get(owner, []),
            )
        self._shuffled.pop(owner, None)
        names = Names({id: card.name for id, card in self.state.holding(owner).cards.items()})
        cards = [self._reported(owner, pile, typed, candidates, names) for typed in reported]
        cards += candidates[: count - len(cards)]
        used += [card.id for card in cards]
        return cards, None

    def _give_list_to_only_deck(self, owner: str) -> None:
        """Where the table has only one deck, a plain list need not say whose cards it names."""
        if self._list_taken_for == GM != owner and len(self.state.play.holdings) == 1:
            self.ref.require_sight(owner)
            self._list_taken_for, self._unrecorded[owner] = owner, self._unrecorded.pop(GM)
            self._given.add(owner)

    def _reported(self, owner: str, pile: str, typed: str, candidates: list[C], names: Names) -> C:
        """Take a reported card out of the candidates. Real copies look alike, so a name will do."""
        meant = {*names.named(typed)} or {*names.matching(typed)}
        matches = [card for card in candidates if card.id == typed] or [
            card for card in candidates if card.id in meant
        ]
        if matches and are_alike(matches):
            candidates.remove(matches[0])
            return matches[0]
        problem = f"cannot come from {self.state.name(owner)}'s {pile} pile now. Report again."
        known = self.state.holding(owner).cards
        if not self.ref.reads_cards(owner):
            detail = f"A reported card {problem}"
        elif matches:
            detail = ambiguous(typed, [card.id for card in matches]).detail
        else:
            detail = f"{known[typed].name if typed in known else typed} {problem}"
        raise Refusal("card-not-in-deck", detail, character=owner)

    def _roll(
        self, owner: str, sides: Sequence[int], purpose: str, key: str | None
    ) -> tuple[list[int], SeedUse | None]:
        keys = [key or f"d{die}" for die in sides]
        if not self.dice_needed and not self.needed:
            self.dice_needed = [
                DiceNeeded(name, die, len(self.rolled.get(name, ())) + count, purpose)
                for (name, die), count in Counter(zip(keys, sides, strict=True)).items()
                if len(self._dice.get(name, ())) < len(self.rolled.get(name, ())) + count
            ]
        results = []
        for name, die in zip(keys, sides, strict=True):
            used = self.rolled.setdefault(name, [])
            result = next(iter(self._dice.get(name, [])[len(used) :]), (die + 1) // 2)
            if result > die:
                raise Invalid({f"/rolled/{name}/{len(used)}": f"A d{die} cannot show {result}."})
            used.append(result)
            results.append(result)
        return results, None
