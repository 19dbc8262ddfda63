"""The page keeps checkpoints by itself, and checks the record against them with one tap."""

import re

import pytest
from playwright.sync_api import expect

from domain.ledger.proof.checkpoints import Signer, checkpoints_in
from tests.support import webdriver
from tests.support.accessibility import serious_faults
from tests.support.archives import Forgery, export, export_full, verify
from tests.support.browser import PHONE, link
from tests.support.casts import fated_round
from tests.support.checker_cases import FOREIGN, REWRITTEN, SOUND
from tests.support.server import HOST_TOKEN, cardledger


def two_sessions(server):
    """The first has ended. Gives the table, and where that was."""
    table = server.table("hand-of-exhaustion")
    table.join("Ana")
    table.gm("start-session")
    table.gm("end-session")
    ended = table.head
    table.gm("start-session")
    table.send("Ana", "note", text="The trap did 1 damage.")
    return table, ended


def campaign_screen(server, table):
    return f"{link(server, table, 'Ana')}&view=campaign"


def has_kept(visitor, through):
    expect(visitor.region("Check the record")).to_contain_text(f"up to event {through}.")


def verdict_of(visitor):
    visitor.press("Check the record")
    return visitor.page.locator(".check-verdict")


def saved(visitor):
    visitor.page.locator("details", has_text="Save or bring").evaluate("fold => fold.open = true")
    return visitor.download("↓ Kept checkpoints")


def with_the_note_changed(text):
    archive = Forgery(text)
    archive.reword("NoteWritten")
    return archive


def answer(visitor, route, text):
    visitor.page.route(re.compile(f"/{route}$"), lambda request: request.fulfill(body=text))


def test_checkpoints_are_kept_unasked_and_outlast_what_the_host_sends_later(server, visit):
    table, ended = two_sessions(server)
    ana = visit("about:blank", PHONE)
    ana.page.clock.install()
    ana.page.goto(campaign_screen(server, table))
    sizes = [ended, table.head]
    has_kept(ana, table.head)
    table.send("Ana", "note", text="Minutes pass.")
    expect(ana.page.get_by_label("Checkpoint", exact=True)).to_contain_text(f"\n{table.head}\n")
    ana.page.clock.fast_forward("05:00")
    sizes.append(table.head)
    has_kept(ana, table.head)
    table.gm("end-session")
    sizes.append(table.head)
    has_kept(ana, table.head)
    expect(verdict_of(ana)).to_contain_text(re.compile(f"{SOUND}.*key that your browser kept"))
    mine, kept = export(table, "Ana"), saved(ana).read_text()
    assert [each.size for each in verify(mine, kept).checkpoints] == sizes

    # From now on the host tells another story, with a key and a checkpoint to match.
    forgery, signer = with_the_note_changed(mine), Signer(bytes(32))
    answer(ana, "export", forgery.signed(signer))
    answer(ana, "checkpoint", forgery.closing["checkpoint"])
    answer(ana, "key", f'{{"key": "{signer.public}"}}')
    ana.page.reload()
    expect(ana.region("Check the record")).to_contain_text("It has 5 checkpoints")
    verdict = verdict_of(ana)
    expect(verdict).to_contain_text(f"{REWRITTEN}Somewhere from event {ended + 1} to event {sizes[1]}")
    expect(verdict).to_contain_text("first saw the key")
    assert set(checkpoints_in(kept)) < set(checkpoints_in(saved(ana).read_text()))
    assert serious_faults(ana) == []
    verdict.get_by_role("link").click()
    expect(ana.page.locator(".moment")).to_contain_text(f"Event {ended + 1} of")


def test_a_sound_verdict_counts_the_repairs_made_in_the_open(server, visit):
    table = fated_round(server, 1, 0)
    table.do("sefa", "activate")
    table.send("sefa", "undo")
    trap = table.gm("harm", character="sefa", amount=5).position
    table.gm("retcon", edits=[{"position": trap, "drop": True}])
    for _ in range(2):
        table.gm("rewind", to=table.gm("harm", character="sefa", amount=1).position - 1)
    sefa = visit(f"{link(server, table, 'sefa')}&view=campaign")
    has_kept(sefa, table.head)
    expect(verdict_of(sefa)).to_contain_text(re.compile(f"{SOUND}.*by 1 retcon and 2 rewinds\\."))


