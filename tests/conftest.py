import gc
import itertools
import os
from contextlib import ExitStack

import pytest
from werkzeug.routing import Rule

pytest.register_assert_rewrite("tests.support")

from tests.support.postgres import Cluster, scratch_database  # noqa: E402
from tests.support.tables import Host  # noqa: E402

# Werkzeug compiles two URL builders for each route of each application, which is most of what making a host
# costs. Cardledger builds no URLs, and the tests make thousands of hosts.
Rule._compile_builder = lambda *_: lambda *_, **__: pytest.fail("A URL was built.")

# What --quick runs: the rules, the features, the sentences and the stored formats.
QUICK = ["domain/cards", "domain/games", "domain/campaign", "projections", "frozen"]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Run only the tests of rules and what they store.")
    parser.addoption("--long", action="store_true", help="Run the long tests too, and others at full length.")
    parser.addoption("--fault-seed", type=int, default=1, help="Seeds the faults, and the fuzzing.")


def pytest_configure(config):
    if config.getoption("--quick"):
        config.args = [str(config.rootpath / "tests" / folder) for folder in QUICK]


def pytest_collection_finish():
    # What has been loaded stays for good, so the collector need not go through it again and again.
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


@pytest.fixture
def times(request):
    """Chooses a count, for the short form of a test or the long."""
    return lambda short, long: long if request.config.getoption("--long") else short


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("CARDLEDGER_") and "_TEST_" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CARDLEDGER_DATABASE", str(tmp_path / "default.db"))


@pytest.fixture(scope="session")
def postgres_server():
    if url := os.environ.get("CARDLEDGER_TEST_DATABASE"):
        yield url
        return
    cluster = Cluster()
    yield cluster.url
    cluster.remove()


@pytest.fixture
def new_address(request, tmp_path):
    """Makes the address of an empty database: `sqlite` or `postgres`."""
    numbers = itertools.count()
    with ExitStack() as stack:

        def make(kind="sqlite"):
            if kind == "sqlite":
                return str(tmp_path / f"ledger-{next(numbers)}.db")
            return stack.enter_context(scratch_database(request.getfixturevalue("postgres_server")))

        yield make


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, new_address):
    """An empty database of each kind in turn."""
    return new_address(request.param)


@pytest.fixture
def new_host(new_address):
    """Makes a service in this process, on a new SQLite file unless given an address."""
    hosts = []

    def make(address=None, **options):
        hosts.append(Host(address or new_address(), **options))
        return hosts[-1]

    yield make
    for host in hosts:
        host.close()


@pytest.fixture
def host(new_host):
    return new_host(seed=1)


@pytest.fixture
def new_table(host):
    return host.table
