"""What had been seen of hidden cards and dice, in play that is taken back."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from domain.cards.piles import Move, Visibility
from domain.engine.dealers.facts import DiceRolled
from domain.engine.events import Event
from domain.engine.referee import AnyReferee
from domain.engine.secrecy import Viewer
from domain.engine.state import GM, Play
from domain.fields import shape

# Further back than this, a private draw is taken to have stayed private.
_FOLLOWED_EVENTS = 500


class Sighting(Struct, frozen=True):
    """What had been seen of one owner's cards and dice, in what a rewind took back."""

    owner: str
    members: Annotated[list[str], shape("Those who had seen more than the table had.")]
    shown: (
        Annotated[
            bool, shape("The table had seen some. If this is absent, `members` are all who had seen any.")
        ]
        | UnsetType
    ) = UNSET


def sighting_terms(piles: Mapping[str, Visibility], event: Event) -> Iterator[str]:
    """The index's terms for an event that let someone see a card or a die that they had not seen."""
    for move in event.moves:
        if _is_showing(piles, move):
            yield f"shown:{move.owner}"
        elif _is_drawing(piles, move):
            yield f"drawn:{move.owner}"
    if isinstance(event.fact, DiceRolled):
        yield f"shown:{event.character}"


def _source(piles: Mapping[str, Visibility], move: Move) -> Visibility:
    return piles[move.source] if move.source else Visibility.PUBLIC


def _is_showing(piles: Mapping[str, Visibility], move: Move) -> bool:
    was_known = _source(piles, move) is Visibility.PUBLIC and move.how == "named"
    return bool(move.cards) and move.audience is None and not was_known


def _is_drawing(piles: Mapping[str, Visibility], move: Move) -> bool:
    leaves_the_deck = _source(piles, move) is Visibility.SECRET and move.target not in (move.source, None)
    return move.how == "picked" or leaves_the_deck


def sightings(ref: AnyReferee, after: int, restored: Play[Any, Any, Any]) -> Iterator[Sighting]:
    record, past = ref.state.record, ref.context.past
    hidden = _hidden_moves_since(ref, after)
    viewers = {member: Viewer.of(record, member) for member in record.members}
    for owner in dict.fromkeys([*ref.state.play.characters, *restored.characters, GM]):
        shown, drawn = bool(past.first(f"shown:{owner}", after)), past.first(f"drawn:{owner}", after)
        if drawn and (hidden is None or not _every_draw_was_shown(ref, owner, hidden)):
            # Asked as of a position that nothing has unsealed: what is unsealed, the table has seen.
            unopened = ref.state.position + 1
            readers = [member for member, viewer in viewers.items() if viewer.reads_cards(owner, unopened)]
            yield Sighting(owner, readers, shown or Viewer.of(record, None).reads_cards(owner, drawn))
        elif shown:
            yield Sighting(owner, [], shown)


def _hidden_moves_since(ref: AnyReferee, after: int) -> list[Move] | None:
    """Without their cards, to save memory. None if they cannot be followed: too far back, or rewound."""
    if ref.state.position - after > _FOLLOWED_EVENTS:
        return None
    hidden = []
    for event in ref.context.past.events(after, ref.state.position):
        if event.type == "Rewound":
            return None
        hidden += [replace(move, cards=None) for move in event.moves if move.audience]
    return hidden


def _every_draw_was_shown(ref: AnyReferee, owner: str, hidden_moves: list[Move]) -> bool:
    """Whether each pile that was drawn into has been emptied in public, as after a check.

    It goes by counts and audiences alone. To compare the cards would tell the table which had been drawn.
    """
    if owner not in ref.state.play.holdings:
        return False
    hidden = [move for move in hidden_moves if move.owner == owner]
    drawn_into = {move.target for move in hidden if _is_drawing(ref.game.piles, move)}
    left_unseen = {move.source for move in hidden}
    return all(pile and pile not in left_unseen and not ref.state.count(owner, pile) for pile in drawn_into)
