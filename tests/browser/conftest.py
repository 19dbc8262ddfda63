import pytest

from tests.support.browser import Visitor, chromium
from tests.support.server import Server


# For one module only: while Playwright runs, it holds the thread's event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web") / "ledger.db") as server:
        yield server


@pytest.fixture
def visit(browser):
    """Opens a link in a new context. A script error or a breach of the page's policy fails the test."""
    visitors = []

    def open_link(url, *size, **options):
        visitors.append(Visitor(browser, url, *size, **options))
        return visitors[-1]

    yield open_link
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
