"""What people bring to the page: their own characters, decks, archives and words."""

import re

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from tests.support.browser import PHONE, link
from tests.support.server import HOST_TOKEN, cardledger

DECK = "name,copies,might,agility,wits,presence,essence\nMoonlit Feint,6,2,1,0,-1,-2\n"
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>' + "W" * 60


def drop(visitor, name, text):
    files = visitor.page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }",
        [name, text],
    )
    visitor.dialog.locator(".dropzone").dispatch_event("drop", {"dataTransfer": files})


def test_a_character_of_ones_own_with_a_dropped_deck(server, visit):
    table = server.table("fated-hand")
    table.add("zoe-ash")
    table.gm("retire-character", character="zoe-ash")
    table.join("Ana")
    table.gm("start-session")
    player = visit(link(server, table, "Ana"), PHONE)
    player.press("Make a character")
    player.fill("Name", "Zoë Ash")
    player.fill("Wits", 5)
    drop(player, "moon.csv", DECK.replace(",6,", ",many,"))
    expect(player.dialog.get_by_role("alert")).to_have_text(re.compile("^Row 2, Copies: 'many'"))
    expect(player.dialog).to_contain_text("Close this, mend the file, and bring it again.")
    player.press("Close", player.dialog)
    expect(player.dialog).to_contain_text("Make a character")
    expect(player.dialog.get_by_role("alert")).to_be_in_viewport(ratio=1)
    player.send()
    assert len(table.events(type="CharacterAdded")) == 1
    drop(player, "moon.csv", DECK)
    expect(player.dialog.get_by_role("listitem")).to_have_text(re.compile("^Moonlit Feint.*× 6$"))
    assert table.events(type="DeckUploaded") == []
    player.press("Keep this deck")
    expect(player.dialog.get_by_role("radio", name="moon")).to_be_checked()
    player.submit()
    expect(player.hand).to_contain_text(["Moonlit Feint"] * 5)
    assert table.sheet("zoe-ash-2")["base"]["wits"] == 5


@pytest.mark.long
def test_each_sheet_of_a_workbook_can_be_picked(server, visit, tmp_path):
    book = Workbook(write_only=True)
    for title, copies in (("Scout", 3), ("Bard's", 7)):
        sheet = book.create_sheet(title)
        sheet.append(["Name", "Copies", "Mood"])
        sheet.append(["Hide", copies, "Sly"])
    book.save(tmp_path / "party.xlsx")
    gm = visit(f"{link(server, server.table('worlds-that-remember'))}&view=campaign", PHONE)
    for title, copies in (("Bard's", 7), ("Scout", 3)):
        gm.page.get_by_label("Drop a deck file").set_input_files(tmp_path / "party.xlsx")
        gm.pick(title)
        expect(gm.dialog).to_contain_text("Columns not read: Mood.")
        gm.submit()
        expect(gm.page.locator("main")).to_contain_text(f"“party ({title})”, of {copies} cards.")
    expect(gm.page.get_by_role("button", name="Download party")).to_have_count(2)


def test_a_files_encoding_is_chosen_beside_its_cards(server, visit):
    table = server.table("worlds-that-remember")
    gm = visit(f"{link(server, table)}&view=campaign", PHONE)
    # Windows-1252 misreads the first, and cannot read the second at all.
    for card, codec, language in (("Удар", "cp1251", "Cyrillic"), ("剣士、", "cp932", "Japanese")):
        file = {
            "name": f"{codec}.csv",
            "mimeType": "text/csv",
            "buffer": f"Name;Copies\n{card};2".encode(codec),
        }
        gm.page.get_by_label("Drop a deck file").set_input_files(file)
        expect(gm.dialog.locator(".notice, .refusal")).to_contain_text("Windows-1252")
        gm.dialog.get_by_label("the file's encoding").select_option(label=language)
        expect(gm.dialog.locator(".card-name")).to_have_text(card)
        expect(gm.dialog.locator(".notice, .refusal")).to_have_count(0)
        gm.submit()
        assert card in table.get("GM", f"/decks/{codec}")


def test_a_starter_deck_is_edited_and_given_to_a_character(server, visit, tmp_path):
    table = server.table("fated-hand", gm_sees_hands=False)
    table.add("sefa")
    table.gm("start-session")
    gm = visit(f"{link(server, table)}&view=campaign", PHONE)
    starter = gm.download("Download outrider").read_text()
    (tmp_path / "outrider.csv").write_text(starter.replace("Quick Shot", "Выстрел"))
    gm.page.get_by_label("Drop a deck file").set_input_files(tmp_path / "outrider.csv")
    expect(gm.dialog).to_contain_text("Выстрел")
    gm.submit()
    gm.press("New deck for Sefa")
    gm.pick("outrider (edited)")
    gm.submit()
    assert "Выстрел" in {card["name"] for card in table.get("sefa", "/characters/sefa")["cards"]}
    assert table.count("sefa", "hand") == 5


@pytest.mark.long
def test_an_export_verifies_and_a_full_one_imports(server, visit, tmp_path):
    table = server.table("fated-hand")
    table.add("sefa")
    gm = visit(f"{link(server, table)}&view=campaign")
    checkpoint, export = gm.download("↓ Checkpoint"), gm.download("↓ Export what you can see")
    verified = cardledger("verify", export, "--checkpoint", checkpoint, database=tmp_path / "none.db")
    assert verified.returncode == 0, verified.stdout + verified.stderr

    gm.press("↓ Export everything")
    everything = gm.download("Export")
    host = visit(f"{server.url}/#host={HOST_TOKEN}")
    listed = host.page.get_by_role("listitem").filter(has_text="Fated Hand V2 · GM")
    host.page.get_by_label("Drop a full export").set_input_files(everything)
    host.press("Close")
    expect(listed).to_have_count(1)
    host.page.get_by_label("Drop a full export").set_input_files(everything)
    host.dialog.get_by_role("link", name="Open it").click()
    expect(host.seat).to_contain_text("Sefa")
    assert table.id not in host.page.url


def test_players_text_stays_text_on_every_screen(server, visit):
    table = server.table("fated-hand")
    card = {"name": MARKUP, "text": MARKUP, "copies": 6, "custom_strip": True}
    table.add("imp", name=MARKUP, player=table.join(MARKUP), deck=[card], extras={MARKUP: MARKUP})
    table.gm("start-session", title=MARKUP)
    table.gm("open-dispute", position=table.head, claim=MARKUP)
    player = visit(link(server, table, MARKUP), PHONE)
    for screen in ("Table", "Replay", "Sessions", "Disputes", "Campaign"):
        player.go(screen)
        expect(player.page).to_have_title(f"A test · {screen}")
        expect(player.page.locator("main")).to_contain_text(MARKUP)
        expect(player.page.locator("main img")).to_have_count(0)
        assert player.fits(), screen


def test_the_policy_stops_markup_that_a_fault_might_let_in(server, visit):
    visitor = visit(server.url)
    outcome = "() => { try { document.body.innerHTML = '<b>in</b>'; } catch (error) { return error.name; } }"
    assert visitor.page.evaluate(outcome) == "TypeError"
    expect(visitor.page.get_by_role("heading", name="Getting in")).to_be_visible()
    assert "TrustedHTML" in visitor.faults.pop()
