import codecs
import gzip
import json

import pytest

from domain.ledger.log.sealing import sealed
from tests.support.archives import Forgery, export, export_full, imported, played, post_import, verify


@pytest.fixture
def table(new_table):
    return played(new_table())


def root(table, at):
    return table.get("GM", "/checkpoint", at=at).split()[2]


@pytest.mark.parametrize(("source", "target"), [("sqlite", "postgres"), ("postgres", "sqlite")])
def test_a_campaign_moves_to_the_other_database_and_play_goes_on(new_host, new_address, source, target):
    table = played(new_host(new_address(source)).table())
    table.gm("rewind", to=table.events(type="RestTaken")[0]["position"] - 1)
    table.gm("note", text='Ünï "quoted"\n\u2028\0 🂡')
    text = export_full(table)
    size = Forgery(text).header["events"]
    moved = imported(table, new_host(new_address(target)), text)
    for member in ("GM", "kael", "mira"):
        assert moved.events(member)[:size] == table.events(member)[:size]
    for at in range(1, size + 1):
        assert root(moved, at) == root(table, at)
        assert moved.get("kael", at=at) == table.get("kael", at=at) | {"id": moved.id, "head": moved.head}
    assert moved.do("mira", "draw").types == ["CardsDrawn"]
    findings = verify(export(moved, "mira"), table.get("mira", "/checkpoint", at=size))
    assert (findings.failures, [kept.signed for kept in findings.checkpoints]) == ([], [False])


def test_old_tokens_do_not_open_an_import_and_revoked_members_get_none(table):
    table.request("GM", "DELETE", f"{table.path}/members/{table.members['mira']}")
    text = export_full(table)
    moved = imported(table, table.host, text)
    assert moved.tokens.keys() == {"host", "GM", "kael"}
    assert not [token for token in table.tokens.values() if token in text]
    with table.refusing(status=404):
        table.request("kael", "GET", moved.path)


def test_a_full_export_is_an_event_and_tells_nothing_of_what_is_to_come(table):
    head, deck = table.head, table.deck("mira")
    text = export_full(table)
    types = [event["type"] for event in table.events("mira", after=head)]
    assert types == ["CampaignExported", "SecretRenewed", "SeedsCommitted", "DeckShuffled", "DeckShuffled"]
    assert Forgery(text).header["events"] == head + 1
    moved = imported(table, table.host, text)
    assert len({tuple(order) for order in (deck, table.deck("mira"), moved.deck("mira"))}) == 3
    assert table.campaign.state.record.seeds.secret not in text
    assert moved.campaign.state.record.seeds.secret not in text
    assert "DeckShuffled" in table.gm("rewind", to=head).types


def test_only_the_gm_takes_a_full_export_and_only_the_host_imports(table):
    with table.refusing(status=403):
        table.request("kael", "POST", f"{table.path}/export/full")
    text = export_full(table)
    with table.refusing(status=403):
        table.request("GM", "POST", "/v1/campaigns/import", data=text)


def test_a_players_export_holds_only_their_view(table):
    headers = {"Authorization": f"Bearer {table.tokens['kael']}", "Idempotency-Key": "k"}
    table.client.post(f"{table.path}/commands/note", json={"text": "Hello"}, headers=headers)
    head = table.head
    for text, audiences in [
        (export(table, "kael"), {"cards:kael"}),
        (table.get("GM", "/export", **{"as": "public"}), set()),
        (export(table, "GM"), {"cards:kael", "cards:mira", f"notes:{table.members['mira']}"}),
    ]:
        events = Forgery(text).events
        parts = [part for event in events for part in event["sealed"]]
        opened = {part["audience"] for part in parts if part.keys() != {"audience", "digest"}}
        assert opened == {"everyone", *audiences}
        assert all(event.keys() == {"hash", "public", "sealed"} for event in events)
        assert verify(text).root == root(table, head)
    assert table.head == head


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: codecs.BOM_UTF8 + data,
        lambda data: data + b"\r\n\n",
        lambda data: data.rstrip(),
        gzip.compress,
        lambda data: "\n\n".join(
            json.dumps(dict(reversed(json.loads(line).items()))) for line in data.splitlines()
        ),
    ],
    ids=["crlf", "bom", "blank lines", "no last line end", "gzip", "written again"],
)
def test_what_is_not_damage(table, saved):
    head = table.head
    assert root(imported(table, table.host, saved(export_full(table).encode())), head) == root(table, head)


