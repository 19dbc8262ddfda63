import pytest

from tests.support.fated_hand import ambush, current, fight, join, needs, resolve, scene


def test_a_meaningful_action_needs_a_card(new_table):  # FH-1
    table = scene(new_table)
    with table.refusing("FH-1", status=409):
        table.do("kael", "act", description="Climb")
    table.do("kael", "act", description="Climb", pay=["feint"])
    assert table.pile("kael", "discard") == "feint"


def test_a_trivial_action_takes_no_card_and_leaves_nothing_open(new_table):  # FH-1
    table = scene(new_table)
    assert table.do("kael", "act", description="Wave", trivial=True).types == ["TrivialActionTaken"]
    assert (table.count("kael", "hand"), table.board["open_actions"]) == (5, [])
    with table.refusing("FH-1", status=422):
        table.do("kael", "act", trivial=True, challenge=needs("might", 1))


@pytest.mark.parametrize("body", [{"trivial": True}, {"pay": ["feint"], "challenge": needs("might", 1)}])
def test_a_table_that_confirms_everything_asks_before_a_stated_action(new_table, body):  # FH-1
    table = scene(new_table, settings={"gm_confirms": "everything"})
    asked = table.do("kael", "act", **body)
    assert (asked.types, table.count("kael", "hand")) == (["RequestMade"], 5)
    assert table.gm("approve", request=asked.position).types[-1] in ("TrivialActionTaken", "ActionDeclared")


@pytest.mark.parametrize(
    ("command", "body"),
    [
        ("play", {"card": "cleave"}),
        ("use", {"ability": "axe", "pay": ["feint"]}),
        ("move", {"to": "near", "pay": ["feint"]}),
        ("act", {"pay": ["feint"]}),
    ],
)
def test_cards_are_used_in_their_holders_activation(new_table, command, body):  # FH-2
    table = fight(new_table, active="ghoul")
    with table.refusing("FH-2", "out-of-turn"):
        table.do("kael", command, **body)


def test_a_reaction_is_played_off_turn_but_only_at_anothers_action(new_table):  # FH-2
    table = fight(new_table, active="ghoul")
    with table.refusing("FH-2", "nothing-to-react-to"):
        table.do("kael", "play", card="parry")
    table.do("ghoul", "play", card="cleave", target="kael")
    with table.refusing("FH-2", "nothing-to-react-to"):
        table.do("ghoul", "play", card="parry")
    assert (
        "Kael reacts with Parry, aimed at Ghoul."
        in table.do("kael", "play", card="parry", target="ghoul").text
    )


def test_an_activation_holds_every_action_that_can_be_paid_for(new_table):  # FH-2
    table = fight(new_table)
    for card in table.pile("kael", "hand").split():
        table.do("kael", "use", ability="axe", pay=[card], target="ghoul")
        resolve(table)
    assert table.sheet("ghoul")["incapacitated"]


@pytest.mark.parametrize(
    ("command", "body", "attributes", "health"),
    [
        ("play", {"card": "cleave", "target": "ghoul"}, "3 2 2 2 1", 7),
        ("act", {"burn": "cleave"}, "5 3 2 1 0", 10),
        ("act", {"pay": ["cleave"]}, "3 2 2 2 1", 10),
    ],
)
def test_a_card_gives_its_skill_or_its_strip_or_neither(new_table, command, body, attributes, health):  # FH-3
    table = ambush(new_table)
    table.do("kael", command, **body)
    resolve(table)
    assert (current(table), table.sheet("ghoul")["health"]) == (attributes, health)


def test_a_card_cannot_pay_for_itself(new_table):  # FH-3
    table = scene(new_table)
    with table.refusing("FH-3", "card-named-twice"):
        table.do("kael", "play", card="sunder", pay=["sunder"])


def test_a_played_skill_owes_more_only_where_it_says(new_table):  # FH-4
    table = scene(new_table)
    with table.refusing("FH-4", "wrong-card-count"):
        table.do("kael", "play", card="cleave", pay=["feint"])
    played = table.do("kael", "play", card="sunder", pay=["feint"])
    assert played.types == ["CardPlayed", "CardsDiscarded", "ActionDeclared"]
    assert played.event("CardsDiscarded")["data"] == {"purpose": "Sunder", "payment": True}


