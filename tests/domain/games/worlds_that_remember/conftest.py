from functools import partial

import pytest

from tests.support.worlds_that_remember import Party


@pytest.fixture
def new_party(new_table):
    return partial(Party, new_table)


@pytest.fixture
def party(new_party):
    """In a Scene on the moor, each holding `a b c`."""
    party = new_party()
    party.scene(location="moor")
    return party
