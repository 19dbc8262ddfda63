import pytest

from tests.support.fated_hand import add_unit, ambush, fight, join, needs, resolve, scene


def test_an_action_that_cannot_be_paid_for_is_not_declared(new_table):  # FH-10
    table = scene(new_table, "sunder")
    with table.refusing("FH-10", status=409):
        table.do("kael", "play", card="sunder")
    with table.refusing("FH-10", "cannot-pay"):
        table.do("kael", "move", to="far", pay=["sunder"])


def test_a_target_must_be_at_the_table(new_table):
    table = scene(new_table)
    with table.refusing(status=404):
        table.do("kael", "play", card="cleave", target="nobody")


@pytest.mark.parametrize(
    ("command", "outcome"),
    [("resolve", "failed"), ("interrupt", "interrupted"), ("cancel-pending", "interrupted")],
)
def test_what_was_paid_stays_paid(new_table, command, outcome):  # FH-11
    table = fight(new_table)
    table.do("kael", "play", card="sunder", pay=["feint"], target="ghoul", challenge=needs("might", 4))
    assert table.gm(command).event("ActionResolved")["data"]["outcome"] == outcome
    assert (table.pile("kael", "exhaust"), table.pile("kael", "discard")) == ("sunder", "feint")
    assert (table.sheet("ghoul")["health"], table.board["open_actions"]) == (10, [])


def test_a_demanded_cost_is_paid_before_anything_else(new_table):  # FH-12
    table = fight(new_table)
    table.do("kael", "act", pay=["feint"])
    assert table.gm("demand-cost", count=2).types == ["CostDemanded"]
    for character, command, body in (
        ("kael", "burn", {"card": "cleave"}),
        ("kael", "pay", {"cards": ["cleave"]}),
        ("ghoul", "play", {"card": "parry"}),
        ("ghoul", "pay", {"cards": ["cleave", "feint"]}),
    ):
        with table.refusing("FH-12"):
            table.do(character, command, **body)
    for command in ("resolve", "demand-cost"):
        with table.refusing("FH-12"):
            table.gm(command)
    table.do("kael", "pay", cards=["cleave", "parry"])
    assert (resolve(table), table.pile("kael", "discard")) == ("succeeded", "feint cleave parry")


@pytest.mark.parametrize("proceeds", [True, False])
def test_an_unpayable_cost_is_a_complication_with_no_penalty(new_table, proceeds):  # FH-12
    table = scene(new_table, "cleave feint")
    table.do("kael", "act", pay=["feint"])
    sheet = table.sheet("kael")
    assert "Kael owes 2 Skill cards, and holds 1." in table.gm("demand-cost", count=2).text
    with table.refusing("FH-12", "complication"):
        table.gm("resolve")
    assert "The rope parts" in table.gm("adjudicate", narration="The rope parts.", proceeds=proceeds).text
    assert len(table.board["open_actions"]) == proceeds
    assert (table.sheet("kael"), table.pile("kael", "hand")) == (sheet, "cleave")


def test_a_cost_that_a_correction_makes_unpayable_is_a_complication(new_table):  # FH-12
    table = scene(new_table, "cleave feint")
    table.do("kael", "act", pay=["feint"])
    table.gm("demand-cost", count=1)
    lost = table.gm(
        "correct", moves=[{"owner": "kael", "from": "hand", "to": "discard", "cards": ["cleave"]}]
    )
    assert lost.types[-1] == "ComplicationArose"


def test_a_cost_can_be_demanded_of_an_action_under_a_reaction(new_table):  # FH-12
    table = fight(new_table, hand="feint")
    table.do("kael", "move", to="near", pay=["feint"])
    table.do("ghoul", "use", ability="parting-blows", pay=["feint"])
    table.gm("demand-cost", character="kael")
    table.gm("adjudicate", proceeds=False)
    assert [action["name"] for action in table.board["open_actions"]] == ["Parting Blows"]
    assert resolve(table) == "succeeded"


def test_the_rulebooks_interrupted_disengage(new_table):  # FH-13
    table = fight(new_table, health=4)
    table.do("kael", "move", to="near", pay=["feint"])
    table.do("ghoul", "use", ability="parting-blows", pay=["cleave"])
    assert table.gm("resolve").text == (
        "Ghoul's Parting Blows succeeds: damage is Might 4. "
        "Kael takes 4 damage from Parting Blows, and is incapacitated."
    )
    move = table.gm("resolve").event("ActionResolved")
    assert (move["character"], move["data"]["outcome"]) == ("kael", "interrupted")
    assert "FH-13" in move["rules"]
    assert (table.sheet("kael")["band"], table.pile("kael", "discard")) == ("engaged", "feint")


def test_a_mover_who_survives_parting_blows_gets_away(new_table):  # FH-13
    table = fight(new_table, health=5)
    table.do("kael", "move", to="near", pay=["feint"])
    table.do("ghoul", "use", ability="parting-blows", pay=["cleave"])
    resolve(table)
    assert table.sheet("kael")["band"] == "engaged"
    resolve(table)
    assert (table.sheet("kael")["band"], table.sheet("kael")["health"]) == ("near", 1)


