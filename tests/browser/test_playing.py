"""Refusals, corrections, and a game that the page has never heard of."""

import re
import threading
from types import SimpleNamespace

from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.support.browser import link

KAEL = {"stats": {"body": 3, "heart": 2, "mind": 2, "spirit": 1}, "vitality": 20, "guard": 9, "resolve": 7}


def halcyon(server, **settings):
    table = server.table("halcyon-aces", **settings)
    table.add("kael", **KAEL)
    table.gm("start-session")
    return table


def test_a_refusal_shows_its_rule_and_keeps_the_form(server, visit):
    table = server.table("fated-hand")
    table.add("sefa")
    table.gm("start-session")
    player = visit(link(server, table, "sefa"))
    player.press("Do something trivial")
    player.press("More options")
    player.fill("Description", "Whistle")
    player.unfold("More options")
    player.pick("Challenge")
    player.pick("Wits")
    player.fill("Target", 2)
    player.send()
    expect(player.dialog.get_by_role("alert")).to_contain_text("FH-1 · The author's rule")
    expect(player.dialog.get_by_label("Description")).to_have_value("Whistle")


def test_the_gm_amends_a_request_and_corrects_a_card(server, visit):
    table = halcyon(server, gm_confirms="everything")
    table.do("kael", "check", stat="body", dc=5)
    gm = visit(link(server, table))
    gm.press("Change", gm.region("Requests"))
    gm.unfold("Change it first")
    gm.fill("DC", 12)
    gm.submit()
    assert table.board["checks"]["kael"]["against"] == 12

    card = table.cards("kael", "drawn")[0]["id"]
    table.do("kael", "play", card=card)
    gm.hears("Kael plays")
    gm.unfold("Corrections")
    gm.press("Correct")
    gm.press("Add to Cards to move")
    for group, value in (("Whose", "Kael"), ("From", "Fatigue"), ("To", "Deck")):
        gm.dialog.get_by_role("group", name=group, exact=True).get_by_label(value).check()
    gm.dialog.get_by_role("group", name=re.compile("^Cards ·")).get_by_role("checkbox").check()
    gm.confirm()
    assert (table.count("kael", "deck"), table.sheet("kael")["vitality"]) == (52, 20)


def test_the_gm_sees_which_cards_a_request_names(server, visit):
    table = server.table("worlds-that-remember")
    table.add("nim")
    table.gm("start-session")
    table.gm("set-location", name="Inn", safe=True)
    table.gm("start-scene", kind="downtime", location="inn")
    table.gm("gain-condition", character="nim", condition="wounded", cause="world")
    table.do("nim", "recover", cards=["wounded-1"])
    gm = visit(link(server, table))
    expect(gm.region("Requests")).to_contain_text("Wounded")
    gm.move("Approve")
    assert table.sheet("nim")["conditions"] == []


def test_a_fifth_game_needs_no_change_to_the_page(host, visit):
    listener = make_server("127.0.0.1", 0, host.app, threaded=True)
    threading.Thread(target=listener.serve_forever, daemon=True).start()
    try:
        table = host.table("high-card")
        table.add("ana")
        table.gm("start-session")
        player = visit(link(SimpleNamespace(url=f"http://127.0.0.1:{listener.port}"), table, "ana"))
        player.move("Draw")
        player.move("Draw")
        expect(player.hand).to_have_count(2)
        player.hand.first.click()
        player.move("Play")
        expect(player.seat.get_by_role("button", name="Discard 1", exact=True)).to_be_visible()
        expect(player.seat.get_by_role("button", name=f"Score {table.sheet('ana')['score']}")).to_be_visible()
    finally:
        listener.shutdown()
