"""A form sends back what it was given. Only what differs is recorded and told."""

import pytest

from tests.support import halcyon_aces
from tests.support.memory import MemoryTable
from tests.support.worlds_that_remember import Party

GAMES = ["fated-hand", "halcyon-aces", "hand-of-exhaustion", "worlds-that-remember"]
TAG = {"tag": "Keen", "approach": "careful"}


def test_an_approval_tells_only_what_the_gm_changed():
    party = Party(MemoryTable, gm_confirms="everything")
    party.gm("amend-character", character="ana", tags=["Keen"])
    party.scene()
    asked = party.do("ana", "play", card="a", intent="Climb", tags=[TAG])
    untouched = {"intent": "Climb", "tags": [TAG], "context": []}
    approved = party.gm("approve", request=asked.position, changes=untouched).event("RequestApproved")
    assert (approved["data"]["changes"], "changing" in approved["text"]) == ({}, False)
    party.gm("rewind", to=asked.position)
    changed = party.gm("approve", request=asked.position, changes=untouched | {"intent": "Leap"})
    assert changed.event("RequestApproved")["data"]["changes"] == {"intent": "Leap"}


@pytest.mark.parametrize("game", GAMES)
def test_settings(game):
    table = MemoryTable(game, "table")
    settings = table.get("GM")["settings"]
    (same,) = table.gm("change-settings", settings=settings).events
    assert (same["data"]["settings"], same["text"]) == ({}, "GM leaves the settings as they are.")
    (changed,) = table.gm("change-settings", settings=settings | {"gm_sees_hands": False}).events
    assert changed["data"]["settings"] == {"gm_sees_hands": False}


def test_an_amendment():
    table = halcyon_aces.seated(MemoryTable, extras={"gold": 1}, weapon={"name": "Axe", "bonus": 2})
    sheet = table.sheet("kael")
    same = {"name": "Kael", "extras": {"gold": 1}, "guard": sheet["guard"], "weapon": sheet["weapon"]}
    (event,) = table.gm(
        "amend-character", character="kael", stats=sheet["stats"] | {"mind": 4}, **same
    ).events
    assert (event["data"]["changes"], event["data"]["extras"]) == ({"stats": {"mind": 4}}, None)
    weapon = sheet["weapon"] | {"bonus": 3}
    (event,) = table.gm("amend-character", character="kael", weapon=weapon, extras={"gold": True}).events
    assert (event["data"]["changes"], event["data"]["extras"]) == ({"weapon": weapon}, {"gold": True})


def test_a_correction():
    table = halcyon_aces.seated(MemoryTable)
    vitality = table.sheet("kael")["vitality"]
    (same,) = table.gm("correct", character="kael", set={"vitality": vitality}).events
    assert (same["data"]["set"], same["text"]) == ({}, "GM, as a correction, changes nothing.")
    (changed,) = table.gm("correct", character="kael", set={"vitality": vitality - 1}).events
    assert changed["data"]["set"] == {"vitality": vitality - 1}
