"""However much is wrong with a request, its refusal is short."""

import json

import pytest

from domain.refusals import MOST_FAULTS

BODIES = {
    "ids": ("start-session", {"drawn": {f"c{n}": [7] * 1000 for n in range(100)}}),
    "moves": ("correct", {"moves": [{"owner": "a", "from": "a", "to": "b", "cards": [""] * 1000}] * 100}),
    "fields": ("note", {f"f{n}": 1 for n in range(60_000)}),
    "designs": ("fated-hand.add-character", {"name": "Kael", "deck": [{"effects": [0] * 20}] * 1000}),
}


@pytest.mark.parametrize("kind", BODIES)
def test_only_the_first_faults_of_a_body_are_listed(new_table, kind):
    table, (command, body) = new_table("fated-hand"), BODIES[kind]
    with table.refusing(status=422) as raised:
        table.request("GM", "POST", f"{table.path}/commands/{command}", json=body)
    problem = raised.value.problem
    assert len(problem["errors"]) == MOST_FAULTS
    assert problem["detail"].endswith("(and at least 97 more)")
    assert len(json.dumps(problem)) < 20_000


def test_unknown_fields_are_listed_as_they_were_sent(new_table):
    table, names = new_table("fated-hand"), list("abcdefghij")
    with table.refusing(status=422) as raised:
        table.gm("note", text="Hello", **dict.fromkeys(names, 1))
    assert [error["pointer"] for error in raised.value.problem["errors"]] == [f"/{name}" for name in names]


def test_a_refusal_that_lists_the_choices_is_cut_short(new_table):
    table = new_table("fated-hand")
    for letter in "abcdefghijklmno":
        file = "Name,Custom strip\nJab,yes"
        table.request("GM", "POST", f"{table.path}/decks", data=file, query_string={"name": letter * 200})
    with table.refusing(code="deck-not-found") as raised:
        table.gm("add-character", name="Kael", deck="z")
    assert len(raised.value.problem["detail"]) == 2_000
