"""Nothing is chosen out of sight, and the numbers that a choice depends on are beside it."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_faults
from tests.support.casts import fated_round, halcyon_table, seated, worlds_scene
from tests.support.halcyon_aces import fighting, tire


def test_a_payment_spends_only_the_cards_that_were_selected(server, phone):
    table = fated_round(server, 1, 0)
    table.do("sefa", "activate")
    sefa = phone.sit(table, "sefa")
    sefa.tap("Move to Far")
    expect(sefa.button("Move to Far")).to_be_disabled()
    expect(sefa.hand.and_(sefa.page.locator("[aria-pressed=true]"))).to_have_count(0)
    chosen = sefa.hand.last.get_attribute("data-card")
    sefa.tap(sefa.hand.last, "Move to Far")
    expect(sefa.result).to_contain_text("move from Near to Far succeeds")
    assert table.pile("sefa", "discard") == chosen


@pytest.mark.long
def test_forcing_an_action_asks_for_both_of_its_cards(server, phone):
    table = worlds_scene(server)
    forced, spent = table.cards("sefa", "unready")[-1], table.cards("sefa", "ready")[-1]
    sefa = phone.sit(table, "sefa")
    sefa.tap("Force an Unready Action", sefa.button(forced["name"], sefa.step))
    expect(sefa.button("Force it")).to_be_disabled()
    sefa.tap(sefa.hand.last, "Force it")
    expect(sefa.button("Roll for")).to_be_visible()
    assert {card["name"] for card in table.cards("sefa", "spent")} == {forced["name"], spent["name"]}


def test_halcyon_aces_shows_the_rider_the_value_to_beat_and_the_healing(server, phone):
    table = fighting(server.table)
    table.do("kael", "technique", technique="bolt", target="ogre", drawn=["9S", "2D"])
    kael = phone.sit(table, "kael")
    kael.tap("Play 9 of spades")
    kael.sees(kael.button("Play it, taking The target is dazzled. 2 damage"))
    kael.tap(r"Play it, taking \+3 damage 5 damage")
    expect(kael.result).to_contain_text("Ogre takes 5 damage")

    table.gm("end-turn")
    table.gm("strike", character="ogre", target="kael")
    kael.sees(kael.button(r"Raise Active Guard Reaction · Body 3 · needs 12 · \d+%"))
    kael.tap("Rely on Guard Guard 8 · it hits")
    expect(kael.result).to_contain_text("Kael takes 3 damage")

    table.gm("end-combat")
    table.gm("harm", character="kael", amount=15)
    tire(table, "2C 3C")
    kael.hears("3♣")
    kael.tap("Rest")
    promised = kael.button("Take a Short Rest").inner_text()
    rest = table.do("kael", "rest", kind="short", cards=["2C", "3C"]).event("RestTaken")["data"]
    assert rest["healed"] > 0
    assert promised.endswith(f"2 cards back · heals {rest['healed']}")


@pytest.mark.long
def test_a_move_that_starts_from_one_card_asks_for_the_rest(server, phone):
    table = worlds_scene(server)
    table.gm("apply-effects", character="sefa", cause="world", source="Mire", effects=[{"discard": 2}])
    sefa = phone.sit(table, "sefa")
    sefa.tap(sefa.hand.first, "Discard", sefa.hand.last, "Discard")
    expect(sefa.hand).to_have_count(3)


@pytest.mark.long
def test_the_gm_sees_every_ruling_on_an_open_action_and_can_give_a_reason(server, phone):
    table = fated_round(server)
    table.do("sefa", "activate")
    table.do("sefa", "play", card="cleave-1", target="ghoul")
    gm = phone.sit(table)
    gm.sees_the_table()
    gm.tap("Demand a cost")
    gm.step.get_by_label("Reason").fill("Mud")
    gm.tap("Cards to demand 2")
    expect(gm.result).to_contain_text("demands 2 more cards for Sefa's action: “Mud”")


def test_no_single_tap_of_the_gms_plays_a_players_card(server, phone):
    table = halcyon_table(server)
    table.do("sefa", "check", stat="body", dc=12)
    gm = phone.sit(table)
    gm.tap("Sefa")
    expect(gm.hand).to_have_count(4)
    expect(gm.button("Play")).to_have_count(0)
    gm.tap("Act for Sefa", "Play")
    expect(gm.result).to_contain_text("against DC 12")


def test_a_reaction_marks_who_is_acting_and_every_ruling_stays_in_view(server, phone):
    table = fated_round(server, players=2, units=6)
    table.gm("activate", character="hexer")
    table.gm("play", character="hexer", card="cleave-1", target="sefa")
    sefa = phone.sit(table, "sefa")
    sefa.tap(sefa.card("Riposte"))
    expect(sefa.step.get_by_role("button", name="Acting")).to_contain_text(["Hexer"])
    sefa.tap("Play Riposte on Hexer")
    sefa.hears("Sefa reacts with Riposte")
    gm = phone.sit(table)
    gm.sees(gm.step.get_by_role("button", name="Adjudicate a cost").last)


@pytest.mark.long
def test_a_ready_card_opens_its_form_with_the_odds(server, phone):
    table = server.table("worlds-that-remember")
    table.add("nim", deck=[{"name": "Leap", "die": "d12", "copies": 8}])
    table.gm("start-session")
    table.gm("start-scene")
    nim = phone.sit(table, "nim")
    nim.tap(nim.hand.first)
    nim.press("More options")
    expect(nim.dialog).to_contain_text("Catastrophe 15%")
    assert serious_faults(nim) == []
    nim.submit()
    nim.hears("Nim plays Leap")


@pytest.mark.long
def test_playing_a_card_comes_before_burning_it_though_it_has_no_target(server, phone):
    deck = [{"name": "Study", "copies": 8, "custom_strip": True, "effects": [{"draw": 1}]}]
    table = seated(server, "fated-hand", 1, sheet={"deck": deck})
    table.gm("start-session")
    sefa = phone.sit(table, "sefa")
    sefa.tap(sefa.hand.first)
    expect(sefa.step.locator(".primary")).to_have_text(["Play Study"])
