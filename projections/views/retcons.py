"""Which commands a retcon has dropped or changed."""

from domain import limits
from domain.campaign.retcons.facts import CommandEdited
from domain.engine.events import Event, type_term
from projections.reader import Reader


def standing_edits(reader: Reader, first: int, last: int) -> dict[int, Event]:
    """For the commands that begin in a range, the latest edit of each that stands today."""
    index, found = reader.past.index, dict[int, Event]()
    after, through = first, last + limits.RETCON_REACH + limits.EVENTS_PER_COMMAND
    while positions := index.find([type_term(CommandEdited)], reader.viewer, after, through):
        taken_back = index.superseded_by(positions)
        for event in reader.pick(position for position in positions if position not in taken_back):
            if isinstance(event.fact, CommandEdited) and not event.fact.origin:
                found[event.fact.first] = event
        after = positions[-1]
    return found
