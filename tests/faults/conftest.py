import random

import pytest

from tests.support.postgres import Cluster, scratch_database


@pytest.fixture
def chance(request):
    return random.Random(request.config.getoption("--fault-seed"))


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
