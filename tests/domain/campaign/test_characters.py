"""What keeps a campaign alive for years."""

import pytest

from tests.support.memory import MemoryTable


@pytest.fixture
def table():
    table = MemoryTable("high-card", "table")
    table.add("kael", deck=["2H", "3H", "4H", "5H"], extras={"gold": 3, "Épée": "notched"})
    table.gm("start-session")
    table.do("kael", "draw", drawn=["2H", "3H"])
    table.do("kael", "play", card="2H")
    return table


def test_the_id_gm_is_reserved_and_no_id_is_used_twice(table):
    with table.refusing(status=422):
        table.gm("add-character", id="gm", name="Impostor")
    table.gm("retire-character", character="kael")
    with table.refusing(status=409, code="id-taken"):
        table.gm("add-character", id="kael", name="Kael again")


def test_an_amendment_takes_cards_from_wherever_they_lie_and_the_past_keeps_them(table):
    before = table.get("kael")
    table.gm(
        "amend-character",
        character="kael",
        reason="Advancement",
        name="Kael the Elder",
        score=9,
        extras={"gold": 10},
        remove_cards=["2H", "3H", "4H"],
        add_cards=["AS"],
    )
    kael = table.get("kael")["characters"]["kael"]
    assert (kael["name"], kael["sheet"]) == ("Kael the Elder", {"score": 9, "extras": {"gold": 10}})
    assert (table.pile("kael", "hand"), table.pile("kael", "discard")) == ("", "")
    assert sorted(table.deck("kael")) == ["5H", "AS"]
    assert table.get("kael", at=before["position"]) == before | {"head": table.head}


def test_an_amendment_must_change_something_and_cannot_repeat_a_card(table):
    with table.refusing(status=422):
        table.gm("amend-character", character="kael")
    with table.refusing(code="id-taken"):
        table.gm("amend-character", character="kael", add_cards=["5H"])


def test_a_retired_character_leaves_the_table_and_stays_in_the_past(table):
    before = table.get("kael")
    table.gm("retire-character", character="kael", reason="Gone north")
    assert table.get("kael")["characters"] == {}
    with table.refusing(status=404):
        table.get("kael", "/characters/kael")
    assert table.get("kael", at=before["position"])["characters"] == before["characters"]


def test_a_character_with_no_player_is_the_gms_to_run_and_to_see():
    table = MemoryTable(seed=1, gm_sees_hands=False)
    table.gm("add-character", id="hermit", name="The hermit")
    table.gm("start-session")
    assert len(table.gm("draw", character="hermit").event("CardsDrawn")["moves"][0]["cards"]) == 2


def test_changed_settings_apply_from_then_on(table):
    before = table.head
    with table.refusing(status=422):
        table.gm("change-settings", settings={"hand_size": 0})
    table.gm("change-settings", settings={"hand_size": 3}, reason="Too tight")
    table.do("kael", "draw", drawn=["4H", "5H"])
    assert table.count("kael", "hand") == 3
    assert table.get("GM", at=before)["settings"]["hand_size"] == 2


def test_a_gm_who_sees_no_hands_is_offered_only_public_cards_to_remove():
    table = MemoryTable("high-card", "table", gm_sees_hands=False)
    table.add("kael")
    table.gm("start-session")
    table.do("kael", "draw", drawn=["2H", "3H"])
    table.do("kael", "play", card="2H")
    (offer,) = [action for action in table.actions("GM") if action["command"] == "amend-character"]
    assert [option["value"] for option in offer["choices"]["remove_cards"]["options"]] == ["2H"]
