"""A checkpoint from after an export, a move or a fork is no sign of tampering. A rewrite still fails."""

import pytest

from projections.sentences.verdict import verdict_lines
from tests.support import specifications
from tests.support.archives import Forgery, export, export_full, fork, imported, played, verify, verify_stored


@pytest.fixture
def table(host):
    return played(host.table())


def checkpoint(table):
    return table.get("mira", "/checkpoint")


def verdict(findings):
    return "\n".join(verdict_lines(findings))


def test_a_checkpoint_taken_just_after_a_full_export_pins_it_and_each_later_copy(table, new_host):
    text = export_full(table)
    kept, size = checkpoint(table), Forgery(text).header["events"]
    moved = imported(table, new_host(), text)
    moved_again = imported(moved, new_host(), export_full(moved))
    for findings in (
        verify(text, kept),
        verify(export(moved, "mira"), kept),
        verify(export(moved_again, "mira"), kept),
        verify_stored(moved, moved.host.service.signer().public, kept),
    ):
        assert verdict(findings).startswith("VERIFIED")
        assert [(each.size, each.through) for each in findings.checkpoints] == [(table.head, size)]


def test_a_rewrite_on_the_way_to_another_server_fails(table, new_host):
    before = checkpoint(table)
    archive = Forgery(export_full(table))
    archive.reword("NoteWritten")
    moved = export(imported(table, new_host(), archive.signed()), "mira")
    for kept in (before, checkpoint(table)):
        assert verdict(verify(moved, kept)).startswith("FAILED. This record cannot be trusted.")


def test_a_checkpoint_from_later_in_the_original_is_undecided_and_the_advice_settles_it(table, new_host):
    text = export_full(table)
    copies = {"imported": imported(table, new_host(), text), "forked": fork(table, at=10)}
    table.do("mira", "draw")
    later = checkpoint(table)
    for how, copy in copies.items():
        shared = Forgery(text).header["events"] if how == "imported" else copy.get("GM")["parent"]["position"]
        findings = verify(export(copy, "GM"), later)
        assert (findings.failures, findings.checkpoints, verdict(findings)[:9]) == ([], [], "UNDECIDED")
        assert f"was {how} from cardledger/{table.id} at position {shared}," in verdict(findings)
        earlier = table.get("mira", "/checkpoint", at=shared)
        assert verify(export(table, "mira"), later + earlier).verified
        assert verify(export(copy, "GM"), earlier).verified


def test_a_checkpoint_newer_than_the_export_is_undecided(table, new_host):
    mine, full = export(table, "mira"), export_full(table)
    table.do("mira", "draw")
    assert "export again" in verify(mine, checkpoint(table)).undecided[0]
    moved = imported(table, new_host(), full)
    findings = verify(full, checkpoint(moved))
    assert (findings.failures, f"cardledger/{moved.id}" in findings.undecided[0]) == ([], True)


def test_play_cannot_be_dropped_as_if_the_export_had_caused_it(table, new_host):
    archive = Forgery(export_full(table))
    table.do("mira", "draw")
    later = Forgery(export(table, "mira")).events[len(archive.events) :]
    archive.header["following"] = [specifications.leaf_hash(event).hex() for event in later]
    moved = imported(table, new_host(), archive.text)
    assert not verify(export(moved, "mira"), checkpoint(table)).verified


def test_another_campaigns_checkpoint_fails_without_an_accusation(table):
    other = table.host.table().get("GM", "/checkpoint")
    assert verdict(verify(export(table, "mira"), other)).startswith("FAILED. Your checkpoint is not of this")


def test_many_checkpoints_make_a_short_verdict(table):
    kept = "".join(table.get("mira", "/checkpoint", at=size) for size in range(1, table.head + 1))
    archive = Forgery(export(table, "mira"))
    said = verdict(verify(archive.text, kept))
    assert (f"{table.head} of your checkpoints match" in said, said.count("Nothing up to")) == (True, 1)
    archive.events[0]["public"]["data"]["name"] = "Another name"
    lines = verdict(verify(archive.signed(), kept)).split("\n")
    assert (len(lines), lines[-1]) == (12, f"  And {table.head - 10} more, which --json lists.")
