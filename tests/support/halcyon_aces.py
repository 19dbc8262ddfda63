"""Short ways to set up and play Halcyon Aces with real cards, so that a test names every card."""

from domain.cards.playing_cards import STANDARD_DECK

BOLT = {
    "name": "Bolt",
    "affinity": "spirit",
    "actions": 2,
    "bonus_damage": 3,
    "text": "The target is dazzled.",
}


def hero(body=3, heart=2, mind=2, spirit=2, **fields):
    stats = {"body": body, "heart": heart, "mind": mind, "spirit": spirit}
    return {"stats": stats, "vitality": 21, "guard": 8, "resolve": 6, "techniques": [BOLT]} | fields


def seated(new_table, settings=(), **kael):
    """A running session with Kael, who has Body 3 and knows Bolt."""
    table = new_table("halcyon-aces", **{"dealing": "table", "gm_confirms": "nothing"} | dict(settings))
    table.add("kael", **hero(**kael))
    table.gm("start-session")
    return table


def add_enemy(table, enemy="ogre", **fields):
    table.gm(
        "add-enemy", **{"id": enemy, "name": enemy.title(), "vitality": 60, "guard": 9, "resolve": 5} | fields
    )


def fighting(new_table, settings=(), **kael):
    """Kael has the first turn, by K♥, against an ogre with Guard 9, Resolve 5 and a fixed value of 11."""
    table = seated(new_table, settings, **kael)
    add_enemy(table, fixed_value=11)
    table.stack("kael", "KH")
    table.gm("start-combat")
    return table


def attempt(table, verb, draw, card=None, who="kael", take=None, **fields):
    """Draw these cards for a command, and play the one named, or else the first."""
    table.stack(who, draw)
    table.do(who, verb, **fields)
    return table.do(who, "play", card=card or draw.split()[0], **({"take": take} if take else {}))


def check(table, draw, card=None, stat="body", dc=9, **fields):
    return attempt(table, "check", draw, card, stat=stat, dc=dc, **fields)


def strike(table, draw, card=None, **fields):
    return attempt(table, "strike", draw, card, target="ogre", **fields)


def bolt(table, draw, card=None, **fields):
    return attempt(table, "technique", draw, card, technique="bolt", target="ogre", **fields)


def settled(outcome):
    return outcome.event("CheckResolved")["data"]


def next_round(table):
    table.gm("end-turn")
    while table.board["turn"] != table.board["order"][0]:
        table.gm("end-turn")


def tire(table, cards, who="kael"):
    """Move these cards from the deck to fatigue."""
    table.gm("correct", moves=[{"owner": who, "from": "deck", "to": "fatigue", "cards": cards.split()}])


def leave_only(table, cards, who="kael"):
    """Move every other card of the deck to fatigue."""
    placed = cards.split() + table.pile(who, "fatigue").split()
    tire(table, " ".join(card for card in STANDARD_DECK if card not in placed), who)


def lowest(count):
    """That many of the lowest cards: `2S 2H 2D 2C 3S` and so on."""
    return " ".join([f"{rank}{suit}" for rank in range(2, 11) for suit in "SHDC"][:count])
