"""Moves that only some cards or rulings call for can be made on the live table."""

from playwright.sync_api import expect

from tests.support import fated_hand
from tests.support.worlds_that_remember import Party


def test_a_ready_card_is_discarded_for_an_effect_and_for_a_rule(server, phone):
    party = Party(server.table, gm_confirms="recovery")
    party.scene()
    party.effects({"discard": 1})
    phone.sit(party.table, "ana")
    phone.tap(phone.hand.first, "Discard")
    expect(phone.result).to_contain_text("Ana discards a")
    phone.hand.first.click()
    phone.move("Discard, as a rule says")
    expect(phone.result).to_contain_text("Ana asks to discard")


def test_health_is_paid_and_a_draw_step_is_asked_for(server, phone):
    table = fated_hand.scene(server.table)
    table.do("kael", "act", pay=["feint"])
    table.gm("demand-cost", count=0, health=2)
    phone.sit(table, "kael")
    phone.tap("Pay 2 health")
    phone.tap(phone.step.locator("button.sends"))
    expect(phone.result).to_contain_text("Kael pays 2 health")
    table.gm("resolve")
    phone.tap("Ask for a Draw step")
    phone.tap(phone.step.locator("button.sends"))
    expect(phone.result).to_contain_text("Kael asks for a Draw step")