def edited(text, change):
    archive = Forgery(text)
    change(archive)
    return archive.signed()


def without_a_hand(archive):
    archive.events[5]["sealed"] = [{"audience": "cards:kael", "digest": "0" * 64}]


def without_the_secret(archive):
    archive.events[1]["sealed"] = [{"audience": "nobody", "digest": "0" * 64}]


@pytest.mark.parametrize(
    ("damage", "code", "words"),
    [
        (lambda text: "", "not-an-archive", "Line 1: This is no Cardledger archive"),
        (lambda text: text.encode("utf-16"), "not-an-archive", "UTF-8"),
        (lambda text: "[" * 100_000, "not-an-archive", "Line 1"),
        (
            lambda text: text.replace('"version":1', '"version":2', 1),
            "newer-archive",
            "Line 1: This archive has",
        ),
        (
            lambda text: text.replace('"campaign":"', '"campaign":"../', 1),
            "damaged-archive",
            "Line 1: The header",
        ),
        (lambda text: "\n".join(text.split("\n")[:9]), "damaged-archive", "Line 9: The archive is cut short"),
        (
            lambda text: "\n".join(text.split("\n")[:9])[:-9],
            "damaged-archive",
            "Line 9: It is damaged or cut",
        ),
        (lambda text: gzip.compress(text.encode())[:-300], "damaged-archive", "gzip data is damaged or cut"),
        (lambda text: text + text, "damaged-archive", "Something follows the checkpoint"),
        (lambda text: "\n\n" + text.replace('"Kael"', '"Kale"'), "damaged-archive", "Line 8: Event 5"),
        (
            lambda text: text.replace('"salt"', f'"digest":"{"0" * 64}","salt"', 1),
            "damaged-archive",
            "Line 3: A",
        ),
        (
            lambda text: "\n" + edited(text, lambda a: a.events[4]["public"].update(version=9)),
            "newer-archive",
            "Line 7: This release of Cardledger does not know version 9 of the event CharacterAdded",
        ),
        (
            lambda text: edited(text, lambda a: a.events[4]["public"].update(type="os:system")),
            "newer-archive",
            "Line 6",
        ),
        (
            lambda text: edited(text, lambda a: a.events[0]["public"]["data"].update(game="whist")),
            "newer-archive",
            "Line 2: This release of Cardledger does not have the game whist",
        ),
        (
            lambda text: edited(text, lambda a: a.events[3]["public"]["data"].update(member="host")),
            "damaged-archive",
            "Line 5: Event 4 cannot be true. It adds a member whose id is taken",
        ),
        (
            lambda text: edited(text, without_a_hand),
            "damaged-archive",
            "Line 7: Event 6 cannot be true. A secret",
        ),
        (lambda text: edited(text, without_the_secret), "partial-archive", "Line 3: A secret is withheld"),
    ],
)
def test_a_bad_archive_is_refused_with_its_line_and_leaves_nothing(table, new_host, damage, code, words):
    target = new_host()
    answer = post_import(target, damage(export_full(table)))
    assert (answer.status_code, answer.json["code"]) == (422, code)
    assert words in answer.json["detail"]
    for name in ("events", "snapshots", "tokens", "terms", "frontiers"):
        assert target.ledger.store.database.read(f"SELECT * FROM {name}") == []


def test_a_players_export_is_not_imported(table):
    answer = post_import(table.host, export(table, "kael"))
    assert (answer.json["code"], "Ask the GM for a full export" in answer.json["detail"]) == (
        "partial-archive",
        True,
    )


def test_an_import_that_fails_while_storing_leaves_no_event(table, new_host, address, monkeypatch):
    target, text = new_host(address), export_full(table)
    monkeypatch.setattr("domain.ledger.store.log._PAGE", 5)
    monkeypatch.setattr("domain.ledger.transfer.copying.sealed", lambda *given: sealed(*given) * 2)
    assert post_import(target, text).status_code >= 500
    assert target.ledger.store.database.read("SELECT * FROM events") == []
