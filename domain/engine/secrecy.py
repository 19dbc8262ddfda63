"""The secrecy gate. Who may read a secret is decided here alone, and whatever is not granted is withheld.

Each secret names an audience, such as `cards:kael`. `Viewer.admits` says whether a reader is in it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from domain.cards.piles import UNKNOWN, Holding, Visibility
from domain.engine.state import GM, AnyState, Opening, Play, Record, Seeds, State, UploadedDeck

# The campaign secret's audience, which no member is ever in.
NOBODY = "nobody"
# For words that are no secret. They are sealed only so that a leaf does not hold them in the clear.
EVERYONE = "everyone"
# Every GM, and no one else. `unseal` never opens it.
GMS = "gms"
_CHOSEN = "members:"


def cards_of(owner: str) -> str:
    """Whoever plays the owner at the time of reading, and the GM if the settings allow."""
    return f"cards:{owner}"


def seeds_of(owner: str) -> str:
    """No member, until `unseal`."""
    return f"seeds:{owner}"


def notes_of(member: str) -> str:
    """The member and the GM."""
    return f"notes:{member}"


def uploads_of(member: str) -> str:
    """The member alone."""
    return f"uploads:{member}"


def chosen(members: Iterable[str]) -> str:
    """These members alone, and a GM only if named. `unseal` never opens it."""
    return _CHOSEN + ",".join(sorted({*members}))


def is_chance(audience: str) -> bool:
    """Whether an audience's secrets are seeds and orders, which would tell what is still to be drawn."""
    return audience == NOBODY or audience.startswith(seeds_of(""))


def move_audience(
    piles: Mapping[str, Visibility], owner: str, source: str | None, target: str | None
) -> str | None:
    """Who sees the cards of a move: anyone who may read either end of it. None is everyone."""
    ends = {Visibility.PRIVATE if pile is None else piles[pile] for pile in (source, target)}
    if Visibility.PUBLIC in ends:
        return None
    return cards_of(owner) if Visibility.PRIVATE in ends else seeds_of(owner)


@dataclass(frozen=True)
class Sight:
    """The audiences that one reader is in, and the ranges that `unseal` has opened to everyone."""

    audiences: frozenset[str]
    openings: tuple[Opening, ...]

    @classmethod
    def of(cls, record: Record[Any], member: str | None) -> "Sight":
        if member not in record.members:
            return cls(frozenset(), record.openings)
        is_gm = record.members[member].role == "gm"
        audiences = {notes_of(member), uploads_of(member), chosen([member])}
        audiences.update(
            cards_of(character)
            for character, seat in record.seats.items()
            if seat.player == member or (is_gm and (seat.player is None or record.settings.gm_sees_hands))
        )
        if is_gm:
            audiences.update([GMS, cards_of(GM), *map(notes_of, record.members)])
        return cls(frozenset(audiences), record.openings)

    def is_in(self, audience: str) -> bool:
        """Whether the reader is in an audience by their own right, and not through `unseal`."""
        if audience.startswith(_CHOSEN):
            members = audience.removeprefix(_CHOSEN).split(",")
            return any(_CHOSEN + member in self.audiences for member in members)
        return audience in self.audiences

    def admits(self, audience: str, position: int) -> bool:
        if self.is_in(audience):
            return True
        return bool(self.openings) and any(
            opening.first <= position <= opening.last and audience in opening.audiences
            for opening in self.openings
        )


@dataclass(frozen=True)
class Viewer:
    """A reader. It reads only what all of its sights admit, so adding a viewpoint can only narrow it."""

    sights: tuple[Sight, ...]

    @classmethod
    def of(cls, record: Record[Any], member: str | None) -> "Viewer":
        return cls((Sight.of(record, member),))

    @classmethod
    def host(cls, record: Record[Any]) -> "Viewer":
        """Whoever holds the database can read every hand. No view shows a deck's order, even to them."""
        audiences = [GMS, *map(cards_of, [GM, *record.seats]), *map(notes_of, record.members)]
        audiences += [chosen([member]) for member in record.members]
        return cls((Sight(frozenset([*audiences, *map(uploads_of, record.members)]), record.openings),))

    def narrowed_to(self, record: Record[Any], member: str | None) -> "Viewer":
        return Viewer((*self.sights, Sight.of(record, member)))

    def admits(self, audience: str | None, position: int) -> bool:
        if audience is None or audience == EVERYONE:
            return True
        return all(sight.admits(audience, position) for sight in self.sights)

    def reads_cards(self, owner: str, position: int) -> bool:
        return self.admits(cards_of(owner), position)

    def owns_upload(self, deck: UploadedDeck) -> bool:
        return self.admits(uploads_of(deck.uploader), deck.position)

    def reads_pile(self, visibility: Visibility, owner: str, position: int) -> bool:
        return visibility is Visibility.PUBLIC or (
            visibility is Visibility.PRIVATE and self.reads_cards(owner, position)
        )

    def see(self, state: AnyState, piles: Mapping[str, Visibility]) -> AnyState:
        """The state as this viewer may know it. Every projection starts from this; none may change it."""
        play = state.play
        # For one position, between joining and getting a deck, a character has no cards.
        empty: Holding[Any] = Holding({}, {pile: [] for pile in piles})
        holdings = {key: empty for key, c in play.characters.items() if c.owner == key} | play.holdings
        owners = {owner for owner in holdings if self.reads_cards(owner, state.position)}
        seen = Play(
            table=play.table,
            characters=play.characters,
            holdings={
                owner: _seen(holding, piles, owner in owners, state.record.dealing == "server")
                for owner, holding in holdings.items()
            },
            reported={
                owner: cards if owner in owners else [UNKNOWN] * len(cards)
                for owner, cards in play.reported.items()
            },
            real_decks={
                owner: deck
                if owner in owners
                else replace(deck, wanted=deck.wanted and deck.wanted.without_cards())
                for owner, deck in play.real_decks.items()
            },
            requests={
                number: request if request.character in owners else replace(request, private=None)
                for number, request in play.requests.items()
            },
            stash=play.stash,
            latest=play.latest,
        )
        decks = tuple(deck for deck in state.record.decks if deck.shared or self.owns_upload(deck))
        prepared = state.record.prepared if self.admits(GMS, state.position) else ()
        record = replace(state.record, seeds=Seeds(), decks=decks, prepared=prepared)
        return State(record, seen, state.position, state.time)


# The ledger's own view, which no outlet but a full export is given.
EVERYTHING = Viewer(())
# Reads no secret at all, not even an unsealed one.
NO_SECRETS = Viewer((Sight(frozenset(), ()),))


def _seen(holding: Holding[Any], piles: Mapping[str, Visibility], own: bool, ordered: bool) -> Holding[Any]:
    faces = holding.cards
    public = set() if own else {card for card, face in faces.items() if face.public}
    seen: dict[str, list[str]] = {}
    for name, pile in holding.piles.items():
        if not pile:
            seen[name] = []
            continue
        if piles[name] is Visibility.SECRET:
            known = holding.bottom if own and ordered and holding.shuffle != (0, 0) else []
        elif own or piles[name] is Visibility.PUBLIC:
            known = pile
        else:
            known = sorted(public.intersection(pile))
        seen[name] = [UNKNOWN] * (len(pile) - len(known)) + known
    if not (own or holding.standard):
        faces = {card: faces[card] for card in sorted(public.union(*seen.values())) if card in faces}
    return Holding(faces, seen, standard=holding.standard, changed=holding.changed)
