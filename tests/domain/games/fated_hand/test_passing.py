"""FH-15: who is waited for while an action is open, and how they pass."""

from tests.support.fated_hand import add_unit, fight, join


def awaited(table, member="GM"):
    waiting = table.get(member)["waiting_for"]
    return [entry["character"] for entry in waiting if "fated-hand.pass" in entry["commands"]]


def attacked(new_table, gm_hand="cleave feint parry", card="cleave"):
    """The ghoul has Played a card on Kael, who has Mira beside him."""
    table = fight(new_table, "ghoul", gm_hand=gm_hand)
    join(table, "mira", "feint")
    table.do("ghoul", "play", card=card, target="kael")
    return table


def test_each_opponent_is_waited_for_after_the_gm_and_the_last_pass_resolves(new_table):
    table = attacked(new_table)
    first, *_ = table.get("kael")["waiting_for"]
    assert (first["character"], first["commands"]) == ("gm", ["fated-hand.resolve"])
    assert awaited(table) == ["kael", "mira"]
    assert table.do("mira", "pass").text == "Mira passes."
    assert awaited(table) == ["kael"]
    assert table.do("kael", "pass").types == ["ReactionPassed", "ActionResolved", "DamageTaken"]
    assert (table.sheet("kael")["health"], table.board["open_actions"]) == (7, [])


def test_one_pass_covers_all_units(new_table):
    for passer in ("wolf", "gm"):
        table = fight(new_table)
        add_unit(table, "wolf")
        table.do("kael", "play", card="cleave", target="ghoul")
        assert awaited(table) == ["ghoul", "wolf"]
        assert table.gm("pass", character=passer).text.startswith("The GM passes.")
        assert table.sheet("ghoul")["health"] == 7


def test_only_one_who_is_waited_for_passes_and_only_once(new_table):
    table = attacked(new_table)
    table.do("mira", "pass")
    for character in ("mira", "ghoul"):
        with table.refusing("FH-15", "nothing-to-pass"):
            table.do(character, "pass")
    with table.refusing(status=403):
        table.send("mira", "pass", character="kael")
    table.gm("resolve")
    with table.refusing("FH-14", "no-open-action"):
        table.do("kael", "pass")


def test_a_burn_or_a_reaction_clears_the_passes(new_table):
    table = attacked(new_table)
    table.do("mira", "pass")
    table.do("ghoul", "burn", card="feint")
    assert awaited(table) == ["kael", "mira"]
    table.do("mira", "pass")
    table.do("kael", "play", card="parry", target="ghoul")
    assert awaited(table) == ["ghoul"]
    table.do("ghoul", "pass")
    assert (awaited(table), table.sheet("ghoul")["health"]) == (["kael", "mira"], 9)


def test_the_last_pass_leaves_an_action_open_while_a_cost_is_due(new_table):
    table = fight(new_table)
    table.do("kael", "play", card="cleave", target="ghoul")
    table.gm("demand-cost")
    assert table.do("ghoul", "pass").types == ["ReactionPassed"]
    assert "ActionResolved" not in table.do("kael", "pay", cards=["feint"]).types
    assert "ActionResolved" in table.send("kael", "resolve").types


def test_the_last_pass_leaves_real_cards_to_whoever_draws_them(new_table):
    table = fight(new_table, hand="scout cleave")
    table.do("kael", "play", card="scout")
    assert table.do("ghoul", "pass").types == ["ReactionPassed"]
    assert [entry["character"] for entry in table.get("kael")["waiting_for"]] == ["kael"]
    table.send("kael", "resolve", drawn=["mend", "hex"])
    assert table.pile("kael", "hand") == "cleave mend hex"


def test_the_last_pass_uses_real_cards_that_were_reported(new_table):
    table = fight(new_table, hand="scout cleave")
    table.do("kael", "play", card="scout")
    table.stack("kael", "mend hex")
    table.do("ghoul", "pass")
    assert table.pile("kael", "hand") == "cleave mend hex"


def test_who_is_waited_for_depends_on_how_many_skill_cards_they_hold_and_not_on_which(new_table):
    table = fight(new_table, "ghoul", hand="parry")
    join(table, "mira", "feint")
    join(table, "oren", "feint")
    table.gm("correct", moves=[{"owner": "oren", "from": "hand", "to": "discard", "cards": ["feint"]}])
    table.gm("gain-condition", character="oren", condition="wounded", cause="world", ready=True)
    table.do("ghoul", "play", card="cleave", target="kael")
    _, kael, mira = table.get("oren")["waiting_for"]
    assert (kael["character"], mira["character"], kael["commands"]) == ("kael", "mira", mira["commands"])
