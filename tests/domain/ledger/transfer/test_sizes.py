"""What an archive may cost to read, and that no campaign is too large to move."""

import gzip
import io
import lzma

import pytest

from domain import limits
from domain.ledger.caller import THE_HOST
from domain.ledger.transfer.copying import import_archive
from domain.ledger.transfer.exporting import full_archive
from projections.render_check import RenderCheck
from tests.support import frozen
from tests.support.archives import export_full, imported, played, post_import, verify


@pytest.fixture
def table(new_table):
    return played(new_table())


@pytest.mark.parametrize("limit", ["ARCHIVE_BYTES", "ARCHIVE_LINE_BYTES"])
def test_an_export_too_large_to_upload_is_still_read_from_a_file(table, monkeypatch, limit):
    table.gm("note", text="😀" * 3000)
    text = export_full(table)
    monkeypatch.setattr(limits, limit, 10_000)
    refusal = post_import(table.host, gzip.compress(text.encode())).json
    assert (refusal["code"], "`cardledger import`" in refusal["detail"]) == ("archive-too-large", True)
    assert verify(text).failures == []
    copy = import_archive(table.host.ledger, io.BufferedReader(io.BytesIO(text.encode())), lambda events: [])
    assert copy.campaign.state.record.name == table.campaign.state.record.name


@pytest.mark.parametrize("blank", [b"\n", b"\r\n", b" " * 999 + b"\n"])
def test_a_flood_of_blank_lines_is_refused_near_its_start(table, blank):
    header = export_full(table).encode().partition(b"\n")[0]
    flood = blank * (2_000_000 // len(blank))
    for data in (flood, header + b"\n" + flood):
        refusal = post_import(table.host, gzip.compress(data)).json
        line = int(refusal["detail"].partition(":")[0].removeprefix("Line "))
        assert (refusal["code"], line * len(blank) < 70_000) == ("archive-too-large", True)


def test_import_shows_no_more_sheets_than_its_budget_and_always_the_last_table(new_table, monkeypatch):
    table, shown = new_table(), []
    for number in range(40):
        table.gm("add-character", id=f"c{number}", name=f"C {number}")
    monkeypatch.setattr(RenderCheck, "_show", lambda check, state, viewer: shown.append(state.position))
    head = table.head
    imported(table, table.host, export_full(table))
    assert shown[-1] == head + 1
    assert len(set(shown)) < head / 2


@pytest.mark.long
def test_a_deck_of_34_megabytes_that_release_1_stored_is_exported_verified_and_imported(new_host, tmp_path):
    """The deck is 1,000 copies of a card with 8,400 emoji."""
    path = tmp_path / "old.db"
    path.write_bytes(lzma.decompress((frozen.FOLDER / "oversized/ledger.db.xz").read_bytes()))
    host, target = new_host(path), new_host()
    (id,) = host.ledger.store.log.campaigns()
    campaign = host.ledger.campaigns.get(id)
    data = b"".join(full_archive(host.ledger.writer, campaign, THE_HOST, host.service.signer()))
    assert verify(data.decode()).failures == []
    cards = target.ledger.campaigns.get(post_import(target, data).json["id"]).state.holding("kael").cards
    assert [card.text for card in cards.values()] == ["😀" * 8400] * 1000
