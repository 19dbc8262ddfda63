"""A follower whose version has changed starts again from the first event."""

from domain.ledger.followers import tree
from domain.ledger.followers.index import Index
from domain.ledger.followers.upkeep import FOLLOWERS, rebuild
from tests.support.audit import seated, turn


def test_a_new_version_never_reads_the_old_rows_and_a_rebuild_deletes_them(new_host, address, monkeypatch):
    monkeypatch.setattr(tree, "_SAVE_EVERY", 5)
    table = seated(new_host(address, seed=1))
    before = turn(table, "ana").position
    turn(table, "bo")
    table.gm("rewind", to=before)
    store = table.host.ledger.store

    def answers():
        return table.events(type="CardsDrawn"), table.get("GM", "/checkpoint")

    def keys():
        tables = ("indexed", "terms", "superseded", "frontiers")
        return [{key for (key,) in store.database.read(f"SELECT campaign FROM {name}")} for name in tables]

    right = answers()
    # As if the old version had stored something else.
    store.database.write("UPDATE terms SET term = 'old ' || term")
    store.database.write("UPDATE frontiers SET hashes = substr(hashes, 2)")
    assert all(then != now for then, now in zip(right, answers(), strict=True))
    old = Index.key_for(table.id)
    for follower in FOLLOWERS:
        monkeypatch.setattr(follower, "version", 99)
    assert answers() == right
    assert keys()[0] == {old, f"{table.id}/99"}
    assert rebuild(store, table.host.ledger.campaigns.empty(table.id), print)[1] == 0
    assert (keys(), answers()) == ([{f"{table.id}/99"}] * 4, right)
