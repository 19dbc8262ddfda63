"""Whoever holds a real deck is told when to shuffle and draw, names a card in one tap, and mends a slip."""

import pytest
from playwright.sync_api import expect

from tests.support.casts import CLEAVE, RIPOSTE, seated


def test_two_sessions_with_hidden_hands(server, phone, laptop):
    table = seated(server, "hand-of-exhaustion", 2, "table", gm_sees_hands=False)
    gm, sefa = laptop.sit(table), phone.sit(table, "sefa")

    gm.tap("Start a session", "Start a session")
    expect(gm.step.get_by_role("listitem")).to_contain_text(["Sefa: shuffle", "Wren Halloway: shuffle"])
    expect(sefa.step).to_contain_text("Sefa: shuffle the deck, then draw 3 cards")
    with sefa.counting(3):
        sefa.tap("Ace of spades", "7 of hearts", "King of clubs")
    expect(gm.step.get_by_role("listitem")).to_have_count(1)
    expect(sefa.step).to_contain_text("Still to name their cards: Wren Halloway")
    table.stack("wren", "2C 3C 4C")
    expect(sefa.hand).to_have_count(3)

    with sefa.counting(3):
        sefa.tap(sefa.card("7 of hearts"), "Wrong card", "8 of hearts")
    with gm.counting(1):
        gm.tap("Approve")
    expect(sefa.card("8 of hearts")).to_be_visible()
    assert table.pile("sefa", "hand") == "AS KC 8H"
    expect(gm.page.locator("main")).not_to_contain_text("♥")

    sefa.tap("9 ", "Flip 1 card", "2 of diamonds")
    expect(sefa.result).to_contain_text("Failure")
    with sefa.counting(2):
        sefa.tap(r"Wrong card\? 2 of diamonds", "Queen of diamonds")
    gm.tap("Approve")
    expect(sefa.result).to_contain_text("Success")
    assert table.pile("sefa", "discard") == "QD"

    table.gm("end-session")
    gm.tap("Start a session", "Start a session")
    expect(sefa.step).to_contain_text("shuffle Hand and Discard into the deck, then draw 3 cards")
    expect(sefa.step.locator(".suit-row button")).to_have_count(52)
    sefa.tap("Queen of diamonds", "Ace of spades", "5 of clubs")
    table.stack("wren", "9C 3D 4S")
    gm.hears("Session 2 starts")
    assert table.pile("sefa", "hand") == "QD AS 5C"


def test_a_slip_in_the_picker_and_a_shuffle_after_a_rest(server, phone):
    table = seated(server, "halcyon-aces", 7, "table", gm_confirms="nothing")
    table.gm("start-session")
    sefa = phone.sit(table, "sefa")
    sefa.tap("Body 4", "Draw against DC 10")
    expect(sefa.step).to_contain_text("shuffle the deck, then draw 4 cards")
    sefa.sees_the_table()
    sefa.tap("Queen of clubs", "4 of clubs", "5 of clubs", "Not 4 of clubs", "9 of diamonds", "King of clubs")
    expect(sefa.hand).to_have_count(4)
    assert table.pile("sefa", "drawn") == "QC 5C 9D KC"
    expect(sefa.region("Requests")).to_have_count(0)

    table.do("sefa", "play", card="QC")
    table.stack("sefa", "2H 3H")
    expect(sefa.region("Requests")).to_contain_text("Named as Sefa's next: 2♥ and 3♥")
    table.do("sefa", "rest", kind="breather")
    expect(sefa.region("Requests")).to_contain_text("Shuffle Sefa's deck")
    sefa.tap("Shuffled", "Heart 2", "Draw against DC 10")
    expect(sefa.step).to_contain_text("Sefa: draw 2 cards")


def test_real_dice(server, phone):
    table = server.table("worlds-that-remember", "table", readying="chosen", ready_size=1)
    table.add("nim", deck=[{"name": "Leap", "die": "d8"}, {"name": "Wait"}])
    table.gm("start-session")
    table.gm("start-scene")
    table.do("nim", "ready", cards=["leap"])
    table.do("nim", "play", card="leap")
    nim = phone.sit(table, "nim")

    def die(name, result):
        return nim.button(f"{result}$", nim.step.get_by_role("group", name=name))

    nim.tap("Roll for Leap", die("d20", 17), die("d8", 3))
    expect(nim.result).to_contain_text("Fate 17, EFFECT 3")


@pytest.mark.long
def test_a_player_who_joins_in_mid_session_names_their_opening_hand(server, phone):
    table = server.table("hand-of-exhaustion", "table")
    table.gm("start-session")
    table.join("Ana")
    ana = phone.sit(table, "Ana")
    ana.page.locator(".portrait button").first.click()
    ana.send()
    for name in ("Ace of spades", "7 of hearts", "King of clubs"):
        ana.press(name, ana.dialog)
    expect(ana.hand).to_have_count(3)


@pytest.mark.long
def test_the_gm_names_their_own_cards_while_a_player_names_theirs(server, phone):
    table = seated(server, "fated-hand", 1, "table", sheet={"deck": [CLEAVE, RIPOSTE], "hand_size": 1})
    table.gm("set-gm-deck", deck=[CLEAVE, RIPOSTE], hand_size=2)
    table.gm("add-unit", name="Ghoul")
    gm = phone.sit(table)
    gm.tap("Start a session", "Start a session", "Riposte", "Cleave")
    expect(gm.step.get_by_role("listitem")).to_contain_text(["Sefa: shuffle the deck, then draw 1 card"])
    gm.tap("Name them", "Riposte")
    expect(gm.hand).to_have_count(2)
    assert (table.pile("gm", "hand"), table.pile("sefa", "hand")) == ("riposte-1 cleave-1", "riposte-1")
