import pytest

from tests.support.fated_hand import add_unit, current, fight, needs, resolve, scene, skill


def test_a_burn_applies_its_whole_strip(new_table):  # FH-17
    table = scene(new_table)
    burned = table.do("kael", "burn", card="feint")
    assert burned.text == "Kael burns Feint: Agility +2, Wits +1, Essence −1, Might −2."
    assert (current(table), table.sheet("kael")["base"]["might"]) == ("1 4 3 2 0", 3)


@pytest.mark.parametrize("strip", ["+2 +2 0 -2 -2", "+3 +1 0 -1 -2", "0 0 0 0 0"])
def test_another_strip_must_be_marked_custom(new_table, strip):  # FH-17
    table = new_table("fated-hand", seed=1)
    with table.refusing("FH-17", status=422) as refused:
        table.gm("add-character", id="kael", name="Kael", deck=[skill("Odd", strip)])
    assert "/deck/0/burn" in str(refused.value.problem["errors"])
    table.add("kael", deck=[skill("Odd", strip, custom_strip=True)])
    with table.refusing("FH-17", status=422):
        table.gm("amend-character", character="kael", add_cards=[skill("Odder", strip)])


def test_burns_before_and_during_an_action_add_up(new_table):  # FH-18
    table = fight(new_table)
    table.do("kael", "burn", card="cleave")
    table.do("kael", "act", description="Lift", pay=["feint"], challenge=needs("might", 6))
    table.do("kael", "burn", card="parry")
    assert table.gm("resolve").text == (
        "Kael's attempt “Lift” succeeds: Might 6 (Base 3 + Cleave 2 + Parry 1) against 6."
    )


@pytest.mark.parametrize("order", ["feint cleave", "cleave feint"])
def test_the_floor_applies_once_to_the_total(new_table, order):  # FH-19
    table = scene(new_table, attributes={"might": 1, "agility": 99})
    for card in order.split():
        table.do("kael", "burn", card=card)
    assert current(table) == "1 102 1 0 0"


def test_a_current_attribute_names_its_parts_and_their_events(new_table):  # FH-19
    table = scene(new_table)
    burned = table.do("kael", "burn", card="cleave").position
    gained = table.gm("gain-condition", character="kael", condition="haunted", cause="world", ready=True)
    explained = {value["path"]: value for value in table.get("kael", "/characters/kael")["explanations"]}
    (added,) = table.events(type="CharacterAdded")
    assert [tuple(part.values()) for part in explained["current.essence"]["parts"]] == [
        ("Base", 1, "FH-19", [added["position"]]),
        ("Cleave", -2, "FH-17", [burned]),
        ("Haunted", -1, "FH-32", [gained.position - 1, gained.position]),
        ("Floor", 2, "FH-19", []),
    ]
    assert explained["current.essence"]["value"] == 0
    for attribute, value in table.get("kael", "/characters/kael")["sheet"]["current"].items():
        assert sum(part["amount"] for part in explained[f"current.{attribute}"]["parts"]) == value


def test_a_burn_lies_in_the_open_and_then_goes_where_it_says(new_table):  # FH-20
    table = scene(new_table, "mend flare sunder")
    for card in ("mend", "flare", "sunder"):
        table.do("kael", "burn", card=card)
    active = table.get("GM", **{"as": "public"})["characters"]["kael"]["piles"]["active"]
    assert [card["id"] for card in active["cards"]] == ["mend", "flare", "sunder"]
    assert "Mend to Discard; Flare and Sunder to Exhaust." in table.gm("boundary").text
    assert (table.pile("kael", "discard"), table.pile("kael", "exhaust")) == ("mend", "flare sunder")


def test_a_correction_ends_a_burn_or_brings_it_back(new_table):  # FH-20
    table = scene(new_table)
    table.do("kael", "burn", card="cleave")
    for source, target, attributes in (
        ("active", "discard", "3 2 2 2 1"),
        ("discard", "active", "5 3 2 1 0"),
    ):
        table.gm("correct", moves=[{"owner": "kael", "from": source, "to": target, "cards": ["cleave"]}])
        assert current(table) == attributes
    table.gm("amend-character", character="kael", remove_cards=["cleave"])
    assert table.sheet("kael")["burns"] == []


