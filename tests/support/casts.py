"""Tables of seven characters in the middle of play, whose hands are known."""

import msgspec

STRIP = {"might": 2, "agility": 1, "wits": 0, "presence": -1, "essence": -2}
CLEAVE = {
    "name": "Cleave",
    "copies": 3,
    "burn": STRIP,
    "text": "One heavy swing.",
    "effects": [{"damage": 3}],
}
RIPOSTE = {"name": "Riposte", "copies": 2, "burn": STRIP, "timing": "reaction", "effects": [{"damage": 1}]}
NAMES = ["Sefa", "Wren Halloway", "Odo", "Marisol", "Tobit Crane", "Yevgenia", "Bo"]
UNITS = ["Ghoul", "The Tollkeeper", "Wolf", "Archer", "Hexer", "Brigand"]


def first_word(name):
    return name.removeprefix("The ").split()[0].lower()


def ready_made(table):
    """The sheet of the game's first ready-made character."""
    sheet = msgspec.to_builtins(table.campaign.rulebook.game.ready_made[0])
    return {name: value for name, value in sheet.items() if name not in ("id", "name")}


def seated(server, game, players, dealing="server", sheet=None, **settings):
    """Each player has the game's first ready-made character, under another name."""
    table = server.table(game, dealing, **settings)
    ready = table.request("GM", "GET", f"/v1/games/{game}")["ready_made"][0]
    for name in NAMES[:players]:
        table.add(first_word(name), **ready | {"id": first_word(name), "name": name} | (sheet or {}))
    return table


def fated_round(server, players=4, units=3):
    """Everyone holds three Cleaves and two Ripostes."""
    table = seated(server, "fated-hand", players, sheet={"deck": [CLEAVE, RIPOSTE]})
    table.gm("set-gm-deck", deck=[CLEAVE, RIPOSTE])
    for name in UNITS[:units]:
        table.gm("add-unit", id=first_word(name), name=name, health=8)
    table.gm("start-session")
    table.gm("start-round")
    return table


def halcyon_table(server, turn=None):
    table = seated(server, "halcyon-aces", 4)
    for name in UNITS[:3]:
        table.gm("add-enemy", id=first_word(name), name=name, vitality=90, guard=8, resolve=7)
    table.gm("start-session")
    if turn:
        table.gm("start-combat")
        while table.board["turn"] != turn:
            table.gm("end-turn")
    return table


def worlds_scene(server, dealing="server"):
    table = seated(server, "worlds-that-remember", 7, dealing)
    table.gm("start-session")
    table.gm("start-scene", stakes="Cross the ford")
    return table


def with_every_slip(host):
    """A short Fated Hand session with real cards and hidden hands, in which each kind of slip is mended."""
    table = host.table("fated-hand", "table", gm_sees_hands=False)
    table.add("sefa", **ready_made(table) | {"deck": [CLEAVE, RIPOSTE], "hand_size": 1})
    table.gm("set-gm-deck", deck=[CLEAVE], hand_size=1)
    table.gm("add-unit", id="ghoul", name="Ghoul")
    before = table.head
    table.gm("call-for-cards", command="start-session")
    table.stack("sefa", "cleave-1")
    table.gm("start-session", drawn={"gm": ["cleave-1"]})
    table.gm("rewind", to=before)
    table.stack("sefa", "riposte-1")
    table.gm("deal", drawn={"gm": ["cleave-1"]})
    table.gm("approve", request=table.do("sefa", "mend-card", card="riposte-1", actual="cleave-1").position)
    table.do("sefa", "play", card="cleave-1", target="sefa")
    table.gm("approve", request=table.send("sefa", "take-back", reason="Wrong target").position)
    table.do("sefa", "play", card="cleave-1", target="ghoul")
    table.gm("pass", character="ghoul")
    return table


def with_every_retcon(host):
    """A retcon that changes a sheet, the table, cards and a request, previewed by a GM who sees no hands."""
    table = host.table("fated-hand", gm_sees_hands=False, gm_confirms="everything")
    table.add("sefa", **ready_made(table) | {"deck": [CLEAVE], "hand_size": 1})
    table.gm("start-session")
    table.gm("harm", character="sefa", amount=3, reason="a dart trap")
    harmed = table.gm("gain-condition", character="sefa", condition="wounded", cause="world").position
    defined = table.gm("define-condition", name="Rot").position
    asked = table.do("sefa", "rest", kind="short").position
    edits = [{"position": position, "drop": True} for position in (harmed, defined, asked)]
    table.request("GM", "POST", f"{table.path}/previews/retcon", json={"edits": edits})
    table.gm("retcon", edits=edits, reason="None of that happened.")
    return table


def with_every_keeping(host, game):
    """Preparation, the bench and a retconned item, in any game."""
    table = host.table(game)
    table.gm("prepare", name="Sefa", command="add-character", body=ready_made(table))
    table.gm("bring-in", name="Sefa")
    table.gm("discard-prepared", name="Sefa")
    table.gm("bench", character="sefa")
    table.gm("unbench", character="sefa")
    found = table.gm("adjust-item", character="sefa", name="Gold", amount=9).position
    table.gm("retcon", edits=[{"position": found, "drop": True}])
    return table
