import random

import pytest

from tests.support.postgres import Cluster, scratch_database


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the long form of the fault tests.")
    parser.addoption("--fault-seed", type=int, default=1, help="Seeds the moments at which faults strike.")


@pytest.fixture
def times(request):
    """Chooses a count, for the short form or the long."""
    return lambda short, long: long if request.config.getoption("--long", False) else short


@pytest.fixture
def chance(request):
    return random.Random(request.config.getoption("--fault-seed", 1))


@pytest.fixture(scope="session")
def cluster():
    """A PostgreSQL that these tests may stop, whatever CARDLEDGER_TEST_DATABASE names."""
    cluster = Cluster(durable=True)
    yield cluster
    cluster.remove()


@pytest.fixture
def own_postgres(cluster):
    with scratch_database(cluster.url) as address:
        yield address
        if not cluster.running:
            cluster.start()
