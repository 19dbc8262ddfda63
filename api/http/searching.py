"""A search first indexes what has happened since the last one, which in a long campaign may take a while."""

import time

from api.http.problems import HttpRefusal
from projections.reader import Reader

_LONGEST_SECONDS = 5
_STEP = 2_000


def prepare_search(reader: Reader) -> None:
    """Bring the search index up to the reader's position, or go some of the way and ask to be sent again."""
    index, deadline = reader.past.search, time.monotonic() + _LONGEST_SECONDS
    while (done := index.position()) < reader.position:
        index.catch_up(reached := min(reader.position, done + _STEP))
        if reached < reader.position and time.monotonic() > deadline:
            share = 100 * reached // reader.position
            detail = f"The campaign is being made ready for search, and {share}% is done. Ask again to go on."
            raise HttpRefusal(503, "indexing", detail, {"Retry-After": "1"})
