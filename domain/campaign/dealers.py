"""The two dealers: seeded shuffles on the server, and real cards and dice as people report them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, Generic, Literal

from msgspec import Struct

from domain.campaign.commands import Command
from domain.campaign.dealing import (
    CardsDrawn,
    Commitment,
    DeckShuffled,
    DiceRolled,
    Die,
    SecretRenewed,
    SeedsCommitted,
    report,
    require_real_cards,
)
from domain.campaign.events import Fact
from domain.campaign.secrecy import NOBODY
from domain.cards import chance as seeds
from domain.cards.card import CardName
from domain.cards.chance import SEED_KINDS, Chance
from domain.cards.piles import C, Move, Visibility
from domain.refusals import Forbidden, Invalid, Refusal

if TYPE_CHECKING:
    from domain.campaign.referee import Referee, Rules


class Dealer(ABC, Generic[C]):
    """Each method records its own event. A rule never learns which dealer it has."""

    def __init__(self, ref: "Referee[C, Any, Any, Any]") -> None:
        self.ref = ref
        self.state = ref.state
        self.deck = ref.game.deck

    @abstractmethod
    def shuffle(self, character: str, *moves: Move, rules: "Rules" = ()) -> None:
        """Shuffle a deck, after making any moves that put cards into it."""

    def draw(
        self, character: str, count: int, to: str, purpose: str, rules: "Rules" = (), fact: Fact | None = None
    ) -> list[C]:
        """Move cards from the top of the deck: as many as it has, if those are fewer."""
        count = min(count, self.state.count(character, self.deck))
        if count <= 0:
            return []
        cards, how = self._top(character, count, purpose)
        # A card of a public kind is known to be held from the moment that it is.
        held = self.ref.game.piles[to] is Visibility.PRIVATE
        runs = groupby(cards, lambda card: held and card.public)
        moves = [self.ref.move(character, self.deck, to, list(run), shown) for shown, run in runs]
        for move in moves:
            move.how = how
        self.ref.record(fact or CardsDrawn(purpose), character, *moves, rules=rules)
        return cards

    def pick(
        self,
        character: str,
        count: int,
        source: str,
        to: str,
        purpose: str,
        rules: "Rules" = (),
        fact: Fact | None = None,
        among: Callable[[C], bool] = lambda card: True,
    ) -> list[C]:
        """Move cards chosen at random from a pile: as many as it has, if those are fewer."""
        candidates = [card for card in self.state.pile(character, source) if among(card)]
        count = min(count, len(candidates))
        if count <= 0:
            return []
        cards, chance = self._pick(self.state.owner(character), count, source, candidates, purpose)
        move = self.ref.move(character, source, to, cards)
        move.how = "picked" if chance else "reported"
        self.ref.record(fact or CardsDrawn(purpose), character, move, rules=rules, chance=chance)
        return cards

    @abstractmethod
    def cycle(self, character: str, fact: Fact, rules: "Rules" = ()) -> None:
        """Put the top card of a deck that has one on its bottom, unseen."""

    def roll(
        self, character: str, sides: Sequence[int], purpose: str, rules: "Rules" = (), key: str | None = None
    ) -> list[int]:
        """Roll one die for each number of sides. `key` is where in `rolled` they go, if not under `dN`."""
        results, chance = self._roll(self.state.owner(character), sides, purpose, key)
        dice = [Die(*die) for die in zip(sides, results, strict=True)]
        self.ref.record(DiceRolled(purpose, dice, chance is None), character, rules=rules, chance=chance)
        return results

    @abstractmethod
    def accept(self, command: Command) -> None:
        """Take in the cards and dice that a command reports."""

    @abstractmethod
    def finish(self) -> None:
        """Record or refuse whatever is outstanding at the end of a command."""

    def refuse_if_short(self) -> None:
        """Ask for the real cards or dice that the command lacked."""

    def renew_secret(self) -> None:
        """Start a fresh campaign secret, after anything that may have disclosed the old one's seeds."""

    def shuffle_disclosed(self) -> None:
        """Shuffle each deck whose order may be known."""

    @abstractmethod
    def _top(
        self, character: str, count: int, purpose: str
    ) -> tuple[list[C], Literal["top", "reported"]]: ...

    @abstractmethod
    def _pick(
        self, owner: str, count: int, pile: str, candidates: list[C], purpose: str
    ) -> tuple[list[C], Chance | None]: ...

    @abstractmethod
    def _roll(
        self, owner: str, sides: Sequence[int], purpose: str, key: str | None
    ) -> tuple[list[int], Chance | None]: ...


def cut_term(owner: str, epoch: int, number: int) -> str:
    """The index's term for a shuffle that was cut."""
    return f"cut:{owner}/{epoch}/{number}"


