"""Ordinary play on a small phone, with seven characters: so many taps, no dialog, and no scrolling."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.casts import fated_round, halcyon_table, seated, worlds_scene
from tests.support.marks import long


def test_fated_hand_an_attack_that_the_gm_lets_pass(server, phone):
    table = fated_round(server)
    sefa = phone.sit(table, "sefa")
    with sefa.counting(4):
        sefa.tap("Activate", sefa.card("Cleave"))
        expect(sefa.step).to_contain_text(re.compile("Paying is.*Burning spends|Burning spends.*Paying is"))
        sefa.sees_the_table()
        sefa.tap("Play Cleave on Ghoul 8/8")
        expect(sefa.step).to_contain_text("Waiting for the GM")
        table.gm("pass", character="wolf")
        expect(sefa.result).to_contain_text("Ghoul takes 3 damage")
        sefa.sees_the_table()
        sefa.tap("End the activation")
    sefa.hears("activation ends")
    expect(sefa.result).to_contain_text("Ghoul takes 3 damage")


def test_fated_hand_an_attack_that_nobody_can_answer_needs_no_gm(server, phone):
    table = fated_round(server)
    table.gm("activate", character="ghoul")
    table.gm("discard", character="ghoul", cards=[card["id"] for card in table.cards("gm")])
    since = table.gm("end-activation", character="ghoul").position
    sefa = phone.sit(table, "sefa")
    with sefa.counting(4):
        sefa.tap("Activate", sefa.card("Cleave"), "Play Cleave on Wolf", "End the activation")
    sefa.hears("Sefa's activation ends")
    assert table.sheet("wolf")["health"] == 5
    assert {event["actor"] for event in table.events(after=since)} == {table.members["sefa"]}


def test_fated_hand_burn_react_and_pass(server, phone):
    table = fated_round(server)
    table.do("sefa", "activate")
    sefa = phone.sit(table, "sefa")
    with sefa.counting(2):
        sefa.tap(sefa.card("Cleave"), r"Burn Might\s4→6")
    expect(sefa.hand).to_have_count(4)
    assert table.sheet("sefa")["current"]["might"] == 6

    table.do("sefa", "end-activation")
    table.gm("activate", character="ghoul")
    table.gm("play", character="ghoul", card="cleave-1", target="sefa")
    expect(sefa.step).to_contain_text(re.compile("Your move.*Ghoul's Cleave → Sefa · Damage 3"))
    sefa.sees_the_table()
    with sefa.counting(2):
        sefa.tap(sefa.card("Riposte"), "Play Riposte on Ghoul")
    sefa.hears("Sefa plays Riposte")
    table.gm("pass", character="ghoul")
    for other in ("wren", "odo", "marisol"):
        table.do(other, "pass")
    sefa.hears("Marisol passes")
    with sefa.counting(1):
        sefa.tap("Pass$")
    expect(sefa.result).to_contain_text("Sefa takes 3 damage")


def test_halcyon_aces_a_check(server, phone):
    table = halcyon_table(server)
    sefa = phone.sit(table, "sefa")
    with sefa.counting(3):
        sefa.tap("Body 4", "Draw against DC 12 78%")
        expect(sefa.hand).to_have_count(4)
        sefa.sees_the_table()
        promised = sefa.button("Play").inner_text()
        sefa.tap("Play")
    expect(sefa.result).to_contain_text("against DC 12")
    check = table.events(type="CheckResolved")[0]["data"]
    assert promised.split()[-2:] == [str(check["value"]), "passes" if check["success"] else "fails"]


def test_halcyon_aces_three_strikes_and_the_turns_end(server, phone):
    table = halcyon_table(server, turn="sefa")
    sefa = phone.sit(table, "sefa")
    sefa.sees_the_table()
    promised = 0
    with sefa.counting(7):
        for _ in range(3):
            sefa.tap(r"Strike Wolf Guard 8 · >?\d+%")
            promised += sum(map(int, re.findall(r"(\d+) damage", sefa.button("Play").inner_text())))
            sefa.tap("Play")
        sefa.tap("End the turn$")
    expect(sefa.step).not_to_contain_text("Your move")
    assert (table.sheet("wolf")["vitality"], table.board["turn"] != "sefa") == (90 - promised, True)


def test_worlds_that_remember_a_roll_and_support(server, phone):
    table = worlds_scene(server)
    sefa = phone.sit(table, "sefa")
    with sefa.counting(3):
        sefa.tap(sefa.hand.first)
        sefa.sees_the_table()
        sefa.tap("Play d20", "Roll for")
    expect(sefa.result).to_contain_text("Fate")
    roll = table.events(type="ActionRolled")[0]["data"]
    expect(sefa.result).to_contain_text(re.compile(f"{roll['tier'].title()}.*Fate {roll['fate']}"))

    table.do("odo", "play", card=table.cards("odo", "ready")[0]["id"])
    expect(sefa.step).to_contain_text("Support helps another's roll")
    sefa.sees_the_table()
    with sefa.counting(2):
        sefa.tap(sefa.hand.first, "Support .* Fatigue 0→1")
    expect(sefa.step).to_contain_text("Supported by Sefa")
    expect(sefa.step).not_to_contain_text("Support helps")


def test_hand_of_exhaustion_a_test(server, phone):
    table = seated(server, "hand-of-exhaustion", 7)
    table.gm("start-session")
    sefa = phone.sit(table, "sefa")
    sefa.sees_the_table()
    with sefa.counting(3):
        sefa.tap(r"9 \d+%", "Knots", r"Flip 2 cards \d+%")
    expect(sefa.result).to_contain_text(re.compile("Success|Failure|Critical"))
    started = table.events(type="TestStarted")[0]["data"]
    assert (started["target"], started["skill"], started["facts"]) == (9, "Knots", [])


@pytest.mark.parametrize("screen", ["phone", long("laptop")])
def test_the_gm_runs_a_fight_with_six_units(server, request, screen):
    table = fated_round(server, players=2, units=6)
    gm = request.getfixturevalue(screen).sit(table)
    gm.sees_the_table()
    with gm.counting(3):
        gm.tap("Activate Hexer", gm.card("Cleave"), "Play Cleave on Sefa")
    expect(gm.step).to_contain_text("Waiting for Sefa and Wren Halloway")
    gm.sees_the_table()
    with gm.counting(3):
        gm.tap("Sefa", "Harm", "Harm by 4 to 8")
    gm.hears("Sefa takes 4 damage")


def test_each_request_has_its_own_buttons_and_approval_is_one_tap(server, phone):
    table = halcyon_table(server)
    table.do("sefa", "rest", kind="breather")
    table.do("odo", "rest", kind="full")
    gm = phone.sit(table)
    rows = gm.region("Requests").get_by_role("listitem")
    expect(rows).to_contain_text(["Sefa asks for a Breather", "Odo asks for a Full Rest"])
    with gm.counting(1):
        gm.tap(gm.button("Approve", rows.last))
    expect(rows).to_have_count(1)
    assert [event["character"] for event in table.events(type="RestTaken")] == ["odo"]

    table.gm("start-combat")
    expect(rows).to_contain_text(["Nobody rests in the middle of a combat"])
    expect(rows.get_by_role("button")).to_have_text(["Decline"])
