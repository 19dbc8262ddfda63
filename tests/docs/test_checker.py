"""The docs are enough to write a checker: one that follows them agrees with the server."""

import subprocess
import sys

import pytest

from tests.support import checker, frozen
from tests.support.archives import Forgery, export_full, fork, played, verify


def agreed(text):
    derived, found = checker.check(text), verify(text)
    tallies = {"shuffle": found.shuffles, "pick": found.picks, "roll": found.rolls, "draw": found.draws}
    assert {kind: derived[kind] for kind in tallies} == {kind: n.verified for kind, n in tallies.items()}
    return derived


def test_it_imports_nothing_of_the_product():
    program = "import sys, tests.support.checker; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert {"tests", "api", "domain", "projections"} & set(loaded.split()) == {"tests"}


@pytest.mark.parametrize(
    "path", sorted(frozen.FOLDER.glob("*/*/export.jsonl.gz")), ids=lambda p: p.parent.name
)
def test_it_agrees_on_the_exports_of_every_release(path):
    agreed(frozen.unpacked(path).decode())


def test_it_follows_cuts_through_rewinds_fresh_secrets_and_a_fork(host):
    table = played(host.table())
    before = table.head
    for words in (None, "one", "two"):
        if words:
            table.send("mira", "cut-deck", character="mira", entropy=words)
        table.gm("rest", character="mira")
        table.gm("rewind", to=before)
    table.gm("rest", character="mira")
    table.gm("unseal", **{"from": 1, "through": 1})
    table.gm("rewind", to=before)
    table.gm("rest", character="mira")
    assert agreed(export_full(table))["cut"] == 2
    assert agreed(export_full(fork(table)))["shuffle"] > 0


@pytest.fixture
def recycled(host):
    """A Fated Hand deck with a Condition in it has run out, so that a card was picked to be Exhausted."""
    table = host.table("fated-hand")
    table.add("kael", hand_size=2, deck=[{"name": "Jab", "copies": 6, "custom_strip": True}])
    table.gm("start-session")
    hand = table.pile("kael", "hand").split()
    table.gm("gain-condition", character="kael", condition="wounded", cause="world")
    table.gm("correct", moves=[{"owner": "kael", "from": "deck", "to": "discard", "count": 5}])
    table.gm("correct", moves=[{"owner": "kael", "from": "hand", "to": "discard", "cards": hand}])
    table.gm("draw-step", character="kael")
    return Forgery(export_full(table))


def test_it_knows_which_cards_a_pick_leaves_out(recycled):
    assert agreed(recycled.text)["pick"] == 1


def test_it_catches_a_stacked_pick_shuffle_draw_and_roll(host, recycled):
    (pick,) = [event for event in recycled.events if event["public"].get("chance", {}).get("use") == "pick"]
    pick["sealed"][-1]["content"]["order"].reverse()
    text = export_full(played(host.table()))
    forged = {"pick": recycled, **{kind: Forgery(text) for kind in ("shuffle", "draw", "roll")}}
    forged["shuffle"].find("DeckShuffled")["sealed"][-1]["content"]["order"].reverse()
    forged["draw"].find("CardsDrawn")["sealed"][0]["content"]["cards"][0]["id"] = "KS"
    forged["roll"].find("DiceRolled")["public"]["data"]["dice"][0]["result"] += 1
    for kind, archive in forged.items():
        with pytest.raises(AssertionError, match=f"^{kind}"):
            checker.check(archive.signed())
    with pytest.raises(AssertionError, match=r"^root"):
        checker.check(Forgery(text).text.replace('"campaign": "', '"campaign": "0'))
