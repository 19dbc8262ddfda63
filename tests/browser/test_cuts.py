from playwright.sync_api import expect

from tests.support.archives import verify
from tests.support.browser import PHONE, link


def test_a_player_cuts_and_takes_away_what_shows_that_the_cut_was_theirs(server, visit):
    table = server.table("fated-hand")
    for character in ("odile", "bo"):
        table.add(character)
    table.send("bo", "cut-deck", character="bo", entropy="not Odile's")
    odile = visit(link(server, table, "odile"), PHONE)
    before = table.head
    odile.menu("Cut Odile's deck")
    odile.submit()
    table.gm("start-session")
    odile.page.reload()
    odile.go("Campaign")
    expect(odile.page.get_by_text("Only this browser knows which cuts were yours.")).to_be_visible()
    cuts, kept, text = (
        odile.download(name).read_text(encoding="utf-8")
        for name in ("↓ My cuts", "↓ Checkpoint", "↓ Export what you can see")
    )
    findings = verify(text, kept, cuts=cuts.splitlines())
    assert (findings.verified, findings.cut, findings.shuffles.sealed) == (True, 1, 2)
    assert [checkpoint.size for checkpoint in findings.checkpoints] == [before, table.head]
