import random
import re

import pytest

from domain import limits
from domain.cards.playing_cards import playing_card_id
from domain.fields import SLUG_PATTERN, slug_of
from domain.names import Names, id_for, spelling_of
from domain.refusals import Refusal

PIECES = ["Jab", "jab", "+", "-", " ", "1", "2", "Рана", "Ожог", "é", "e", "火", "’", "'", "x" * 60]


def test_distinct_names_never_share_an_id_and_a_name_keeps_its_own():
    chance, taken = random.Random(1), {}
    names = ["".join(chance.choices(PIECES, k=chance.randint(1, 3))).strip() or "a" for _ in range(2000)]
    for name in names:
        id = id_for(name, taken)
        assert id == slug_of(name) or slug_of(name) in taken
        assert spelling_of(taken.setdefault(id, name)) == spelling_of(name)
        assert re.fullmatch(SLUG_PATTERN, id) and len(id) <= limits.ID_LENGTH
    assert {id_for(name, taken) for name in names} == taken.keys()


def test_a_longer_id_that_someone_has_given_away_is_passed_over():
    longer = id_for("Jab+", {"jab": "Jab"})
    assert id_for("Jab+", {"jab": "Jab", longer: "Ward"}) not in ("jab", longer)


NAMES = Names(
    {"mark": "Hunter's Mark", "s": "Séance", "luk": "Łuk", "up": "Attack +1", "a": "Má", "b": "Mà", "c": "ハ"}
    | {"iron": "Iron Will", "same": "Mark"}
)


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("Hunter’s Mark", "mark"),
        (" hunters\u00a0 mark", "mark"),
        ("Seance", "s"),
        ("SE\u0301ANCE", "s"),
        ("Luk", "luk"),
        ("iron-will", "iron"),
        ("IRON", "iron"),
        ("má", "a"),
        ("mark", "mark"),
        ("Mark", "same"),
        ("Attack -1", None),
        ("Attack 1", None),
        ("バ", None),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, id):
    assert NAMES.find(typed) == id


def test_a_name_that_could_be_either_is_refused():
    with pytest.raises(Refusal, match="Ma could be any of these, so say which: a, b"):
        NAMES.find("Ma")


@pytest.mark.parametrize("typed", ["10h", "TH", "10 ♥", "ten of hearts", "10 of Hearts", "１０Ｈ"])
def test_a_playing_card_is_found_by_any_of_its_spellings(typed):
    assert playing_card_id(typed) == "10H"
