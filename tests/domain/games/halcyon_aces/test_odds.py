from fractions import Fraction
from itertools import combinations

import pytest

from tests.support.halcyon_aces import add_enemy, hero, leave_only, seated, tire

DECK = "2C 5C 7C 9D 10H JS AH 3D"
RANKS = {"J": 11, "Q": 12, "K": 13, "A": 14}


def odds(table, viewer="kael", character="kael", **query):
    return Fraction(table.get(viewer, "/odds", character=character, **{"stat": "body"} | query)["fraction"])


def enumerated(cards, count, dc, body=3, certain=()):
    """The share of all draws in which some card reaches the DC of a Body check."""
    draws = [[*draw, *certain] for draw in combinations(cards, count)]
    best = [max(int(RANKS.get(c[:-1], c[:-1])) + body * c.endswith("C") for c in draw) for draw in draws]
    return Fraction(sum(value >= dc for value in best), len(draws))


@pytest.mark.parametrize("body", [1, 3, 5])
def test_odds_are_those_of_every_possible_draw(new_table, body):
    table = seated(new_table, body=body)
    leave_only(table, DECK)
    for dc in range(2, 17):
        assert odds(table, dc=dc) == enumerated(DECK.split(), max(body, 2), dc, body)


def test_odds_count_bonuses_iron_will_and_the_comet(new_table):
    table = seated(new_table, perks=["iron-will"], star_sign="comet")
    leave_only(table, DECK)
    assert odds(table, dc=10, bonus=-3) == enumerated(DECK.split(), 3, 11)


def test_a_short_deck_is_certain_and_an_empty_one_hopeless(new_table):
    table = seated(new_table)
    leave_only(table, "9D 2S")
    assert (odds(table, dc=9), odds(table, dc=10)) == (1, 0)
    tire(table, "9D 2S")
    assert odds(table, dc=0) == 0


@pytest.mark.parametrize(("deck", "unseen", "known"), [(DECK, 3, 0), ("5C 7C 9D JS AH", 2, 1)])
def test_only_the_player_counts_on_the_cards_that_they_put_under(new_table, deck, unseen, known):
    table = seated(new_table, {"dealing": "server", "seed": 1})
    table.add("pell", **hero())
    leave_only(table, deck)
    table.do("kael", "check", stat="body", dc=9)
    played, *under = table.pile("kael", "drawn").split()
    table.do("kael", "play", card=played)
    left = [card for card in deck.split() if card != played]
    above = [card for card in left if card not in under]
    for dc in range(2, 17):
        assert odds(table, dc=dc) == enumerated(above, unseen, dc, certain=under[:known])
        assert odds(table, "pell", dc=dc) == enumerated(left, 3, dc)


def test_a_card_cycled_unseen_stays_unknown(new_table):
    table = seated(new_table, {"dealing": "server", "seed": 1}, perks=["resonant-soul"])
    deck = ["3H", "6H", "9H", "QH", "AH"]
    leave_only(table, " ".join(deck))
    table.do("kael", "check", stat="heart", dc=9)
    played, unplayed = table.pile("kael", "drawn").split()
    table.do("kael", "play", card=played)
    # The deck is now two unseen cards, the unplayed one, the played one and the cycled one.
    unseen = [card for card in deck if card not in (played, unplayed)]
    for dc in range(2, 16):
        assert odds(table, dc=dc) == enumerated(unseen, 2, dc, certain=[unplayed])


def test_an_enemys_odds_follow_the_refill_or_its_fixed_value(new_table):
    table = seated(new_table)
    add_enemy(table, stats=hero()["stats"])
    add_enemy(table, "imp", fixed_value=9)
    leave_only(table, "9D", "gm")
    fatigue = table.pile("gm", "fatigue").split()
    for dc in (9, 10, 14, 18):
        assert odds(table, character="ogre", dc=dc) == enumerated(fatigue, 2, dc, certain=["9D"])
    assert [odds(table, character="imp", dc=10, bonus=bonus) for bonus in (0, 1)] == [0, 1]


def test_an_amended_decks_odds_are_kept_from_other_players(new_table):
    table = seated(new_table)
    table.add("pell", **hero())
    table.gm("amend-character", character="kael", remove_cards=["AC"])
    assert (odds(table, dc=16), odds(table, dc=17)) == (Fraction(3, 51), 0)
    with table.refusing(status=403):
        odds(table, "pell", dc=17)


def test_the_gms_deck_has_odds_only_through_an_enemy(new_table):
    table = seated(new_table)
    add_enemy(table)
    with table.refusing(status=422):
        table.get("GM", "/odds", character="gm", stat="body", dc=9)
