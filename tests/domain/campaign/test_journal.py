"""The journal: who reads a page, who revises it, and what stays hidden when its audience changes."""

import json

import pytest

from domain import limits
from tests.support import archives, properties
from tests.support.audit import seated

MEMBERS = ("GM", "Deputy", "ana", "bo", "Watcher")


@pytest.fixture
def table(host):
    table = seated(host)
    table.join("Deputy", "gm")
    table.join("Watcher", "spectator")
    return table


def write(table, member, text="Some words.", **body):
    outcome = table.send(member, "write-page", **{"title": "A page", "text": text} | body)
    return outcome.event("PageWritten")["data"] | {"position": outcome.position}


def texts(table, member, **query):
    return [page["text"] for page in table.get(member, "/pages", **query)["pages"]]


def everything_for(table, member):
    """Every answer that a member can get, now and at each of the last few positions, and their export."""
    answers = [archives.export(table, member)]
    for position in range(table.head - 2, table.head + 1):
        answers.append(table.get(member, f"/events/{position}/command"))
        answers.append(table.get(member, "/pages", at=position))
    answers += [
        properties.answer_to(table, member, *outlet) for outlet in properties.outlets(table, table.head)
    ]
    return json.dumps(answers)


def test_a_page_is_read_by_its_audience_and_nobody_else_even_after_unseal(table):
    readers = {
        "open": ("ana", "table", set(MEMBERS)),
        "weakness": ("GM", "gm", {"GM", "Deputy"}),
        "backstory": ("ana", "gm", {"ana", "GM", "Deputy"}),
        "whisper": ("GM", ["bo"], {"GM", "bo"}),
        "plot": ("ana", ["bo", "Watcher"], {"ana", "bo", "Watcher"}),
        "diary": ("bo", [], {"bo"}),
    }
    for text, (author, audience, _) in readers.items():
        write(table, author, text, audience=audience)
    table.gm("unseal", **{"from": 1})
    for member in MEMBERS:
        assert texts(table, member) == [text for text, (*_, who) in readers.items() if member in who]
        assert archives.verify(archives.export(table, member)).verified
    assert texts(table, "GM", **{"as": "public"}) == ["open"]
    assert texts(table, "GM", **{"as": table.members["bo"]}) == ["open", "whisper"]
    assert archives.verify(table.get("GM", "/export", **{"as": table.members["bo"]})).verified
    assert [event["text"] for event in table.events("ana", type="PageWritten")][1:] == [
        "GM writes page 2 of the journal, for the GM.",
        "ana writes page 3 of the journal, for the GM: “A page”",
        "GM writes page 4 of the journal, for bo.",
        table.events("bo", type="PageWritten")[4]["text"],
        "bo writes page 6 of the journal, in private.",
    ]


def test_widening_reveals_the_page_and_no_earlier_draft(table):
    draft = write(
        table, "GM", "Poisonous draft", title="Poisonous", audience="gm", session=1, character="Ana"
    )
    write(table, "GM", "Still poisonous", page=1)
    final = write(table, "GM", "Fit to print", page=1, audience="table")
    assert (final["revision"], final["session"], final["character"]) == (3, 1, "ana")
    assert texts(table, "ana") == texts(table, "ana", session=1, character="ana") == ["Fit to print"]
    assert texts(table, "ana", at=draft["position"]) == texts(table, "ana", q="poisonous") == []
    assert texts(table, "GM", at=draft["position"]) == ["Poisonous draft"]
    assert table.get("ana", "/pages/1")["revisions"] == [final["position"]]
    assert len(table.get("GM", "/pages/1")["revisions"]) == 3
    assert "oisonous" not in everything_for(table, "ana")
    assert "oisonous" in everything_for(table, "Deputy")
    assert archives.verify(archives.export(table, "ana")).verified
    properties.check_portable(table)


def test_narrowing_takes_a_page_out_of_the_journal_and_leaves_what_was_read(table):
    shared = write(table, "ana", "Known", session=1)
    write(table, "ana", "Unknown", page=1, audience="gm")
    assert texts(table, "bo") == texts(table, "bo", q="known") == texts(table, "bo", session=1) == []
    assert texts(table, "bo", at=shared["position"]) == ["Known"]
    with table.refusing(code="page-not-found"):
        table.get("bo", "/pages/1")
    assert "Unknown" not in everything_for(table, "bo")


