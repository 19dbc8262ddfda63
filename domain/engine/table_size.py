"""How much a table holds, and the limit on that."""

from dataclasses import dataclass, field
from typing import Any

from domain import limits
from domain.engine.state import Play
from domain.refusals import Refusal
from domain.sizes import size_of

# A full table can still be played: a command that adds less than this may use the reserve.
_SMALL_STEP = 65_536
_RESERVE = 1_048_576


@dataclass(frozen=True)
class TableSize:
    """Every copy of every card, the sheets, the game's own table and the requests. Not where cards lie."""

    total: int = 0
    # Each owner's cards with their size. States share these until they change, so few are measured twice.
    _cards: dict[str, tuple[dict[str, Any], int]] = field(default_factory=dict, repr=False)

    def after(self, play: Play[Any, Any, Any]) -> "TableSize":
        """The size of a later state of the same table."""
        cards = {}
        for owner, holding in play.holdings.items():
            known = self._cards.get(owner)
            if known is None or known[0] is not holding.cards:
                known = holding.cards, sum(map(size_of, holding.cards.values()))
            cards[owner] = known
        sheets = [(character.sheet, character.extras) for character in play.characters.values()]
        rest = size_of((sheets, play.table, play.requests))
        return TableSize(rest + sum(size for _, size in cards.values()), cards)


class SizeOnDemand:
    """For judging many commands again. Few of them ask how large the table is, and measuring it is slow."""

    def __init__(self) -> None:
        self._size = TableSize()
        self._unmeasured: Play[Any, Any, Any] | None = None

    def move_to(self, play: Play[Any, Any, Any]) -> None:
        """`play` must not change while its size may be asked for."""
        self._unmeasured = play

    def total(self) -> int:
        if self._unmeasured is not None:
            self._size, self._unmeasured = self._size.after(self._unmeasured), None
        return self._size.total


def conditions_have_room(table: int, recorded: int) -> bool:
    """Whether Conditions may add to a table of this size, in a command that has recorded so much.

    They stop halfway to each limit, because they act in the commands that the whole table waits for.
    """
    already_past = table > limits.TABLE_BYTES + _RESERVE
    fits = already_past or table + recorded <= limits.TABLE_BYTES + _RESERVE // 2
    return fits and recorded <= limits.COMMAND_BYTES // 2


def require_room(before: TableSize, after: TableSize, players_deck: bool, conditions: bool) -> None:
    """Refuse to grow past the limit. A table that an earlier release let past it goes on in small steps.

    A deck that a player brings never uses the reserve. Conditions may, as they have been held to half of it.
    """
    large_step = after.total - before.total > _SMALL_STEP and not conditions
    if ((large_step or players_deck) and after.total > limits.TABLE_BYTES) or (
        before.total <= limits.TABLE_BYTES + _RESERVE < after.total
    ):
        detail = (
            f"A table holds at most {limits.TABLE_BYTES:,} bytes of cards, sheets, places and requests, "
            "counting every copy of a card. Retire a character, or use fewer cards or shorter texts."
        )
        raise Refusal("table-full", detail)
