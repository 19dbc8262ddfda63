"""The page where phones really meet it: in WebKit, in Firefox, and over plain HTTP."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import webdriver
from tests.support.browser import PHONE, Visitor, chromium_path
from tests.support.server import HOST_TOKEN

DECK = "name,copies,might,agility,wits,presence,essence\nMoonlit Feint,8,2,1,0,-1,-2\n"
HOME_NETWORK = "cardledger.test"


@pytest.mark.long
@pytest.mark.parametrize("engine", [webdriver.webkit, webdriver.firefox])
def test_from_a_new_campaign_to_a_ruling(server, engine, tmp_path):
    (tmp_path / "moon.csv").write_text(DECK)
    with engine() as window:
        window.open(f"{server.url}/#host={HOST_TOKEN}")
        window.run(
            "window.faults = []; for (const kind of ['error', 'unhandledrejection']) "
            "addEventListener(kind, (event) => faults.push(String(event.message ?? event.reason)))"
        )
        window.fill("Campaign name", "Łuk 剣士")
        window.send()
        window.press("Campaign")
        gm = window.run("return JSON.parse(localStorage['cardledger.seats'])[0]")
        window.press("Invite someone")
        window.fill("Their name", "Ana")
        window.send()
        window.shows("Ana's seat")
        window.open(window.run("return document.querySelector('.copy-box input').value"))

        window.press("Make a character")
        window.fill("Name", "Zoë")
        window.type('//input[@type="file"]', str(tmp_path / "moon.csv"))
        window.press("Keep this deck")
        window.shows("is now the deck")
        window.send()
        window.shows("Zoë joins")
        # The GM acts from elsewhere, so the deal has to arrive by the stream.
        as_gm = {"headers": {"Authorization": f"Bearer {gm['token']}"}, "json": {}}
        server.http.post(f"/v1/campaigns/{gm['campaign']}/commands/start-session", **as_gm).raise_for_status()
        window.click('//*[contains(@class, "held")]//button')
        window.click('//button[starts-with(., "Burn")][not(ancestor::*[contains(@class, "settling")])]')
        window.shows("Zoë burns Moonlit Feint")

        window.press("Replay")
        window.press("Dispute this")
        window.fill("What is wrong with it?", "A slip")
        window.send()
        window.shows("What changed")
        window.open(f"{server.url}/#campaign={gm['campaign']}&token={gm['token']}&view=disputes")
        window.press("Rewind it")
        window.send()
        window.click('//button[.="Make this ruling"][not(@disabled)]')
        window.shows("Ruled: rewound")
        window.press("Sessions")
        window.shows("From 8 cards to 3")
        window.press("Replay")
        window.click('//select[@aria-label="Jump to"]//option[contains(., "Session 1")]')
        start = int(window.run("return document.querySelector('[type=range]').value"))
        window.type('//select[@aria-label="Jump to"]', webdriver.ARROW_RIGHT)
        window.shows(f"Event {start + 1} of")
        window.press("Share")
        window.shows("Link copied")
        assert window.run("return faults") == []


def test_over_plain_http_under_another_name(server, browser):
    mapping = [f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1", "--no-proxy-server"]
    with browser.browser_type.launch(executable_path=chromium_path(), args=mapping) as mapped:
        origin = f"http://{HOME_NETWORK}:{server.port}"
        gm = Visitor(mapped, f"{origin}/#host={HOST_TOKEN}")
        withheld = "[isSecureContext, !!crypto.randomUUID, !!navigator.clipboard, !!navigator.share]"
        assert not any(gm.page.evaluate(withheld))
        gm.page.get_by_label("Campaign name").fill("At home")
        gm.press("Create the campaign")
        gm.go("Campaign")
        gm.press("Invite someone")
        gm.fill("Their name", "Ana")
        gm.send()
        gm.press("Copy")
        invitation = pasted(gm)
        assert invitation.startswith(f"{origin}/#campaign=")

        player = Visitor(mapped, invitation, PHONE)
        player.do("Add Sefa")
        expect(gm.page.locator("main")).to_contain_text("Player · Sefa")
        player.go("Replay")
        player.press("Share")
        assert "&view=replay&at=" in pasted(player)
        player.go("Campaign")
        expect(player.region("Check the record")).to_contain_text(re.compile("up to event .*on plain HTTP"))
        assert gm.faults + player.faults == []


def pasted(visitor):
    """What the clipboard holds, which only pasting can tell here."""
    visitor.page.evaluate(
        """() => {
            const parent = document.querySelector("dialog[open]") ?? document.body;
            parent.appendChild(Object.assign(document.createElement("input"), { id: "paste" })).focus();
        }"""
    )
    visitor.page.keyboard.press("Control+V")
    return visitor.page.locator("#paste").input_value()
