"""A form changes only what the person chose, and acts on what they were looking at."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, link
from tests.support.tour import GAMES, demo_table

ATTRIBUTES = {"might": 4, "agility": 2, "wits": 2, "presence": 3, "essence": 1}


def test_an_amendment_sends_only_what_was_changed(server, visit):
    table = server.table("fated-hand")
    table.add("sefa", attributes=ATTRIBUTES)
    gm = visit(link(server, table))
    gm.menu("Amend")
    gm.send()
    expect(gm.dialog.get_by_role("alert")).to_have_text("Nothing has been changed yet.")
    table.gm("amend-character", character="sefa", attributes={"wits": 9})
    gm.dialog.get_by_label("Might").press("ArrowUp")
    gm.unfold("Cards, name and extras")
    gm.press("Add to More copies")
    gm.dialog.get_by_role("group", name="Card", exact=True).get_by_label("Cleave").check()
    gm.fill("Copies", 2)
    gm.submit()
    assert "adding Cleave and Cleave" in table.events(type="CharacterAmended")[-1]["text"]
    assert table.sheet("sefa")["base"] == ATTRIBUTES | {"might": 5, "wits": 9}


@pytest.mark.long
def test_the_gms_hand_size_changes_alone_and_units_get_names_of_their_own(server, visit):
    table = server.table("fated-hand")
    table.gm("set-gm-deck", deck="outrider")
    gm = visit(link(server, table))
    gm.menu("Set the GM's deck")
    gm.fill("Hand size", 7)
    gm.submit()
    assert len(table.events(type="DeckGiven")) == 1
    assert table.events(type="GmHandSet")[-1]["data"]["hand_size"] == 7

    gm.menu("Add a unit")
    gm.submit()
    gm.menu("Add a unit")
    expect(gm.dialog.get_by_label("Name", exact=True).first).to_have_value("Brigand 2")
    table.gm("add-unit", id="quicker", name="brigand 2")
    gm.hears("brigand 2 joins")
    gm.send()
    name = gm.dialog.get_by_label("Name", exact=True).first
    expect(name).to_have_js_property("validationMessage", "“Brigand 2” is taken. Choose another name.")
    name.fill("Разбойник 1")
    gm.submit()
    names = [event["data"]["name"] for event in table.events(type="CharacterAdded")]
    assert names == ["Brigand", "brigand 2", "Разбойник 1"]


def test_a_location_keeps_its_tags_and_effects_start_empty(server, visit):
    table = server.table("worlds-that-remember")
    table.add("nim")
    table.gm("set-location", name="Ford", tags=["Reeds"])
    table.gm("set-location", name="Inn", safe=True, tags=["Warm", "Loud"])
    table.gm("start-session")
    gm = visit(link(server, table), PHONE)
    gm.menu("Change a Location")
    gm.pick("Ford")
    gm.pick("Inn")
    gm.press("Add to Tags")
    gm.fill("Tags 3", "Smoky")
    gm.submit()
    assert table.board["locations"] == {
        "ford": {"name": "Ford", "safe": False, "tags": ["Reeds"]},
        "inn": {"name": "Inn", "safe": True, "tags": ["Warm", "Loud", "Smoky"]},
    }

    gm.menu("Apply effects")
    gm.dialog.get_by_label("Add to Effects 1").select_option(label="Fatigue")
    gm.fill("Fatigue", 1)
    gm.submit()
    assert (table.sheet("nim")["fatigue"], table.board["attention"]) == (1, 0)


def test_a_correction_names_a_card_in_the_deck(server, visit):
    table = server.table("fated-hand")
    names = ["Tarn", "Strike 10", "Łuk", "Strike 2"]
    table.add("sefa", deck=[{"name": name, "custom_strip": True} for name in names])
    gm = visit(link(server, table))
    gm.menu("Correct")
    gm.press("Add to Cards to move")
    for group, value in (("Whose", "Sefa"), ("From", "Deck"), ("To", "Discard")):
        gm.dialog.get_by_role("group", name=group, exact=True).get_by_label(value).check()
    cards = gm.dialog.get_by_role("group", name=re.compile("^Cards ·"))
    expect(cards.locator(".card-name")).to_have_text(["Łuk", "Strike 2", "Strike 10", "Tarn"])
    gm.pick("Tarn")
    gm.confirm()
    assert table.pile("sefa", "discard") == "tarn"


def test_a_form_left_open_does_not_act_on_what_happened_since(server, visit):
    table = server.table("fated-hand")
    table.add("sefa", deck=[{"name": "Jab", "copies": 8, "custom_strip": True}])
    table.gm("start-session")
    gm = visit(link(server, table))
    gm.menu("Correct")
    gm.dialog.get_by_role("group", name="Whose sheet").get_by_label("Sefa").check()
    gm.fill("Health", 9)
    table.gm("harm", character="sefa", amount=5)
    gm.send()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Sefa takes 5 damage")
    expect(gm.dialog).to_contain_text("health 5 → 9")
    assert table.sheet("sefa")["health"] == 5
    gm.submit()
    assert table.sheet("sefa")["health"] == 9

    gm.menu("End the session")
    table.gm("harm", character="sefa", amount=1)
    gm.send()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Sefa takes 1 damage")
    gm.send()
    assert table.get("GM")["session"]
    gm.pick("Do it as things stand now")
    gm.submit()
    assert table.get("GM")["session"] is None


@pytest.mark.long
def test_no_form_starts_with_an_examples_card_target_or_effect(server, visit):
    """Every action that the GM is offered in each game's demo, which ends in the middle of play."""
    actions = [action for game in GAMES for action in offers_with_schemas(demo_table(server, game))]
    starts = visit(server.url).page.evaluate(
        """async (actions) => {
            const { planOf } = await import("./web/forms/plan.js");
            return actions.map((action) => planOf(action));
        }""",
        actions,
    )
    checked = Counter()
    for action, start in zip(actions, starts, strict=True):
        for name, choice in action["choices"].items():
            if choice["options"] and "owner" in choice["options"][0]:
                checked["cards"] += 1
                assert name.split(".")[0] in start["asked"], (action["label"], name)
            if name in ("target", "card", "cards", "pay", "force_discard", "burn"):
                checked["choices"] += 1
                no_choice = len(choice["options"]) <= choice.get("min", 1)
                assert no_choice or not start["values"].get(name), (action["label"], name)
        if "effects" in action["asks"]:
            checked["effects"] += 1
            assert "effects" not in start["values"]
    assert checked.keys() == {"cards", "choices", "effects"}


def offers_with_schemas(table):
    commands = table.request("GM", "GET", f"/v1/games/{table.game}")["commands"]
    schemas = {command["name"]: command["schema"] for command in commands}
    return [action | {"schema": schemas[action["command"]]} for action in table.actions("GM")]


def test_one_card_too_many_is_refused_and_a_mended_slip_keeps_its_place(server, visit):
    visitor = visit(server.url)
    visitor.page.evaluate(
        """async () => {
            const { pickerField } = await import("./web/forms/pickers.js");
            const options = [..."ABCDE"].map((value) => ({ value, label: value }));
            window.picker = pickerField({ schema: { type: "array" } }, { options, min: 4, max: 4 });
            document.body.append(picker.node);
        }"""
    )
    for taps, picked in (("ABCDE", "ABCD"), ("BE", "AECD")):
        for letter in taps:
            visitor.page.get_by_label(letter, exact=True).click()
        assert visitor.page.evaluate("picker.read()") == list(picked)
