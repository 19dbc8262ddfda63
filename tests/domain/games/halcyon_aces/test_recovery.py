import pytest

from tests.support.halcyon_aces import add_enemy, fighting, lowest, seated, tire


def worn(new_table, settings=(), **kael):
    """Kael has 1 of 21 Vitality, and five cards in fatigue."""
    table = seated(new_table, settings, **kael)
    tire(table, "AS KS QS JS 2D")
    table.gm("harm", character="kael", amount=20)
    return table


def test_recover_spends_two_actions_on_as_many_cards_as_the_highest_stat(new_table):  # HA-16
    table = fighting(new_table, spirit=4)
    tire(table, "AS KS QS JS")
    for cards in ("AS KS QS", "AS KS QS JS KH", "AS KS QS 2D", "AS KS QS QS", ""):
        with table.refusing("HA-16"):
            table.do("kael", "recover", cards=cards.split())
    outcome = table.do("kael", "recover", cards=["AS", "KS", "QS", "KH"])
    assert outcome.types == ["CardsRecovered", "DeckShuffled"]
    assert (table.pile("kael", "fatigue"), table.sheet("kael")["actions_left"]) == ("JS", 1)
    with table.refusing("HA-16", code="no-actions"):
        table.do("kael", "recover")


def test_recover_returns_all_of_a_smaller_pile(new_table):  # HA-16
    table = fighting(new_table)
    table.do("kael", "recover")
    assert table.count("kael", "deck") == 52


def test_recover_is_for_combat(new_table):  # HA-16
    table = worn(new_table)
    with table.refusing("HA-16", code="no-combat"):
        table.do("kael", "recover", cards=["AS", "KS", "QS"])


def test_a_breather_returns_the_pile_and_no_vitality(new_table):  # HA-18
    table = worn(new_table)
    outcome = table.do("kael", "rest", kind="breather")
    assert "A♠, K♠, Q♠, J♠ and 2♦" in outcome.event("RestTaken")["text"]
    assert (table.count("kael", "deck"), table.sheet("kael")["vitality"]) == (52, 1)


def test_a_breather_may_be_set_to_return_a_chosen_half(new_table):  # HA-18
    table = worn(new_table, {"breather_returns": "half"})
    with table.refusing("HA-18", code="wrong-card-count"):
        table.do("kael", "rest", kind="breather")
    table.do("kael", "rest", kind="breather", cards=["AS", "KS", "2D"])
    assert table.pile("kael", "fatigue") == "QS JS"


@pytest.mark.parametrize(("kind", "rule"), [("breather", "HA-18"), ("short", "HA-19"), ("full", "HA-20")])
def test_nobody_rests_in_combat_or_during_a_check(new_table, kind, rule):
    table = fighting(new_table)
    with table.refusing(rule, code="in-combat"):
        table.gm("rest", character="kael", kind=kind)
    table.gm("end-combat")
    table.stack("kael", "2D 3D")
    table.do("kael", "check", stat="mind", dc=9)
    with table.refusing(rule, code="check-open"):
        table.gm("rest", character="kael", kind=kind)


@pytest.mark.parametrize(("percent", "vitality"), [(50, 12), (10, 4), (0, 1), (100, 21)])
def test_a_short_rest_returns_a_chosen_half_and_heals_a_share(new_table, percent, vitality):  # HA-19
    table = worn(new_table, {"short_rest_heals": percent})
    with table.refusing("HA-19", code="wrong-card-count"):
        table.do("kael", "rest", kind="short", cards=["AS", "KS"])
    table.do("kael", "rest", kind="short", cards=["AS", "KS", "2D"])
    assert (table.pile("kael", "fatigue"), table.sheet("kael")["vitality"]) == ("QS JS", vitality)


