"""A Fated Hand table with real cards, so that a test says what everyone holds."""

ATTRIBUTES = ("might", "agility", "wits", "presence", "essence")


def by_attribute(values):
    return dict(zip(ATTRIBUTES, map(int, values.split()), strict=True))


def skill(name, strip="+2 +1 0 -1 -2", **fields):
    return {"name": name, "burn": by_attribute(strip), **fields}


DECK = [
    skill("Cleave", effects=[{"damage": 3}]),
    skill("Feint", "-2 +2 +1 0 -1"),
    skill("Parry", "+1 +2 0 -1 -2", timing="reaction", effects=[{"damage": 1}]),
    skill("Stance", ongoing=True),
    skill("Sunder", cost=1, exhaust="always", effects=[{"damage": 7}]),
    skill("Mend", exhaust="play", effects=[{"heal": 4}]),
    skill("Flare", exhaust="burn"),
    skill("Scout", effects=[{"draw": 2}]),
    skill("Hex", effects=[{"gain_condition": "haunted"}, {"damage": 1}]),
    skill("Balm", effects=[{"remove_condition": "wounded"}]),
]
# Cards that are exceptions to the usual timings and costs.
EXCEPTIONS = [
    skill("Plain"),
    skill("Spare"),
    skill("Jab", timing="either"),
    skill("Shout", timing="any"),
    skill("Reflex", reactive_burn=True),
    skill("Flinch", reactive_burn="exhaust"),
    skill("Brace", timing="reaction", grants_reactive_burn="exhaust"),
    skill("Vigil", ongoing=True, grants_reactive_burn=True),
    skill("Bleed", health_cost=4),
]
PLAIN = [skill(name) for name in "ABCDE"]
AXE = {"name": "Axe", "effects": [{"damage": 2}]}


def join(table, character, hand, **fields):
    """Add a character, of 3 Might and 1 Essence, who holds these cards."""
    sheet = {"attributes": by_attribute("3 2 2 2 1"), "deck": DECK, "abilities": [AXE], "band": "engaged"}
    drawn = hand.split()
    return table.add(character, **sheet | {"hand_size": len(drawn), "drawn": drawn} | fields)


def scene(new_table, hand="cleave feint parry stance sunder", settings=None, **fields):
    """Kael alone, in freeform play."""
    table = new_table("fated-hand", dealing="table", **{"gm_confirms": "nothing"} | (settings or {}))
    table.gm("start-session")
    join(table, "kael", hand, **fields)
    return table


def add_unit(table, unit, **fields):
    sheet = {"attributes": by_attribute("4 2 2 2 2"), "band": "engaged", "abilities": [AXE]}
    return table.gm("add-unit", id=unit, name=unit.title(), **sheet | fields)


def ambush(new_table, gm_hand="cleave feint parry", **fields):
    """Kael and a ghoul of 4 Might, Engaged, in freeform play."""
    table = scene(new_table, **fields)
    table.gm("set-gm-deck", deck=DECK, hand_size=len(gm_hand.split()), drawn=gm_hand.split())
    add_unit(table, "ghoul")
    return table


def fight(new_table, active="kael", **fields):
    """The ambush, in its first Round."""
    table = ambush(new_table, **fields)
    table.gm("start-round")
    if active:
        table.do(active, "activate")
    return table


def current(table, character="kael"):
    return " ".join(str(table.sheet(character)["current"][attribute]) for attribute in ATTRIBUTES)


def resolve(table, **body):
    return table.gm("resolve", **body).event("ActionResolved")["data"]["outcome"]


def needs(attribute, target):
    return {"attribute": attribute, "target": target}
