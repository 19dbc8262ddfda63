"""A sender's connection breaks before its body has all arrived, on the production server."""

import json
import socket
import struct
import sys
from contextlib import closing, contextmanager
from http.client import HTTPResponse

import pytest

from tests.support.load import eventually
from tests.support.server import HOST_TOKEN, Server

CSV = b"Name,Copies\n" + b"".join(b"Card %d,1\n" % number for number in range(8))
FRAMINGS = [
    "length",
    pytest.param("chunks", marks=pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells.")),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("cut") / "ledger.db") as server:
        yield server


@pytest.fixture
def table(server):
    table = server.table("worlds-that-remember")
    table.gm("start-session")
    return table


@contextmanager
def sending(server, path, token, framing, body, sent):
    """A connection on which the first `sent` bytes of a body have gone out or, given None, all of it."""
    part = body[:sent]
    if framing == "length":
        header = f"Content-Length: {len(body)}"
    else:
        header = "Transfer-Encoding: chunked"
        part = (b"%x\r\n%b\r\n" % (len(part), part) if part else b"") + (
            b"0\r\n\r\n" if sent is None else b""
        )
    lines = [f"POST {path} HTTP/1.1", "Host: test", f"Authorization: Bearer {token}", header]
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall("\r\n".join([*lines, "Content-Type: application/json", "", ""]).encode() + part)
        yield connection


def answer_on(connection):
    with closing(HTTPResponse(connection)) as response:
        response.begin()
        return response.status, json.loads(response.read())


@pytest.mark.parametrize("framing", FRAMINGS)
def test_a_body_that_is_cut_off_does_nothing(server, table, framing):
    gm, archive = table.tokens["GM"], table.request("GM", "POST", f"{table.path}/export/full").encode()
    cuts = [
        (f"{table.path}/commands/end-session", gm, b'{"summary": "Fin"}', 0),
        (f"{table.path}/decks?name=half", gm, CSV, CSV.index(b"Card 3")),
        (f"{table.path}/members/{table.members['GM']}/token", gm, b"{}", 0),
        ("/v1/campaigns/import", HOST_TOKEN, archive + b"\n", len(archive)),
    ]

    def heads():
        return server.http.get("/v1/campaigns", headers={"Authorization": f"Bearer {HOST_TOKEN}"}).json()

    before = heads()
    for path, token, body, sent in cuts:
        with sending(server, path, token, framing, body, sent) as connection:
            connection.shutdown(socket.SHUT_WR)
            status, problem = answer_on(connection)
        assert (status, problem["code"]) == (400, "incomplete-body"), path
    assert heads() == before


@pytest.mark.parametrize("framing", FRAMINGS)
def test_nor_does_one_whose_connection_is_reset(server, table, framing):
    head, logged = table.head, len(server.output)
    with sending(server, f"{table.path}/decks?name=half", table.tokens["GM"], framing, CSV, 30) as connection:
        assert table.head == head
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    eventually(lambda: '/decks","status":' in server.output[logged:])
    assert '/decks","status":400' in server.output[logged:]
    assert table.head == head


@pytest.mark.parametrize("framing", FRAMINGS)
def test_a_whole_body_is_taken_even_if_it_is_empty(server, table, framing):
    gm = table.tokens["GM"]
    with sending(server, f"{table.path}/decks?name=whole", gm, framing, CSV, None) as connection:
        status, receipt = answer_on(connection)
    assert (status, receipt["cards"]) == (201, 8)
    with sending(server, f"{table.path}/commands/end-session", gm, framing, b"", None) as connection:
        assert answer_on(connection)[0] == 200
