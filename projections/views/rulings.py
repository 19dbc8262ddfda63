"""Whether the repair that a ruling made still holds."""

from collections.abc import Sequence

from domain.campaign.disputes import DisputeRuled
from domain.campaign.repairs import Rewound
from domain.campaign.retcons.standing import Gap, gaps_before
from domain.engine.events import Event
from domain.ledger.followers.past import StoredPast


def undone_by(past: StoredPast, ruling: Event, gaps: Sequence[Gap]) -> int | None:
    """The rewind, among those that left these gaps, which took back a ruling's repair."""
    assert isinstance(ruling.fact, DisputeRuled)
    if ruling.fact.verdict == "stands":
        return None
    gap = next((gap for gap in gaps if gap.to < ruling.position < gap.rewind - 1), None)
    if gap and isinstance(rewound := past.event(ruling.position + 1).fact, Rewound):
        # To go further back keeps the disputed play out. To go less far back brings some of it in again.
        returned = past.events(rewound.to, gap.to)
        return gap.rewind if any(event.fact.of_play for event in returned) else None
    return gap.rewind if gap else None


def superseded_by(past: StoredPast, ruling: Event) -> int | None:
    repair = ruling.position + 1
    if repair > past.campaign.head or not past.index.superseded_by([repair]):
        return None
    return undone_by(past, ruling, gaps_before(past, past.campaign.head, repair))
