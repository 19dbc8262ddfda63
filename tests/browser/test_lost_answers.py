"""The server does what the page asks, the answer is lost, and the person tries again."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import link
from tests.support.server import HOST_TOKEN


def lose_first_answer(visitor, path):
    def lose(route):
        assert route.fetch().ok
        route.abort()

    visitor.page.route(path, lose, times=1)


def send_twice(visitor, path):
    lose_first_answer(visitor, path)
    visitor.send()
    expect(visitor.dialog).to_contain_text("The server cannot be reached.")
    visitor.send()


def test_the_gm_exports_invites_uploads_and_replaces_their_own_link_once(server, visit):
    table = server.table("worlds-that-remember")
    gm = visit(f"{link(server, table)}&view=campaign")

    gm.page.get_by_role("button", name="Export everything").click()
    with gm.page.expect_download():
        send_twice(gm, "**/export/full")
    expect(gm.page.locator("dialog")).to_have_count(0)

    gm.page.get_by_label("Drop a deck file").set_input_files(
        {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"Name\nJab\n"}
    )
    send_twice(gm, "**/decks?*")
    expect(gm.page.locator("dialog")).to_have_count(0)

    gm.press("Invite someone")
    gm.fill("Their name", "Ana")
    send_twice(gm, "**/members")
    expect(gm.dialog.get_by_label("Invitation link")).to_be_visible()
    gm.press("Close")

    gm.press("New link: GM")
    send_twice(gm, "**/token")
    table.tokens["GM"] = gm.dialog.get_by_label("Invitation link").input_value().rpartition("token=")[2]
    told = [
        event["type"]
        for event in table.events(after=3, type="CampaignExported,DeckUploaded,MemberAdded,TokenReissued")
    ]
    assert told == ["CampaignExported", "DeckUploaded", "MemberAdded", "TokenReissued"]


@pytest.mark.long
def test_the_host_restores_a_campaign_once(server, visit, tmp_path):
    def campaigns():
        return server.http.get("/v1/campaigns", headers={"Authorization": f"Bearer {HOST_TOKEN}"}).json()[
            "campaigns"
        ]

    table, archive = server.table("worlds-that-remember"), tmp_path / "campaign.jsonl"
    archive.write_text(table.request("GM", "POST", f"{table.path}/export/full"), "utf-8")
    host, before = visit(f"{server.url}/#host={HOST_TOKEN}"), len(campaigns())
    lose_first_answer(host, "**/import")
    for answer in ("The server cannot be reached.", "The campaign is restored"):
        host.page.locator("input[type=file]").set_input_files(archive)
        expect(host.page.locator("body")).to_contain_text(answer)
    assert len(campaigns()) == before + 1
