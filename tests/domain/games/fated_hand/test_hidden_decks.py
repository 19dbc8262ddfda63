"""What a GM can learn of a deck that they may not see: nothing that the record does not show."""

import pytest

from tests.support.fated_hand import skill


def seated(new_table, deck, seed=1, gm_sees_hands=False):
    table = new_table("fated-hand", seed=seed, gm_sees_hands=gm_sees_hands)
    table.add("kael", deck=deck, hand_size=1)
    table.gm("start-session")
    return table


def gain(table, condition):
    gained = table.gm("gain-condition", character="kael", condition=condition, cause="world")
    return gained.event("ConditionGained")["data"]


def test_a_correction_off_the_top_is_accepted_wherever_a_condition_lies(new_table):
    came_up = set()
    for seed in range(6):
        table = seated(new_table, [skill("Jab", copies=10)], seed)
        wound = gain(table, "wounded")["card"]["id"]
        table.gm("correct", moves=[{"owner": "kael", "from": "deck", "to": "active", "count": 5}])
        came_up.add(table.pile("kael", "discard"))
        assert wound not in table.pile("kael", "active")
    assert came_up == {"", wound}


def test_a_condition_that_is_named_still_cannot_go_to_the_active_pile(new_table):
    table = seated(new_table, [skill("Jab", copies=10)], gm_sees_hands=True)
    wound = gain(table, "wounded")["card"]["id"]
    with table.refusing(code="unplayable"):
        table.gm("correct", moves=[{"owner": "kael", "from": "deck", "to": "active", "cards": [wound]}])


@pytest.mark.parametrize("name", ["Fireball", "Wounded"])
def test_a_conditions_id_tells_nothing_of_private_cards_with_its_name(new_table, name):
    told = []
    for deck in ([skill(name, copies=3)], [skill(name, copies=2), skill("Jab")], [skill("Jab", copies=3)]):
        table = seated(new_table, deck)
        table.gm("define-condition", name="Fireball")
        told.append(gain(table, name.lower()))
    assert told[0] == told[1] == told[2]
    # It can still be named as it is where hands are seen.
    table.gm("remove-condition", character="kael", card=f"{name.lower()}-1", cause="world")


@pytest.mark.parametrize(("held", "id"), [("Jab", "wounded-1"), ("Wounded", "wounded.1")])
def test_where_the_gm_sees_hands_only_a_clash_changes_the_id_and_it_counts_no_copies(new_table, held, id):
    table = seated(new_table, [skill(held, copies=3)], gm_sees_hands=True)
    assert gain(table, "wounded")["card"]["id"] == id
