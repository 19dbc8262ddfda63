"""A line of JSON on standard error for each request. It has no header, query, body or unchecked path."""

import os
import re
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from threading import Thread, main_thread

import msgspec
from flask import Flask
from msgspec import Struct

from api.http.traffic import Answer, Traffic
from api.service import Service

_FLUSH_SECONDS = 0.2
# If nobody reads the log, the oldest lines are lost, and no request waits.
_BACKLOG = 20_000
# A write of at most 4,096 bytes to a pipe is never mixed with another worker's.
_LINES_PER_WRITE = 10
_STANDARD_ERROR = 2

_is_campaign_id = re.compile(r"[0-9a-f]{16}").fullmatch
_is_address = re.compile(r"[0-9a-fA-F.:]{2,45}").fullmatch
_encode_lines = msgspec.json.Encoder().encode_lines


class _Line(Struct, omit_defaults=True, gc=False):
    time: datetime
    method: str
    route: str
    status: int
    ms: float
    address: str | None = None
    campaign: str | None = None
    command: str | None = None


def log_requests(app: Flask, service: Service) -> None:
    commands = {
        name for rulebook in service.ledger.campaigns.rulebooks.values() for name in rulebook.commands
    }
    waiting: deque[Answer] = deque(maxlen=_BACKLOG)

    def line(answer: Answer) -> _Line:
        campaign, name = answer.variables.get("campaign", ""), answer.variables.get("name")
        return _Line(
            datetime.fromtimestamp(answer.time, UTC),
            answer.method,
            answer.route,
            answer.status,
            round(answer.seconds * 1000, 1),
            answer.address if _is_address(answer.address) else None,
            campaign if _is_campaign_id(campaign) else None,
            name if name in commands else None,
        )

    def write() -> None:
        serving = True
        while serving:
            main_thread().join(_FLUSH_SECONDS)
            serving = main_thread().is_alive()
            while count := min(len(waiting), _LINES_PER_WRITE):
                with suppress(OSError):
                    os.write(_STANDARD_ERROR, _encode_lines([line(waiting.popleft()) for _ in range(count)]))

    Traffic.of(app).listeners.append(waiting.append)
    Thread(target=write, name="request-log").start()
