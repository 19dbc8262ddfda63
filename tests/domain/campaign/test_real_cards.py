import pytest

from tests.support.casts import ready_made
from tests.support.memory import MemoryTable


@pytest.fixture
def table():
    table = MemoryTable("high-card", "table", gm_confirms="nothing")
    table.add("kael")
    table.join("Watcher", "spectator")
    table.gm("start-session")
    return table


def test_reported_cards_are_used_in_order_and_marked_however_they_were_typed(table):
    assert table.stack("kael", "10h q♠ TD").text == "Kael reports 10♥, Q♠ and 10♦ as next."
    assert table.do("kael", "draw").event("CardsDrawn")["reported"]
    assert table.pile("kael", "hand") == "10H QS"
    assert table.get("kael")["characters"]["kael"]["reported"] == {"count": 1, "cards": ["10D"]}
    assert table.get("Watcher")["characters"]["kael"]["reported"] == {"count": 1}


def test_a_new_report_replaces_the_unused_one(table):
    table.stack("kael", "2H 3H")
    table.do("kael", "draw", drawn=["4H", "5H"])
    assert table.pile("kael", "hand") == "4H 5H"


def test_too_few_cards_is_refused_with_what_to_do_next(table):
    table.stack("kael", "2H")
    with table.refusing(status=409, code="cards-needed") as refused:
        table.do("kael", "draw")
    (need,) = refused.value.problem["needed"]
    assert len(need.pop("options")) == 52
    assert need == {
        "character": "kael",
        "pile": "deck",
        "count": 2,
        "purpose": "refill",
        "shuffle_first": False,
        "earlier": [],
        "shuffle_in": [],
    }


@pytest.mark.parametrize("drawn", [["2H", "2H"], ["2H", "Joker"]])
def test_a_card_must_be_in_the_deck_when_its_moment_comes(table, drawn):
    with table.refusing(status=409, code="card-not-in-deck"):
        table.do("kael", "draw", drawn=drawn)


def test_real_dice_are_asked_for_checked_and_marked(table):
    table.do("kael", "draw", drawn=["2S", "3S"])
    with table.refusing(status=409, code="dice-needed") as refused:
        table.do("kael", "play", card="2S")
    assert refused.value.problem["needed"] == [{"die": "d6", "sides": 6, "count": 1, "purpose": "score"}]
    with table.refusing(status=422):
        table.do("kael", "play", card="2S", rolled={"d6": [7]})
    assert table.do("kael", "play", card="2S", rolled={"d6": [5]}).event("DiceRolled")["reported"]
    assert table.sheet("kael")["score"] == 5


def test_with_server_dealing_reported_cards_and_dice_are_refused():
    table = MemoryTable(seed=1)
    table.add("kael")
    table.gm("start-session")
    for command, body in [
        ("report-cards", {"cards": ["AS"]}),
        ("draw", {"drawn": ["AS", "KS"]}),
        ("draw", {"rolled": {"d6": [6]}}),
    ]:
        with table.refusing(status=409, code="server-deals"):
            table.do("kael", command, **body)


@pytest.fixture
def hidden():
    """Hand of Exhaustion, whose every session starts with a shuffle, under a GM who sees no hands."""
    table = MemoryTable("hand-of-exhaustion", "table", gm_sees_hands=False)
    for character in ("kael", "mira"):
        table.add(character, **ready_made(table))
    table.stack("kael", "AS 2S 3S")
    table.stack("mira", "AH 2H 3H")
    table.gm("start-session")
    return table


def real_deck(table, member, character="kael"):
    return table.get(member)["characters"][character]["real_deck"]


def hand(table, character="kael"):
    return " ".join(
        card["id"] for card in table.get(character)["characters"][character]["piles"]["hand"]["cards"]
    )