def test_abilities_and_moves_are_paid_by_discarding(new_table):  # FH-5
    table = ambush(new_table)
    table.do("kael", "use", ability="axe", pay=["sunder"], target="ghoul")
    resolve(table)
    table.do("kael", "move", to="near", pay=["cleave"])
    resolve(table)
    assert table.pile("kael", "discard") == "sunder cleave"
    assert (table.sheet("ghoul")["health"], table.sheet("kael")["band"]) == (8, "near")
    with table.refusing("FH-5", "unknown-ability"):
        table.do("kael", "use", ability="bow", pay=["feint"])


def test_discarding_is_free_in_ones_own_activation_and_draws_nothing(new_table):  # FH-6
    table = fight(new_table)
    assert table.do("kael", "discard", cards=["sunder", "feint"]).types == ["CardsDiscarded"]
    assert (table.pile("kael", "hand"), table.board["open_actions"]) == ("cleave parry stance", [])
    with table.refusing("FH-6", "wrong-card-count"):
        table.do("kael", "discard", cards=[])
    with table.refusing("FH-6", "out-of-turn"):
        table.do("ghoul", "discard", cards=["feint"])


def test_an_ongoing_card_stays_active_through_rounds(new_table):  # FH-7
    table = fight(new_table)
    table.do("kael", "play", card="stance")
    resolve(table)
    table.gm("end-round")
    assert [table.pile("kael", pile) for pile in ("active", "discard", "exhaust")] == ["stance", "", ""]
    assert (current(table), table.sheet("kael")["ongoing"]) == (
        "3 2 2 2 1",
        [{"id": "stance", "name": "Stance"}],
    )


def test_only_a_burn_made_with_the_action_commits_it(new_table):  # FH-8
    table = scene(new_table)
    table.do("kael", "burn", card="cleave")
    with table.refusing("FH-1"):
        table.do("kael", "act")
    with table.refusing(code="card-not-held"):
        table.do("kael", "act", burn="cleave")
    with table.refusing("FH-8", status=422):
        table.do("kael", "act", burn="feint", pay=["feint"])
    assert table.do("kael", "act", burn="feint").event("CardBurned")["data"]["commits"]


def test_a_table_can_forbid_committing_by_burn(new_table):  # FH-8
    table = scene(new_table, settings={"burn_commits": False})
    with table.refusing("FH-8", "burn-cannot-commit"):
        table.do("kael", "act", burn="feint")


@pytest.mark.parametrize(("card", "pile"), [("cleave", "discard"), ("flare", "discard"), ("mend", "exhaust")])
def test_a_played_card_goes_where_it_says(new_table, card, pile):  # FH-9
    table = scene(new_table, card)
    table.do("kael", "play", card=card)
    assert table.pile("kael", pile) == card


def test_end_effect_ends_an_ongoing_card_and_no_burn(new_table):  # FH-9
    table = scene(new_table)
    table.do("kael", "burn", card="cleave")
    table.do("kael", "play", card="stance")
    resolve(table)
    with table.refusing("FH-22", "still-burning"):
        table.do("kael", "end-effect", card="cleave")
    table.do("kael", "end-effect", card="stance")
    assert (table.pile("kael", "active"), table.pile("kael", "discard")) == ("cleave", "stance")


@pytest.mark.parametrize("ended_early", [False, True])
def test_an_ongoing_card_whose_action_fails_does_not_stay(new_table, ended_early):  # FH-9
    table = scene(new_table)
    table.do("kael", "play", card="stance", challenge=needs("wits", 9))
    if ended_early:
        table.do("kael", "end-effect", card="stance")
    assert resolve(table) == "failed"
    assert (table.pile("kael", "active"), table.pile("kael", "discard")) == ("", "stance")


def test_in_freeform_anyone_acts_unless_anothers_action_is_open(new_table):  # FH-24
    table = scene(new_table)
    join(table, "mira", "cleave feint")
    with table.refusing("FH-24", "no-round"):
        table.do("kael", "activate")
    table.do("kael", "act", pay=["feint"])
    for command, body in (("act", {"pay": ["feint"]}), ("discard", {"cards": ["feint"]})):
        with table.refusing("FH-24", "out-of-turn"):
            table.do("mira", command, **body)
    with table.refusing("FH-21"):
        table.do("mira", "burn", card="feint")
    table.do("kael", "burn", card="cleave")
    table.do("kael", "resolve")
    assert table.do("mira", "burn", card="feint").types == ["CardBurned"]
