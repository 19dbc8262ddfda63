"""What every report begins with: its campaign, and whose secrets it may hold."""

from typing import Annotated

from msgspec import Struct

from domain.engine.state import HOST
from domain.fields import shape
from projections.reader import PUBLIC, Reader


class Heading(Struct):
    campaign: str
    name: str
    game: str
    game_name: str
    head: int
    viewpoint: Annotated[
        str, shape("Whose secrets it may hold: a member's id, `host`, or `public` for none.")
    ]
    viewpoint_text: Annotated[str, shape("The same in a sentence, to show with the report.")]


def heading(reader: Reader) -> tuple[str, str, str, str, int, str, str]:
    """The fields of `Heading`, in order."""
    campaign, game, whose = reader.campaign, reader.presentation.game, reader.viewpoint or reader.caller
    record = campaign.state.record
    if whose == PUBLIC:
        text = "The public report. It holds only what the whole table may see."
    else:
        name = "the host" if whose == HOST else record.members[whose].name
        text = f"Private to {name}. It may hold hidden cards and notes, so share the public report instead."
    return campaign.id, record.name, game.id, game.name, campaign.head, whose, text
