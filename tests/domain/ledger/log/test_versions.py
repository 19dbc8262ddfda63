"""Events of an older version are upcast on reading, and those of a newer one are refused."""

from dataclasses import replace

import pytest

from api.demo.stage import Refused
from domain.ledger.caller import THE_HOST
from tests.support import tiny_game


class CardPlayed(tiny_game.CardPlayed):
    """Version 2 says why the card scored."""

    version = 2

    why: str = "played"

    @classmethod
    def upcast(cls, version, data):
        return data | {"why": "unrecorded"}


class LaterHighCard(tiny_game.HighCard):
    facts = (*tiny_game.HighCard.facts, CardPlayed)


LATER = replace(tiny_game.PRESENTATION, game=LaterHighCard())


@pytest.fixture
def table(new_table):
    table = new_table()
    table.add("kael", deck=["2H", "3H"])
    table.gm("start-session")
    table.do("kael", "draw")
    return table


def test_an_older_event_is_upcast_and_its_hashed_bytes_stay(table, new_host):
    table.do("kael", "play", card="2H")
    later = table.through(new_host(table.host.address, games=[LATER]))
    assert later.events(type="CardPlayed")[0]["data"] == {
        "card": {"id": "2H", "name": "2♥"},
        "points": 1,
        "why": "unrecorded",
    }
    assert later.sheet("kael")["score"] == 1
    assert later.get("GM", "/checkpoint") == table.get("GM", "/checkpoint")


def test_a_newer_event_is_refused_by_name(table, new_host):
    later = table.through(new_host(table.host.address, games=[LATER]))
    fact = CardPlayed(later.campaign.state.pile("kael", "hand")[0].named, 1)
    later.host.ledger.writer.execute(later.campaign, THE_HOST, "play", lambda ref: ref.record(fact, "kael"))
    with pytest.raises(Refused, match=r"version 2 of the event CardPlayed.*upgrade"):
        table.get("GM")
    assert table.id in table.request("host", "GET", "/v1/campaigns")["unreadable"]
