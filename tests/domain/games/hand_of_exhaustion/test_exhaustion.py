import pytest


def statuses(table):
    sheet = table.sheet("kael")
    return sheet["unwell"], sheet["overwhelmed"]


def test_trouble_discards_one_card(deal):  # HE-10
    table = deal()
    outcome = table.do("kael", "trouble", fact="vice", card="3H")
    assert outcome.event("CardsDiscarded")["data"]["fact"] == "vice"
    assert (table.pile("kael", "hand"), table.pile("kael", "discard")) == ("2S 4D", "3H")


def test_an_hour_discards_one_card_and_a_night_any_number(deal):
    table = deal()
    with table.refusing("HE-10"):
        table.do("kael", "rest", kind="hour", cards=["2S", "3H"])
    table.do("kael", "rest", kind="overnight", cards=["2S", "3H"])
    assert table.pile("kael", "hand") == "4D"


@pytest.mark.parametrize(
    ("verb", "fields"),
    [("trouble", {"fact": "vice", "card": "2S"}), ("rest", {"kind": "hour", "cards": ["2S"]})],
)
def test_shedding_a_card_waits_for_the_guide_by_default(deal, verb, fields):  # HE-10
    table = deal(gm_confirms="recovery")
    request = table.do("kael", verb, **fields).event("RequestMade")["data"]["request"]
    assert table.pile("kael", "discard") == ""
    table.gm("approve", request=request)
    assert table.pile("kael", "discard") == "2S"


@pytest.mark.parametrize(("hand", "card", "colour"), [("2S 3C 4S", "5C", "black"), ("2H 3D 4H", "5D", "red")])
def test_four_of_a_colour_make_one_unwell(deal, suffer, hand, card, colour):  # HE-11
    table = deal(hand)
    suffer(table, card)
    assert statuses(table) == ([colour], [])


def test_mixed_colours_do_no_harm(deal, suffer):  # HE-11
    table = deal("2S 3C 4S")
    suffer(table, "5H 6H 7D")
    assert statuses(table) == ([], [])


def test_the_unwell_play_only_the_other_colour(deal, suffer):
    table = deal("2S 3C 4S")
    suffer(table, "5C 6H")
    table.stack("kael", "6C")
    with table.refusing("HE-11"):
        table.do("kael", "test", target=9, facts=["vice"], card="2S")
    table.do("kael", "test", target=9, facts=["vice", "trait"])
    with table.refusing("HE-11"):
        table.do("kael", "add-card", card="2S")
    assert table.do("kael", "add-card", card="6H").event("TestResolved")["data"]["outcome"] == "critical"


def test_five_of_a_colour_overwhelm_until_a_nights_rest(deal, suffer):
    table = deal("2S 3C 4S")
    suffer(table, "5C 6C")
    table.do("kael", "rest", kind="hour", cards=["2S"])
    table.do("kael", "rest", kind="hour", cards=["3C"])
    assert statuses(table) == ([], ["black"])
    table.stack("kael", "KS")
    with table.refusing("HE-12"):
        table.do("kael", "test", target=9)
    table.do("kael", "rest", kind="overnight")
    assert table.do("kael", "test", target=9).event("TestResolved")["data"]["outcome"] == "success"


def test_a_status_outlasts_its_cards(deal, suffer):  # HE-13
    table = deal("2S 3C 4S")
    suffer(table, "5C")
    table.do("kael", "trouble", fact="vice", card="2S")
    assert statuses(table) == (["black"], [])
    table.do("kael", "rest", kind="hour")
    assert statuses(table) == ([], [])


@pytest.mark.parametrize(
    ("cards", "left"), [([], (["black"], ["black"])), (["2S"], (["black"], [])), (["2S", "3C"], ([], []))]
)
def test_a_rest_counts_the_hand_again(deal, suffer, cards, left):  # HE-13
    table = deal("2S 3C 4S")
    suffer(table, "5C 6C")
    table.do("kael", "rest", kind="overnight", cards=cards)
    assert statuses(table) == left


def test_the_overwhelming_test_resolves_in_public_and_leaves_only_rest(deal, suffer):  # HE-14
    table = deal("2S 3C 4S", gm_sees_hands=False)
    assert suffer(table, "5C 6C").types == ["ConditionGained", "StatusGained"]
    kael = table.get("GM", "")["characters"]["kael"]
    assert (kael["sheet"]["overwhelmed"], kael["piles"]["hand"]) == (["black"], {"count": 5})
    with table.refusing("HE-12"):
        table.do("kael", "trouble", fact="vice", card="2S")
    offered = {action["command"] for action in table.get("kael", "/actions")["actions"]}
    assert offered & {f"hand-of-exhaustion.{verb}" for verb in ("test", "trouble", "rest")} == {
        "hand-of-exhaustion.rest"
    }


def test_one_overwhelmed_by_a_correction_mid_test_can_only_pass(deal):  # HE-14
    table = deal(deck="KC")
    table.do("kael", "test", target=9, facts=["vice", "trait"])
    table.gm("correct", character="kael", set={"overwhelmed": ["red"]})
    with table.refusing("HE-12"):
        table.do("kael", "add-card", card="2S")
    assert table.do("kael", "add-card", card=None).event("TestResolved")["data"]["outcome"] == "success"


def test_a_status_names_the_event_behind_it(deal, suffer):
    def physical():
        [found] = [
            e for e in table.get("kael", "/characters/kael")["explanations"] if "physical" in e["path"]
        ]
        return found["value"], [position for part in found["parts"] for position in part["positions"]]

    table = deal("2S 3C 4S")
    gained = suffer(table, "5C").event("StatusGained")["position"]
    assert physical() == ("unwell", [gained])
    rested = table.do("kael", "rest", kind="hour", cards=["2S"]).event("RestTaken")["position"]
    assert physical() == ("well", [rested])
    corrected = table.gm("correct", character="kael", set={"unwell": ["black"]}).event("Corrected")[
        "position"
    ]
    assert physical() == ("unwell", [corrected])


def test_after_a_rest_that_discarded_nothing_the_refusal_names_the_discard(deal, suffer):  # HE-13
    table = deal("2S 3S 4C")
    suffer(table, "5C")
    table.do("kael", "rest", kind="hour")
    with table.refusing("HE-11") as refused:
        table.do("kael", "test", target=9, facts=["vice"], card="2S")
    assert "discard down to three black cards" in refused.value.problem["detail"]
    table.do("kael", "rest", kind="hour", cards=["5C"])
    assert "CardPlayed" in table.do("kael", "test", target=9, facts=["vice"], card="2S", drawn=["KH"]).types
