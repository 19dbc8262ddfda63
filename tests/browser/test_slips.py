"""The live table acts on what a person saw and meant, and lets them take a slip back."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.casts import fated_round, halcyon_table, seated


def test_a_double_tap_makes_one_move(server, phone):
    table = fated_round(server, 1, 1)
    gm = phone.sit(table)
    gm.tap("Start the next Round")
    gm.page.mouse.dblclick(*gm.sees(gm.button("Start the next Round")))
    gm.hears("Round 2 begins")
    gm.rest()
    assert table.board["round"] == 2


@pytest.mark.long
def test_a_button_that_has_just_come_takes_no_tap(server, phone):
    table = fated_round(server, 1, 1)
    sefa = phone.sit(table, "sefa")
    # This presses End the activation in the very instant that it appears.
    sefa.page.evaluate("""() => {
      const watch = new MutationObserver(() => {
        const buttons = [...document.querySelectorAll("button")];
        const end = buttons.find((one) => one.textContent === "End the activation");
        if (end) [watch.disconnect(), end.click(), (document.body.dataset.pressed = "yes")];
      });
      watch.observe(document.body, { childList: true, subtree: true });
    }""")
    sefa.tap("Activate")
    expect(sefa.page.locator("body")).to_have_attribute("data-pressed", "yes")
    sefa.rest()
    assert table.board["active"] == "sefa"


@pytest.mark.long
def test_a_result_covers_no_button_and_a_tap_on_it_does_nothing(server, phone):
    table = halcyon_table(server, turn="sefa")
    sefa = phone.sit(table, "sefa")
    sefa.tap("Strike Wolf", "Play")
    expect(sefa.result).to_contain_text("against Guard 8")
    sefa.sees_the_table()
    head = table.head
    sefa.tap(sefa.result)
    sefa.rest()
    assert table.head == head


def test_an_open_interrupt_does_not_fall_on_a_later_reaction(server, phone):
    table = fated_round(server, 1, 1)
    table.gm("activate", character="ghoul")
    table.gm("play", character="ghoul", card="cleave-1", target="sefa")
    gm = phone.sit(table)
    gm.tap("Interrupt")
    expect(gm.step.get_by_role("heading")).to_contain_text("Ghoul's Cleave")
    table.do("sefa", "play", card="riposte-1", target="ghoul")
    expect(gm.step.get_by_role("alert")).to_contain_text("Play has moved on")
    assert len(table.board["open_actions"]) == 2


def test_a_move_is_made_only_on_the_table_that_was_seen(server, phone):
    table = fated_round(server, 2, 1)
    table.gm("activate", character="ghoul")
    table.gm("play", character="ghoul", card="cleave-1", target="sefa")
    sefa = phone.sit(table, "sefa")

    def pass_just_after(other_move):
        def overtake(route):
            other_move()
            route.continue_()

        sefa.page.route("**/commands/*.pass", overtake, times=1)
        sefa.tap("Pass$")

    pass_just_after(lambda: table.gm("burn", character="ghoul", card="cleave-2"))
    expect(sefa.step.get_by_role("alert")).to_contain_text("nothing was done. Ghoul burns Cleave")
    pass_just_after(lambda: (table.do("wren", "pass"), table.gm("note", text="No matter")))
    expect(sefa.result).to_contain_text("Sefa takes 3 damage")


def test_the_page_passes_until_the_round_ends(server, phone):
    table = fated_round(server, 1, 1)

    def attack():
        table.gm(
            "play",
            character="ghoul",
            card=next(c["id"] for c in table.cards("gm") if c["name"] == "Cleave"),
            target="sefa",
        )

    table.gm("activate", character="ghoul")
    attack()
    sefa = phone.sit(table, "sefa")
    sefa.tap("Pass for me until the Round ends")
    expect(sefa.result).to_contain_text("has 9 health")
    attack()
    expect(sefa.result).to_contain_text("has 6 health")
    table.gm("start-round")
    table.gm("activate", character="ghoul")
    attack()
    sefa.sees(sefa.button("Pass$"))
    assert table.sheet("sefa")["health"] == 6


def test_a_player_asks_to_take_a_whole_attack_back(server, phone):
    table = fated_round(server, 2, 0)
    table.do("sefa", "activate")
    sefa = phone.sit(table, "sefa")
    sefa.tap(sefa.card("Cleave"), "Play Cleave on Wren")
    expect(sefa.result).to_contain_text("Wren Halloway takes 3 damage")
    sefa.tap("Take back", sefa.button("Take back", sefa.step))
    expect(sefa.region("Requests")).to_contain_text("Waiting")
    gm = phone.sit(table)
    expect(gm.region("Requests")).to_contain_text(re.compile("move back.*Sefa plays Cleave.*takes 3 damage"))
    gm.tap("Approve")
    expect(gm.hand).to_have_count(5)
    expect(gm.result).not_to_contain_text("takes 3 damage")
    assert (table.sheet("wren")["health"], table.board["open_actions"]) == (12, [])


def test_a_turn_by_keyboard_alone(server, laptop):
    table = fated_round(server, 2, 0)
    sefa = laptop.sit(table, "sefa")

    def reach(target, key="Tab", most=8):
        expect(target).to_be_visible()
        for _ in range(most):
            sefa.page.keyboard.press(key)
            if target.evaluate("node => node === document.activeElement"):
                return
        raise AssertionError(f"{key} does not reach {target}")

    def press(target, key="Tab", most=8):
        reach(target, key, most)
        sefa.rest()
        sefa.page.keyboard.press("Enter")
        expect(sefa.step.locator(".prompt")).to_be_focused()

    press(sefa.button("Activate"), most=30)
    reach(sefa.card("Cleave"), "Shift+Tab")
    table.gm("note", text="A move by someone else must not take the focus.")
    sefa.hears("must not take the focus")
    sefa.page.keyboard.press("Enter")
    press(sefa.button("Play Cleave on Wren"))
    press(sefa.button("End the activation"))
    assert (table.sheet("wren")["health"], table.board["activated"]) == (9, ["sefa"])


def test_no_move_is_due_between_sessions_and_the_log_is_one_tap_away(server, phone):
    table = halcyon_table(server, turn="sefa")
    sefa = phone.sit(table, "sefa")
    expect(sefa.step).to_contain_text("Your move")
    table.gm("end-session")
    expect(sefa.step).to_have_text("No session is running. The GM starts one.")
    sefa.page.touchscreen.tap(*sefa.sees(sefa.button("Log")))
    expect(sefa.dialog.get_by_role("listitem").first).to_contain_text("Session 1 ends")
    sefa.press("Close")


@pytest.mark.long
def test_a_result_stays_however_much_is_said_after_it(server, phone):
    table = seated(server, "worlds-that-remember", 7, "table", readying="chosen", ready_size=1)
    table.gm("start-session")
    table.gm("start-scene")
    table.do("sefa", "ready", cards=["tend"])
    table.do("sefa", "play", card="tend", context="dangerous")
    table.do("sefa", "roll", rolled={"d20": 2, "trauma": 2})
    for number in range(41):
        table.gm("note", text=f"Line {number}")
    sefa = phone.sit(table, "sefa")
    expect(sefa.result).to_contain_text(re.compile("Catastrophe.*Fate 2.*Trauma Check.*Scar.*Line 40"))


@pytest.mark.long
def test_the_gm_deals_again_after_a_rewind_to_before_the_deal(server, phone):
    table = seated(server, "fated-hand", 1)
    gm = phone.sit(table)
    expect(gm.step.locator("[aria-current=step]")).to_contain_text("Start the first session")
    before = table.head
    gm.tap("Start a session", "Start a session")
    expect(gm.hand).to_have_count(5)
    table.gm("rewind", to=before)
    expect(gm.hand).to_have_count(0)
    gm.tap("Deal", "Deal")
    expect(gm.hand).to_have_count(5)


@pytest.mark.long
def test_cards_fly_unless_reduced_motion_is_asked_for(server, phone):
    table = fated_round(server, 1, 1)
    table.do("sefa", "activate")
    sefa = phone.sit(table, "sefa")
    sefa.page.evaluate("""() => {
      window.flown = [];
      const added = (changes) => changes.flatMap((one) => [...one.addedNodes]);
      const note = (changes) => flown.push(...added(changes).map((node) => node.textContent));
      new MutationObserver(note).observe(document.body, { childList: true });
    }""")
    for motion, card, held in (("no-preference", "riposte-1", 4), ("reduce", "cleave-1", 3)):
        sefa.page.emulate_media(reduced_motion=motion)
        table.do("sefa", "discard", cards=[card])
        expect(sefa.hand).to_have_count(held)
    (flown,) = sefa.page.evaluate("flown")
    assert flown.startswith("Riposte")
    expect(sefa.page.locator(".flying")).to_have_count(0)


def test_a_long_result_leaves_the_newest_move_in_sight(server, phone):
    table = halcyon_table(server, turn="sefa")
    table.gm("amend-character", character="sefa", name="Sefa of the Long and Winding Salt Road " * 2)
    table.do("sefa", "strike", target="wolf")
    table.do("sefa", "play", card=table.pile("sefa", "drawn").split()[0])
    table.gm("note", text="The rain stops")
    sefa = phone.sit(table, "sefa")
    outcome, since = sefa.result.locator(".outcome"), sefa.result.locator(".since")
    expect(since).to_contain_text("The rain stops")
    assert outcome.evaluate("(node) => node.scrollHeight > node.clientHeight")
    expect(since).to_be_in_viewport(ratio=1)
