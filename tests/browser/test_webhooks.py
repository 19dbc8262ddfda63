"""The webhooks' panel, on a phone."""

from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.support.browser import PHONE, link
from tests.support.receivers import Receiver, listed
from tests.support.server import Server


def test_a_player_adds_tests_mends_and_deletes_a_webhook(tmp_path, visit):
    with (
        Receiver() as receiver,
        Server(tmp_path / "ledger.db", CARDLEDGER_WEBHOOK_ORIGINS=receiver.origin) as server,
    ):
        table = server.table("hand-of-exhaustion")
        table.join("Ана")
        player = visit(link(server, table, "Ана"), PHONE)
        page = player.page
        player.go("Campaign")
        player.press("Add a webhook")
        for choice in ("Every event", "An app"):
            player.dialog.get_by_role("radio", name=choice).check()
        player.fill("Its URL", receiver.url.replace("http:", "https:"))
        player.send()
        expect(player.dialog).to_contain_text(f"It allows {receiver.origin}")
        player.fill("Its URL", receiver.url)
        page.get_by_role("button", name="Add it").dblclick()
        secret = page.get_by_role("textbox", name="Secret").input_value()
        player.press("Close")
        assert [(each["on"], each["view"]) for each in listed(table, "Ана")] == [("events", "public")]

        receiver.answers = [410, 500]
        table.gm("note", text="Hello")
        receiver.wait_for(lambda: receiver.received)
        test = page.get_by_role("button", name="Test: Every event")
        test.click()
        expect(player.dialog).to_contain_text("The receiver answered 500.")
        player.press("Close")
        expect(page.get_by_text("Stopped. The receiver answered 410.")).to_be_visible()
        player.fits()
        test.click()
        expect(page.get_by_text("Stopped.")).to_be_hidden()
        receiver.wait_for(lambda: len(receiver.received) == 4)
        _, headers, body = receiver.received[-1]
        assert "Hello" in Webhook(secret).verify(body, headers)["data"]["text"]

        page.get_by_role("button", name="Delete: Every event").click()
        player.submit()
        expect(test).to_be_hidden()
        assert listed(table, "Ана") == []
        player.context.close()
