from tests.support.halcyon_aces import (
    add_enemy,
    attempt,
    bolt,
    check,
    fighting,
    hero,
    leave_only,
    next_round,
    seated,
    settled,
    strike,
    tire,
)


def order_by(table, **cards):
    for character, card in cards.items():
        if character != "kael":
            table.add(character, **hero())
        table.stack(character, card)
    table.gm("start-combat", characters=list(cards))
    return table.board["order"]


def test_the_highest_initiative_goes_first_for_the_whole_fight(new_table):  # HA-7
    table = seated(new_table)
    assert order_by(table, kael="9C", pell="AH", ash="2S") == ["pell", "kael", "ash"]
    assert table.pile("kael", "fatigue") == "9C"
    next_round(table)
    assert (table.board["order"], table.board["turn"], table.board["round"]) == (
        ["pell", "kael", "ash"],
        "pell",
        2,
    )


def test_ties_go_by_suit_and_then_as_listed(new_table):  # HA-7
    order = order_by(seated(new_table), kael="9H", club="9C", zed="9D", abe="9D", spade="9S")
    assert order == ["spade", "zed", "abe", "club", "kael"]


def test_a_fixed_value_loses_a_tie_to_a_card(new_table):  # HA-7
    table = seated(new_table)
    add_enemy(table, fixed_value=9)
    table.stack("kael", "9H")
    table.gm("start-combat", characters=["ogre", "kael"])
    assert table.board["order"] == ["kael", "ogre"]


def test_a_newcomer_takes_their_place_without_taking_the_turn(new_table):  # HA-7
    table = fighting(new_table)
    table.add("pell", **hero())
    table.stack("pell", "AS")
    table.gm("join-combat", characters=["pell"])
    assert (table.board["order"], table.board["turn"]) == (["pell", "kael", "ogre"], "kael")
    with table.refusing("HA-7", code="in-combat"):
        table.gm("join-combat", characters=["pell"])
    with table.refusing("HA-7", code="in-combat"):
        table.gm("start-combat")


def test_the_turn_moves_on_from_one_who_leaves_and_the_last_to_leave_ends_the_combat(new_table):  # HA-7
    table = fighting(new_table)
    table.gm("retire-character", character="kael")
    assert (table.board["order"], table.board["turn"]) == (["ogre"], "ogre")
    assert "CombatEnded" in table.gm("leave-combat", character="ogre").types


def test_initiative_has_no_resonance(new_table):  # HA-8
    table = seated(new_table, body=5, heart=5, mind=5, spirit=5)
    assert order_by(table, kael="9C", pell="10H") == ["pell", "kael"]
    assert table.sheet("kael")["initiative"] == 9


def test_an_empty_deck_acts_last(new_table):  # HA-8
    table = seated(new_table, perks=["iron-will"], star_sign="comet")
    leave_only(table, "")
    add_enemy(table, fixed_value=1)
    table.gm("start-combat", characters=["kael", "ogre"])
    assert table.board["order"] == ["ogre", "kael"]


def test_a_turn_has_three_actions_of_which_a_strike_costs_one(new_table):  # HA-9
    table = fighting(new_table)
    strike(table, "2D 3D 4D")
    assert table.sheet("kael")["actions_left"] == 2
    table.do("kael", "spend-action", description="Stride")
    with table.refusing("HA-9", code="no-actions"):
        table.do("kael", "technique", technique="bolt", target="ogre")
    check(table, "3D 4D 5D")
    table.do("kael", "spend-action")
    with table.refusing("HA-9", code="no-actions"):
        table.do("kael", "strike", target="ogre")
    next_round(table)
    bolt(table, "4D 5D")
    assert table.sheet("kael")["actions_left"] == 1


def test_an_enemy_has_the_actions_on_its_sheet(new_table):  # HA-9
    table = seated(new_table)
    add_enemy(table, fixed_value=11, actions=1)
    table.gm("start-combat", characters=["ogre"])
    table.do("ogre", "spend-action")
    with table.refusing("HA-9", code="no-actions"):
        table.do("ogre", "spend-action")


def test_one_acts_only_on_ones_turn_in_a_combat(new_table):  # HA-9
    table = fighting(new_table)
    table.do("kael", "end-turn")
    for verb, fields in [("strike", {"target": "ogre"}), ("spend-action", {}), ("end-turn", {})]:
        with table.refusing("HA-9", code="out-of-turn"):
            table.do("kael", verb, **fields)
    table.gm("end-combat")
    with table.refusing("HA-9", code="no-combat"):
        table.do("kael", "spend-action")


def test_a_ranged_strike_checks_mind(new_table):  # HA-9
    table = fighting(new_table, weapon={"name": "Bow", "bonus": 0, "stat": "mind"})
    assert settled(strike(table, "8D 8C"))["value"] == 10


