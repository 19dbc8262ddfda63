"""For each game, a GM on a laptop and a player on a phone go from an empty server to a replay."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.marks import long
from tests.support.server import HOST_TOKEN, Server


def fated_hand(gm, player):
    gm.move("Start a Round")
    gm.move("Start a Round")
    player.move("Activate")
    player.hand.first.click()
    player.move("Burn")
    gm.hears("Brannoch burns")
    expect(player.hand).to_have_count(4)
    # A standard strip moves four of the five Attributes off their Base.
    expect(player.seat.get_by_role("button", name=re.compile("[▲▼] Base"))).to_have_count(4)
    player.seat.get_by_role("button", name=re.compile("▲ Base")).first.click()
    expect(player.dialog).to_contain_text("FH-19")
    player.press("Close")
    return "Brannoch burns"


def halcyon_aces(gm, player):
    gm.move("Act for Isolde")
    gm.move("Mind")
    gm.move("Draw against DC 10")
    player.move("Body 4")
    # An Ace of clubs is worth 14 + 4 at most.
    expect(player.step.get_by_role("button", name="DC 19 0%")).to_be_visible()
    player.move("Draw against DC 18 8%")
    expect(player.hand).to_have_count(4)
    player.move("Play")
    gm.hears("Kael plays")
    expect(player.seat.get_by_role("button", name="Fatigue 1", exact=True)).to_be_visible()
    return "Kael plays"


def hand_of_exhaustion(gm, player):
    expect(player.hand).to_have_count(3)
    player.move("Rest")
    player.move("Rest for an hour")
    player.hand.first.click()
    player.move("Rest for an hour")
    gm.move("Approve")
    expect(player.hand).to_have_count(2)
    player.move(r"9 \d+%")
    player.move("Flip 1 card")
    gm.hears("Odile Marsh flips")
    return "Odile Marsh flips"


def worlds_that_remember(gm, player):
    gm.move("Start a Scene")
    gm.step.get_by_label("Stakes").fill("Cross the ford")
    gm.move("Start a Scene")
    expect(player.step).to_contain_text("Cross the ford")
    player.hand.first.click()
    player.step.get_by_label("Intent").fill("Find the shallows")
    player.move("Play")
    gm.hears("Find the shallows")
    player.move("Roll for")
    expect(gm.character("Isaude Marrow").get_by_role("button", name="Spent 1", exact=True)).to_be_visible()
    gm.move("Advance Doom")
    gm.move("Advance Doom")
    expect(player.region("Where play stands")).to_contain_text("1 of 6")
    return "Isaude Marrow plays"


GAMES = [
    ("Fated Hand", "Brannoch", "Sefa", fated_hand),
    ("Halcyon Aces", "Kael", "Isolde", halcyon_aces),
    ("Hand of Exhaustion", "Odile Marsh", "Tobit Crane", hand_of_exhaustion),
    ("Worlds That Remember", "Isaude Marrow", "Tobren Ash", worlds_that_remember),
]


def invite(gm, name):
    gm.press("Invite someone")
    gm.fill("Their name", name)
    gm.send()
    expect(gm.dialog.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    url = gm.dialog.get_by_label("Invitation link").input_value()
    gm.press("Close")
    return url


def about(character, value):
    """Every part of some answers that is about one character."""
    if isinstance(value, dict):
        # The stream's patches name the character in their paths.
        if character in (value.get("character"), value.get("owner"), *str(value.get("path")).split("/")):
            yield value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from about(character, inner)


def cards_told(visitor, character, cards):
    told = json.dumps(list(about(character, visitor.received())), ensure_ascii=False)
    return {card["id"] for card in cards if f'"{card["id"]}"' in told or card["name"] in told}


@pytest.mark.parametrize(
    ("game", "hero", "rival", "play"),
    [GAMES[0], *(long(*row) for row in GAMES[1:])],
    ids=[row[3].__name__ for row in GAMES],
)
def test_from_an_empty_server_to_a_replay(visit, tmp_path, game, hero, rival, play):
    with Server(tmp_path / "empty.db") as server:
        gm = visit(f"{server.url}/#host={HOST_TOKEN}", tapped=True)
        gm.page.get_by_label("Campaign name").fill("The Long Way")
        gm.page.get_by_role("radio", name=game).check()
        gm.press("Create the campaign")
        player = visit(invite(gm, "Ana"), PHONE, tapped=True)
        player.do(f"Add {hero}")
        invite(gm, "Bo")
        expect(gm.seat).to_contain_text(hero)
        gm.unfold("Cast and setup")
        gm.press(f"Add {rival}")
        gm.pick("Bo")
        gm.submit()
        gm.move("Start a session")
        gm.step.get_by_label("Title").fill("First light")
        gm.move("Start a session")
        gm.move(rival)
        player.move(rival)
        expect(player.dialog.get_by_role("article", name=rival)).to_be_visible()
        player.press("Close")

        move = play(gm, player)
        assert player.fits()
        gm.unfold("Session and notes")
        gm.do("Write a note", Text="We stop here")
        player.hears("We stop here")

        player.go("Replay")
        player.region("Log").get_by_role("button", name=move).click()
        expect(player.region("What happened")).to_contain_text(move)
        expect(player.character(hero).locator("mark").first).to_be_visible()
        player.page.keyboard.press("Shift+ArrowLeft")
        expect(player.region("What happened")).not_to_contain_text(move)
        expect(player.region("Timeline")).to_contain_text("The past")
        assert player.fits()
        assert "token" not in player.page.url + gm.page.url

        seat = json.loads(gm.page.evaluate("localStorage['cardledger.seats']"))[0]
        as_gm = {"Authorization": f"Bearer {seat['token']}"}
        latest = server.http.get(f"/v1/campaigns/{seat['campaign']}", headers=as_gm).json()
        id, held = next((id, c["piles"]) for id, c in latest["characters"].items() if c["name"] == rival)
        if hand := held.get("hand", held.get("drawn")):
            assert len(cards_told(gm, id, hand["cards"])) == hand["count"] > 0
            assert cards_told(player, id, hand["cards"]) == set()
        else:
            # This game keeps no hand secret.
            assert len(cards_told(player, id, held["ready"]["cards"])) == 5
