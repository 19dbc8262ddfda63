from itertools import pairwise

from tests.support import fated_hand
from tests.support.audit import score, seated


def test_the_timeline_marks_what_people_steer_by(new_table):
    table = fated_hand.scene(new_table)
    gained = table.gm("gain-condition", character="kael", condition="exhausted", cause="world").position
    rested = table.do("kael", "rest", kind="full", safe=True).position
    table.send("kael", "open-dispute", position=gained + 1, through=rested, claim="Too soon. " * 99)
    table.gm("rule-dispute", dispute=1, verdict="rewound", rewind={"to": gained})
    table.gm("correct", character="kael", set={"health": 1})
    table.gm("end-session")
    marks = table.get("kael", "/timeline")["marks"]
    assert [(mark["kind"], mark["superseded"]) for mark in marks] == [
        ("session-start", False),
        ("condition-gained", False),
        ("condition-lost", True),
        ("rest", True),
        ("dispute", False),
        ("ruling", False),
        ("rewind", False),
        ("correction", False),
        ("session-end", False),
    ]
    dispute, ruling, rewind = marks[4:7]
    assert (dispute["dispute"], dispute["span"]) == (1, {"first": gained + 1, "last": rested})
    assert (len(dispute["text"]), ruling["dispute"], rewind["span"]["first"]) == (200, 1, gained + 1)
    window = {"from": dispute["position"], "to": rewind["position"]}
    assert table.get("kael", "/timeline", **window)["marks"] == marks[4:7]


def test_too_many_marks_of_one_kind_are_spread_over_the_range(new_host, address):
    table = seated(new_host(address))
    first = table.head + 1
    for value in range(50):
        score(table, value)
    table.gm("end-session")
    found = table.get("ana", "/timeline", limit=5, **{"from": first - 1})
    corrections = [mark["position"] for mark in found["marks"] if mark["kind"] == "correction"]
    assert (found["thinned"], len(found["marks"]), corrections[0]) == (["correction"], 7, first)
    assert [b - a for a, b in pairwise(corrections)] == [11] * 4
    assert table.get("ana", "/timeline", limit=50)["thinned"] == []


def test_the_range_must_exist(host):
    table = seated(host)
    for query, status in [({"to": 999}, 404), ({"from": 999}, 404), ({"from": 5, "to": 4}, 422)]:
        with table.refusing(status=status):
            table.get("ana", "/timeline", **query)
