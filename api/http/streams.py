"""The open Server-Sent Event streams of one process. Each holds a thread, and no database connection."""

import logging
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from threading import Lock
from weakref import WeakKeyDictionary

import msgspec
from flask import Flask, Response

from api.http.config import HttpConfig
from api.http.following import ClientCopy, RenderedView, ViewRenderer
from api.http.problems import too_fast
from api.service import Service
from domain.campaign.amendments import CharacterRenamed
from domain.campaign.repairs import Rewound
from domain.engine.events import UnreadableEvent
from domain.engine.state import Scope
from domain.ledger.caller import Caller, UnknownToken
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.watch import Feed
from domain.ledger.store.errors import PersistenceError
from projections.reader import Reader
from projections.views.history import event_page, event_view
from projections.views.pages import fill_page

MEDIA_TYPE = "text/event-stream"
# Once three quarters of the places are taken, the rest are kept for members with fewer streams than this.
FAIR_SHARE = 16

_BATCH = 500
# The server copies each chunk that it is handed, so a long event goes out in pieces.
_CHUNK_BYTES = 32_768
_RETRY_MILLISECONDS = 1_000
# Granian tells of a client that has gone only by closing the iterator after its next chunk.
# An empty chunk asks, and sends nothing.
_PROBE_SECONDS = 2
# Each probe wakes a thread, so where there are many streams each probes less often.
_PROBES_A_SECOND = 100
_USUAL_CHARACTERS = 20
_USUAL_BYTES = 500_000

_encode = msgspec.json.Encoder().encode
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Frames:
    """A page of events as they are sent, and the position of the last."""

    text: bytes
    through: int


@dataclass(frozen=True)
class _View:
    """All that decides what a stream is sent. The first two are those of its `Reader`."""

    caller: str
    viewpoint: str | None
    scope: Scope


class _Latest:
    """What a feed's newest events have been rendered as, so that streams with one view share the work."""

    def __init__(self) -> None:
        self.lock = Lock()
        # Streams that are far behind render their pages one at a time.
        self.catching_up = Lock()
        self.head = 0
        self.frames: dict[tuple[_View, int], _Frames] = {}
        self.renderer: ViewRenderer | None = None
        self.tables: dict[_View, RenderedView] = {}

    def move_to(self, head: int) -> None:
        if head != self.head:
            self.head = head
            self.forget()

    def forget(self) -> None:
        self.frames, self.renderer, self.tables = {}, None, {}