def test_reactions_stack_and_resolve_last_first(new_table):  # FH-14
    table = fight(new_table)
    table.gm("harm", character="ghoul", amount=9)
    table.do("kael", "play", card="cleave", target="ghoul")
    table.do("ghoul", "play", card="parry", target="kael")
    table.do("kael", "play", card="parry", target="ghoul")
    assert [action["character"] for action in table.board["open_actions"]] == ["kael", "ghoul", "kael"]
    with table.refusing("FH-14"):
        table.gm("resolve", character="ghoul")
    assert [resolve(table) for _ in range(3)] == ["succeeded", "interrupted", "succeeded"]
    assert table.sheet("kael")["health"] == 10
    with table.refusing("FH-14", "no-open-action"):
        table.gm("resolve")


def test_nothing_moves_on_past_an_open_action(new_table):  # FH-14
    table = fight(new_table)
    table.do("kael", "act", pay=["feint"])
    for command, body in (
        ("play", {"character": "kael", "card": "cleave"}),
        ("end-activation", {"character": "kael"}),
        ("start-round", {}),
        ("end-round", {}),
        ("set-gm-deck", {"deck": "warden"}),
    ):
        with table.refusing("FH-14", "action-open"):
            table.gm(command, **body)


def test_only_the_gm_resolves_while_an_opponent_could_react(new_table):  # FH-15
    table = fight(new_table, gm_hand="parry")
    join(table, "mira", "cleave")
    table.do("kael", "act", pay=["feint"])
    with table.refusing("FH-15", "reactions-possible"):
        table.send("kael", "resolve")
    table.do("ghoul", "play", card="parry")
    with table.refusing("FH-15", status=403):
        table.send("kael", "resolve")
    resolve(table)
    with table.refusing("FH-15", status=403):
        table.send("mira", "resolve")
    assert table.send("kael", "resolve").types == ["ActionResolved"]


def test_who_may_resolve_says_nothing_of_an_opponents_hand(new_table):  # FH-15
    answers = []
    for gm_hand in ("parry", "feint"):
        table = fight(new_table, gm_hand=gm_hand)
        table.do("kael", "act", pay=["feint"])
        offered = table.get("kael", "/actions")
        answers.append((offered["waiting_for"], [action["label"] for action in offered["actions"]]))
    assert answers[0] == answers[1]


def test_an_open_action_bars_discarding_for_free(new_table):  # FH-15
    table = fight(new_table)
    table.do("kael", "act", pay=["feint"])
    with table.refusing("FH-15"):
        table.do("kael", "discard", cards=["cleave"])


def test_each_step_between_bands_costs_a_card(new_table):  # FH-16
    table = scene(new_table)
    with table.refusing("FH-16", "already-there"):
        table.do("kael", "move", to="engaged", pay=["feint"])
    with table.refusing("FH-10", "wrong-card-count"):
        table.do("kael", "move", to="far", pay=["feint"])
    table.do("kael", "move", to="far", pay=["feint", "parry"])
    assert table.do("kael", "resolve").text == "Kael's move from Engaged to Far succeeds."


def test_each_engaged_opponent_strikes_parting_blows_once(new_table):  # FH-16
    table = fight(new_table)
    add_unit(table, "rat")
    add_unit(table, "archer", band="far")
    join(table, "mira", "feint")
    table.do("kael", "move", to="near", pay=["feint"])
    table.do("ghoul", "use", ability="parting-blows", pay=["cleave"])
    resolve(table)
    for character, target in (("ghoul", None), ("archer", None), ("mira", None), ("rat", "mira")):
        with table.refusing("FH-16", "not-provoked"):
            table.do(character, "use", ability="parting-blows", pay=["feint"], target=target)
    table.do("rat", "use", ability="parting-blows", pay=["feint"])
    resolve(table)
    assert table.sheet("kael")["health"] == 2


def test_closing_in_provokes_nothing(new_table):  # FH-16
    table = ambush(new_table, band="near")
    table.do("kael", "move", to="engaged", pay=["feint"])
    with table.refusing("FH-16"):
        table.do("ghoul", "use", ability="parting-blows", pay=["feint"])


@pytest.mark.parametrize(("target", "outcome", "health"), [(3, "succeeds", 7), (4, "fails", 10)])
def test_a_challenge_needs_the_attribute_to_reach_its_target(new_table, target, outcome, health):  # FH-29
    table = ambush(new_table)
    table.do("kael", "play", card="cleave", target="ghoul", challenge=needs("might", target))
    assert f"Kael's Cleave {outcome}: Might 3 against {target}." in table.gm("resolve").text
    assert table.sheet("ghoul")["health"] == health


def test_the_gm_may_name_whose_action_is_interrupted_or_adjudicated(new_table):  # FH-11, FH-12
    table = ambush(new_table)
    table.do("kael", "play", card="cleave", target="ghoul")
    table.do("ghoul", "play", card="parry", target="kael")
    assert table.gm("interrupt", character="kael").event("ActionResolved")["character"] == "kael"
    table.gm("demand-cost", count=9)
    with table.refusing("FH-12", "no-complication"):
        table.gm("adjudicate", character="kael")
    table.gm("adjudicate", character="ghoul")
    assert resolve(table) == "succeeded"


def test_a_card_burned_earlier_commits_to_nothing(new_table):  # FH-8
    table = scene(new_table)
    table.do("kael", "burn", card="cleave")
    with table.refusing("FH-8", "card-not-held"):
        table.do("kael", "act", burn="cleave")
