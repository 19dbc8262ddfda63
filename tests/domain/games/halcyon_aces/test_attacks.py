import pytest

from tests.support.halcyon_aces import (
    BOLT,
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
)

AXE = {"name": "Axe", "bonus": 2, "stat": "body"}


def attacked(new_table, **kael):
    """The ogre has struck at Kael, whose Guard is 8, for 11."""
    table = fighting(new_table, **kael)
    table.do("kael", "end-turn")
    table.do("ogre", "strike", target="kael")
    return table


@pytest.mark.parametrize(("card", "hit", "damage"), [("8D", False, 0), ("9D", True, 2), ("QC", True, 8)])
def test_a_hit_deals_the_margin_over_guard_plus_the_weapon(new_table, card, hit, damage):  # HA-10
    table = fighting(new_table, weapon=AXE)
    result = settled(strike(table, "8D 9D QC", card))
    assert (result["success"], result["damage"]) == (hit, damage)
    assert table.sheet("ogre")["vitality"] == 60 - damage


def test_a_strike_explains_its_damage(new_table):  # HA-10
    text = strike(fighting(new_table, weapon=AXE), "QC 8D 9D").text
    assert "Kael hits Ogre: Q♣ 12 + Resonance 3 = 15 against Guard 9. Damage: Margin 6 + Axe 2 = 8." in text


def test_an_attack_may_test_resolve(new_table):  # HA-10
    table = fighting(new_table, weapon=AXE | {"against": "resolve"})
    assert settled(strike(table, "7D 2D 3D"))["damage"] == 4


def test_a_poor_weapon_never_heals(new_table):  # HA-10
    table = fighting(new_table, weapon=AXE | {"bonus": -3})
    assert "Damage: Margin 0 − Axe 3, which is none." in strike(table, "9D 2D 3D").text
    assert table.sheet("ogre")["vitality"] == 60


def test_the_target_is_another_combatant(new_table):  # HA-10
    table = fighting(new_table)
    table.add("pell", **hero())
    for target in ("kael", "pell"):
        with table.refusing("HA-10"):
            table.do("kael", "strike", target=target)
    with table.refusing(status=404):
        table.do("kael", "strike", target="nobody")


@pytest.mark.parametrize(
    ("card", "take", "damage", "took"),
    [
        ("10S", "effect", 3, ["effect"]),
        ("10S", "damage", 6, ["damage"]),
        ("10S", None, 6, ["damage"]),
        ("JH", "effect", 5, ["damage", "effect"]),
        ("AH", None, 8, ["damage", "effect"]),
        ("8H", "damage", 0, []),
    ],
)
def test_a_number_card_takes_effect_or_damage_and_a_face_card_both(
    new_table, card, take, damage, took
):  # HA-11
    table = fighting(new_table)
    result = settled(bolt(table, f"{card} 2D", take=take))
    assert (result["damage"], result["took"]) == (damage, took)
    assert result["effect"] == (BOLT["text"] if "effect" in took else "")
    assert table.sheet("ogre")["vitality"] == 60 - damage


def test_a_technique_against_a_dc_works_outside_combat_and_its_margin_harms_nobody(new_table):  # HA-11
    table = seated(new_table, techniques=[{"name": "Soothe", "affinity": "heart", "against": 7}])
    result = settled(attempt(table, "technique", "QH 2D", technique="soothe", target="kael"))
    assert (result["value"], result["difficulty"], result["took"], result["damage"]) == (14, 7, ["effect"], 0)


def test_a_technique_must_be_known_and_aimed(new_table):  # HA-11
    table = fighting(new_table)
    with table.refusing("HA-11", code="unknown-technique"):
        table.do("kael", "technique", technique="meteor", target="ogre")
    with table.refusing("HA-11", code="no-target"):
        table.do("kael", "technique", technique="bolt")


def test_a_strike_has_nothing_to_take(new_table):  # HA-11
    table = fighting(new_table)
    table.stack("kael", "9D 2D 3D")
    table.do("kael", "strike", target="ogre")
    with table.refusing("HA-11", code="nothing-to-take"):
        table.do("kael", "play", card="9D", take="damage")


def test_a_fixed_value_chooses_what_to_take_beforehand(new_table):  # HA-11
    table = seated(new_table)
    add_enemy(table, fixed_value=10, techniques=[BOLT])
    result = settled(table.do("ogre", "technique", technique="bolt", target="kael", take="effect"))
    assert (result["damage"], result["took"]) == (2, ["effect"])


@pytest.mark.parametrize(
    ("critical_on", "card", "returns"),
    [
        ("resonant-ace", "AC", True),
        ("resonant-ace", "AD", False),
        ("resonant-ace", "KC", False),
        ("ace", "AD", True),
        ("never", "AC", False),
    ],
)
def test_a_critical_strike_returns_its_card(new_table, critical_on, card, returns):  # HA-13
    table = fighting(new_table, {"critical_on": critical_on})
    assert settled(strike(table, f"{card} 2D 3D"))["critical"] is returns
    assert table.pile("kael", "fatigue") == ("KH" if returns else f"KH {card}")


def test_only_a_strike_is_critical(new_table):  # HA-13
    table = fighting(new_table, {"critical_on": "ace"})
    check(table, "AC 2D 3D")
    bolt(table, "AS 2D")
    assert table.pile("kael", "fatigue") == "KH AC AS"