def test_a_short_or_lost_export_a_wrong_file_and_a_new_key_are_told_apart(server, visit):
    table, _ = two_sessions(server)
    old = export(table, "Ana")
    table.gm("end-session")
    ana = visit(campaign_screen(server, table))
    has_kept(ana, table.head)
    other = server.table("hand-of-exhaustion")
    for text, words in (
        (old, "Events are missing"),
        (old[:-300], "cut short"),
        (export(other, "GM"), "another campaign's record"),
    ):
        answer(ana, "export", text)
        expect(verdict_of(ana)).to_contain_text(words)
    ana.page.route("**/export", lambda request: request.abort())
    expect(verdict_of(ana)).to_contain_text("The server cannot be reached")
    ana.page.unroute_all()

    wrong = {"name": "chat.txt", "mimeType": "text/plain", "buffer": other.get("GM", "/checkpoint").encode()}
    ana.page.get_by_label("drop a file of checkpoints").set_input_files(wrong)
    expect(ana.region("Check the record")).to_contain_text("That file is of another campaign")
    verdict = verdict_of(ana)
    expect(verdict).to_contain_text(FOREIGN)
    ana.press("It was a mistake: leave those checkpoints out")
    expect(verdict).to_contain_text(SOUND)

    answer(ana, "export", Forgery(export(table, "Ana")).signed())
    expect(verdict_of(ana)).to_contain_text("The record is signed with another key")
    ana.press("The host has confirmed it: trust the new key")
    expect(verdict).to_contain_text(SOUND)


@pytest.mark.long
def test_checkpoints_follow_a_campaign_to_its_copies_and_to_another_device(server, visit):
    table, _ = two_sessions(server)
    full = export_full(table)
    table.gm("end-session")
    ana = visit(campaign_screen(server, table))
    has_kept(ana, table.head)
    file = saved(ana)

    def opened(visitor, access):
        token = next(member["token"] for member in access["members"] if member["name"] == "Ana")
        visitor.page.goto(f"{server.url}/#campaign={access['id']}&token={token}&view=campaign")
        has_kept(visitor, access["position"])
        return visitor

    # What Ana kept from later in the parent is settled with her seat there.
    forked = table.request("GM", "POST", f"{table.path}/forks", json={"at": 4})
    expect(verdict_of(opened(ana, forked))).to_contain_text(SOUND)
    as_host = {"Authorization": f"Bearer {HOST_TOKEN}"}
    forged = server.http.post(
        "/v1/campaigns/import", content=with_the_note_changed(full).signed(), headers=as_host
    )
    expect(verdict_of(opened(ana, forged.json()))).to_contain_text(REWRITTEN)

    new_phone = opened(visit("about:blank", PHONE), forged.json())
    new_phone.page.get_by_label("drop a file of checkpoints").set_input_files(file)
    expect(new_phone.region("Check the record")).to_contain_text("This browser now has the 2 checkpoints")
    expect(verdict_of(new_phone)).to_contain_text("was imported from another")


def test_without_the_browsers_cryptography_the_page_hands_over_all_that_the_file_needs(
    server, visit, tmp_path
):
    table, _ = two_sessions(server)
    ana = visit("about:blank", PHONE)
    # As on plain HTTP, which test_other_browsers.py tries for real.
    ana.context.add_init_script("if (location.protocol === 'http:') delete Crypto.prototype.subtle")
    ana.page.goto(campaign_screen(server, table))
    has_kept(ana, table.head)
    expect(ana.region("Check the record")).to_contain_text("This page is on plain HTTP")
    checker, mine, kept = map(ana.download, ("↓ The checker", "↓ Your export", "↓ Kept checkpoints"))

    assert cardledger("checker", database="no-database.db", cwd=tmp_path).returncode == 0
    (made,) = tmp_path.iterdir()
    assert made.read_bytes() == checker.read_bytes()
    ana.page.goto(made.as_uri())
    ana.page.get_by_label("drop your export").set_input_files(mine)
    ana.page.get_by_label("drop your checkpoints").set_input_files(kept)
    expect(ana.page.locator("main")).to_contain_text("2 checkpoints")
    expect(verdict_of(ana)).to_contain_text(re.compile(f"{SOUND}.*key that your browser kept"))


@pytest.mark.long
@pytest.mark.parametrize("engine", [webdriver.webkit, webdriver.firefox])
def test_one_tap_in_other_browsers(server, engine):
    table, _ = two_sessions(server)
    with engine() as window:
        window.open(campaign_screen(server, table))
        window.shows(f"It has 2 checkpoints, up to event {table.head}.")
        window.press("Check the record")
        window.shows(SOUND)
        window.shows("It is signed with the key that your browser kept.")