class ServerDealer(Dealer[C]):
    """A new deck is first shuffled when a card is wanted from it, which leaves time to cut it."""

    def shuffle(self, character: str, *moves: Move, rules: "Rules" = ()) -> None:
        cards = self.state.holding(character).piles[self.deck].copy()
        cards += [card.id for move in moves if move.target == self.deck for card in move.cards or ()]
        chance = self._order(self.state.owner(character), "shuffle", cards)
        self.ref.record(DeckShuffled(), character, *moves, rules=rules, chance=chance)

    def cycle(self, character: str, fact: Fact, rules: "Rules" = ()) -> None:
        self.draw(character, 1, self.deck, "cycle", rules, fact)

    def accept(self, command: Command) -> None:
        if command.drawn or command.rolled:
            require_real_cards(self.ref)

    def finish(self) -> None:
        self._commit()

    def renew_secret(self) -> None:
        fact = SecretRenewed(self.state.record.seeds.epoch + 1, self.ref.occasion.fresh_secret())
        self.ref.record(fact, audience=NOBODY)
        self._commit()

    def shuffle_disclosed(self) -> None:
        if self.ref.game.piles[self.deck] is Visibility.SECRET:
            for owner, holding in self.state.play.holdings.items():
                if holding.shuffle != (0, 0) and self._is_disclosed(owner):
                    self.shuffle(owner)

    def _is_disclosed(self, owner: str) -> bool:
        return self.state.holding(owner).shuffle <= self.state.record.seeds.disclosed.get(owner, (0, 0))

    def _top(self, character: str, count: int, purpose: str) -> tuple[list[C], Literal["top"]]:
        if self._is_disclosed(self.state.owner(character)):
            self.shuffle(character)
        holding = self.state.holding(character)
        return [holding.cards[card] for card in holding.piles[self.deck][:count]], "top"

    def _pick(
        self, owner: str, count: int, pile: str, candidates: list[C], purpose: str
    ) -> tuple[list[C], Chance]:
        chance = self._order(owner, "pick", [card.id for card in candidates])
        return [self.state.holding(owner).cards[card] for card in (chance.order or [])[:count]], chance

    def _roll(
        self, owner: str, sides: Sequence[int], purpose: str, key: str | None
    ) -> tuple[list[int], Chance]:
        chance = self._next(owner, "roll")
        return seeds.dice_of(chance.seed or "", sides), chance

    def _order(self, owner: str, use: Literal["shuffle", "pick"], cards: list[str]) -> Chance:
        chance = self._next(owner, use)
        record, past = self.state.record.seeds, self.ref.occasion.past
        if chance.number > record.made[f"{owner}/shuffle"]:
            chance.cut = record.cuts.get(owner, "")
        elif first := past.first(cut_term(owner, chance.epoch, chance.number)):
            chance.cut = (past.event(first).chance or chance).cut
        chance.order = seeds.order_of(chance.seed or "", chance.cut, cards)
        return chance

    def _next(self, owner: str, use: Literal["shuffle", "pick", "roll"]) -> Chance:
        self._commit()
        play, epoch = self.state.play, self.state.record.seeds.epoch
        chance = Chance(owner, use, epoch, number=1, next="")
        if play.epoch == epoch:
            chance.number += play.used.get(f"{owner}/{chance.kind}", 0)
        chance.seed = self._seed(owner, chance.kind, chance.number)
        chance.next = seeds.commitment_to(self._seed(owner, chance.kind, chance.number + 1))
        return chance

    def _seed(self, owner: str, kind: seeds.SeedKind, number: int) -> str:
        secret = self.state.record.seeds.secret
        if secret is None:
            raise Forbidden("This copy of the campaign lacks its secrets, so it cannot be played.")
        return seeds.seed_of(secret, owner, kind, number)

    def _commit(self) -> None:
        record = self.state.record.seeds
        commitments = [
            Commitment(owner, kind, seeds.commitment_to(self._seed(owner, kind, 1)))
            for owner in self.state.play.holdings
            if f"{owner}/shuffle" not in record.made
            for kind in SEED_KINDS
        ]
        if commitments:
            self.ref.record(SeedsCommitted(record.epoch, commitments))


class CardsNeeded(Struct):
    """What to do with real cards next.

    `count` cards are wanted, after the `earlier` ones that this command uses first; report them all
    together. `options` lists what they can be, to a sender who may know.
    """

    character: str
    pile: str
    count: int
    purpose: str
    shuffle_first: bool
    earlier: list[str] | None
    options: list[CardName] | None


class DiceNeeded(Struct):
    """Real dice to roll. `die` is their key in `rolled`."""

    die: str
    sides: int
    count: int
    purpose: str


