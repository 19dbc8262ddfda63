import random

import pytest

from tests.support.tables import Host

_chance = random.Random()


@pytest.fixture(scope="module")
def shared_host(tmp_path_factory):
    """Starting a service costs more than most tests of a rule do, so a file's campaigns share one."""
    host = Host(
        tmp_path_factory.mktemp("games") / "ledger.db", entropy=lambda size: _chance.randbytes(size).hex()
    )
    yield host
    host.close()


@pytest.fixture
def new_table(shared_host, request):
    # A test's shuffles do not depend on which tests ran before it.
    _chance.seed(request.node.nodeid)
    return shared_host.table
