"""Reading a log a page at a time."""

from contextlib import closing
from itertools import islice
from unittest import mock

import pytest

from domain import limits
from domain.engine.events import UnreadableEvent
from domain.ledger.store.store import open_store


def stored(store, positions):
    store.database.insert(
        "events", [("long", position, "Topic", b"%600d" % position) for position in positions]
    )
    return store.log.stored("long", 0, limits.POSITION)


@pytest.mark.parametrize("missing", [1, 2, 1_000, 1_001, 1_499])
def test_the_entries_before_a_gap_are_read_and_then_the_gap_is_named(address, missing):
    with closing(open_store(str(address))) as store:
        entries = stored(store, [position for position in range(1, 1_501) if position != missing])
        assert [*map(int, islice(entries, missing - 1))] == [*range(1, missing)]
        with pytest.raises(UnreadableEvent, match=f"no position {missing}\\."):
            next(entries)


def test_postgres_reads_one_page_of_a_log_that_its_statistics_do_not_know(new_address):
    with closing(open_store(new_address("postgres"))) as store:
        database = store.database
        entries = stored(store, range(1, 20_001))
        with mock.patch.object(database, "read", wraps=database.read) as read:
            next(entries)
        query, parameters = read.call_args.args
        (([explained],),) = database.read(f"EXPLAIN (ANALYZE, FORMAT JSON) {query}", parameters)
    step = explained["Plan"]
    while "Plans" in step:
        (step,) = step["Plans"]
    assert step["Actual Rows"] == 1_000