class TableDealer(Dealer[C]):
    """Where reports run out it goes on with stand-ins, so that one refusal lists everyone's next draw."""

    def __init__(self, ref: "Referee[C, Any, Any, Any]") -> None:
        super().__init__(ref)
        self.needed: dict[str, CardsNeeded] = {}
        self.dice_needed: list[DiceNeeded] = []
        # All that the command has used, stand-ins included.
        self.drawn: dict[str, list[str]] = {}
        self.rolled: dict[str, list[int]] = {}
        self._unrecorded: dict[str, list[str]] = {}
        self._dice: dict[str, list[int]] = {}
        self._shuffled: set[str] = set()

    def shuffle(self, character: str, *moves: Move, rules: "Rules" = ()) -> None:
        self._shuffled.add(self.state.owner(character))
        self.ref.record(DeckShuffled(), character, *moves, rules=rules)

    def cycle(self, character: str, fact: Fact, rules: "Rules" = ()) -> None:
        self.ref.record(
            fact, character, Move(self.state.owner(character), self.deck, self.deck, 1), rules=rules
        )

    def accept(self, command: Command) -> None:
        drawn = command.drawn
        if isinstance(drawn, dict):
            drawn = {self.state.owner(character): cards for character, cards in drawn.items()}
        else:
            drawn = {command.draws_for(self.state): drawn} if drawn else {}
        for owner in drawn.keys() & self.state.play.holdings.keys():
            self.ref.require_sight(owner)
        self._unrecorded |= drawn
        self._dice |= {die: r if isinstance(r, list) else [r] for die, r in command.rolled.items()}

    def finish(self) -> None:
        self.refuse_if_short()
        for owner, cards in self._unrecorded.items():
            if owner not in self.state.play.holdings:
                raise Invalid({"/drawn": 'Say whose cards these are, as in {"kael": [...]}.'})
            report(self.ref, owner, cards)

    def refuse_if_short(self) -> None:
        if self.dice_needed:
            dice = ", ".join(f"{need.count}d{need.sides}" for need in self.dice_needed)
            raise Refusal("dice-needed", f"Roll {dice}, and send the results.", needed=self.dice_needed)
        if self.needed:
            steps = [
                f"{self.state.name(need.character)}: {'shuffle, then ' * need.shuffle_first}"
                f"take {need.count} from the {need.pile} pile ({need.purpose})."
                for need in self.needed.values()
            ]
            raise Refusal(
                "cards-needed", " ".join(["Report real cards.", *steps]), needed=[*self.needed.values()]
            )

    def _top(self, character: str, count: int, purpose: str) -> tuple[list[C], Literal["reported"]]:
        owner = self.state.owner(character)
        return self._pick(owner, count, self.deck, self.state.pile(owner, self.deck), purpose)[0], "reported"

    def _pick(
        self, owner: str, count: int, pile: str, candidates: list[C], purpose: str
    ) -> tuple[list[C], None]:
        if owner in self._unrecorded:
            report(self.ref, owner, self._unrecorded.pop(owner))
        candidates = sorted(candidates, key=lambda card: (card.public, card.id))
        reported = self.state.play.reported.get(owner, [])[:count]
        used = self.drawn.setdefault(owner, [])
        if len(reported) < count and owner not in self.needed and not self.dice_needed:
            known = self.ref.reads_cards(owner)
            self.needed[owner] = CardsNeeded(
                owner,
                pile,
                count,
                purpose,
                shuffle_first=owner in self._shuffled or self.ref.game.piles[pile] is not Visibility.SECRET,
                earlier=used.copy() if known else None,
                options=[card.named for card in candidates] if known else None,
            )
        self._shuffled.discard(owner)
        cards = [self._reported(owner, pile, typed, candidates) for typed in reported]
        cards += candidates[: count - len(cards)]
        used += [card.id for card in cards]
        return cards, None

    def _reported(self, owner: str, pile: str, typed: str, candidates: list[C]) -> C:
        """Take a reported card out of the candidates. Real copies look alike, so a name will do."""
        matches = [card for card in candidates if card.id == typed] or [
            card for card in candidates if card.name.casefold() == typed.casefold()
        ]
        if not matches:
            card = typed if self.ref.reads_cards(owner) else "A reported card"
            raise Refusal(
                "card-not-in-deck",
                f"{card} cannot come from {self.state.name(owner)}'s {pile} pile now. Report again.",
                character=owner,
            )
        candidates.remove(matches[0])
        return matches[0]

    def _roll(
        self, owner: str, sides: Sequence[int], purpose: str, key: str | None
    ) -> tuple[list[int], None]:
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


def dealer_for(ref: "Referee[C, Any, Any, Any]") -> Dealer[C]:
    return ServerDealer(ref) if ref.state.record.dealing == "server" else TableDealer(ref)
