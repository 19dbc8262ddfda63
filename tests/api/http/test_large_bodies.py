from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.server import Server


@pytest.mark.parametrize(("declared", "sent"), [(5_000_000, 5_000_000), (10**10, 0)])
def test_an_oversized_body_gets_413_whether_it_is_sent_whole_or_only_announced(tmp_path, declared, sent):
    with (
        Server(tmp_path / "ledger.db") as server,
        closing(HTTPConnection("127.0.0.1", server.port, 30)) as client,
    ):
        table = server.table("fated-hand")
        headers = {"Authorization": f"Bearer {table.tokens['GM']}", "Content-Length": str(declared)}
        client.request("POST", f"{table.path}/commands/note", b" " * sent, headers)
        assert client.getresponse().status == 413