@pytest.mark.parametrize("between", ["nothing", "breather", "combat", "full"])
def test_a_second_short_rest_heals_only_after_a_combat_or_a_full_rest(new_table, between):  # HA-19
    table = seated(new_table)
    table.do("kael", "rest", kind="short")
    if between == "combat":
        add_enemy(table, fixed_value=5)
        table.stack("kael", "2D")
        table.gm("start-combat")
        table.gm("end-combat")
    elif between != "nothing":
        table.gm("rest", character="kael", kind=between)
    table.gm("harm", character="kael", amount=20)
    table.do("kael", "rest", kind="short")
    assert table.sheet("kael")["vitality"] == (12 if between in ("combat", "full") else 1)


def test_a_full_rest_resets_everything_once_the_gm_grants_it(new_table):  # HA-20
    table = worn(new_table, perks=["second-wind"])
    table.do("kael", "second-wind", cards=["AS", "KS", "QS"])
    table.gm("harm", character="kael", amount=1)
    request = table.do("kael", "rest", kind="full").event("RequestMade")["data"]["request"]
    assert table.sheet("kael")["broken"]
    table.gm("approve", request=request)
    sheet = table.sheet("kael")
    assert (table.count("kael", "deck"), sheet["vitality"], sheet["second_wind_ready"]) == (52, 21, True)


def test_second_wind_returns_three_cards_for_no_action_on_ones_turn(new_table):  # HA-21
    table = fighting(new_table, perks=["second-wind"])
    tire(table, "AS KS QS")
    with table.refusing("HA-21", code="wrong-card-count"):
        table.do("kael", "second-wind", cards=["AS", "KS"])
    table.do("kael", "end-turn")
    with table.refusing("HA-21", code="out-of-turn"):
        table.do("kael", "second-wind", cards=["AS", "KS", "KH"])
    table.gm("end-turn")
    assert "DeckShuffled" in table.do("kael", "second-wind", cards=["AS", "KS", "KH"]).types
    assert (table.pile("kael", "fatigue"), table.sheet("kael")["actions_left"]) == ("QS", 3)


def test_only_a_full_rest_renews_second_wind(new_table):  # HA-21
    table = seated(new_table, perks=["second-wind"])
    tire(table, lowest(2))
    table.do("kael", "second-wind")
    assert table.count("kael", "deck") == 52
    table.do("kael", "rest", kind="breather")
    table.do("kael", "rest", kind="short")
    tire(table, lowest(2))
    with table.refusing("HA-21", code="second-wind-used"):
        table.do("kael", "second-wind")


def test_second_wind_needs_the_perk_a_tired_card_and_some_vitality(new_table):  # HA-21
    table = seated(new_table)
    with table.refusing("HA-21", code="no-perk"):
        table.do("kael", "second-wind")
    table.gm("amend-character", character="kael", perks=["second-wind"])
    with table.refusing("HA-21", code="no-fatigue"):
        table.do("kael", "second-wind")
    tire(table, "AS")
    table.gm("harm", character="kael", amount=21)
    with table.refusing("HA-21", code="broken"):
        table.do("kael", "second-wind")


def test_no_run_of_lesser_rests_restores_everything(new_table):  # HA-19
    table = seated(new_table, vitality=28)
    add_enemy(table, fixed_value=5)
    table.gm("harm", character="kael", amount=14)
    for _ in range(3):
        table.do("kael", "rest", kind="breather")
        table.do("kael", "rest", kind="short")
        assert table.sheet("kael")["vitality"] == 27
        table.stack("kael", "2D")
        table.gm("start-combat")
        table.gm("end-combat")
    table.gm("rest", character="kael", kind="full")
    assert table.sheet("kael")["vitality"] == 28


@pytest.mark.parametrize("fought", [False, True])
def test_only_a_combat_that_one_was_in_renews_the_short_rest(new_table, fought):  # HA-19
    table = seated(new_table)
    add_enemy(table, fixed_value=5)
    table.do("kael", "rest", kind="short")
    table.gm(
        "start-combat", characters=[id for id in table.get("GM")["characters"] if id not in ("kael", "gm")]
    )
    if fought:
        table.stack("kael", "2D")
        table.gm("join-combat", characters=["kael"])
        table.gm("leave-combat", character="kael")
    table.gm("end-combat")
    assert table.sheet("kael")["short_rest_ready"] == fought