def test_a_call_tells_each_holder_what_to_shuffle_and_draw_and_nobody_else_which_cards(hidden):
    hidden.gm("end-session")
    called = hidden.gm("call-for-cards", command="start-session")
    assert called.events[0]["text"] == "Kael is asked to shuffle, then draw 3 cards."
    wanted = real_deck(hidden, "kael")["wanted"]
    assert (wanted["count"], wanted["shuffle_in"], len(wanted["options"])) == (3, ["hand"], 52)
    for other in ("GM", "mira"):
        assert real_deck(hidden, other)["wanted"] == wanted | {"earlier": None, "options": None}
    hidden.stack("kael", "AS 5D 6D")
    assert real_deck(hidden, "kael")["wanted"] is None
    assert hidden.gm("call-for-cards").text == "Mira need not draw after all."
    assert real_deck(hidden, "mira", "mira")["wanted"] is None


def test_a_call_that_wants_nothing_or_is_malformed_is_refused(hidden):
    for body, code in [
        ({}, "no-cards-needed"),
        ({"command": "end-session"}, "no-cards-needed"),
        ({"command": "start-session"}, "session-running"),
    ]:
        with hidden.refusing(code=code):
            hidden.gm("call-for-cards", **body)
    for body in ({"command": "call-for-cards"}, {"command": "nap"}, {"command": "note", "body": {"text": 1}}):
        with hidden.refusing(status=422):
            hidden.gm("call-for-cards", **body)


def test_between_sessions_a_report_offers_every_card_that_will_be_shuffled(hidden):
    def options():
        actions = hidden.get("kael", "/actions")["actions"]
        return next(a for a in actions if a["command"] == "report-cards")["choices"]["cards"]["options"]

    assert len(options()) == 49
    hidden.gm("end-session")
    assert len(options()) == 52


def test_cards_reported_in_one_session_are_not_dealt_after_the_next_ones_shuffle(hidden):
    hidden.stack("kael", "4S 5S 6S")
    hidden.gm("end-session")
    hidden.stack("mira", "AH 2H 3H")
    with hidden.refusing(code="cards-needed") as refused:
        hidden.gm("start-session")
    assert [need["character"] for need in refused.value.problem["needed"]] == ["kael"]


def test_a_rewind_forgets_the_reported_cards(table):
    reported = table.stack("kael", "2H 3H").position
    table.do("kael", "draw")
    assert "no longer count" in table.gm("rewind", to=reported).text
    with table.refusing(code="cards-needed"):
        table.do("kael", "draw")


def test_a_shuffle_is_due_until_the_next_draw_and_forgets_the_reported_cards():
    table = MemoryTable("halcyon-aces", "table", gm_confirms="nothing")
    table.add("kael", **ready_made(table))
    table.gm("start-session")
    assert real_deck(table, "kael")["shuffle_due"]
    table.do("kael", "check", stat="heart", dc=5, drawn=["2H", "3H"])
    table.do("kael", "play", card="3H")
    assert real_deck(table, "kael")["shuffle_due"] is None
    table.stack("kael", "4H 5H")
    shuffled = table.do("kael", "rest", kind="breather", cards=["3H"]).event("DeckShuffled")["position"]
    assert real_deck(table, "kael")["shuffle_due"] == shuffled
    with table.refusing(code="cards-needed"):
        table.do("kael", "check", stat="heart", dc=5)


def test_a_misnamed_card_is_mended_without_the_gm_learning_of_either(hidden):
    asked = hidden.do("kael", "mend-card", card="2S", actual="QD")
    assert (asked.text, hand(hidden)) == ("Kael asks to mend a card that was misnamed.", "AS 2S 3S")
    assert hidden.get("GM")["requests"][0]["body"] == {"character": "kael"}
    assert hidden.gm("approve", request=asked.position).text.endswith("card of Kael's is put right.")
    assert hidden.events("kael", type="CardMended")[0]["text"].endswith("it was Q♦, not 2♠.")
    assert hand(hidden) == "AS 3S QD"
    for card, actual in (("2S", "5D"), ("AS", "3S")):
        with hidden.refusing(code="card-not-held"):
            hidden.do("kael", "mend-card", card=card, actual=actual)
    with hidden.refusing(code="hidden-cards"):
        hidden.gm("mend-card", character="kael", card="AS", actual="5D")


def test_with_server_dealing_no_card_can_be_mended():
    table = MemoryTable(seed=1)
    table.add("kael")
    with table.refusing(code="server-deals"):
        table.gm("mend-card", character="kael", card="AS", actual="5D")
