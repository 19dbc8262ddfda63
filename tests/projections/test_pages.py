"""Pages are bounded in bytes, and following them gives exactly what one long page would."""

import pytest

from tests.support.audit import next_session, score, seated, turn

LONG = "ж" * 2_000


@pytest.fixture
def table(new_host, address):
    table = seated(new_host(address, seed=1))
    for number in range(1, 6):
        table.gm("note", text=LONG)
        table.gm("open-dispute", position=1, through=table.head, claim=LONG)
        table.gm("add-statement", dispute=number, text="Short.")
        table.gm("end-session", summary=LONG)
        table.gm("start-session")
    return table


def pages(table, member, kind, **query):
    found = [table.get(member, f"/{kind}", **query)]
    while found[-1]["next"]:
        found.append(table.request(member, "GET", found[-1]["next"]))
    return [page[kind] for page in found]


def test_short_pages_and_short_reads_add_up_to_the_long_page(table, monkeypatch):
    asked = [
        (kind, query | {"order": order})
        for kind, query in (
            ("events", {}),
            ("events", {"type": "NoteWritten"}),
            ("sessions", {}),
            ("disputes", {}),
        )
        for order in ("asc", "desc")
    ]
    whole = [pages(table, "GM", kind, **query) for kind, query in asked]
    monkeypatch.setattr("domain.limits.PAGE_BYTES", 6_000)
    for module in ("log", "sqlite", "postgres"):
        monkeypatch.setattr(f"domain.ledger.store.{module}.BATCH_BYTES", 3_000)
    table.host.forget()
    for (kind, query), (expected,) in zip(asked, whole, strict=True):
        short = pages(table, "GM", kind, **query)
        assert len(short) > 2
        assert [item for page in short for item in page] == expected
    evidence = table.get("GM", "/disputes/5")["evidence"]
    assert (
        len(evidence["events"]) + evidence["omitted"] == whole[6][0][4]["through"] > len(evidence["events"])
    )


def test_the_store_reads_up_to_the_row_that_fills_a_batch(table, monkeypatch):
    for module in ("sqlite", "postgres"):
        monkeypatch.setattr(f"domain.ledger.store.{module}.BATCH_BYTES", 12_000)
    rows = table.host.ledger.store.database.read_batch(
        "SELECT originator_version, state FROM events ORDER BY originator_version DESC", ()
    )
    sizes = [len(state) for _, state in rows]
    assert sum(sizes[:-1]) < 12_000 <= sum(sizes)
    assert [position for position, _ in rows] == list(range(table.head, table.head - len(rows), -1))


def test_where_a_page_ends_tells_nothing_of_a_secrets_length(host, monkeypatch):
    monkeypatch.setattr("domain.limits.PAGE_BYTES", 3_000)
    lengths = []
    for secret in ("Short.", LONG):
        table = seated(host)
        head = table.head
        for _ in range(4):
            table.send("ana", "note", text=secret, audience="gm")
        next_session(table)
        lengths.append([[*map(len, pages(table, reader, "events", after=head))] for reader in ("bo", "GM")])
    (short_to_bo, short_to_gm), (long_to_bo, long_to_gm) = lengths
    assert short_to_bo == long_to_bo
    assert short_to_gm != long_to_gm


def test_a_report_that_is_too_long_says_what_it_leaves_out_and_counts_it_all(host, monkeypatch):
    table = seated(host)
    for value in range(6):
        turn(table, "ana")
        score(table, value)
    whole = table.get("GM", "/sessions/1/report")
    monkeypatch.setattr("domain.limits.PAGE_BYTES", 200)
    short = table.get("GM", "/sessions/1/report")
    assert short["characters"] == whole["characters"]
    for part in ("story", "interventions"):
        omitted = short[f"{part}_omitted"]
        assert (whole[f"{part}_omitted"], short[part]) == (0, whole[part][:-omitted])
        assert omitted > 0
    for format in ("markdown", "html"):
        text = table.get("GM", "/sessions/1/report", format=format)
        assert f"{short['story_omitted']} more events do not fit" in text
    assert f"story,{short['story_omitted']}," in table.get("GM", "/sessions/1/report", format="csv")
