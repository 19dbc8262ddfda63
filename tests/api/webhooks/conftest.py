from datetime import UTC, datetime

import pytest

from api.http.config import HttpConfig
from tests.support.receivers import Receiver


class Clock:
    def __init__(self):
        self.now = datetime.now(UTC).replace(microsecond=0)

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def new_host(new_host, receiver, clock):
    """Its hosts may call the receiver, unless given other origins."""

    def make(address=None, origins=receiver.origin, **options):
        return new_host(address, config=HttpConfig(webhook_origins=origins), clock=clock, **options)

    return make


@pytest.fixture
def table(host):
    table = host.table()
    table.join("Ana")
    return table
