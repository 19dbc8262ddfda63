import pytest

from tests.support.fated_hand import PLAIN, add_unit, fight, join, resolve, scene


def take_turn(table, character):
    table.do(character, "activate")
    table.do(character, "end-activation")


def test_a_round_keeps_every_hand_and_refills_it(new_table):  # FH-25
    table = fight(new_table, active="ghoul", hand="cleave feint")
    table.do("ghoul", "use", ability="axe", pay=["cleave"], target="kael")
    resolve(table)
    table.do("ghoul", "end-activation")
    table.do("kael", "activate")
    table.do("kael", "discard", cards=["feint"])
    table.gm("start-round", drawn={"kael": ["mend"], "gm": ["hex"]})
    assert (table.pile("kael", "hand"), table.pile("gm", "hand")) == ("cleave mend", "feint parry hex")
    assert [table.board[value] for value in ("mode", "round", "active")] == ["rounds", 2, None]


def test_a_hand_over_its_size_is_kept_whole(new_table):  # FH-25
    table = scene(new_table, "scout")
    table.do("kael", "play", card="scout")
    resolve(table, drawn=["mend", "hex"])
    assert table.gm("start-round").types == ["RoundStarted"]
    assert table.pile("kael", "hand") == "mend hex"


def test_rounds_are_counted_from_the_last_boundary(new_table):
    table, numbers = scene(new_table), []
    for after in (["end-round"], ["end-round", "boundary"], []):
        table.gm("start-round")
        numbers.append(table.board["round"])
        for command in after:
            table.gm(command)
    assert numbers == [1, 2, 1]


def test_the_sides_take_turns_until_one_has_all_gone(new_table):  # FH-26
    table = fight(new_table)
    join(table, "mira", "cleave")
    join(table, "oren", "cleave")
    with table.refusing("FH-26", "out-of-turn"):
        table.do("ghoul", "activate")
    table.do("kael", "end-activation")
    with table.refusing("FH-26", "out-of-turn"):
        table.do("mira", "activate")
    take_turn(table, "ghoul")
    with table.refusing("FH-26", "already-activated"):
        table.do("kael", "activate")
    take_turn(table, "mira")
    take_turn(table, "oren")
    assert table.get("kael", "/actions")["waiting_for"][0]["character"] == "gm"


def test_a_fallen_side_is_not_waited_for(new_table):  # FH-26
    table = fight(new_table)
    join(table, "mira", "cleave")
    table.do("kael", "end-activation")
    assert table.board["may_activate"] == ["ghoul"]
    table.gm("harm", character="ghoul", amount=10)
    assert table.board["may_activate"] == ["mira"]


def test_the_first_unit_brings_the_gm_a_secret_hand(new_table):  # FH-26
    table = new_table("fated-hand", seed=1)
    table.add("kael")
    table.gm("start-session")
    assert "gm" not in table.get("kael")["characters"]
    add_unit(table, "ghoul")
    add_unit(table, "rat")
    piles = table.get("kael")["characters"]["gm"]["piles"]
    assert (piles["hand"], piles["deck"]) == ({"count": 5}, {"count": 15})


def test_a_new_gm_deck_replaces_every_card_and_a_hand_size_alone_none(new_table):  # FH-26
    table = fight(new_table, active="ghoul")
    table.do("ghoul", "burn", card="cleave")
    table.gm("set-gm-deck", hand_size=2)
    assert table.pile("gm", "hand") == "feint parry"
    table.gm("set-gm-deck", deck=PLAIN, drawn=["d", "a"])
    assert (table.pile("gm", "hand"), table.count("gm", "deck"), table.sheet("ghoul")["burns"]) == (
        "d a",
        3,
        [],
    )


