"""Chance stays as it fell: a command that is judged again gets the cards and dice that it got then."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Literal

from domain.cards.chance import SeedUse
from domain.cards.piles import C, Move
from domain.engine.dealers.dealer import Reports
from domain.engine.dealers.facts import CardsReported, DeckShuffled, DiceRolled, require_real_cards
from domain.engine.dealers.table import TableDealer
from domain.engine.draft import Draft, Rules
from domain.engine.events import Event, Fact
from domain.names import Names
from domain.refusals import Invalid, Refusal

# By owner, the real cards that an edit has reported in place of others, and that are still to be used.
Mended = dict[str, list[str]]


def reports_in(events: Sequence[Event]) -> dict[str, list[str]]:
    reports = {e.character or "": e.fact for e in events if isinstance(e.fact, CardsReported)}
    return {owner: report.cards or [] for owner, report in reports.items() if report.count}


def mended_before(mended: Mended, events: Sequence[Event]) -> Mended:
    """A command's own report replaces whatever was reported earlier."""
    replaced = {event.character for event in events if isinstance(event.fact, CardsReported)}
    return {owner: cards for owner, cards in mended.items() if owner not in replaced}


def mended_after(mended: Mended, events: Sequence[Event], used: Counter[str]) -> Mended:
    """The cards that a command took off a real deck are gone, even if it needs fewer of them now."""
    taken: Counter[str] = Counter()
    for move in (move for event in events for move in event.moves if move.how == "reported"):
        taken[move.owner] += move.count
    return {owner: cards[max(taken[owner], used[owner]) :] for owner, cards in mended.items()}


class RecordedDealer(TableDealer[C]):
    """Real cards and dice that the command now reports otherwise take the place of the recorded ones."""

    def __init__(self, ref: Draft[C, Any, Any, Any], events: Sequence[Event], mended: Mended) -> None:
        super().__init__(ref)
        self.events = events
        self.mended, self.used = mended_before(mended, events), Counter[str]()
        self._reports = reports_in(events)
        self._rolls = [event for event in events if isinstance(event.fact, DiceRolled)]
        # A card that went to a hand is never dealt anywhere else, where more people might see it.
        self._recorded: dict[tuple[str, str | None, str | None], list[str]] = defaultdict(list)
        self._target = ""
        for move in (move for event in events for move in event.moves if move.how != "named"):
            self._recorded[move.owner, move.source, move.target] += [card.id for card in move.cards or ()]

    def shuffle(self, character: str, *moves: Move, rules: Rules = ()) -> None:
        self.ref.record(DeckShuffled(), character, *moves, rules=rules)

    def draw(
        self, character: str, count: int, to: str, purpose: str, rules: Rules = (), fact: Fact | None = None
    ) -> list[C]:
        self._target = to
        return super().draw(character, count, to, purpose, rules, fact)

    def pick(
        self,
        character: str,
        count: int,
        source: str,
        to: str,
        purpose: str,
        rules: Rules = (),
        fact: Fact | None = None,
        among: Callable[[C], bool] = lambda card: True,
    ) -> list[C]:
        self._target = to
        return super().pick(character, count, source, to, purpose, rules, fact, among)

    def accept(self, command: Reports) -> None:
        if command.drawn or command.rolled:
            require_real_cards(self.ref)
        super().accept(command)
        self._note_reports({o: [*map(self.ref.game.card_id, cards)] for o, cards in self._unrecorded.items()})

    def finish(self) -> None:
        self._note_reports(reports_in(self.ref.events))

    def _note_reports(self, reports: dict[str, list[str]]) -> None:
        for owner, cards in reports.items():
            if cards == self._reports.get(owner, []):
                self.mended.pop(owner, None)
            else:
                self.mended[owner] = cards

    def _top(self, character: str, count: int, purpose: str) -> tuple[list[C], Literal["reported"]]:
        owner = self.state.owner(character)
        return self._pick(owner, count, self.deck, self.state.pile(owner, self.deck), purpose)[0], "reported"

    def _pick(
        self, owner: str, count: int, pile: str, candidates: list[C], purpose: str
    ) -> tuple[list[C], None]:
        if owner in self.mended:
            named = self.mended[owner][self.used[owner] :][:count]
            names = Names({id: card.name for id, card in self.state.holding(owner).cards.items()})
            cards = [self._reported(owner, pile, typed, candidates, names) for typed in named]
        else:
            recorded, there = self._recorded[owner, pile, self._target], {c.id: c for c in candidates}
            cards = [there[card] for card in recorded[:count] if card in there]
            del recorded[:count]
        if len(cards) < count:
            detail = f"{self.state.name(owner)} would need a card from the {pile} pile that was never drawn."
            raise Refusal("draw-never-happened", detail)
        self.used[owner] += count
        return cards, None

    def _roll(
        self, owner: str, sides: Sequence[int], purpose: str, key: str | None
    ) -> tuple[list[int], SeedUse | None]:
        then = self._rolls.pop(0) if self._rolls else None
        dice = [*then.fact.dice] if then and isinstance(then.fact, DiceRolled) else []
        results = []
        for die in sides:
            recorded = next((each for each in dice if each.sides == die), None)
            dice = [each for each in dice if each is not recorded]
            name = key or f"d{die}"
            if given := self._dice.get(name):
                self._dice[name] = given[1:]
                if given[0] > die:
                    raise Invalid({f"/rolled/{name}": f"A d{die} cannot show {given[0]}."})
                results.append(given[0])
            elif recorded:
                results.append(recorded.result)
            else:
                raise Refusal("roll-never-happened", f"It would need a d{die} that was never rolled.")
        return results, then.chance if then else None
