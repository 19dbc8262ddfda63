import pytest

from tests.support.halcyon_aces import BOLT, add_enemy, check, fighting, hero, seated, settled, strike, tire


@pytest.mark.parametrize(
    "fields", [{"body": 0}, {"mind": 6}, {"perks": ["flight"]}, {"techniques": [BOLT, BOLT]}, {"vitality": 0}]
)
def test_an_impossible_sheet_is_refused(new_table, fields):
    table = seated(new_table)
    with table.refusing(status=422):
        table.gm("add-character", id="pell", name="Pell", **hero(**fields))


def test_an_amended_stat_counts_from_then_on(new_table):
    table = seated(new_table)
    before = table.get("GM")["position"]
    table.gm("amend-character", character="kael", stats={"body": 4})
    assert settled(check(table, "5C 2D 3D 4D"))["value"] == 9
    assert table.sheet("kael")["stats"] == hero(body=4)["stats"]
    assert table.get("GM", at=before)["characters"]["kael"]["sheet"]["stats"]["body"] == 3


@pytest.mark.parametrize(
    ("harm", "maximum", "vitality"), [(0, 30, 30), (5, 30, 16), (5, 10, 10), (21, 30, 0)]
)
def test_a_new_maximum_keeps_the_unhurt_whole_and_heals_nobody(new_table, harm, maximum, vitality):
    table = seated(new_table)
    table.gm("correct", character="kael", set={"vitality": 21 - harm})
    table.gm("amend-character", character="kael", vitality=maximum)
    assert (table.sheet("kael")["vitality"], table.sheet("kael")["max_vitality"]) == (vitality, maximum)


def test_cards_leave_the_deck_from_wherever_they_lie_and_can_come_back(new_table):
    table = seated(new_table)
    tire(table, "AS")
    table.gm("amend-character", character="kael", remove_cards=["AS", "2d"])
    assert (table.count("kael", "deck"), table.count("kael", "fatigue")) == (50, 0)
    table.gm("amend-character", character="kael", add_cards=["A♠"])
    assert table.count("kael", "deck") == 51
    with table.refusing(code="id-taken"):
        table.gm("amend-character", character="kael", add_cards=["AS"])
    with table.refusing(status=422):
        table.gm("amend-character", character="kael", add_cards=["joker"])


def test_perks_are_for_characters_and_fixed_values_for_enemies(new_table):  # HA-12
    table = seated(new_table)
    add_enemy(table)
    for fields in ({"character": "ogre", "perks": ["iron-will"]}, {"character": "kael", "fixed_value": 14}):
        with table.refusing("HA-12"):
            table.gm("amend-character", **fields)


def test_derived_values_name_their_parts_and_the_events_behind_them(new_table):
    table = fighting(new_table)
    outcome = strike(table, "QD 2D 3D")
    explained = {
        (character, explanation["path"]): explanation
        for character in ("kael", "ogre")
        for explanation in table.get("kael", f"/characters/{character}")["explanations"]
    }
    vitality, actions = explained["ogre", "vitality"], explained["kael", "actions_left"]
    assert [part["amount"] for part in vitality["parts"]] == [60, -3]
    assert outcome.event("DamageTaken")["position"] in vitality["parts"][1]["positions"]
    assert [part["amount"] for part in actions["parts"]] == [3, -1]
    assert all(found["value"] == table.sheet(who)[path] for (who, path), found in explained.items())


def test_sheets_and_odds_can_be_read_in_the_middle_of_any_command(new_table):
    table = seated(new_table, {"dealing": "server", "seed": 1}, perks=["iron-will"])
    add_enemy(table)
    table.gm("start-combat")
    table.gm("check", character="ogre", stat="body", dc=9)
    table.gm("cancel-pending")
    table.gm("retire-character", character=table.board["turn"])
    table.gm("end-combat")
    for at in range(1, table.head + 1):
        for character, view in table.get("kael", at=at)["characters"].items():
            if character != "gm":
                detail = table.get("kael", f"/characters/{character}", at=at)
                assert all(found["value"] == view["sheet"][found["path"]] for found in detail["explanations"])
                odds = table.get("kael", "/odds", character=character, stat="body", dc=9, at=at)
                assert 0 <= odds["probability"] < 1
