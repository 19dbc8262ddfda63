import pytest


def resolved(outcome):
    return outcome.event("TestResolved")["data"]


@pytest.mark.parametrize(("card", "value"), [("AS", 1), ("10C", 10), ("JH", 11), ("QD", 12), ("KC", 13)])
def test_aces_are_low_and_courts_count_up_from_eleven(deal, card, value):  # HE-2
    assert resolved(deal(deck=card).do("kael", "test", target=6))["value"] == value


@pytest.mark.parametrize(
    ("helps", "flip"),
    [
        ({}, "5C"),
        ({"skill": "Locksmith"}, "5C 6D"),
        ({"skill": "chess"}, "5C 6D"),
        ({"equipment": True}, "5C 6D"),
        ({"skill": "Birds", "equipment": True}, "5C 6D 7H"),
    ],
)
def test_a_skill_and_equipment_each_add_a_card(deal, helps, flip):  # HE-4
    table = deal(deck="5C 6D 7H 8S")
    table.do("kael", "test", target=13, **helps)
    assert table.pile("kael", "flip") == flip


def test_the_skill_must_be_on_the_sheet(deal):
    table = deal(deck="5C 6D")
    with table.refusing("HE-4"):
        table.do("kael", "test", target=9, skill="Juggling")


@pytest.mark.parametrize("target", [5, 14])
def test_the_target_runs_from_6_to_13(deal, target):  # HE-4
    table = deal(deck="5C")
    with table.refusing(status=422):
        table.do("kael", "test", target=target)


def test_the_best_card_succeeds_by_reaching_the_target_and_the_flip_is_discarded(deal):  # HE-5
    table = deal(deck="5C 9D")
    outcome = table.do("kael", "test", target=9, equipment=True)
    assert resolved(outcome)["outcome"] == "success"
    assert "succeeds with the best card, 9♦: 9 against 9" in outcome.text
    assert (table.pile("kael", "flip"), table.pile("kael", "discard")) == ("", "5C 9D")
    assert table.board["tests"] == {}


def test_cards_are_not_added_up(deal):  # HE-5
    outcome = deal(deck="7C 8D").do("kael", "test", target=9, equipment=True)
    assert resolved(outcome)["outcome"] == "failure"


@pytest.mark.parametrize(("flip", "matched"), [("AC AD 5S", 2), ("AC KS AD", 2), ("AC AD AH", 3)])
def test_a_pair_or_better_is_critical_whatever_the_target(deal, flip, matched):  # HE-5
    table = deal(deck=flip)
    data = resolved(table.do("kael", "test", target=13, skill="Chess", equipment=True))
    assert (data["outcome"], len(data["matched"])) == ("critical", matched)
    assert table.pile("kael", "discard") == flip


def test_a_condition_puts_the_best_card_in_the_hand_and_discards_the_others(deal):  # HE-6
    table = deal(deck="5C 8D")
    table.do("kael", "test", target=9, equipment=True)
    gained = table.gm("consequence", character="kael", kind="condition").event("ConditionGained")["data"]
    assert (gained["card"]["id"], gained["condition"], gained["number"]) == ("8D", "mental", 1)
    assert (table.pile("kael", "hand"), table.pile("kael", "discard")) == ("2S 3H 4D 8D", "5C")


def test_a_twist_discards_the_whole_flip(deal):  # HE-6
    table = deal(deck="5C 8D")
    table.do("kael", "test", target=9, equipment=True)
    outcome = table.gm("consequence", character="kael", kind="twist", description="The alarm rings")
    assert "The alarm rings" in outcome.text
    assert (table.pile("kael", "hand"), table.pile("kael", "discard")) == ("2S 3H 4D", "5C 8D")


def test_a_played_card_can_come_back_as_the_condition(deal):  # HE-6
    table = deal(deck="AC")
    table.do("kael", "test", target=9, facts=["vice"], card="4D")
    table.gm("consequence", character="kael", kind="condition")
    assert (table.pile("kael", "hand"), table.pile("kael", "discard")) == ("2S 3H 4D", "AC")