class Streams:
    def __init__(self, service: Service, config: HttpConfig) -> None:
        self._service = service
        self._config = config
        self._watch = service.ledger.watch
        self.count = 0
        self._open: Counter[Caller] = Counter()
        self._latest: WeakKeyDictionary[Feed, _Latest] = WeakKeyDictionary()
        self._lock = Lock()
        self._one_at_a_time = Lock()

    @staticmethod
    def of(app: Flask) -> "Streams":
        streams: Streams = app.extensions["streams"]
        return streams

    def end(self) -> None:
        """End every stream, as the server is stopping. Their clients will resume elsewhere or later."""
        self._watch.end()

    def open(self, reader: Reader, caller: Caller, after: int | None, follows_table: bool) -> Response:
        """The events after a position, or else from now on."""
        opening = f"retry: {_RETRY_MILLISECONDS}\n"
        if after is None:
            # An id with no data is no event, but a client that is cut off before the first resumes from it.
            after = reader.position
            opening += f"id: {after}\n"
        view = _View(reader.caller, reader.viewpoint, caller.scope(reader.campaign.state))
        copy = ClientCopy() if follows_table else None
        self._take_place(caller)
        feed, leave = self._watch.subscribe(reader.campaign)
        chunks = self._chunks(f"{opening}\n".encode(), feed, caller, view, after, copy)
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        response = Response(chunks, 200, headers, mimetype=MEDIA_TYPE)
        response.call_on_close(leave)
        response.call_on_close(lambda: self._give_up_place(caller))
        return response

    def _take_place(self, caller: Caller) -> None:
        with self._lock:
            most = self._config.max_streams
            if self.count >= (most if self._open[caller] < FAIR_SHARE else most * 3 // 4):
                raise too_fast("too-many-streams", "The server has too many open streams.", 5)
            self.count += 1
            self._open[caller] += 1

    def _give_up_place(self, caller: Caller) -> None:
        with self._lock:
            self.count -= 1
            self._open[caller] -= 1
            if not self._open[caller]:
                del self._open[caller]

    def _chunks(
        self, opening: bytes, feed: Feed, caller: Caller, view: _View, after: int, copy: ClientCopy | None
    ) -> Iterator[bytes]:
        yield opening
        with self._lock:
            latest = self._latest.setdefault(feed, _Latest())
        keep_alive, spoke = self._config.keep_alive_seconds, time.monotonic()
        try:
            while not feed.ended:
                campaign = feed.campaign
                if campaign.head - after > _BATCH:
                    campaign = self._service.ledger.campaigns.get(campaign.id)
                caller.require_current(campaign.state)
                if caller.has_expired(campaign.state, self._service.ledger.environment.now()):
                    return
                if campaign.head > after or (copy and copy.position < after):
                    after = yield from self._news(latest, campaign, view, after, copy)
                    spoke = time.monotonic()
                elif time.monotonic() - spoke >= keep_alive:
                    yield b": keep-alive\n\n"
                    spoke = time.monotonic()
                else:
                    latest.forget()
                    yield b""
                probe = max(_PROBE_SECONDS, self.count / _PROBES_A_SECOND)
                feed.wait(after, min(probe, spoke + keep_alive - time.monotonic()))
        except UnknownToken:
            return
        except (PersistenceError, UnreadableEvent) as error:
            # The client reconnects, and is told the cause if it lasts.
            _log.warning("A stream of %s ended: %s", caller.campaign, error)

    def _news(
        self, latest: _Latest, campaign: Campaign, view: _View, after: int, copy: ClientCopy | None
    ) -> Generator[bytes, None, int]:
        """Send a page of events and, once they reach the head, the table. Gives the last position sent."""
        reader = self._service.reader(campaign, view.caller, None, view.viewpoint)
        frames = self._frames(latest, reader, view, after) if campaign.head > after else _Frames(b"", after)
        text = frames.text
        if copy and frames.through == campaign.head:
            with self._turn_to_render(campaign):
                text += copy.update(campaign.head, self._table(latest, reader, view, copy.rendered))
        for start in range(0, len(text), _CHUNK_BYTES):
            yield text[start : start + _CHUNK_BYTES]
        return frames.through

    def _turn_to_render(self, campaign: Campaign) -> AbstractContextManager[object]:
        """Usual tables are rendered one at a time, or a crowd of streams would starve commands of the GIL.

        A large one takes no turn, since all the others would have to wait for it.
        """
        characters, size = len(campaign.state.play.characters), campaign.size.total
        return (
            self._one_at_a_time if characters <= _USUAL_CHARACTERS and size <= _USUAL_BYTES else nullcontext()
        )

    def _frames(self, latest: _Latest, reader: Reader, view: _View, after: int) -> _Frames:
        if reader.position - after > _BATCH:
            with latest.catching_up:
                return _event_frames(reader, after)
        with latest.lock:
            latest.move_to(reader.position)
            if len(latest.frames) >= FAIR_SHARE:
                latest.frames = dict([*latest.frames.items()][1:])
            key, shared = (view, after), latest.frames
            if key not in shared:
                frames = _event_frames(reader, after)
                # Members who see the same hold one copy of it between them.
                shared[key] = next((same for same in shared.values() if same == frames), frames)
            return shared[key]

    def _table(
        self, latest: _Latest, reader: Reader, view: _View, earlier: RenderedView | None
    ) -> RenderedView:
        with latest.lock:
            latest.move_to(reader.position)
            if view not in (shared := latest.tables):
                renderer = latest.renderer = latest.renderer or ViewRenderer(self._service, reader.campaign)
                shared[view] = renderer.render(reader, view.scope, earlier)
            return shared[view]


def _event_frames(reader: Reader, after: int) -> _Frames:
    record, through = reader.campaign.state.record, after + _BATCH
    views = []
    if through >= reader.position:
        events = reader.events(after, through)
        views = fill_page(event_view(reader.presentation, e, record, None, reader.key_name) for e in events)
    # If no rewind or rename has come after these, the index need not be brought up to date to ask.
    is_plain = not any(isinstance(view.data, Rewound | CharacterRenamed) for view in views)
    if not (views and views[-1].position == reader.position and is_plain):
        views = event_page(reader, reader.events(after, through))
    text = b"".join(b"id: %d\ndata: %s\n\n" % (view.position, _encode(view)) for view in views)
    return _Frames(text, views[-1].position)
