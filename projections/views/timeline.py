"""The marks on a scrubber: the few events that people steer by."""

from typing import Annotated, Literal

from msgspec import Struct

from domain.campaign.corrections import Corrected
from domain.campaign.disputes import DisputeOpened, DisputeRuled
from domain.campaign.repairs import Rewound
from domain.campaign.retcons.facts import Retconned
from domain.campaign.sessions import SessionEnded, SessionStarted
from domain.engine.events import Fact, type_term
from domain.fields import shape
from domain.mechanics.conditions import ConditionGained, ConditionRemoved
from domain.mechanics.rests import RestTaken
from projections.reader import Reader
from projections.views.history import EventView, event_views

Kind = Literal[
    "session-start",
    "session-end",
    "rest",
    "condition-gained",
    "condition-lost",
    "dispute",
    "ruling",
    "rewind",
    "correction",
    "retcon",
]

_FACTS: dict[Kind, type[Fact]] = {
    "session-start": SessionStarted,
    "session-end": SessionEnded,
    "rest": RestTaken,
    "condition-gained": ConditionGained,
    "condition-lost": ConditionRemoved,
    "dispute": DisputeOpened,
    "ruling": DisputeRuled,
    "rewind": Rewound,
    "correction": Corrected,
    "retcon": Retconned,
}
_KINDS = {fact.stored_as: kind for kind, fact in _FACTS.items()}
_TEXT_LENGTH = 200


class TimelineSpan(Struct):
    first: int
    last: int


class TimelineMark(Struct):
    position: int
    kind: Kind
    text: str
    session: int | None
    character: str | None
    superseded: bool
    dispute: int | None = None
    span: Annotated[TimelineSpan, shape("What a dispute is about, or what a rewind took back.")] | None = None


class Timeline(Struct, rename={"source": "from", "target": "to"}):
    """The marks in a range of positions, in order."""

    source: int
    target: int
    head: int
    marks: list[TimelineMark]
    thinned: Annotated[
        list[Kind], shape("Kinds with too many marks, of which an even spread is given. Narrow the range.")
    ]


def timeline(reader: Reader, source: int, target: int, limit: int) -> Timeline:
    """At most `limit` marks of each kind."""
    index, positions, thinned = reader.past.index, [], []
    for kind, fact in _FACTS.items():
        found = index.find([type_term(fact)], reader.viewer, source - 1, target, limit + 1)
        if len(found) > limit:
            found = index.spread(type_term(fact), source - 1, target, limit)
            thinned.append(kind)
        positions += found
    marks = [_mark(event) for event in event_views(reader, reader.pick(positions))]
    return Timeline(source, target, reader.campaign.head, marks, thinned)


def _mark(event: EventView) -> TimelineMark:
    text = event.text if len(event.text) <= _TEXT_LENGTH else f"{event.text[: _TEXT_LENGTH - 1]}…"
    mark = TimelineMark(
        event.position, _KINDS[event.type], text, event.session, event.character, event.superseded
    )
    match event.data:
        case DisputeOpened(number, first, last):
            mark.dispute, mark.span = number, TimelineSpan(first, last)
        case DisputeRuled(number):
            mark.dispute = number
        case Rewound(to):
            mark.span = TimelineSpan(to + 1, event.position - 1)
    return mark
