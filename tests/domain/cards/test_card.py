import pytest

from domain.cards.card import Design, copies_of
from domain.fields import slug_of
from domain.refusals import Invalid


def test_a_single_copy_keeps_its_id_and_several_are_numbered():
    designs = [Design(name="Shield Wall"), Design(name="Cleave", copies=2)]
    assert [card for card, _ in copies_of(designs, "/deck")] == ["shield-wall", "cleave-1", "cleave-2"]


@pytest.mark.parametrize(
    ("name", "slug"), [("Hunter’s Éclat!", "hunters-eclat"), ("Straße 2", "strasse-2"), ("火球", "706b-7403")]
)
def test_any_name_gives_an_id(name, slug):
    assert slug_of(name) == slug


def test_ids_that_clash_are_named():
    with pytest.raises(Invalid, match="/deck/1/id: An earlier card has the id cleave-2"):
        copies_of([Design(name="Cleave", copies=2), Design(name="Cleave 2")], "/deck")


def test_a_deck_past_the_limit_is_refused():
    with pytest.raises(Invalid, match="at most 1000 cards"):
        copies_of([Design(name="A", copies=1000), Design(name="B")], "/deck")