def test_the_opening_hand_is_drawn_once(new_table):  # FH-27
    table = new_table("fated-hand", seed=1)
    table.add("kael")
    assert (table.count("kael", "hand"), table.sheet("kael")["health"]) == (0, 10)
    table.gm("start-session")
    table.add("mira", hand_size=3)
    assert (table.count("kael", "hand"), table.count("mira", "hand")) == (5, 3)
    table.do("kael", "discard", cards=table.pile("kael", "hand").split())
    table.gm("end-session")
    assert table.gm("start-session").types == ["SessionStarted"]


def test_at_no_health_a_character_is_incapacitated_until_healed(new_table):  # FH-27
    table = fight(new_table, active=None)
    table.gm("harm", character="kael", amount=12)
    assert (table.sheet("kael")["health"], table.sheet("kael")["incapacitated"]) == (0, True)
    for command, body in (
        ("activate", {}),
        ("burn", {"card": "feint"}),
        ("discard", {"cards": ["feint"]}),
        ("play", {"card": "parry"}),
    ):
        with table.refusing("FH-27", "incapacitated"):
            table.do("kael", command, **body)
    assert table.gm("heal", character="kael", amount=99).text == "Kael regains 10 health, and has 10."
    table.do("kael", "activate")


def test_a_deck_that_runs_out_mid_draw_recycles_discard_and_loses_a_card(new_table):  # FH-28
    table = scene(new_table, "a b c d", deck=PLAIN)
    table.do("kael", "discard", cards=["a", "b", "c"])
    table.stack("kael", "e b c a")
    assert table.gm("start-round").types[1:] == ["CardsDrawn", "DeckShuffled", "CardsExhausted", "CardsDrawn"]
    assert [table.pile("kael", pile) for pile in ("hand", "discard", "exhaust")] == ["d e c a", "", "b"]


def test_emptying_the_deck_exactly_recycles_nothing(new_table):  # FH-28
    table = scene(new_table, "a b c d", deck=PLAIN)
    table.do("kael", "discard", cards=["a"])
    table.gm("start-round", drawn={"kael": ["e"]})
    assert table.pile("kael", "discard") == "a"


@pytest.mark.parametrize(("exhausts", "lost"), [(0, 0), (1, 1), (3, 2)])
def test_with_nothing_left_the_draw_is_short(new_table, exhausts, lost):  # FH-28
    table = new_table("fated-hand", recycle_exhausts=exhausts, seed=1)
    table.add("kael", deck=PLAIN)
    table.gm("start-session")
    table.do("kael", "discard", cards=["a", "b"])
    assert ("DrawFellShort" in table.gm("start-round").types) == bool(lost)
    assert (table.count("kael", "hand"), table.count("kael", "exhaust")) == (5 - lost, lost)


def test_recycling_never_exhausts_a_condition(new_table):  # FH-28
    table = new_table("fated-hand", recycle_exhausts=3, seed=1)
    table.add("kael", deck=PLAIN)
    table.gm("start-session")
    table.gm("gain-condition", character="kael", condition="wounded", cause="world", ready=True)
    table.do("kael", "discard", cards=["a", "wounded-1"])
    table.gm("start-round")
    assert (table.pile("kael", "exhaust"), table.sheet("kael")["conditions"][0]["pile"]) == ("a", "hand")


@pytest.mark.parametrize(
    "correction",
    [
        {"set_table": {"active": "nobody"}},
        {"set_table": {"activated": ["kael"]}},
        {"set_table": {"mode": "freeform"}},
        {"character": "kael", "set": {"health": 11}},
    ],
)
def test_a_correction_cannot_leave_what_the_rules_cannot_play(new_table, correction):
    table = fight(new_table)
    with table.refusing(code="unplayable"):
        table.gm("correct", **correction)


def test_a_correction_can_hand_the_activation_over(new_table):
    table = fight(new_table)
    table.gm("correct", set_table={"active": "ghoul"}, character="ghoul", set={"base": {"wits": 7}})
    table.do("ghoul", "end-activation")
    assert (table.board["may_activate"], table.sheet("ghoul")["base"]["might"]) == (["kael"], 4)
