"""`python -m tests.frozen.make NAME` adds a set of samples and the API's description, never to be changed."""

import gzip
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from api.demo.campaigns import play_demo
from projections.games import GAMES
from tests.support import archives, frozen
from tests.support.bot import Bot
from tests.support.casts import with_every_keeping, with_every_retcon, with_every_slip
from tests.support.tables import Host

STRIP = {"might": 2, "agility": 1, "wits": 0, "presence": -1, "essence": -2}
DECK = {
    "fated-hand": "Name,Copies,Might,Agility,Wits,Presence,Essence\nLunge,6,2,1,0,-1,-2\n",
    "worlds-that-remember": "Name,Copies\nWade in,6\n",
}


class Collector(Bot):
    """Favours the commands that it has seldom sent, to reach every kind of event soon."""

    def _weight(self, action):
        usual = super()._weight(action)
        return usual if usual < 0.001 or self.accepted[action["command"]] else 5


def types_in(host):
    return {
        topic.partition("/")[0]
        for (topic,) in host.ledger.store.database.read("SELECT DISTINCT topic FROM events")
    }


def administer(table):
    """The events that no command causes, or that the bot does not."""
    character = next(iter(table.get("GM")["characters"]))
    table.gm("amend-character", character=character, name="Renamed", extras={"Épée": "notched", "gold": 3})
    leaver = f"{table.path}/members/{table.join('Leaver')}"
    table.request("GM", "POST", f"{leaver}/token")
    table.request("GM", "DELETE", leaver)
    del table.members["Leaver"], table.tokens["Leaver"]
    if table.game in DECK:
        headers = {"Content-Type": "text/csv"}
        table.request("GM", "POST", f"{table.path}/decks?name=ours", data=DECK[table.game], headers=headers)
        table.request("GM", "DELETE", f"{table.path}/decks/ours")
    table.gm("redact", position=table.gm("close-campaign", notice="Back in spring").position)
    table.gm("reopen-campaign")
    key = table.key("GM", "play", "A bot")
    table.send("A bot", "note", text="Sent with a key")
    table.request("GM", "DELETE", f"{table.path}/keys/{key}")
    table.gm("rename-campaign", name="Renamed")
    table.gm("rename-member", member=leaver.rpartition("/")[2], name="Gone")


def played(host, game, dealing, seed, commands):
    table = host.table(game, dealing, gm_confirms="everything" if seed % 2 else "recovery")
    bot = Collector(table, seed)
    bot.seat()
    for _ in range(commands):
        bot.step()
    return table


def rare_events(host, game):
    """What chance would take too long to reach."""
    table = host.table(game, "table" if game == "worlds-that-remember" else "server")
    ready = table.request("GM", "GET", f"/v1/games/{game}")["ready_made"][0] | {"id": "kael"}
    if game == "fated-hand":
        table.add("kael", **ready | {"deck": [{"name": "Lunge", "burn": STRIP}]})
        table.gm("start-session")
        table.gm("correct", moves=[{"owner": "kael", "from": "hand", "to": "active", "cards": ["lunge"]}])
        table.gm(
            "amend-character",
            character="kael",
            add_cards=[{"name": "Bleed", "burn": STRIP, "health_cost": 1}],
        )
        table.gm("draw-step", character="kael")
        table.gm("play", character="kael", card="bleed")
    if game == "halcyon-aces":
        table.add("kael", **ready)
        table.gm("start-session")
        table.gm("correct", moves=[{"owner": "kael", "from": "deck", "to": "fatigue", "count": 52}])
        table.gm("check", character="kael", stat="body", dc=9)
    if game == "worlds-that-remember":
        table.add("kael", deck=[{"name": "Pry", "die": "d12"}, {"name": "Wounded", "kind": "condition"}])
        table.gm("start-session")
        table.gm("start-scene", kind="exploration", drawn={"kael": ["pry"]})
        table.gm("gain-condition", character="kael", condition="haunted", cause="world")
        table.gm("play", character="kael", card="pry")
        table.gm("roll", character="kael", rolled={"d20": [12], "d12": [11]}, drawn=["haunted-1", "pry"])
        table.gm("change-settings", settings={"readying": "chosen"})
        table.add("mira", deck=[{"name": "Wade in", "copies": 9}])
        table.gm("start-scene", kind="exploration")
        table.gm("apply-effects", character="kael", effects=[{"discard": 1}, *[{"scar": "Notch"}] * 99])
        table.gm("define-condition", name="Rot", on_ready=[{"scar": "Pock"}, {"gain_ready_condition": "rot"}])
        table.gm("gain-condition", character="kael", condition="rot", cause="world", ready=True)
    return table


def make(game, folder, scratch):
    with closing(Host(scratch / f"{game}.db", seed=1)) as host:
        demo = play_demo(host.client, host.token, game)
        demo = frozen.table_at(host, game, demo.id, {name: demo.tokens[name] for name in demo.members})
        administer(demo)
        demo.gm("unseal", **{"from": 1, "through": 30})
        fork = archives.fork(demo, at=demo.head // 2)
        export = archives.export_full(demo)
        exported = {"head": len(export.splitlines()) - 2}
        exported["answers"] = frozen.answers(demo, exported["head"])
        tables = [demo, fork, rare_events(host, game), with_every_keeping(host, game)]
        tables += [with_every_slip(host), with_every_retcon(host)] if game == "fated-hand" else []
        tables += _until_covered(host, game, set(demo.campaign.rulebook.facts), scratch)
        campaigns = {
            table.id: {
                "tokens": {name: table.tokens[name] for name in table.members},
                "head": table.head,
                "answers": frozen.answers(table, table.head),
            }
            for table in tables
        }
    with closing(sqlite3.connect(host.address)) as database:
        database.execute("VACUUM")
    folder.mkdir(parents=True)
    for name, content in [
        ("ledger.db", Path(host.address).read_bytes()),
        ("export.jsonl", export.encode()),
        ("expected.json", json.dumps({"export": exported, "campaigns": campaigns}).encode()),
    ]:
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


def _until_covered(host, game, wanted, scratch):
    """Bot campaigns, each tried first in another database and kept only if it has a new kind of event."""
    for seed in range(1, 9):
        lacking = wanted - types_in(host)
        arguments = game, "table" if seed % 3 == 2 else "server", seed, 150
        with closing(Host(scratch / f"{game}-{seed}.db", seed=100 + seed)) as trial:
            table = played(trial, *arguments)
            if lacking & types_in(trial):
                yield archives.imported(table, host, archives.export_full(table))


def freeze_api(folder, scratch):
    with closing(Host(scratch / "api.db", games=list(GAMES.values()))) as host:
        (folder / "openapi.json").write_bytes(host.client.get("/openapi.json").data)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for presentation in GAMES.values():
            id = presentation.game.id
            make(id, frozen.FOLDER / sys.argv[1] / id, Path(temporary))
        freeze_api(frozen.FOLDER / sys.argv[1], Path(temporary))