def test_a_page_is_revised_by_its_author_or_a_gm_who_may_read_it(table):
    write(table, "ana")
    write(table, "ana", audience=["bo"])
    for member, page, code in [
        ("bo", 1, "not-your-page"),
        ("bo", 2, "not-your-page"),
        ("GM", 2, "page-not-found"),
        ("GM", 3, "page-not-found"),
    ]:
        with table.refusing(code=code):
            write(table, member, page=page)
    with table.refusing(status=403):
        write(table, "Watcher")
    # The author is never shut out of their own page.
    for audience in ("gm", ["Deputy"]):
        write(table, "GM", "Edited", page=1, audience=audience)
        assert (texts(table, "ana")[0], texts(table, "bo")) == ("Edited", ["Some words."])
    page = table.get("ana", "/pages/1")
    assert (page["author"], page["editor"]) == (table.members["ana"], table.members["GM"])


def test_a_revision_of_a_page_that_has_changed_is_refused(table):
    write(table, "ana", session=1)
    assert write(table, "GM", page=1, revision=1, audience="gm", session=None)["session"] is None
    with table.refusing(code="page-changed"):
        write(table, "ana", page=1, revision=1, audience="table")


def test_bad_input_is_refused_by_its_cause(table, monkeypatch):
    for body, code in [
        ({"title": " "}, "invalid"),
        ({"text": "x" * (limits.JOURNAL_TEXT_LENGTH + 1)}, "invalid"),
        ({"audience": "ana"}, "invalid"),
        ({"audience": ["Nobody"]}, "member-not-found"),
        ({"session": 2}, "session-not-found"),
        ({"character": "zed"}, "character-not-found"),
    ]:
        with table.refusing(code=code):
            write(table, "ana", **body)
    monkeypatch.setattr(limits, "JOURNAL_PAGES", 2)
    for member in ("ana", "GM"):
        write(table, member)
        with table.refusing(code="too-many-pages"):
            write(table, member)
    write(table, "ana", page=1)


def test_pages_outlast_rewinds_and_retcons_and_stay_out_of_the_state(table):
    start, drawn = table.head, table.do("bo", "draw").position
    write(table, "ana", "Marmalade", audience="gm")
    table.gm("retcon", edits=[{"position": drawn, "drop": True}])
    table.gm("rewind", to=start)
    assert write(table, "ana", "Toast")["page"] == 2
    assert texts(table, "ana") == texts(archives.fork(table, at=table.head), "ana") == ["Marmalade", "Toast"]
    assert b"Marmalade" not in table.campaign.rulebook.evolution.pack(table.campaign.state)
    properties.check_portable(table)


def test_the_list_is_paged_past_hidden_pages(new_host, address):
    table = seated(new_host(address, seed=1))
    for number in range(1, 7):
        write(table, "GM", str(number), audience="table" if number in (2, 4) else "gm")
    for order, expected in (("asc", ["2", "4"]), ("desc", ["4", "2"])):
        first = table.get("ana", "/pages", limit=1, order=order)
        second = table.request("ana", "GET", first["next"])
        assert ([page["text"] for page in first["pages"] + second["pages"]], second["next"]) == (
            expected,
            None,
        )


def test_an_archive_with_a_forged_or_a_withheld_page_fails(table):
    write(table, "GM", audience=["ana"])
    write(table, "bo")
    text = archives.export(table, "ana")
    for number, change in [(0, {"audience": "gm"}), (0, {"page": 5}), (1, {"author": table.members["ana"]})]:
        forgery = archives.Forgery(text)
        forgery.find("PageWritten", number)["public"]["data"] |= change
        assert archives.verify(forgery.signed()).failures, change
    forgery, outsiders = archives.Forgery(text), archives.Forgery(archives.export(table, "bo"))
    forgery.find("PageWritten")["sealed"] = outsiders.find("PageWritten")["sealed"]
    assert "withholds" in archives.verify(forgery.text, member=table.members["ana"]).failures[0].cause
