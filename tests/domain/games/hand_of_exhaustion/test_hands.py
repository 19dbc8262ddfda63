import pytest


def hold_only(table, card):
    others = [held for held in table.pile("kael", "hand").split() if held != card]
    table.do("kael", "rest", kind="overnight", cards=others)


def test_a_character_has_three_facts_three_skills_and_an_item(deal, sheet):  # HE-1
    table = deal()
    assert table.sheet("kael").items() >= (sheet | {"unwell": [], "overwhelmed": []}).items()
    sheet["skills"] = {"profession": "Cook", "interests": ["Only one"]}
    with table.refusing(status=422):
        table.gm("add-character", id="mira", name="Mira", **sheet)


def test_a_session_starts_with_three_of_the_52_in_hand(new_table, sheet):  # HE-2, HE-3
    table = new_table("hand-of-exhaustion", seed=1)
    table.add("kael", **sheet)
    assert (table.count("kael", "deck"), table.count("kael", "hand")) == (52, 0)
    table.gm("start-session")
    table.add("mira", **sheet)
    for character in ("kael", "mira"):
        assert (table.count(character, "deck"), table.count(character, "hand")) == (49, 3)


def test_a_new_session_reshuffles_everything_and_keeps_statuses(deal, suffer):  # HE-3
    table = deal("2S 3S 4S")
    suffer(table, "5S")
    table.do("kael", "test", target=9, drawn=["6H"])
    table.gm("end-session")
    table.stack("kael", "2S 6H KD")
    table.gm("start-session")
    assert (table.pile("kael", "hand"), table.count("kael", "deck")) == ("2S 6H KD", 49)
    assert (table.sheet("kael")["unwell"], table.board["tests"]) == (["black"], {})


def test_keep_hand_leaves_the_cards_and_an_open_test_as_they_lie(deal):  # HE-3
    table = deal(deck="KS 6H", new_session="keep-hand")
    table.do("kael", "test", target=9, facts=["vice"], card="2S")
    table.do("kael", "test", target=9)
    table.gm("end-session")
    table.gm("start-session")
    assert [table.pile("kael", pile) for pile in ("hand", "flip", "discard")] == ["3H 4D", "6H", "2S KS"]


def test_the_last_card_is_replaced_before_the_flip(deal):  # HE-8
    table = deal(deck="5C 6C 7D KH")
    hold_only(table, "2S")
    table.do("kael", "test", target=13, facts=["vice"], card="2S")
    assert (table.pile("kael", "hand"), table.pile("kael", "discard")) == ("5C 6C 7D", "3H 4D 2S KH")


def test_the_last_card_is_replaced_before_a_condition(deal):  # HE-8
    table = deal(deck="8C 5C 6C 7C")
    hold_only(table, "2S")
    table.do("kael", "test", target=13, facts=["vice", "trait"])
    table.do("kael", "add-card", card="2S")
    table.gm("consequence", character="kael", kind="condition")
    assert (table.pile("kael", "hand"), table.sheet("kael")["unwell"]) == ("5C 6C 7C 8C", ["black"])


@pytest.mark.parametrize("cause", ["trouble", "rest", "correction", "amendment"])
def test_a_hand_is_refilled_whatever_emptied_it(deal, cause):  # HE-8
    table = deal(deck="5C 6C 7D")
    hold_only(table, "2S")
    if cause == "trouble":
        table.do("kael", "trouble", fact="vice", card="2S")
    elif cause == "rest":
        table.do("kael", "rest", kind="hour", cards=["2S"])
    elif cause == "correction":
        table.gm("correct", moves=[{"owner": "kael", "from": "hand", "to": "discard", "cards": ["2S"]}])
    else:
        table.gm("amend-character", character="kael", remove_cards=["2S"])
    assert table.pile("kael", "hand") == "5C 6C 7D"


def test_a_hand_that_a_rewind_emptied_is_dealt_before_the_next_test(new_table, sheet):  # HE-8
    table = new_table("hand-of-exhaustion", seed=1)
    table.add("kael", **sheet)
    started = table.gm("start-session").event("SessionStarted")["position"]
    table.gm("rewind", to=started - 1)
    table.do("kael", "test", target=9)
    assert (table.count("kael", "hand"), table.count("kael", "deck")) == (3, 48)


def test_a_deck_that_runs_out_mid_flip_is_rebuilt_without_the_flip(deal, thin_deck):  # HE-9
    table = deal()
    thin_deck(table, "5C")
    table.stack("kael", "5C 5C")
    with table.refusing(code="card-not-in-deck"):
        table.do("kael", "test", target=13, equipment=True)
    table.stack("kael", "5C 8D")
    outcome = table.do("kael", "test", target=13, equipment=True)
    assert outcome.types == ["TestStarted", "CardsFlipped", "DeckShuffled", "CardsFlipped", "TestResolved"]
    assert (table.pile("kael", "flip"), table.count("kael", "deck")) == ("5C 8D", 47)


def test_an_empty_deck_waits_until_a_card_is_wanted(deal, thin_deck):  # HE-9
    table = deal(deck="KC")
    thin_deck(table, "KC")
    assert "DeckShuffled" not in table.do("kael", "test", target=9).types
    assert (table.count("kael", "deck"), table.count("kael", "discard")) == (0, 49)


def test_a_deck_that_runs_out_mid_refill_is_rebuilt(deal, thin_deck):  # HE-8, HE-9
    table = deal(deck="5C 2S 9H")
    thin_deck(table, "5C")
    table.do("kael", "rest", kind="overnight", cards=["2S", "3H", "4D"])
    assert (table.pile("kael", "hand"), table.count("kael", "deck")) == ("5C 2S 9H", 49)


def test_a_test_needs_a_card_to_flip(deal, thin_deck):
    table = deal()
    thin_deck(table, "")
    table.gm("amend-character", character="kael", remove_cards=table.pile("kael", "discard").split())
    with table.refusing("HE-9"):
        table.do("kael", "test", target=9)


def test_an_amendment_changes_only_what_it_names_and_can_restore_a_card(deal, sheet):
    table = deal()
    table.gm("amend-character", character="kael", facts={"vice": "Drinks"}, remove_cards=["KS"])
    assert table.sheet("kael")["facts"] == sheet["facts"] | {"vice": "Drinks"}
    assert table.count("kael", "deck") == 48
    table.gm("amend-character", character="kael", add_cards=["k♠"])
    assert table.count("kael", "deck") == 49
    with table.refusing(status=422):
        table.gm("amend-character", character="kael", add_cards=["Joker"])


def test_a_correction_cannot_part_a_test_from_its_flip(deal):
    table = deal(deck="5C")
    with table.refusing(code="unplayable"):
        table.gm("correct", moves=[{"owner": "kael", "from": "hand", "to": "flip", "cards": ["2S"]}])
    table.do("kael", "test", target=9)
    with table.refusing(code="unplayable"):
        table.gm("correct", moves=[{"owner": "kael", "from": "flip", "to": "discard", "cards": ["5C"]}])