def test_leave_to_play_off_turn_is_no_leave_to_burn(new_table):  # FH-21
    table = fight(new_table, active="ghoul")
    table.do("ghoul", "play", card="cleave", target="kael")
    table.do("kael", "play", card="parry", target="ghoul")
    with table.refusing("FH-21", "no-reactive-burn"):
        table.do("kael", "burn", card="cleave")


@pytest.mark.parametrize(("permission", "exhausted"), [("discard", ""), (True, ""), ("exhaust", "cleave")])
def test_a_permission_allows_a_reactive_burn_and_says_where_it_ends(
    new_table, permission, exhausted
):  # FH-21
    table = fight(new_table, reactive_burn=permission)
    table.do("kael", "burn", card="feint")
    table.do("kael", "end-activation")
    assert table.do("kael", "burn", card="cleave").event("CardBurned")["data"]["reactive"]
    table.gm("end-round")
    assert table.pile("kael", "exhaust") == exhausted


def test_a_reaction_does_not_take_away_the_activation_that_it_answers(new_table):  # FH-21
    table = fight(new_table)
    table.do("kael", "act", pay=["feint"])
    table.do("ghoul", "play", card="parry", target="kael")
    assert not table.do("kael", "burn", card="cleave").event("CardBurned")["data"]["reactive"]


def test_an_earlier_burn_counts_in_a_reaction(new_table):  # FH-21
    table = fight(new_table)
    table.do("kael", "burn", card="cleave")
    table.do("kael", "end-activation")
    table.do("ghoul", "activate")
    table.do("ghoul", "move", to="near", pay=["feint"])
    table.do("kael", "use", ability="parting-blows", pay=["feint"])
    assert (resolve(table), table.sheet("ghoul")["health"]) == ("succeeded", 5)


@pytest.mark.parametrize(
    ("command", "body"), [("end-round", {}), ("start-round", {"drawn": {"kael": ["mend"]}})]
)
def test_burns_expire_when_the_round_ends(new_table, command, body):  # FH-22
    table = fight(new_table)
    table.do("kael", "burn", card="cleave")
    with table.refusing("FH-22", "in-round"):
        table.gm("boundary")
    table.gm(command, **body)
    assert (current(table), table.pile("kael", "discard")) == ("3 2 2 2 1", "cleave")


def test_a_burn_from_freeform_play_lasts_into_the_first_round(new_table):  # FH-22
    table = scene(new_table)
    table.do("kael", "burn", card="cleave")
    table.gm("start-round", drawn={"kael": ["mend"]})
    assert current(table) == "5 3 2 1 0"


def test_the_gm_grants_a_draw_step_which_expires_burns_and_then_refills(new_table):  # FH-23
    table = scene(new_table)
    table.do("kael", "burn", card="cleave")
    assert table.do("kael", "draw-step").types == ["RequestMade"]
    table.stack("kael", "mend")
    assert table.gm("draw-step", character="kael").types == ["DrawStepGranted", "BurnsExpired", "CardsDrawn"]
    table.gm("start-round")
    with table.refusing("FH-23", "in-round"):
        table.gm("draw-step", character="kael")


def test_a_units_burn_is_its_own_though_the_piles_are_shared(new_table):  # FH-26
    table = fight(new_table, active="ghoul")
    add_unit(table, "rat")
    table.do("ghoul", "burn", card="cleave")
    assert (current(table, "ghoul"), current(table, "rat")) == ("6 3 2 1 0", "4 2 2 2 2")
    assert table.pile("gm", "active") == "cleave"
    table.gm("retire-character", character="ghoul")
    assert (table.pile("gm", "discard"), table.board["active"]) == ("cleave", None)
