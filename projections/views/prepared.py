"""What the GMs have prepared. To anyone else there is nothing."""

from typing import Annotated, Any

from msgspec import Struct

from domain.campaign.preparation import Prepared
from domain.fields import shape
from domain.names import spelling_of
from domain.refusals import NotFound
from projections.reader import Reader


class PreparedListing(Struct):
    """Something prepared, and the game's command that would add it."""

    name: str
    command: str
    position: Annotated[int, shape("The event at which it was prepared, or last revised.")]


class PreparedList(Struct):
    prepared: list[PreparedListing]


class PreparedDetail(PreparedListing):
    """Something prepared, with its command's fields."""

    body: dict[str, Any]


def prepared_list(reader: Reader) -> PreparedList:
    things = sorted(reader.seen.record.prepared, key=lambda thing: spelling_of(thing.name))
    return PreparedList([PreparedListing(thing.name, thing.command, thing.position) for thing in things])


def prepared_detail(reader: Reader, position: int) -> PreparedDetail:
    for thing in reader.seen.record.prepared:
        if thing.position == position and isinstance(fact := next(reader.pick([position])).fact, Prepared):
            return PreparedDetail(thing.name, thing.command, position, fact.body or {})
    raise NotFound("prepared", f"Nothing that you may read stands prepared at event {position}.")
