"""Search finds what a reader may read, and nothing else."""

import pytest

from api.http import searching
from domain import limits
from domain.ledger.followers import search
from domain.ledger.store import words
from tests.support.audit import score, seated, turn


def note(table, text, member="ana", **body):
    return table.send(member, "note", text=text, **body).position


def found(table, member, q, **query):
    return [event["position"] for event in table.events(member, q=q, **query)]


def test_events_are_found_by_all_of_the_words(new_host, address):
    table = seated(new_host(address, seed=1))
    both, one = note(table, "A brass LANTERN, près de 東京都."), note(table, "A lantern. 東京と京都\0", "bo")
    reason = table.gm("correct", character="ana", set={"score": 2}, reason="Forgot the lantern").position
    claim = table.send("bo", "open-dispute", position=reason, claim="What lantern?").position
    said = table.send("ana", "add-statement", dispute=1, text="The brass one").position
    page = table.gm("write-page", title="Lantern", text="It is **brass**.").position
    assert found(table, "bo", "lantern") == [both, one, reason, claim, page]
    assert found(table, "bo", "Brass lantern", order="desc") == [page, both]
    assert found(table, "bo", "pres") == found(table, "bo", "東京都") == [both]
    assert found(table, "bo", "ana brass") == [both, said]
    assert found(table, "bo", "lantern", type="NoteWritten,Corrected", actor="GM") == [reason]
    assert (
        found(table, "bo", "lantern", at=one) == found(table, "bo", "lantern", before=reason) == [both, one]
    )
    assert found(table, "bo", "lantern unheard") == found(table, "bo", "%' OR 1") == []
    for typed in (" ?! ", "x" * (limits.SEARCH_LENGTH + 1)):
        with table.refusing(code="invalid"):
            found(table, "bo", typed)


def test_a_hidden_card_is_found_by_its_holder_alone_until_it_is_shown(host):
    table = seated(host, gm_sees_hands=False)
    drawn = table.do("ana", "draw").event("CardsDrawn")["position"]
    card = table.cards("ana")[0]
    for typed in (card["name"], card["id"], f"ana {card['name']}"):
        assert found(table, "ana", typed, after=drawn - 1) == [drawn]
        assert found(table, "bo", typed, after=drawn - 1) == found(table, "GM", typed, after=drawn - 1) == []
    table.send("ana", "unseal", **{"from": drawn})
    assert found(table, "bo", card["name"], after=drawn - 1) == [drawn]


def test_cards_and_conditions_are_found_by_name_and_characters_by_any_that_they_have_had(host):
    table = host.table("worlds-that-remember")
    table.add("kael", deck=[{"name": "Écarter la porte", "copies": 9}])
    table.gm("start-session")
    gained = table.gm("gain-condition", character="kael", condition="haunted", cause="world")
    table.gm("amend-character", character="kael", name="Ørn")
    position = gained.event("ConditionGained")["position"]
    assert found(table, "kael", "HAUNTED orn") == found(table, "kael", "haunted kael") == [position]
    assert [event["type"] for event in table.events("kael", q="ecarter")] == ["DeckGiven"]


def test_items_are_found_by_name_and_preparation_by_gms_alone(host):
    table = host.table("fated-hand", gm_confirms="nothing")
    table.add("kael")
    gained = table.gm("adjust-item", name="Lanterne dorée", amount=1, text="It hums.").position
    given = table.gm("give-item", name="lanterne dorée", to="kael").position
    assert found(table, "kael", "doree") == [gained, given]
    assert found(table, "kael", "kael doree") == [given]
    assert found(table, "kael", "hums")[0] == gained
    body = {"name": "Vesper", "health": 5}
    prepared = table.gm("prepare", name="Ambush", command="fated-hand.add-unit", body=body).position
    assert (found(table, "GM", "vesper ambush"), found(table, "kael", "vesper")) == ([prepared], [])


def test_paging_gives_nothing_away(new_host, address, monkeypatch):
    monkeypatch.setattr(words, "_FIRST_ROWS", 2)
    table = seated(new_host(address, seed=1))
    many = [table.join(f"Member {number}") for number in range(9)]
    visible = []
    for _ in range(3):
        note(table, "a key", audience="gm")
        visible.append(note(table, "a key"))
        # So long a list of readers is not kept in the index.
        table.gm("write-page", title="a key", text="", audience=many)
    for order, expected in (("asc", visible), ("desc", visible[::-1])):
        pages = [table.get("bo", "/events", q="key a", limit=1, order=order)]
        while pages[-1]["next"]:
            pages.append(table.request("bo", "GET", pages[-1]["next"]))
        assert [[event["position"] for event in page["events"]] for page in pages] == [[n] for n in expected]
    assert len(found(table, "GM", "key")) == 9
    assert found(table, "GM", "key", **{"as": "public"}) == visible


def test_the_terms_of_one_event_are_bounded_and_the_longest_page_fits(host, monkeypatch):
    table = seated(host)
    assert 2 * (limits.JOURNAL_TEXT_LENGTH + limits.NAME_LENGTH) < limits.SEARCH_TERMS
    monkeypatch.setattr(limits, "SEARCH_TERMS", 2)
    position = note(table, "one two three", audience="gm")
    assert [found(table, "GM", word) for word in ("ana two", "three")] == [[position], []]


def test_commands_do_not_index_and_a_long_backlog_is_worked_off_in_steps(host, monkeypatch):
    table = seated(host)
    turn(table, "ana")
    position = note(table, "lantern")
    assert table.past.search.position() == 0
    monkeypatch.setattr(searching, "_STEP", position - 1)
    monkeypatch.setattr(searching, "_LONGEST_SECONDS", -1)
    headers = {"Authorization": f"Bearer {table.tokens['bo']}"}
    answer = host.client.get(f"{table.path}/events?q=lantern", headers=headers)
    assert (answer.status_code, answer.json["code"], answer.headers["Retry-After"]) == (503, "indexing", "1")
    assert found(table, "bo", "lantern") == [position]


@pytest.fixture
def erase(monkeypatch):
    """Makes the follower read the notes at some positions as empty."""
    erased, opened = set(), search.open_entry

    def open_entry(*arguments):
        event = opened(*arguments)
        if event.position in erased:
            event.fact.text = ""
        return event

    monkeypatch.setattr(search, "open_entry", open_entry)
    return erased.add


def test_erased_words_leave_the_index_and_a_worker_that_read_them_cannot_put_them_back(
    new_host, address, erase
):
    table = seated(new_host(address, seed=1))
    gone, _ = note(table, "Regrettable"), note(table, "Harmless")
    index = table.past.search
    index.catch_up(table.head)
    score(table, 1)
    late, stale = note(table, "Unwise"), index.tables.progress()
    erase(gone)
    erase(late)
    table.past.search.redo([gone, late])
    index.tables.add(stale, late, [("unwise", late, None)])
    table.past.search.catch_up(late)
    terms = {term for (term,) in table.host.ledger.store.database.read("SELECT term FROM words")}
    assert terms & {"regrettable", "harmless", "unwise"} == {"harmless"}
    assert found(table, "bo", "ana", after=gone - 1)[0] == gone
