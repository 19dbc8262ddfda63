from fractions import Fraction
from itertools import combinations, permutations
from statistics import mean

import pytest

from tests.support.fated_hand import skill

DECK = [skill("Jab", copies=3), skill("Hook", copies=2), skill("Last", exhaust="burn"), skill("Duck")]


def odds(table, card, member="kael"):
    return Fraction(table.get(member, "/odds", character="kael", card=card)["fraction"])


def enumerated(deck, discard, draws, exhausts, wanted):
    """Every order of the Deck, every set that recycling Exhausts, and every draw from what is left."""
    hits = []
    for first in permutations(deck, min(draws, len(deck))):
        skills = [card for card in discard if not card.startswith("wounded")]
        for lost in combinations(skills, min(exhausts, len(skills))):
            rest = [card for card in discard if card not in lost]
            for second in permutations(rest, min(draws - len(first), len(rest))):
                hits.append(Fraction(any(card.startswith(wanted) for card in first + second)))
    return mean(hits)


@pytest.mark.parametrize("exhausts", [0, 1, 3])
@pytest.mark.parametrize(
    ("hand", "discarded"),
    [("jab-1 last hook-1", "jab-1"), ("jab-1 jab-2 hook-1 last duck", "jab-1 jab-2 duck")],
)
def test_the_odds_of_a_draw_match_enumeration(new_table, exhausts, hand, discarded):
    hand, discarded = hand.split(), [*discarded.split(), "wounded-1"]
    table = new_table("fated-hand", dealing="table", recycle_exhausts=exhausts)
    table.gm("start-session")
    table.add("kael", deck=DECK, hand_size=len(hand), drawn=hand)
    table.gm("start-round")
    table.gm("gain-condition", character="kael", condition="wounded", cause="world", ready=True)
    table.do("kael", "activate")
    table.do("kael", "discard", cards=discarded)
    table.do("kael", "burn", card="hook-1")
    table.do("kael", "burn", card="last")
    for wanted in ("jab", "jab-1", "jab-3", "hook", "hook-1", "last", "duck", "wounded"):
        expected = enumerated(table.deck("kael"), [*discarded, "hook-1"], len(hand), exhausts, wanted)
        assert odds(table, wanted) == expected, wanted


def test_a_burn_from_freeform_play_is_not_recycled(new_table):
    table = new_table("fated-hand", recycle_exhausts=0, seed=1)
    table.add("kael", deck=DECK, hand_size=7)
    table.gm("start-session")
    table.do("kael", "burn", card="duck")
    assert odds(table, "duck") == 0
    table.gm("boundary")
    assert odds(table, "duck") == 1


def test_a_deck_not_yet_shuffled_gives_even_odds(new_table):
    table = new_table("fated-hand", seed=1)
    table.add("kael", deck=DECK, hand_size=2)
    assert (odds(table, "duck"), odds(table, "last")) == (Fraction(2, 7), Fraction(2, 7))


def test_a_card_known_to_be_on_the_bottom_is_out_of_reach(new_table):
    table = new_table("fated-hand", seed=1)
    table.add("kael", deck=DECK, hand_size=1)
    table.gm("start-session")
    card = table.pile("kael", "hand")
    table.gm("correct", moves=[{"owner": "kael", "from": "hand", "to": "deck", "cards": [card]}])
    assert (odds(table, card), odds(table, table.deck("kael")[0])) == (0, Fraction(1, 6))


def test_only_someone_who_knows_the_deck_list_gets_odds(new_table):
    table = new_table("fated-hand", seed=1)
    table.add("kael", deck=DECK)
    table.join("mira")
    for card in ("jab", "no-such-card"):
        with table.refusing(status=403):
            odds(table, card, "mira")
    with table.refusing(status=404):
        odds(table, "no-such-card")


def test_the_gms_odds_are_the_gms_secret(new_table):
    table = new_table("fated-hand", seed=1)
    table.join("Ana")
    table.gm("set-gm-deck", deck=DECK, hand_size=1)
    assert table.get("GM", "/odds", character="gm", card="jab")["fraction"] == "3/7"
    with table.refusing(status=403):
        table.get("Ana", "/odds", character="gm", card="jab")
