import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.ledger.store.migrations import DERIVED_TABLES
from tests.support.audit import score, seated, superseded, turn
from tests.support.marks import long


def drop_index(table):
    for name in DERIVED_TABLES:
        table.host.ledger.store.database.write(f"DELETE FROM {name}")


def taken_back(head, rewinds):
    """The model: walk back from the head, jumping at each rewind. What is jumped over does not count."""
    marks, position = {}, head
    while position:
        to = rewinds.get(position, position - 1)
        marks |= dict.fromkeys(range(to + 1, position), position)
        position = to
    return marks


@pytest.mark.parametrize("seed", [1, long(2), long(3)])
def test_random_rewinds_of_rewinds_supersede_what_the_model_says(new_host, address, monkeypatch, seed):
    table, chooser = seated(new_host(address, seed=1)), random.Random(seed)
    head = start = table.head
    scores, rewinds, play = {start: 0}, {}, set()
    for _ in range(90):
        roll = chooser.random()
        if roll < 0.4 and head > start:
            to = chooser.randint(max(start, head - chooser.choice([3, 10, 90])), head - 1)
            head = table.gm("rewind", to=to).position
            rewinds[head], scores[head] = to, scores[to]
        elif roll < 0.5:
            head = table.gm("note", text="Hm.").position
            scores[head] = scores[head - 1]
        else:
            head = score(table, head).position
            scores[head] = head - 1
            play.add(head)
        assert table.campaign.state.sheet("ana").score == scores[head]
        expected = {n: by for n, by in taken_back(head, rewinds).items() if n in play}
        if chooser.random() < 0.5:
            assert superseded(table, after=start) == expected
    assert any(to in taken_back(position - 1, rewinds) for position, to in rewinds.items())
    for batch, dense in ((7, 0), (2000, 10)):
        monkeypatch.setattr("domain.ledger.followers.index._BATCH", batch)
        monkeypatch.setattr("domain.ledger.store.index._DENSE", dense)
        drop_index(table)
        assert superseded(table, after=start) == expected
        for first in chooser.sample(sorted(play), 8):
            window = {n: by for n, by in expected.items() if first <= n < first + 3}
            assert superseded(table, after=first - 1, before=first + 3) == window


def test_workers_that_index_at_once_all_give_the_same_answer(new_host, address, monkeypatch):
    table = seated(new_host(address, seed=1))
    for _ in range(6):
        before = turn(table, "ana").position
        turn(table, "bo")
        table.gm("rewind", to=before)
    query = {"character": "bo", "limit": 1000}
    expected = table.get("GM", "/events", **query)
    monkeypatch.setattr("domain.ledger.followers.index._BATCH", 3)
    drop_index(table)
    headers = {"Authorization": f"Bearer {table.tokens['GM']}"}

    def read(host):
        return host.client.get(f"{table.path}/events", query_string=query, headers=headers).json

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, [new_host(address) for _ in range(4)])) == [expected] * 4
