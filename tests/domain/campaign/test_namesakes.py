"""A program may give several characters one name. Whatever a person reads then tells them apart."""

import pytest


@pytest.fixture
def table(host):
    table = host.table("fated-hand")
    table.gm("set-gm-deck", deck="opposition")
    for id in ("first", "second"):
        table.gm("add-unit", id=id, name="Brigand")
    table.gm("start-session")
    return table


def labels(table):
    return {id: one["label"] for id, one in table.get("GM")["characters"].items() if id != "gm"}


def test_the_second_of_a_name_is_numbered_wherever_it_is_told(table):
    before = table.head
    assert table.gm("harm", character="second", amount=1).text.startswith("Brigand (2) takes 1 damage")
    assert table.events(type="CharacterAdded")[1]["text"].startswith("Brigand (2) joins")
    (change,) = table.get("GM", "/diff", **{"from": before})["changes"]
    assert change["text"].startswith("Brigand (2): health")
    assert table.get("GM", "/sessions/1/report")["characters"]["second"]["name"] == "Brigand (2)"
    with table.refusing() as refused:
        table.gm("correct", character="second", set={"health": 99})
    assert refused.value.problem["detail"] == "Brigand (2)'s health would be above its maximum."
    assert table.get("GM")["characters"]["second"]["name"] == "Brigand"


def test_a_number_stays_with_its_character_until_it_is_renamed(table):
    table.gm("retire-character", character="first")
    for id in ("third", "fourth"):
        table.gm("add-unit", id=id, name="Brigand")
    assert labels(table) == {"second": "Brigand (2)", "third": "Brigand", "fourth": "Brigand (3)"}
    renamed = table.gm("amend-character", character="second", name="Chief")
    assert renamed.event("CharacterRenamed")["data"] == {"name": "Chief", "formerly": "Brigand"}
    assert labels(table)["second"] == "Chief"