def test_only_the_guide_gives_a_consequence_and_only_for_a_failure(deal):
    table = deal(deck="5C")
    with table.refusing("HE-6"):
        table.gm("consequence", character="kael", kind="twist")
    table.do("kael", "test", target=9)
    with table.refusing(status=403):
        table.do("kael", "consequence", kind="twist")


@pytest.mark.parametrize(
    ("verb", "fields"),
    [("test", {"target": 6}), ("rest", {"kind": "hour"}), ("trouble", {"fact": "vice", "card": "2S"})],
)
def test_a_failure_holds_its_character_until_the_consequence(deal, verb, fields):
    table = deal(deck="5C KS")
    table.do("kael", "test", target=9)
    with table.refusing("HE-6"):
        table.do("kael", verb, **fields)


def test_one_characters_open_test_holds_up_nobody_else(deal, sheet):  # HE-2
    table = deal(deck="5C")
    table.add("mira", **sheet, drawn=["2S", "3H", "4D", "5C"])
    table.do("kael", "test", target=9)
    table.do("mira", "test", target=9)
    table.gm("consequence", character="mira", kind="twist")
    assert list(table.board["tests"]) == ["kael"]


def test_one_fact_plays_a_card_before_the_flip_and_it_can_pair(deal):  # HE-7
    table = deal(deck="3C")
    outcome = table.do("kael", "test", target=13, facts=["belief"], card="3♥")
    assert outcome.types == ["TestStarted", "CardPlayed", "CardsFlipped", "TestResolved"]
    assert resolved(outcome)["outcome"] == "critical"
    assert table.pile("kael", "hand") == "2S 4D"


def test_no_card_is_played_without_a_fact_or_from_outside_the_hand(deal):
    table = deal(deck="3C")
    with table.refusing("HE-7", code="no-fact"):
        table.do("kael", "test", target=9, card="3H")
    with table.refusing("HE-7", code="card-not-held"):
        table.do("kael", "test", target=9, facts=["vice"], card="KS")


def test_one_fact_adds_no_card_after_the_flip(deal):
    table = deal(deck="3C")
    table.do("kael", "test", target=9, facts=["belief"])
    with table.refusing("HE-7"):
        table.do("kael", "add-card", card="3H")


def test_a_fact_named_twice_is_not_two_facts(deal):  # HE-7
    table = deal(deck="3C")
    with table.refusing(status=422):
        table.do("kael", "test", target=9, facts=["vice", "vice"])


@pytest.mark.parametrize(("card", "result"), [("3H", "critical"), ("KS", "success"), (None, "failure")])
def test_two_facts_add_a_card_after_the_flip(deal, card, result):  # HE-7
    table = deal("KS 3H 4D", deck="3C")
    assert "TestResolved" not in table.do("kael", "test", target=9, facts=["belief", "trait"]).types
    assert table.board["tests"]["kael"]["waits_for"] == "add-card"
    assert resolved(table.do("kael", "add-card", card=card))["outcome"] == result


def test_three_facts_still_add_only_one_card(deal):
    table = deal(deck="5C")
    table.do("kael", "test", target=9, facts=["belief", "vice", "trait"], card="2S")
    with table.refusing("HE-7"):
        table.do("kael", "add-card", card="3H")


def test_cancelling_discards_the_flip_with_its_played_card(deal):
    table = deal(deck="5C")
    table.do("kael", "test", target=9, facts=["vice"], card="2S")
    table.gm("cancel-pending")
    assert (table.pile("kael", "discard"), table.board["tests"]) == ("2S 5C", {})


def test_a_players_test_shows_no_card_until_a_strict_guide_approves(deal):
    table = deal(deck="9C", gm_confirms="everything")
    request = table.do("kael", "test", target=6).event("RequestMade")["data"]["request"]
    assert table.count("kael", "deck") == 49
    assert resolved(table.gm("approve", request=request, changes={"target": 10}))["outcome"] == "failure"
