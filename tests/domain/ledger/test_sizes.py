"""Small input cannot make a large campaign, and one that an earlier release let grow still opens."""

import tracemalloc
import zlib

import pytest

from domain import limits
from domain.ledger.log.snapshots import Snapshots
from domain.ledger.store import deletion
from domain.sizes import size_of
from tests.support.archives import export_full, fork

GAMES = ["fated-hand", "worlds-that-remember"]


def deck(game, copies, letters=10_000):
    strip = {"custom_strip": True} if game == "fated-hand" else {}
    return [{"name": "Tome", "copies": copies, "text": "x" * letters, **strip}]


@pytest.mark.parametrize("game", GAMES)
def test_a_deck_is_limited_counting_every_copy(host, game):
    table = host.table(game)
    table.add("ana")
    for send in (
        lambda cards: table.gm("add-character", id="bo", name="Bo", deck=cards),
        lambda cards: table.gm("amend-character", character="ana", add_cards=cards),
        lambda cards: table.request("GM", "POST", f"{table.path}/decks?name=big", json=cards),
    ):
        with table.refusing(status=422) as refused:
            send(deck(game, 900))
        assert "counting every copy" in str(refused.value.problem)


@pytest.mark.parametrize("game", GAMES)
def test_a_full_table_takes_no_more_and_plays_on(host, game, monkeypatch):
    table = host.table(game)
    table.add("ana", deck=deck(game, 20))
    before = table.head
    table.add("bo", deck=deck(game, 20))
    monkeypatch.setattr(limits, "TABLE_BYTES", table.campaign.size.total)
    with table.refusing(code="table-full"):
        table.gm("add-character", id="cy", name="Cy", deck=deck(game, 20))
    with table.refusing(code="table-full"):
        table.gm("amend-character", character="ana", extras={str(n): "x" * 10_000 for n in range(20)})
    table.gm("start-session")
    table.gm("define-condition", name="Dazed")
    export_full(fork(table))
    table.gm("retire-character", character="bo")
    table.add("cy", deck=deck(game, 15))
    assert table.gm("rewind", to=before).types[0] == "Rewound"


def test_small_steps_end_with_the_reserve(host, monkeypatch):
    table = host.table("fated-hand")
    monkeypatch.setattr(limits, "TABLE_BYTES", 0)
    for number in range(19):
        table.gm("add-character", id=f"c{number}", name=f"C{number}", deck=deck("fated-hand", 5))
    with table.refusing(code="table-full"):
        table.gm("add-character", id="last", name="Last", deck=deck("fated-hand", 5))


def test_a_command_is_stopped_as_soon_as_it_has_recorded_too_much(host, monkeypatch):
    table = host.table("worlds-that-remember")
    table.add("ana")
    table.gm("start-session")
    card = {"name": "Saga", "text": "x" * 10_000}
    monkeypatch.setattr(limits, "COMMAND_BYTES", 50_000)
    table.gm("amend-character", character="ana", add_cards=[card | {"copies": 4}])
    with table.refusing(code="command-too-large"):
        table.gm("amend-character", character="ana", add_cards=[card | {"copies": 5}])


def test_empty_objects_count_for_the_memory_that_they_take():
    assert size_of([{}] * 10) == len("[]") + len(",") * 9 + (len("{}") + 100) * 10


def test_a_table_from_before_the_limits_opens_in_little_memory_and_plays_on(host):
    table = host.table("fated-hand")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("DECK_BYTES", "COMMAND_BYTES", "TABLE_BYTES"):
            patch.setattr(limits, name, 1 << 40)
        table.add("ana", deck=deck("fated-hand", 1_000))
        before = table.head
        table.add("bo")
    host.forget()
    tracemalloc.start()
    campaign = table.campaign
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert campaign.size.total > 10_000_000 > 10 * held
    _, packed = Snapshots(host.ledger.store, campaign).saved.nearest(campaign.head)
    assert len(zlib.decompress(packed)) < 100_000
    table.gm("start-session")
    assert {card["text"] for card in table.cards("ana")} == {"x" * 10_000}
    table.gm("retire-character", character="ana")
    table.gm("rewind", to=before)
    assert len(table.get("GM", "/characters/ana")["cards"]) == 1_000


def peak_memory(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_looking_back_over_long_events_does_not_hold_them_all(host, monkeypatch):
    for module in ("log", "sqlite"):
        monkeypatch.setattr(f"domain.ledger.store.{module}.BATCH_BYTES", 100_000)
    table = host.table("fated-hand")
    table.add("ana", deck=deck("fated-hand", 10, letters=5))
    before = table.head
    table.gm("start-session")
    cards = [card | {"name": f"Tome {n}"} for n in range(10) for card in deck("fated-hand", 1)]
    for _ in range(40):
        table.request("GM", "POST", f"{table.path}/decks?name=long", json=cards)
    table.get("GM", "/events", type="Rewound")
    all_uploads = 40 * 10 * 10_000
    assert peak_memory(lambda: table.get("GM", "/actions")) < all_uploads / 2
    assert peak_memory(lambda: table.gm("rewind", to=before)) < all_uploads / 2


def test_the_cache_is_bounded_in_bytes(host, monkeypatch):
    monkeypatch.setattr("domain.ledger.log.cache.CACHED_BYTES", 250_000)
    tables = [host.table("fated-hand") for _ in range(3)]
    for table in tables:
        table.add("ana", deck=deck("fated-hand", 10))
    assert [bool(host.ledger.campaigns.cached(table.id)) for table in tables] == [False, True, True]


def test_long_events_are_deleted_a_few_at_a_time(new_host, address, monkeypatch):
    table, ends, delete = new_host(address).table(), [], deletion._delete_events
    notes = [table.gm("note", text="x" * 10_000).position for _ in range(6)]
    monkeypatch.setattr(deletion, "BATCH_BYTES", 10_000)
    monkeypatch.setattr(deletion, "_delete_events", lambda *given: (ends.append(given[-1]), delete(*given)))
    table.request("host", "DELETE", table.path, query_string={"name": "A test"})
    assert ends == notes
    assert table.host.ledger.store.database.read("SELECT topic FROM events", ()) == [("Deleted/1",)]
