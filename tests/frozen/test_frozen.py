"""What any release has stored opens in every later one, with the same answers and the same root."""

import json

import pytest

from domain import limits
from domain.engine.referee import Referee
from domain.ledger.store.migrations import DERIVED_TABLES
from projections.games import GAMES
from tests.support import archives, frozen
from tests.support.compatibility import breaking_changes

SAMPLES = sorted(path.parent for path in frozen.FOLDER.glob("*/*/expected.json.gz"))
samples = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")


def opened(sample, new_host, tmp_path):
    path = tmp_path / f"{sample.parent.name}-{sample.name}.db"
    path.write_bytes(frozen.unpacked(sample / "ledger.db.gz"))
    return new_host(path)


def check_database(sample, host):
    for id, then in frozen.expected(sample)["campaigns"].items():
        table = frozen.table_at(host, sample.name, id, then["tokens"])
        assert list(frozen.differences(then["answers"], frozen.answers(table, then["head"]))) == []
        yield table


@samples
def test_a_database_opens_whole_and_play_goes_on(sample, new_host, tmp_path):
    for table in check_database(sample, opened(sample, new_host, tmp_path)):
        head = table.head
        assert table.gm("note", text="Years later").position == head + 1


@samples
def test_a_database_replays_from_its_events_alone_with_every_rule_tightened(
    sample, new_host, tmp_path, monkeypatch
):
    host = opened(sample, new_host, tmp_path)
    for name in DERIVED_TABLES:
        host.ledger.store.database.write(f"DELETE FROM {name}")
    monkeypatch.setattr(Referee, "require", lambda *_: pytest.fail("A replay checked a rule"))
    for name in ("DECK_CARDS", "CHARACTERS", "MEMBERS"):
        monkeypatch.setattr(limits, name, 1)
    assert list(check_database(sample, host))


@samples
def test_an_export_verifies_and_imports_to_the_same_answers(sample, new_host, address):
    host, then = new_host(address), frozen.expected(sample)["export"]
    access = archives.post_import(host, (sample / "export.jsonl.gz").read_bytes()).json
    table = frozen.table_at(
        host, sample.name, access["id"], {m["name"]: m["token"] for m in access["members"]}
    )
    assert list(frozen.differences(then["answers"], frozen.answers(table, then["head"]))) == []


def test_every_version_of_every_event_has_a_frozen_sample(new_host, tmp_path):
    """A fact that several games share needs a sample in one of them."""
    rulebooks = {presentation.game.id: presentation.rulebook for presentation in GAMES.values()}
    stored = {
        (rulebooks[sample.name].facts[topic.partition("/")[0]], int(topic.partition("/")[2]))
        for sample in SAMPLES
        for (topic,) in opened(sample, new_host, tmp_path).ledger.store.database.read(
            "SELECT topic FROM events"
        )
    }
    facts = {fact for rulebook in rulebooks.values() for fact in rulebook.facts.values()}
    assert {(fact, version + 1) for fact in facts for version in range(fact.version)} - stored == set()


@pytest.mark.parametrize(
    "document", sorted(frozen.FOLDER.rglob("openapi.json")), ids=lambda path: path.parent.name
)
def test_the_api_has_no_breaking_change(document, new_host):
    released = json.loads(document.read_bytes())
    assert (
        list(
            breaking_changes(released, new_host(games=list(GAMES.values())).client.get("/openapi.json").json)
        )
        == []
    )


def test_a_changed_or_lost_or_uncovered_value_is_a_difference_and_a_new_field_is_not():
    then = {"hand": {"count": 2}, "score": 1, "order": [1, 2]}
    assert list(frozen.differences(then, then | {"new": True})) == []
    now = {"hand": {"count": 2, "cards": []}, "order": [2, 2]}
    assert len(list(frozen.differences(then, now))) == 3
