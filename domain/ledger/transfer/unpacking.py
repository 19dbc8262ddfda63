"""Turns an archive's bytes into lines, within limits that count what the bytes unpack to."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from itertools import count
from typing import Any

from domain import limits
from domain.ledger.transfer.lines import BadArchive

_GZIP = b"\x1f"
# How an export begins an event's line.
_EVENT_START = b'{"hash":"'


def numbered_lines(stream: "io.BufferedReader[Any]", uploaded: bool) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number.

    Only an upload has limits on its size. Any campaign that a database holds can be read from a file.
    """
    source = gzip.GzipFile(fileobj=stream) if stream.peek(1).startswith(_GZIP) else stream
    total, blank_bytes_left = 0, limits.ARCHIVE_BLANK_BYTES
    for number in count(1):
        longest = limits.ARCHIVE_LINE_BYTES
        try:
            line = source.readline(longest + 1)
            if not uploaded and line.startswith(_EVENT_START) and not line.endswith(b"\n"):
                longest = limits.STORABLE_EVENT_BYTES
                line += source.readline(longest + 1 - len(line))
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise BadArchive(number, f"The gzip data is damaged or cut short: {error}.") from None
        size = len(line)
        total += size
        if not size:
            return
        if size > longest or (uploaded and total > limits.ARCHIVE_BYTES):
            raise BadArchive(number, _too_large(uploaded, longest), "archive-too-large")
        line = line.removeprefix(codecs.BOM_UTF8).strip()
        blank_bytes_left -= size - len(line)
        if blank_bytes_left < 0:
            cause = f"It has over {limits.ARCHIVE_BLANK_BYTES} bytes of blank space, which no export has."
            raise BadArchive(number, cause, "archive-too-large")
        if line:
            blank_bytes_left += limits.ARCHIVE_BLANK_BYTES_PER_LINE
            yield number, line


def _too_large(uploaded: bool, longest: int) -> str:
    if not uploaded:
        return f"The line has over {longest} bytes."
    return (
        f"An upload has at most {limits.ARCHIVE_BYTES} bytes, and {longest} a line. "
        "Give a larger export to `cardledger import`, on the server."
    )
