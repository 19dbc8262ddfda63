import json

from projections.views import disputes
from tests.support.audit import seated, turn


def test_each_reader_gets_the_evidence_from_their_own_seat(new_host, address):
    table = seated(new_host(address, seed=1))
    before = table.head
    last = turn(table, "ana").position
    held = table.cards("ana")[0]
    turn(table, "bo")
    table.send("bo", "open-dispute", position=before + 2, through=last, claim="She drew three.")
    table.send("ana", "add-statement", dispute=1, text="Two.")
    for member in ("ana", "bo", "GM"):
        dispute = table.get(member, "/disputes/1")
        evidence = dispute["evidence"]
        assert evidence["events"] == table.events(member, after=before + 1, before=last + 1)
        assert evidence["before"] == table.get(member, at=before + 1)
        assert evidence["after"] == table.get(member, at=last)
        assert (
            evidence["changes"] == table.get(member, "/diff", **{"from": before + 1, "to": last})["changes"]
        )
        assert [rule["id"] for rule in evidence["rules"]] == ["HC-1", "HC-2"]
        assert (evidence["rewind_to"], evidence["omitted"]) == (before, 0)
        assert (f'"{held["id"]}"' in json.dumps(dispute)) == (member != "bo")
    assert table.get("GM", "/disputes/1", **{"as": table.members["bo"]}) == table.get("bo", "/disputes/1")
    assert [(said["name"], said["text"]) for said in dispute["statements"]] == [("ana", "Two.")]


def test_a_settled_dispute_shows_its_repair_and_the_play_as_it_happened(host):
    table = seated(host)
    before = table.head
    last = turn(table, "ana").position
    opened = table.send("bo", "open-dispute", position=last, claim="Not her turn.").position
    ruled = table.gm("rule-dispute", dispute=1, verdict="rewound", reason="Quite.", rewind={"to": before})
    turn(table, "bo")
    dispute = table.get("bo", "/disputes/1")
    assert (dispute["ruling"]["verdict"], dispute["ruling"]["text"]) == ("rewound", "Quite.")
    assert dispute["repair"] == ruled.events[1:]
    assert dispute["evidence"]["events"][0]["superseded_by"] == ruled.position
    assert dispute["evidence"]["after"]["table"] == {"plays": 1}
    assert table.get("bo", "/disputes/1", at=opened)["status"] == "open"
    with table.refusing(code="dispute-not-found"):
        table.get("bo", "/disputes/1", at=opened - 1)


def test_evidence_is_bounded_however_wide_the_dispute(host, monkeypatch):
    monkeypatch.setattr(disputes, "EVIDENCE_EVENTS", 4)
    table = seated(host)
    head = table.head
    table.send("bo", "open-dispute", position=1, through=head, claim="All of it.")
    evidence = table.get("bo", "/disputes/1")["evidence"]
    assert (len(evidence["events"]), evidence["omitted"], evidence["after"]["position"]) == (
        4,
        head - 4,
        head,
    )
    assert (evidence["before"], evidence["rewind_to"]) == (None, None)


def test_disputes_are_listed_in_pages_and_by_status(host):
    table = seated(host)
    for claim in "ABCD":
        table.send("bo", "open-dispute", position=1, claim=claim)
    table.send("bo", "withdraw-dispute", dispute=1, text="Sorry.")
    table.gm("rule-dispute", dispute=3, verdict="stands")
    listed = table.get("ana", "/disputes")["disputes"]
    assert [dispute["status"] for dispute in listed] == ["withdrawn", "open", "settled", "open"]
    assert listed[0]["withdrawal"]["text"] == "Sorry."
    page = table.get("ana", "/disputes", status="open", order="desc", limit=1)
    assert page["disputes"] == [listed[3]]
    assert table.request("ana", "GET", page["next"]) == {"disputes": [listed[1]], "next": None}
