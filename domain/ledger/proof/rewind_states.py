"""What a replay must remember of the positions that rewinds go back to."""

import zlib
from collections.abc import Iterable
from typing import IO


class RewindStates:
    """They are kept in a scratch file, so that memory does not grow with the number of rewinds."""

    def __init__(self, file: IO[bytes], wanted: Iterable[int]) -> None:
        self.wanted = frozenset(wanted)
        self._file = file
        self._places: dict[tuple[str, int], tuple[int, int]] = {}

    def put(self, kind: str, position: int, packed: bytes) -> None:
        start = self._file.seek(0, 2)
        self._places[kind, position] = (start, self._file.write(zlib.compress(packed, 1)))

    def get(self, kind: str, position: int) -> bytes:
        start, length = self._places[kind, position]
        self._file.seek(start)
        return zlib.decompress(self._file.read(length))
