import pytest

from tests.support.halcyon_aces import (
    attempt,
    bolt,
    check,
    fighting,
    leave_only,
    lowest,
    next_round,
    seated,
    settled,
    strike,
)


@pytest.mark.parametrize(("deck", "value"), [(11, 2), (10, 3)])
def test_iron_will_adds_one_at_ten_cards_counted_before_the_draw(new_table, deck, value):  # HA-22
    table = seated(new_table, perks=["iron-will"])
    leave_only(table, lowest(deck))
    table.stack("kael", "2S 2H 2D")
    table.do("kael", "check", stat="body", dc=9)
    assert table.sheet("kael")["ev_bonus"] == value - 2
    assert settled(table.do("kael", "play", card="2S"))["value"] == value


def test_iron_will_shows_in_the_sum(new_table):  # HA-22
    table = seated(new_table, perks=["iron-will"])
    leave_only(table, "5C 9D QC")
    assert "Q♣ 12 + Resonance 3 + Iron Will 1 = 16 against DC 9" in check(table, "5C 9D QC", "QC").text


def test_iron_will_counts_for_initiative_and_ends_when_cards_return(new_table):  # HA-22
    table = seated(new_table, perks=["iron-will"])
    leave_only(table, lowest(10))
    table.stack("kael", "3S")
    table.gm("start-combat")
    assert table.sheet("kael")["initiative"] == 4
    table.do("kael", "recover", cards=["AS", "KS", "QS"])
    assert settled(check(table, "2S 2H 2D"))["value"] == 2


@pytest.mark.parametrize(("deck", "value"), [(16, 2), (15, 3), (11, 3), (10, 4)])
def test_the_comet_adds_one_at_fifteen_cards_on_top_of_iron_will(new_table, deck, value):  # HA-23
    table = seated(new_table, perks=["iron-will"], star_sign="comet")
    leave_only(table, lowest(deck))
    assert settled(check(table, "2S 2H 2D"))["value"] == value


@pytest.mark.parametrize(
    ("setting", "card", "cycles", "deck"),
    [("keeps-card", "5C", True, 52), ("cycles-only", "5C", True, 51), ("keeps-card", "9D", False, 51)],
)
def test_resonant_soul_cycles_the_deck_on_a_resonance_play(new_table, setting, card, cycles, deck):  # HA-24
    table = seated(new_table, {"resonant_soul": setting}, perks=["resonant-soul"])
    assert ("CardCycled" in check(table, "5C 9D QC", card).types) is cycles
    assert table.count("kael", "deck") == deck


def test_the_cycled_card_goes_lowest_and_nobody_sees_it(new_table):  # HA-24
    table = seated(new_table, {"dealing": "server", "seed": 1}, perks=["resonant-soul"])
    leave_only(table, "2H 3H 4H")
    table.do("kael", "check", stat="heart", dc=9)
    played, unplayed = table.pile("kael", "drawn").split()
    [top] = {"2H", "3H", "4H"} - {played, unplayed}
    [move] = table.do("kael", "play", card=played).event("CardCycled")["moves"]
    assert (move["count"], "cards" in move) == (1, False)
    table.do("kael", "check", stat="body", dc=9)
    assert table.pile("kael", "drawn").split() == [unplayed, played, top]


def test_resonant_soul_works_on_active_guard_and_not_on_initiative(new_table):  # HA-24
    table = fighting(new_table, perks=["resonant-soul"])
    table.do("kael", "end-turn")
    table.do("ogre", "strike", target="kael")
    assert "CardCycled" in attempt(table, "defend", "9C 2D 3D", active=True).types
    assert table.pile("kael", "fatigue") == "KH"


def test_resonant_soul_has_nothing_to_cycle_after_the_last_card(new_table):  # HA-24
    table = seated(new_table, {"resonant_soul": "cycles-only"}, perks=["resonant-soul"])
    leave_only(table, "5C")
    assert check(table, "5C").types == ["CardPlayed", "CheckResolved"]


def test_efficient_fighter_keeps_the_card_of_each_turns_first_strike_hit_or_miss(new_table):  # HA-25
    table = fighting(new_table, perks=["efficient-fighter"])
    assert not settled(strike(table, "2D 3D 4D"))["success"]
    strike(table, "10D 3D 4D")
    next_round(table)
    bolt(table, "9D 3D")
    assert settled(strike(table, "JD 3D 4D"))["success"]
    assert table.pile("kael", "fatigue") == "KH 10D 9D"


def test_efficient_fighter_ignores_a_strike_off_ones_turn(new_table):  # HA-25
    table = fighting(new_table, perks=["efficient-fighter"])
    table.do("kael", "end-turn")
    strike(table, "2D 3D 4D", reaction=True)
    next_round(table)
    strike(table, "3D 4D 5D")
    assert table.pile("kael", "fatigue") == "KH 2D"


def test_a_card_saved_by_two_perks_and_a_critical_returns_once(new_table):  # HA-25
    table = fighting(new_table, perks=["efficient-fighter", "resonant-soul"])
    outcome = strike(table, "AC 2D 3D")
    assert outcome.event("CardPlayed")["data"]["returned_by"] == [
        "critical",
        "resonant-soul",
        "efficient-fighter",
    ]
    assert (outcome.types.count("CardCycled"), table.count("kael", "deck")) == (1, 51)
    strike(table, "9D 2D 3D")
    assert table.pile("kael", "fatigue") == "KH 9D"


@pytest.mark.parametrize(("card", "returns"), [("2D", True), ("4S", True), ("5D", False), ("AS", False)])
def test_arcane_battery_returns_a_techniques_card_of_base_four_or_less(new_table, card, returns):  # HA-26
    table = fighting(new_table, spirit=5, perks=["arcane-battery"])
    bolt(table, f"{card} 6H 7H 8H 9H")
    assert table.pile("kael", "fatigue") == ("KH" if returns else f"KH {card}")


def test_arcane_battery_ignores_strikes_and_checks(new_table):  # HA-26
    table = fighting(new_table, perks=["arcane-battery"])
    strike(table, "2D 6H 7H")
    check(table, "3S 6H", stat="spirit")
    assert table.pile("kael", "fatigue") == "KH 2D 3S"
