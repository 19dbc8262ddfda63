"""One POST to a receiver. It follows no redirect, uses no proxy, and reads no answer's body."""

import re
import socket
import ssl
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from threading import Timer

from werkzeug.http import parse_date

from api.webhooks.addresses import Address

TIMEOUT_SECONDS = 15
_LONGEST_WAIT_SECONDS = 86_400

_tls = cache(ssl.create_default_context)


@dataclass(frozen=True)
class Reply:
    """How an attempt went. `fault` never quotes the URL, or the receiver's words."""

    status: int | None
    fault: str | None
    # How long the receiver asked to be left alone, in seconds.
    wait: float = 0


def post(address: Address, headers: Mapping[str, str], body: bytes) -> Reply:
    host, deadline = address.host.strip("[]"), time.monotonic() + TIMEOUT_SECONDS
    connection = (
        HTTPSConnection(host, address.port, timeout=TIMEOUT_SECONDS, context=_tls())
        if address.scheme == "https"
        else HTTPConnection(host, address.port, timeout=TIMEOUT_SECONDS)
    )
    try:
        with closing(connection):
            connection.connect()
            # A socket's own time-out starts again with each byte that arrives.
            hang_up = Timer(deadline - time.monotonic(), _hang_up, [connection.sock])
            hang_up.start()
            try:
                connection.request("POST", address.target, body, {**headers, "Connection": "close"})
                with connection.getresponse() as response:
                    return _reply(response)
            finally:
                hang_up.cancel()
    except (OSError, HTTPException, UnicodeError) as error:
        return Reply(None, _cause(TimeoutError() if time.monotonic() >= deadline else error))


def _hang_up(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _cause(error: Exception) -> str:
    match error:
        case TimeoutError():
            return f"The receiver did not answer within {TIMEOUT_SECONDS} seconds."
        case socket.gaierror() | UnicodeError():
            return "The receiver's host name was not found."
        case ssl.SSLCertVerificationError():
            return f"The receiver's certificate was refused: {error.verify_message.rstrip('.')}."
        case ssl.SSLError():
            return "No TLS connection could be made with the receiver."
        case ConnectionRefusedError():
            return "The receiver refused the connection."
        case ConnectionError() | HTTPException():
            return "The receiver hung up, or did not answer in HTTP."
    return "The receiver could not be reached."


def _reply(response: HTTPResponse) -> Reply:
    status, headers = response.status, response.headers
    # Discord says in this way that another request would be refused.
    used_up = headers["X-RateLimit-Remaining"] == "0"
    wait = max(_seconds(headers["Retry-After"]), _seconds(headers["X-RateLimit-Reset-After"]) * used_up)
    if 200 <= status < 300:
        return Reply(status, None, wait)
    redirect = ", and no redirect is followed" if 300 <= status < 400 else ""
    return Reply(status, f"The receiver answered {status}{redirect}.", wait)


def _seconds(header: str | None) -> float:
    """A wait that is given as a number or as a date, or else 0."""
    if header and re.fullmatch(r"[0-9]+(\.[0-9]+)?", header.strip()):
        return min(float(header), _LONGEST_WAIT_SECONDS)
    with suppress(OverflowError):
        if date := parse_date(header):
            return min(max(date.timestamp() - time.time(), 0), _LONGEST_WAIT_SECONDS)
    return 0
