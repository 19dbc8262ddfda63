from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]
HELPS = {1: {}, 2: {"skill": "Chess"}, 3: {"skill": "Chess", "equipment": "true"}}


def odds(table, viewer="kael", **query):
    answer = table.get(viewer, "/odds", character="kael", **query)
    chances = {chance["outcome"]: Fraction(chance["fraction"]) for chance in answer["outcomes"]}
    assert Fraction(answer["fraction"]) == chances["critical"] + chances["success"]
    return chances


def enumerated(flips, target):
    def outcome(flip):
        values = [RANKS.index(card[:-1]) + 1 for card in flip]
        if any(a == b for a, b in combinations(values, 2)):
            return "critical"
        return "success" if any(value >= target for value in values) else "failure"

    ways = Counter(map(outcome, flips))
    return {name: Fraction(ways[name], ways.total()) for name in ("critical", "success", "failure")}


def without(cards):
    return [card for card in DECK if card not in cards.split()]


def test_the_chances_from_a_full_deck(new_table, sheet):
    table = new_table("hand-of-exhaustion", seed=1)
    table.add("kael", **sheet)
    one, two, three = (odds(table, target=9, **HELPS[size]) for size in (1, 2, 3))
    assert 1 - one["failure"] == Fraction(5, 13)
    assert [round(100 * float(1 - flip["failure"]), 2) for flip in (two, three)] == [66.21, 83.78]
    assert [flip["critical"] for flip in (one, two, three)] == [0, Fraction(1, 17), Fraction(73, 425)]


@pytest.mark.parametrize("size", HELPS)
def test_the_hand_and_the_discards_are_out_and_a_played_card_is_in(deal, size):
    table = deal("KS 9H 4D", deck="KD")
    table.do("kael", "test", target=6)
    flips = list(combinations(without("KS 9H 4D KD"), size))
    assert odds(table, target=11, **HELPS[size]) == enumerated(flips, 11)
    assert odds(table, target=11, card="9h", **HELPS[size]) == enumerated([(*f, "9H") for f in flips], 11)


def test_a_flip_that_outruns_the_deck_goes_on_into_the_discards(deal, thin_deck):
    table = deal()
    thin_deck(table, "5C")
    flips = [("5C", *more) for more in combinations(without("2S 3H 4D 5C"), 2)]
    assert odds(table, target=12, **HELPS[3]) == enumerated(flips, 12)


def test_the_refill_for_a_last_card_comes_off_the_deck_first(deal, thin_deck):
    table = deal()
    table.do("kael", "rest", kind="overnight", cards=["3H", "4D"])
    thin_deck(table, "5C 2D KH KD")
    discards = without("2S 5C 2D KH KD")
    flips = [("2S", order[3], card) for order in permutations(["5C", "2D", "KH", "KD"]) for card in discards]
    assert odds(table, target=12, card="2S", **HELPS[2]) == enumerated(flips, 12)


def test_cards_known_to_lie_at_the_bottom_come_last(new_table, sheet):
    table = new_table("hand-of-exhaustion", seed=1)
    table.add("kael", **sheet)
    table.gm("start-session")
    known, *held = table.pile("kael", "hand").split()
    table.gm("correct", moves=[{"owner": "kael", "from": "hand", "to": "deck", "cards": [known]}])
    assert odds(table, target=9) == enumerated([[card] for card in without(" ".join([known, *held]))], 9)
    table.gm("correct", moves=[{"owner": "kael", "from": "deck", "to": "discard", "count": 49}])
    assert odds(table, target=9) == enumerated([[known]], 9)


def test_an_outsider_learns_nothing_of_the_hand(deal):
    table = deal("KS KH KD", gm_sees_hands=False)
    assert odds(table, target=13)["success"] == Fraction(1, 49)
    assert odds(table, "GM", target=13)["success"] == Fraction(1, 13)
    for card in ("KS", "2S"):
        with table.refusing(status=403):
            odds(table, "GM", target=13, card=card)


def test_an_amended_decks_odds_are_its_owners(deal):
    table = deal(gm_sees_hands=False)
    table.do("kael", "trouble", fact="vice", card="2S")
    table.gm("amend-character", character="kael", remove_cards=["2S"])
    assert odds(table, target=13)["success"] == Fraction(4, 49)
    with table.refusing(status=403):
        odds(table, "GM", target=13)


def test_there_are_no_odds_for_a_card_that_cannot_be_played(deal, suffer):
    table = deal("2S 3C 4S")
    suffer(table, "5C")
    with table.refusing("HE-11"):
        odds(table, target=9, card="2S")
    with table.refusing("HE-7"):
        odds(table, target=9, card="KH")
