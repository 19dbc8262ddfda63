import pytest

from tests.support.halcyon_aces import check, hero, leave_only, seated, settled


def test_a_played_card_goes_to_a_fatigue_pile_that_anyone_reads(new_table):  # HA-1
    table = seated(new_table)
    table.add("pell", **hero())
    assert table.count("kael", "deck") == 52
    check(table, "5C 9D QC", "QC")
    piles = table.get("pell")["characters"]["kael"]["piles"]
    assert [card["name"] for card in piles["fatigue"]["cards"]] == ["Q♣"]
    assert (piles["deck"]["count"], piles["drawn"]["count"]) == (51, 0)


@pytest.mark.parametrize(("body", "drawn"), [(1, 2), (2, 2), (3, 3), (5, 5)])
def test_the_stat_sizes_the_draw_with_a_floor_of_two(new_table, body, drawn):  # HA-2
    table = seated(new_table, {"dealing": "server", "seed": 1}, body=body)
    table.do("kael", "check", stat="body", dc=9)
    assert (table.count("kael", "drawn"), table.count("kael", "deck")) == (drawn, 52 - drawn)


def test_only_a_drawn_card_is_played_and_only_one(new_table):  # HA-2
    table = seated(new_table)
    table.stack("kael", "5C 9D 10H")
    table.do("kael", "check", stat="body", dc=9)
    with table.refusing("HA-2", code="card-not-held"):
        table.do("kael", "play", card="AS")
    with table.refusing("HA-2", code="check-open"):
        table.do("kael", "check", stat="mind", dc=9)
    assert settled(table.do("kael", "play", card="t♥"))["value"] == 10
    with table.refusing("HA-2", code="no-check"):
        table.do("kael", "play", card="9D")


def test_two_characters_check_at_once(new_table):  # HA-2
    table = seated(new_table)
    table.add("pell", **hero())
    table.stack("kael", "5C 9D QC")
    table.do("kael", "check", stat="body", dc=9)
    assert settled(check(table, "2H 3H", who="pell", stat="heart", dc=5))["value"] == 4
    assert settled(table.do("kael", "play", card="9D"))["success"]


def test_others_see_the_played_card_and_not_the_rest(new_table):  # HA-3
    table = seated(new_table)
    table.add("pell", **hero())
    check(table, "5C 9D QC", "QC")
    events = table.events("pell")
    about_kael = str([event for event in events if event["character"] == "kael"])
    assert "Q♣" in about_kael
    assert "5♣" not in about_kael and "9♦" not in about_kael


@pytest.mark.parametrize("reverse", [False, True])
def test_unplayed_cards_go_under_the_deck_in_the_chosen_order(new_table, reverse):  # HA-3
    table = seated(new_table, {"dealing": "server", "seed": 1})
    leave_only(table, "2S 3S 4S 5S")
    table.do("kael", "check", stat="body", dc=9)
    played, *others = table.pile("kael", "drawn").split()
    [undrawn] = {"2S", "3S", "4S", "5S"} - {played, *others}
    table.do("kael", "play", card=played, **({"bottom": others[::-1]} if reverse else {}))
    table.do("kael", "check", stat="body", dc=9)
    assert table.pile("kael", "drawn").split() == [undrawn, *(others[::-1] if reverse else others)]


@pytest.mark.parametrize("bottom", ["5C", "5C QC", "5C 5C", "5C 9D QC", "5C 2H"])
def test_the_bottom_order_lists_exactly_the_unplayed_cards(new_table, bottom):  # HA-3
    table = seated(new_table)
    table.stack("kael", "5C 9D QC")
    table.do("kael", "check", stat="body", dc=9)
    with table.refusing("HA-3"):
        table.do("kael", "play", card="QC", bottom=bottom.split())


@pytest.mark.parametrize(("card", "value", "success"), [("5C", 8, False), ("9D", 9, True), ("QC", 15, True)])
def test_resonance_adds_the_stat_to_a_card_of_its_suit(new_table, card, value, success):  # HA-4
    result = settled(check(seated(new_table), "5C 9D QC", card))
    assert (result["value"], result["success"]) == (value, success)


def test_each_stat_resonates_with_its_own_suit(new_table):  # HA-4
    table = seated(new_table, body=4, heart=1, mind=2, spirit=3)
    plays = {"body": "5C 2S 3S 4S", "heart": "JH 2S", "mind": "KD 2S", "spirit": "AS 2S 3S"}
    assert [settled(check(table, draw, stat=stat))["value"] for stat, draw in plays.items()] == [
        9,
        12,
        15,
        17,
    ]


def test_a_thin_deck_is_drawn_whole_and_an_empty_one_fails(new_table):  # HA-5
    table = seated(new_table, perks=["iron-will"])
    leave_only(table, "9D")
    assert settled(check(table, "9D"))["success"]
    outcome = table.do("kael", "check", stat="body", dc=0, bonuses=[{"amount": 20, "reason": "Luck"}])
    assert outcome.types == ["CheckStarted", "DeckExhausted", "CheckResolved"]
    assert (settled(outcome)["value"], settled(outcome)["success"]) == (None, False)
    assert table.count("kael", "fatigue") == 52


def test_bonuses_count_and_are_shown_in_the_breakdown(new_table):  # HA-6
    bonuses = [{"amount": 2, "reason": "Climber"}, {"amount": -1, "reason": "Mud"}]
    outcome = check(seated(new_table), "QC 5C 9D", bonuses=bonuses)
    assert [part["amount"] for part in settled(outcome)["breakdown"]] == [12, 3, 2, -1]
    assert "Q♣ 12 + Resonance 3 + Climber 2 − Mud 1 = 16 against DC 9" in outcome.text


def test_the_gm_can_set_the_dc_before_any_card_is_drawn(new_table):  # HA-2
    table = seated(new_table, {"dealing": "server", "seed": 1, "gm_confirms": "everything"})
    request = table.do("kael", "check", stat="body", dc=2).event("RequestMade")["data"]["request"]
    assert table.count("kael", "drawn") == 0
    table.gm("approve", request=request, changes={"dc": 30})
    outcome = table.do("kael", "play", card=table.pile("kael", "drawn").split()[0])
    assert (settled(outcome)["difficulty"], settled(outcome)["success"]) == (30, False)


def test_a_cancelled_check_puts_its_cards_under_the_deck(new_table):
    table = seated(new_table, {"dealing": "server", "seed": 1})
    table.do("kael", "check", stat="body", dc=9)
    table.gm("cancel-pending")
    assert (table.count("kael", "deck"), table.board["checks"]) == (52, {})


def test_a_correction_cannot_strand_a_check_or_a_drawn_card(new_table):
    table = seated(new_table)
    with table.refusing(code="unplayable"):
        table.gm("correct", moves=[{"owner": "kael", "from": "deck", "to": "drawn", "cards": ["AS"]}])
    table.stack("kael", "5C 9D")
    table.do("kael", "check", stat="mind", dc=9)
    with table.refusing(code="unplayable"):
        table.gm("correct", moves=[{"owner": "kael", "from": "drawn", "to": "deck", "cards": ["5C", "9D"]}])
