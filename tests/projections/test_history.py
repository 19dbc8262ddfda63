from datetime import UTC, datetime, timedelta
from itertools import combinations, count

import pytest

from tests.support import fated_hand
from tests.support.audit import next_session, score, seated, turn


def positions(events):
    return [event["position"] for event in events]


def ticking():
    minutes = count()
    return lambda: datetime(2026, 3, 1, tzinfo=UTC) + timedelta(minutes=next(minutes))


def test_every_combination_of_filters_matches_a_scan(new_host, address):
    table = seated(new_host(address, seed=1, clock=ticking()))
    for _ in range(3):
        turn(table, "ana")
        turn(table, "bo")
        table.gm("draw", character="ana")
        table.do("ana", "play", card=table.cards("ana")[0]["id"])
        next_session(table)
    everything = table.events("bo")
    since, until = everything[15]["time"], everything[-8]["time"]
    filters = [
        ("session", 2, lambda e: e["session"] == 2),
        ("character", "ana", lambda e: e["character"] == "ana"),
        ("type", "CardsDrawn,CardPlayed,ForkTaken", lambda e: e["type"] in ("CardsDrawn", "CardPlayed")),
        ("actor", table.members["GM"], lambda e: e["actor"] == table.members["GM"]),
        ("since", since, lambda e: e["time"] >= since),
        ("until", until, lambda e: e["time"] <= until),
    ]
    for chosen in (some for size in range(1, 7) for some in combinations(filters, size)):
        query = {name: value for name, value, _ in chosen}
        expected = [event for event in everything if all(keeps(event) for *_, keeps in chosen)]
        assert expected
        assert table.events("bo", **query) == expected, query
        assert table.events("bo", order="desc", **query) == expected[::-1], query
    assert table.events(session=9) == []


@pytest.mark.parametrize("query", [{}, {"character": "ana"}, {"type": "Corrected,CharacterAdded"}])
@pytest.mark.parametrize("order", ["asc", "desc"])
def test_paging_during_appends_yields_each_event_once(new_host, address, query, order):
    table = seated(new_host(address, seed=1))
    for value in range(12):
        score(table, value)
    at_first = positions(table.events(order=order, **query))
    page = table.get("GM", "/events", limit=3, order=order, **query)
    found = positions(page["events"])
    while page["next"]:
        score(table, 0)
        page = table.request("GM", "GET", page["next"])
        found += positions(page["events"])
    assert found == (positions(table.events(**query)) if order == "asc" else at_first)


def test_the_index_is_never_behind_a_write_by_another_worker(new_host, address):
    table = seated(new_host(address, seed=1))
    writer, reader = table.client, new_host(address).client
    for value in range(3):
        table.client = writer
        written = score(table, value).position
        table.client = reader
        assert positions(table.events(type="Corrected"))[-1] == written


def test_a_cards_life_story_has_only_the_steps_that_the_reader_may_know(new_host, address):
    table = seated(new_host(address, seed=1))
    table.do("ana", "draw")
    played, kept = table.pile("ana", "hand").split()
    table.do("ana", "play", card=played)
    table.do("ana", "rest")

    def story(member, card, **query):
        return [event["type"] for event in table.events(member, character="ana", card=card, **query)]

    assert story("ana", played.lower()) == ["DeckGiven", "CardsDrawn", "CardPlayed", "RestTaken"]
    assert story("ana", played, type="CardsDrawn,CardPlayed", actor=table.members["ana"]) == [
        "CardsDrawn",
        "CardPlayed",
    ]
    assert story("bo", played) == story("GM", played, **{"as": "public"}) == ["CardPlayed", "RestTaken"]
    assert story("bo", kept) == story("bo", table.deck("ana")[0]) == []
    assert table.get("bo", "/events", character="ana", card=played, limit=2, order="desc")["next"] is None
    with table.refusing(status=422):
        table.events(card=played)


def test_a_units_card_is_found_after_the_unit_has_left(new_table):
    table = fated_hand.fight(new_table, active="ghoul")
    burned = table.do("ghoul", "burn", card="cleave").position
    table.do("ghoul", "end-activation")
    table.gm("retire-character", character="ghoul")
    story = positions(table.events("kael", character="ghoul", card="cleave"))
    assert story[0] == burned
    assert story == positions(table.events("kael", character="gm", card="cleave"))


def test_a_rest_lists_each_card_and_condition(new_table):
    table = fated_hand.scene(new_table)
    table.gm("gain-condition", character="kael", condition="exhausted", cause="world")
    table.do("kael", "discard", cards=["cleave", "feint"])
    table.do("kael", "rest", kind="full", safe=True)
    table.join("Watcher", "spectator")
    (rest,) = table.events("Watcher", type="RestTaken")
    assert [card["id"] for move in rest["moves"] for card in move["cards"]] == ["cleave", "feint"]
    assert [card["id"] for card in rest["data"]["conditions_removed"]] == ["exhausted-1"]
    assert all(name in rest["text"] for name in ("Cleave", "Feint", "Exhausted"))


def test_a_time_finds_the_last_position_written_by_then(new_host):
    table = seated(new_host(seed=1, clock=ticking()))
    first, second = score(table, 1).events[0], score(table, 2).events[0]
    for time, event in [
        (first["time"], first),
        (first["time"].replace("00.000Z", "59.999+00:00"), first),
        (second["time"], second),
        ("2099-01-01T00:00:00Z", second),
    ]:
        assert table.get("ana", at_time=time)["position"] == event["position"]
    with table.refusing(status=404):
        table.get("ana", at_time="2020-01-01T00:00:00Z")
