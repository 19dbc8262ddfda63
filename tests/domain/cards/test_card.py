import pytest

from domain.cards.card import Design, copies_of
from domain.fields import slug_of
from domain.names import id_for
from domain.refusals import Invalid


def test_a_single_copy_keeps_its_id_and_several_are_numbered():
    designs = [Design(name="Shield Wall"), Design(name="Cleave", copies=2)]
    assert [card for card, _ in copies_of(designs, "/deck")] == ["shield-wall", "cleave-1", "cleave-2"]


@pytest.mark.parametrize(
    ("name", "slug"), [("Hunter’s Éclat!", "hunters-eclat"), ("Straße 2", "strasse-2"), ("火球", "706b-7403")]
)
def test_any_name_gives_an_id(name, slug):
    assert slug_of(name) == slug


def ids(*designs):
    return [card for card, _ in copies_of(designs, "/deck")]


def test_a_name_whose_id_is_taken_gets_a_longer_one():
    assert ids(Design(name="Jab+"), Design(name="Jab")) == [id_for("Jab+", {"jab": "Jab"}), "jab"]
    assert ids(Design(name="Jab"), Design(name="Ward", id="jab")) == [id_for("Jab", {"jab": "Ward"}), "jab"]
    *copies, second = ids(Design(name="Cleave", copies=2), Design(name="Cleave 2"))
    assert (copies, second[:9]) == (["cleave-1", "cleave-2"], "cleave-2_")


def test_cards_whose_ids_do_not_clash_keep_them():
    assert ids(Design(name="Jab", copies=2), Design(name="Jab")) == ["jab-1", "jab-2", "jab"]
    cards = dict(copies_of([Design(name="Jab", copies=2), Design(name="Jab+")], "/deck"))
    assert list(cards) == ["jab-1", "jab-2", "jab"]
    assert cards["jab"].slug != cards["jab-1"].slug


def test_designs_that_are_the_same_card_add_up():
    assert ids(Design(name="Jab"), Design(name="Ward"), Design(name="Jab")) == ["jab-1", "jab-2", "ward"]


def test_given_ids_that_clash_are_named():
    with pytest.raises(Invalid, match="/deck/1/id: Another card has the id cut-2"):
        ids(Design(name="Cleave", id="cut", copies=2), Design(name="Slash", id="cut-2"))


def test_a_deck_past_the_limit_is_refused():
    with pytest.raises(Invalid, match="at most 1000 cards"):
        copies_of([Design(name="A", copies=1000), Design(name="B")], "/deck")
