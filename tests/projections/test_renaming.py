"""A rename changes nothing that is told of earlier play."""

from importlib import import_module

import pytest

from tests.support.audit import score, seated
from tests.support.tables import Table

GAMES = ["fated-hand", "halcyon-aces", "hand-of-exhaustion", "worlds-that-remember"]


@pytest.mark.parametrize("game", GAMES)
def test_the_past_reads_as_it_did(host, game):
    table = Table(host.client, host.token, game, "A test")
    import_module(f"api.demo.{game.replace('-', '_')}").play(table)
    head = table.head

    def told():
        return [
            [event["text"] for event in table.events(before=head + 1)],
            table.get("GM", "/diff", **{"from": head // 2, "to": head}),
            table.get("GM", "/timeline", to=head)["marks"],
            table.get("GM", "/sessions/1/report", format="markdown"),
        ]

    before = told()
    for number, id in enumerate(table.get("GM")["characters"].keys() - {"gm"}):
        table.gm("amend-character", character=id, name=f"Renamed {number}")
    assert told() == before


@pytest.mark.parametrize("order", ["asc", "desc"])
def test_each_line_has_the_name_of_its_time(host, order):
    table = seated(host)
    for value, name in enumerate(["Anna", "Annie"], 1):
        table.gm("amend-character", character="ana", name=name)
        score(table, value)
    texts = [event["text"] for event in table.events(character="ana", order=order)]
    names = [next(word for word in text.replace("'s", "").split() if word.startswith("An")) for text in texts]
    in_order = ["Ana", "Ana", "Ana", "Anna", "Anna", "Anna", "Annie", "Annie"]
    assert names == (in_order if order == "asc" else in_order[::-1]), texts
