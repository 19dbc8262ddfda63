import pytest

from tests.support.memory import MemoryTable


@pytest.fixture
def new_table():
    """Rules are tested in memory. A test that needs the routes or the store asks for `host`."""
    return MemoryTable
