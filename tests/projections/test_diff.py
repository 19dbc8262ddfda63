import pytest

from tests.support import fated_hand
from tests.support.audit import seated, turn


def changes(table, member, first, second=None, **query):
    found = table.get(member, "/diff", **{"from": first, "to": second or ""} | query)
    return {change["path"]: change for change in found["changes"]}


def test_a_diff_names_each_value_and_card_that_changed(new_table):
    table = fated_hand.fight(new_table)
    before = table.head
    table.do("kael", "burn", card="cleave")
    found = changes(table, "kael", before)
    assert [change["text"] for change in found.values()] == [
        "Kael: Might 3 → 5",
        "Kael: Agility 2 → 3",
        "Kael: Presence 2 → 1",
        "Kael: Essence 1 → 0",
        "Kael: Burns now with Cleave",
        "Kael: hand 5 → 4; loses Cleave",
        "Kael: active 0 → 1; gains Cleave",
    ]
    might = found["/characters/kael/sheet/current/might"]
    assert (might["character"], might["before"], might["after"]) == ("kael", 3, 5)
    backwards = changes(table, "kael", table.head, before)
    assert backwards["/characters/kael/piles/hand"]["added"] == [{"id": "cleave", "name": "Cleave"}]


def test_a_diff_reaches_into_a_list_whose_items_stay(new_table):
    table = fated_hand.scene(new_table)
    before = table.gm("gain-condition", character="kael", condition="shaken", cause="world", ready=True)
    table.do("kael", "discard", cards=["shaken-1"])
    change = changes(table, "kael", before.position)["/characters/kael/sheet/conditions/0/pile"]
    assert change["text"] == "Kael: Conditions › Shaken › pile hand → discard"


def test_a_hidden_pile_differs_only_in_its_count(host):
    table = seated(host)
    before = table.head
    drawn = table.do("ana", "draw").position
    hand = "/characters/ana/piles/hand"
    assert len(changes(table, "ana", before)[hand]["added"]) == 2
    assert changes(table, "bo", before) == changes(table, "GM", before, **{"as": "public"})
    assert changes(table, "bo", before)[hand]["text"] == "Ana: hand 0 → 2"
    assert "added" not in changes(table, "bo", before)[hand]
    table.do("ana", "rest", cards=table.pile("ana", "hand").split())
    table.do("ana", "draw")
    assert (list(changes(table, "ana", drawn)), changes(table, "bo", drawn)) == ([hand], {})


def test_a_diff_shows_the_record_and_who_came_and_went(host):
    table = seated(host)
    before = table.head
    table.gm("amend-character", character="ana", extras={"a/b~": 1})
    table.gm("retire-character", character="bo")
    table.gm("add-character", id="cy", name="Cy")
    table.gm("change-settings", settings={"hand_size": 3})
    table.gm("end-session")
    assert {path: (c["before"], c["after"]) for path, c in changes(table, "ana", before).items()} == {
        "/session": (1, None),
        "/settings/hand_size": (2, 3),
        "/characters/ana/sheet/extras/a~1b~0": (None, 1),
        "/characters/bo": ("Bo", None),
        "/characters/cy": (None, "Cy"),
    }


def test_nothing_differs_across_a_rewind(host):
    table = seated(host)
    before = table.head
    turn(table, "ana")
    assert changes(table, "ana", before)
    table.gm("rewind", to=before)
    assert changes(table, "ana", before) == {}


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ({}, 422),
        ({"from": 0}, 422),
        ({"from": "x"}, 422),
        ({"from": 999}, 404),
        ({"from": 1, "to": 999}, 404),
    ],
)
def test_a_diff_needs_positions_that_exist(host, query, status):
    table = seated(host)
    with table.refusing(status=status):
        table.get("ana", "/diff", **query)


def test_something_under_way_is_said_to_begin_and_not_spelled_out(new_table):
    table = new_table("halcyon-aces")
    table.add("kael", stats={"body": 3, "heart": 2, "mind": 2, "spirit": 2}, vitality=9, guard=9, resolve=9)
    before = table.gm("start-session").position
    table.gm("check", character="kael", stat="body", dc=9)
    changes = table.get("kael", "/diff", **{"from": before})["changes"]
    assert "Table: the draw of Kael begins" in [change["text"] for change in changes]
