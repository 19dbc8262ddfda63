"""Refuses a body that did not all arrive. Granian hands on the part that did, as if it were the whole."""

import os
import select
import socket
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from api.http.problems import HttpRefusal

# Another request's broken connection is closed within this time.
_SETTLING_SECONDS = 1.0


def requiring_whole_bodies(application: WSGIApplication) -> WSGIApplication:
    def checked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = _Body(environ)
        return application(environ, start_response)

    return checked


class _Body:
    """A request's input, which raises in place of ending early."""

    def __init__(self, environ: WSGIEnvironment) -> None:
        self._environ, self._input = environ, environ["wsgi.input"]
        self._arrived = 0

    def read(self, size: int) -> bytes:
        data: bytes = self._input.read(size)
        self._arrived += len(data)
        if size and not data and not self._is_whole():
            detail = "The body did not all arrive, so nothing was done. Send the request again."
            raise HttpRefusal(400, "incomplete-body", detail)
        return data

    def _is_whole(self) -> bool:
        if "HTTP_TRANSFER_ENCODING" in self._environ:
            return not _sender_hung_up(int(self._environ["SERVER_PORT"]))
        return self._arrived >= int(self._environ.get("CONTENT_LENGTH") or 0)


def _sender_hung_up(port: int) -> bool:
    """Granian tells neither whether the last chunk came, nor which connection a request is on.

    But it keeps a connection that broke in mid-body until the request is answered, and closes any other
    broken one at once. So the sender has hung up if one stays broken while this request waits.
    """
    deadline = time.monotonic() + _SETTLING_SECONDS
    broken = _broken_connections(port)
    while broken and time.monotonic() < deadline:
        time.sleep(0.02)
        broken &= _broken_connections(port)
    return bool(broken)


def _broken_connections(port: int) -> set[int]:
    """The descriptors of this process's connections on a port whose other end has gone. Only Linux tells."""
    if sys.platform != "linux":
        return set()
    poll = select.poll()
    for descriptor in os.listdir("/proc/self/fd"):
        poll.register(int(descriptor), select.POLLRDHUP)
    hung_up = (descriptor for descriptor, events in poll.poll(0) if events & select.POLLRDHUP)
    return {descriptor for descriptor in hung_up if _local_port(descriptor) == port}


def _local_port(descriptor: int) -> int | None:
    with suppress(OSError):
        borrowed = socket.socket(fileno=descriptor)
        try:
            if borrowed.family in (socket.AF_INET, socket.AF_INET6):
                return int(borrowed.getsockname()[1])
        finally:
            borrowed.detach()
    return None
