import pytest

from tests.support.worlds_that_remember import letters

FEVER = {"name": "Fever", "kind": "condition", "on_ready": [{"fatigue": 2}]}


def test_a_decks_condition_rows_are_defined_and_not_dealt(new_party):
    party = new_party(deck=[{"name": "x", "effects": [{"gain_condition": "fever"}]}, FEVER])
    assert party.held("unready") == "x"
    party.gain("fever", ready=True)
    assert party.ana["fatigue"] == 2


def test_a_deck_never_changes_a_condition_that_the_table_has(new_party):
    party = new_party(deck=[*letters("a"), FEVER])
    deck = [*letters("a"), FEVER | {"on_ready": []}, {"name": "Wounded", "kind": "condition"}]
    assert party.add("cy", deck=deck).types.count("DefinitionPassedOver") == 2
    assert party.board["defined_conditions"]["fever"]["on_ready"] == [{"fatigue": 2}]


@pytest.mark.parametrize(
    ("row", "field"),
    [
        (FEVER | {"die": "d4"}, "die"),
        (FEVER | {"copies": 2}, "copies"),
        (FEVER | {"effects": [{"fatigue": 1}]}, "effects"),
        ({"name": "x", "harm": True}, "harm"),
        ({"name": "x", "die": "d20"}, "die"),
    ],
)
def test_a_field_on_the_wrong_kind_of_card_is_named(party, row, field):
    with party.refusing(status=422) as raised:
        party.gm("add-character", id="cy", name="Cy", deck=[*letters("a"), row])
    assert [error["pointer"] for error in raised.value.problem["errors"]] == [f"/deck/1/{field}"]


def test_a_deck_needs_an_action(party):
    with party.refusing(status=422):
        party.gm("add-character", id="cy", name="Cy", deck=[FEVER])
    with party.refusing(status=422) as raised:
        party.gm("amend-character", character="ana", add_cards=[FEVER])
    assert "defined for the whole table" in raised.value.problem["detail"]


def test_effects_that_name_an_unknown_condition_are_refused_before_play(party):
    effects = [{"gain_condition": "plague"}]
    with party.refusing(code="condition-not-found"):
        party.gm("add-character", id="cy", name="Cy", deck=[{"name": "x", "effects": effects}])
    with party.refusing(code="condition-not-found"):
        party.gm("define-condition", name="Fleas", on_ready=effects)


def test_a_card_keeps_the_definition_that_it_was_gained_under(party):
    party.gm("define-condition", name="Limp", pressure=[{"die": "d4"}])
    party.gain("limp")
    party.gm("define-condition", name="Limp", pressure=[{"die": "d10"}])
    party.gain("limp")
    assert party.pool("a") == "d4 d10"
    with party.refusing(code="id-taken"):
        party.gm("define-condition", name="Wounded")


def test_an_amendment_changes_the_sheet_and_cards_and_the_past_keeps_the_old(party):
    before = party.head
    party.gm(
        "amend-character", character="ana", tags=["Old"], burden=3, remove_cards=["a"], add_cards=letters("z")
    )
    assert (party.ana["tags"], party.ana["burden"]) == (["Old"], 3)
    assert (party.held("ready"), party.held("unready")) == ("b c", "d e f g h z")
    then = party.get("bo", at=before)["characters"]["ana"]
    assert (then["sheet"]["burden"], then["piles"]["ready"]["count"]) == (1, 3)


def test_a_new_deck_replaces_the_actions_and_leaves_the_conditions(party):
    party.gain("haunted")
    party.gm("amend-character", character="ana", deck=letters("az"))
    assert (party.held("ready"), party.held("unready")) == ("", "a haunted-1 z")
    with party.refusing("WR-12", "must-ready"):
        party.do("ana", "play", card="a")