def test_enemies_share_the_gms_deck_and_keep_their_draw_from_players(new_table):  # HA-12
    table = seated(new_table)
    add_enemy(table)
    add_enemy(table, "imp")
    table.stack("gm", "7C 2D")
    table.do("ogre", "check", stat="body", dc=9)
    assert table.get("kael")["characters"]["gm"]["piles"]["drawn"] == {"count": 2}
    with table.refusing("HA-2", code="check-open"):
        table.do("imp", "check", stat="body", dc=9)
    assert settled(table.do("ogre", "play", card="7C"))["value"] == 9
    assert table.pile("gm", "fatigue") == "7C"


def test_a_fixed_value_stands_in_for_a_card(new_table):  # HA-12
    table = fighting(new_table)
    outcome = table.do("ogre", "check", stat="body", dc=12, bonuses=[{"amount": 1, "reason": "Rage"}])
    assert "Fixed value 11 + Rage 1 = 12 against DC 12" in outcome.text
    assert (settled(outcome)["success"], table.count("gm", "deck")) == (True, 52)


def test_the_gms_deck_refills_when_it_runs_out_mid_draw(new_table):  # HA-12
    table = seated(new_table, {"dealing": "server", "seed": 1})
    add_enemy(table, stats=hero(body=4)["stats"])
    leave_only(table, "7C", "gm")
    outcome = table.do("ogre", "check", stat="body", dc=9)
    assert outcome.types[-3:] == ["CardsDrawn", "DeckShuffled", "CardsDrawn"]
    assert table.pile("gm", "drawn").split()[0] == "7C"
    assert [table.count("gm", pile) for pile in ("drawn", "deck", "fatigue")] == [4, 48, 0]


def test_the_gms_deck_refills_when_combat_ends_and_a_players_does_not(new_table):  # HA-12
    table = seated(new_table, {"dealing": "server", "seed": 1})
    add_enemy(table)
    table.gm("start-combat")
    assert table.count("gm", "deck") == 51
    table.gm("end-combat")
    assert (table.count("gm", "deck"), table.count("kael", "deck")) == (52, 51)


def test_an_enemy_neither_rests_nor_recovers(new_table):  # HA-12
    table = fighting(new_table)
    for verb, fields in [("rest", {"kind": "full"}), ("recover", {})]:
        with table.refusing("HA-12"):
            table.do("ogre", verb, **fields)


def test_a_broken_character_does_nothing_until_healed(new_table):  # HA-15
    table = fighting(new_table)
    table.gm("harm", character="kael", amount=99)
    assert [table.sheet("kael")[value] for value in ("vitality", "broken", "actions_left")] == [0, True, 0]
    deeds = {
        "strike": {"target": "ogre"},
        "technique": {"technique": "bolt", "target": "ogre"},
        "check": {"stat": "body", "dc": 9},
        "spend-action": {},
        "recover": {},
    }
    for verb, fields in deeds.items():
        with table.refusing("HA-15", code="broken"):
            table.do("kael", verb, **fields)
    table.gm("heal", character="kael", amount=99)
    assert table.sheet("kael")["vitality"] == 21
    assert settled(attempt(table, "strike", "9D 2D 3D", target="ogre"))["success"]


def test_the_turn_passes_over_the_broken_unless_all_are(new_table):  # HA-15
    table = fighting(new_table)
    table.gm("harm", character="ogre", amount=60)
    table.gm("end-turn")
    assert (table.board["turn"], table.board["round"]) == ("kael", 2)
    table.gm("harm", character="kael", amount=60)
    table.gm("end-turn")
    assert (table.board["turn"], table.board["round"]) == ("ogre", 2)


def test_fatigue_totals_are_announced_when_combat_ends(new_table):  # HA-17
    table = fighting(new_table)
    table.add("pell", **hero())
    tire(table, "2S 3S")
    outcome = table.gm("end-combat")
    assert outcome.event("CombatEnded")["data"]["fatigue"] == {"kael": 3, "pell": 0}
    assert "Kael 3, Pell 0" in outcome.text
    assert (table.board["order"], table.board["turn"]) == ([], None)


def test_a_correction_can_hand_over_the_turn_but_not_change_who_fights(new_table):
    table = fighting(new_table)
    table.gm("correct", set_table={"order": ["ogre", "kael"], "turn": "ogre"})
    assert table.sheet("ogre")["actions_left"] == 3
    for values in ({"order": ["ogre"]}, {"order": ["ogre", "kael", "kael"]}, {"turn": "nobody"}):
        with table.refusing(code="unplayable"):
            table.gm("correct", set_table=values)
    table.gm("end-combat")
    with table.refusing(code="unplayable"):
        table.gm("correct", set_table={"turn": "kael"})