def test_an_attack_waits_for_a_player_who_has_a_reaction(new_table):  # HA-14
    table = attacked(new_table)
    assert table.sheet("kael")["vitality"] == 21
    for verb in ("end-turn", "spend-action"):
        with table.refusing(code="attack-open"):
            table.do("ogre", verb)
    with table.refusing(code="attack-open"):
        table.gm("end-combat")
    table.do("kael", "defend", active=False)
    assert (table.sheet("kael")["vitality"], table.sheet("kael")["reaction_ready"]) == (18, True)


@pytest.mark.parametrize(("card", "defence", "vitality"), [("9C", 12, 21), ("10D", 10, 20), ("2D", 8, 18)])
def test_active_guard_sets_the_higher_of_its_ev_and_guard(new_table, card, defence, vitality):  # HA-14
    table = attacked(new_table)
    assert settled(attempt(table, "defend", "9C 10D 2D", card, active=True))["difficulty"] == defence
    assert (table.sheet("kael")["vitality"], table.pile("kael", "fatigue")) == (vitality, f"KH {card}")


def test_active_guard_from_an_empty_deck_leaves_guard(new_table):  # HA-14
    table = attacked(new_table)
    leave_only(table, "")
    assert settled(table.do("kael", "defend", active=True))["difficulty"] == 8


@pytest.mark.parametrize("steps", ["attack defend guard", "defend attack guard", "defend guard attack"])
def test_the_attackers_card_and_the_defence_come_in_any_order(new_table, steps):  # HA-14
    table = seated(new_table)
    add_enemy(table)
    table.stack("kael", "2H 10D 3D 4D")
    table.stack("gm", "AS KD 5D")
    table.gm("start-combat")
    table.do("ogre", "strike", target="kael")
    ways = {
        "attack": lambda: table.do("ogre", "play", card="KD"),
        "defend": lambda: table.do("kael", "defend", active=True),
        "guard": lambda: table.do("kael", "play", card="10D"),
    }
    assert ["CheckResolved" in ways[step]().types for step in steps.split()] == [False, False, True]
    assert table.sheet("kael")["vitality"] == 18


def test_one_reaction_a_round_serves_active_guard_or_a_strike(new_table):  # HA-14
    table = attacked(new_table)
    attempt(table, "defend", "9C 10D 2D", active=True)
    with table.refusing("HA-14", code="no-reaction"):
        table.do("kael", "strike", target="ogre", reaction=True)
    assert settled(table.do("ogre", "strike", target="kael"))["damage"] == 3
    with table.refusing("HA-14", code="no-attack"):
        table.do("kael", "defend", active=True)
    next_round(table)
    with table.refusing("HA-14", code="own-turn"):
        table.do("kael", "strike", target="ogre", reaction=True)
    table.do("kael", "end-turn")
    assert settled(strike(table, "10D 2D 3D", reaction=True))["success"]
    assert "CheckResolved" in table.do("ogre", "strike", target="kael").types


def test_an_attack_on_resolve_cannot_be_guarded(new_table):  # HA-14
    table = fighting(new_table)
    table.gm("amend-character", character="ogre", weapon={"name": "Roar", "against": "resolve"})
    table.do("kael", "end-turn")
    assert settled(table.do("ogre", "strike", target="kael"))["damage"] == 5


def test_an_attack_from_an_empty_deck_misses_without_waiting(new_table):  # HA-5
    table = fighting(new_table)
    table.add("pell", **hero())
    table.stack("pell", "2S")
    table.gm("join-combat", characters=["pell"])
    leave_only(table, "")
    assert not settled(table.do("kael", "strike", target="pell"))["success"]
    assert table.board["attack"] is None


def test_a_cancelled_attack_stays_paid_for_and_does_no_harm(new_table):
    table = attacked(new_table)
    table.stack("kael", "9C 10D 2D")
    table.do("kael", "defend", active=True)
    table.gm("cancel-pending")
    assert (table.board["attack"], table.board["checks"], table.count("kael", "deck")) == (None, {}, 51)
    assert (table.sheet("ogre")["actions_left"], table.sheet("kael")["vitality"]) == (2, 21)


def test_a_strike_outside_combat_takes_no_action_and_is_on_nobodys_turn(new_table):  # HA-9, HA-25
    table = seated(new_table, perks=["efficient-fighter"])
    add_enemy(table, fixed_value=11)
    assert [settled(strike(table, draw))["damage"] for draw in ("KD 2D 3D", "QD 4D 5D")] == [4, 3]
    assert table.pile("kael", "fatigue") == "KD QD"
    assert table.do("ogre", "strike", target="kael").event("DamageTaken")["data"] == {
        "amount": 3,
        "remaining": 18,
        "source": "Unarmed",
        "attacker": "ogre",
    }
    with table.refusing("HA-14", code="no-combat"):
        table.do("kael", "strike", target="ogre", reaction=True)


def test_damage_can_be_taken_from_a_technique_that_has_no_bonus(new_table):  # HA-11
    table = fighting(new_table, techniques=[{"name": "Bolt", "affinity": "spirit"}])
    result = settled(bolt(table, "10D 2D", take="damage"))
    assert (result["damage"], result["took"]) == (1, [])


def test_a_bad_against_says_that_a_dc_would_do(new_table):  # HA-11
    table = seated(new_table)
    with table.refusing(status=422) as refused:
        table.gm("add-character", id="pell", name="Pell", **hero(techniques=[BOLT | {"against": "dc"}]))
    assert "guard, resolve, or an integer" in str(refused.value)


def test_an_enemys_stats_default_one_by_one(new_table):  # HA-12
    table = seated(new_table)
    add_enemy(table, stats={"body": 4})
    assert table.sheet("ogre")["stats"] == {"body": 4, "heart": 2, "mind": 2, "spirit": 2}
