"""The report of many sessions. The bot also holds its figures against the log, in `check_totals`."""

import csv
import io
import tracemalloc

import pytest
from bs4 import BeautifulSoup

from api.demo.stage import Refused
from domain import limits
from projections.reports import campaign
from tests.benchmarks.campaigns import played
from tests.support import halcyon_aces
from tests.support.audit import next_session, seated, turn
from tests.support.bot import Bot

STRIP = {"might": 2, "agility": 1, "wits": 0, "presence": -1, "essence": -2}


def uses(table, **query):
    """Ana's, by the sessions of each period."""
    report = table.get("bo", "/report", **query)
    counted = report["characters"].get("ana", {"periods": {}})["periods"]
    return {
        (period["first"], period["last"]): counted.get(str(index), {"uses": 0})["uses"]
        for index, period in enumerate(report["periods"])
    }


@pytest.fixture
def table(host):
    """Ana plays two cards in the first session, none in the second and one in the third."""
    table = seated(host)
    table.after_one = turn(table, "ana").position
    turn(table, "ana")
    next_session(table)
    next_session(table)
    turn(table, "ana")
    return table


def test_it_sums_every_session_or_a_range(table):
    assert uses(table) == {(1, 1): 2, (2, 2): 0, (3, 3): 1}
    assert uses(table, first=2) == {(2, 2): 0, (3, 3): 1}
    assert uses(table, last=1) == {(1, 1): 2}


def test_many_sessions_share_a_bar(table, monkeypatch):
    monkeypatch.setattr(limits, "REPORT_PERIODS", 2)
    assert uses(table) == {(1, 2): 2, (3, 3): 1}


def test_it_counts_the_play_that_stood_at_the_position_asked_for(table):
    before = table.head
    whole = table.get("bo", "/report")
    rewound = table.gm("rewind", to=table.after_one).position
    assert uses(table) == {(1, 1): 1, (2, 2): 0, (3, 3): 0}
    assert uses(table, first=3) == {(3, 3): 0}
    table.gm("rewind", to=before)
    assert uses(table) == {(1, 1): 2, (2, 2): 0, (3, 3): 1}
    assert uses(table, at=rewound) == {(1, 1): 1, (2, 2): 0, (3, 3): 0}
    assert uses(table, at=table.after_one) == {(1, 1): 1}
    assert table.get("bo", "/report", at=before) == whole | {"head": table.head}


def test_a_card_is_credited_with_the_outcome_that_it_decided(new_table):
    table = halcyon_aces.seated(new_table, body=2)
    for cards, dc in (("KH 2D", 1), ("QH 3D", 1), ("JH 4D", 30)):
        table.stack("kael", cards)
        table.do("kael", "check", stat="body", dc=dc)
        table.do("kael", "play", card=cards[:2])
    table.gm("harm", character="kael", amount=2)
    table.gm("end-session")
    table.gm("rest", character="kael", kind="full")
    kael = table.get("kael", "/report")["characters"]["kael"]
    assert {card["name"]: card["total"]["successes"] for card in kael["cards"]} == {"K♥": 1, "Q♥": 1, "J♥": 0}
    assert (kael["total"]["rests"], kael["total"]["damage_taken"]) == (1, 2)
    assert "| Success rate | 67% of 3 | `▆` |" in table.get("kael", "/report", format="markdown")


def test_the_copies_of_a_card_share_a_row_and_its_damage(host):
    table = host.table("fated-hand", gm_confirms="nothing")
    jab = {"name": "=Jab<b>", "copies": 8, "burn": STRIP, "effects": [{"damage": 2}]}
    table.add("kael", deck=[jab])
    table.add("odo", deck=[jab])
    table.gm("start-session")
    for card in table.pile("kael", "hand").split()[:2]:
        table.do("kael", "play", card=card, target="odo")
        table.gm("resolve")
    table.gm("harm", character="odo", amount=1)
    kael, odo = table.get("GM", "/report")["characters"].values()
    assert [card["total"] for card in kael["cards"]] == [
        {"uses": 2, "attempts": 2, "successes": 2, "damage_dealt": 4}
    ]
    assert odo["total"]["damage_taken"] == 5

    rows = csv.DictReader(io.StringIO(table.get("GM", "/report", format="csv").removeprefix("\ufeff")))
    cards = [(row["name"], row["damage_dealt"]) for row in rows if row["section"] == "card"]
    assert cards == [("'=Jab<b>", "4")]
    assert BeautifulSoup(table.get("GM", "/report", format="html"), "html.parser").tbody.th.text == "=Jab<b>"


def test_the_page_charts_each_figure(table):
    soup = BeautifulSoup(table.get("bo", "/report", format="html"), "html.parser")
    assert not soup.select("script, link, [src]")
    assert soup.figcaption.text == "Cards used: 3"
    assert [(bar["x"], bar["height"]) for bar in soup.figure.select("rect")] == [("0.1", "2"), ("2.1", "1")]


def test_cards_past_the_limit_still_count_for_their_character(table, monkeypatch):
    monkeypatch.setattr(limits, "REPORT_ROWS", 2)
    report = table.get("bo", "/report")
    ana = report["characters"]["ana"]
    assert (report["complete"], len(ana["cards"]), ana["total"]["uses"]) == (False, 2, 3)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"last": 4}, "There is no session 4. The latest is 3."),
        ({"first": 3, "last": 2}, "cannot come before the first"),
        ({"at": 1}, "No session has started yet."),
    ],
)
def test_a_range_that_is_not_there_is_refused(table, query, cause):
    with pytest.raises(Refused, match=cause):
        table.get("bo", "/report", **query)


@pytest.mark.long
@pytest.mark.parametrize("game", ["fated-hand", "hand-of-exhaustion", "worlds-that-remember"])
def test_conditions_are_counted_alike_however_few_are_read_at_once(host, game, monkeypatch):
    table = host.table(game)
    bot = Bot(table, 1)
    bot.seat()
    for _ in range(300):
        bot.step()
    whole = table.get("GM", "/report")
    assert any(one["conditions"] for one in whole["characters"].values())
    monkeypatch.setattr(campaign, "_CONDITION_EVENTS_AT_ONCE", 1)
    assert table.get("GM", "/report") == whole


@pytest.mark.long
def test_its_memory_does_not_grow_with_the_log(host, monkeypatch):
    monkeypatch.setattr(limits, "REPORT_PERIODS", 5)

    def peak(table):
        table.get("GM", "/report")
        tracemalloc.start()
        table.get("GM", "/report")
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(played(host, 20_000)) < 1.5 * peak(played(host, 5_000))


def test_a_later_rewind_of_a_conditions_gain_leaves_its_loss_in_an_earlier_report(host):
    table = host.table("hand-of-exhaustion", "table", gm_confirms="nothing", new_session="keep-hand")
    table.add(
        "kael", **table.request("GM", "GET", "/v1/games/hand-of-exhaustion")["ready_made"][0] | {"id": "kael"}
    )
    table.stack("kael", "2S 3H 4D")
    before = table.gm("start-session").position
    table.do("kael", "test", target=13, drawn=["5C"])
    table.gm("consequence", character="kael", kind="condition")
    next_session(table)
    move = {"owner": "kael", "from": "hand", "to": "discard", "cards": ["5C"]}
    at = table.gm("correct", moves=[move]).position
    table.gm("rewind", to=before)
    assert table.get("GM", "/report", first=2, at=at)["characters"]["kael"]["total"]["conditions_lost"] == 1
