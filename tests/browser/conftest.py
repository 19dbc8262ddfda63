from functools import cache

import pytest

from tests.support.browser import LAPTOP, Visitor, chromium
from tests.support.server import Server
from tests.support.thumb import SMALL_PHONE, Thumb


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


@pytest.fixture(scope="module")
def thumbs(browser, server):
    """Pages, one of each size, that stay open for a whole module."""
    return cache(lambda width, height: Thumb(browser, server, {"width": width, "height": height}))


def without_faults(thumb):
    yield thumb
    faults, thumb.faults[:] = thumb.faults[:], []
    assert faults == []


@pytest.fixture
def phone(thumbs):
    yield from without_faults(thumbs(**SMALL_PHONE))


@pytest.fixture
def laptop(thumbs):
    yield from without_faults(thumbs(**LAPTOP))
