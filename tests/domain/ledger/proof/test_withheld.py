import pytest

from projections.sentences.verdict import verdict_lines
from tests.support import specifications
from tests.support.archives import Forgery, export, export_full, played, verify


@pytest.fixture
def table(host):
    return played(host.table())


def withholding(text, audience, most=None):
    """The archive with some secrets swapped for their digests, and the position of the first."""
    archive = Forgery(text)
    events = [event for event in archive.events if audience in [part["audience"] for part in event["sealed"]]]
    for event in events[:most]:
        event["sealed"] = [
            specifications.withheld(part) if part["audience"] == audience else part
            for part in event["sealed"]
        ]
    return archive, events[0]["public"]["position"]


def failures(findings):
    return [(failure.check, failure.position) for failure in findings.failures]


@pytest.mark.parametrize("most", [1, None])
def test_an_export_that_withholds_its_readers_own_secrets_fails(table, most):
    for member, audience in [("kael", "cards:kael"), ("GM", f"notes:{table.members['mira']}")]:
        archive, position = withholding(export(table, member), audience, most)
        assert failures(verify(archive.text)) == [("view", position)]


@pytest.mark.parametrize("audience", ["cards:kael", "seeds:kael", "nobody"])
def test_a_full_export_that_withholds_any_secret_fails(table, audience):
    archive, position = withholding(export_full(table), audience, 1)
    assert failures(verify(archive.text)) == [("view", position)]


@pytest.mark.parametrize("header", [lambda ids: {"view": "public"}, lambda ids: {"exported_by": ids["mira"]}])
def test_a_header_that_excuses_it_is_reported_and_a_player_can_overrule_it(table, header):
    archive, position = withholding(export(table, "kael"), "cards:kael")
    archive.header |= header(table.members)
    assert "give --as with your name" in "".join(verdict_lines(verify(archive.text)))
    assert failures(verify(archive.text, member=table.members["kael"])) == [("view", position)]


def test_a_gm_who_sees_no_hands_may_export_a_players_view(host):
    table = played(host.table(gm_sees_hands=False))
    archive = Forgery(table.get("GM", "/export", **{"as": table.members["kael"]}))
    findings = verify(archive.text)
    assert (findings.verified, findings.readers) == (True, ["kael", "GM"])
    # As release 1.0 wrote it, this cannot be told from a server that withholds all of the player's cards.
    del archive.header["exported_by"]
    findings = verify(archive.text)
    assert (findings.failures, len(findings.undecided)) == ([], 1)
    assert verify(archive.text, member=table.members["kael"]).failures
    assert verify(withholding(export(table, "kael"), "cards:kael", 1)[0].text).failures
