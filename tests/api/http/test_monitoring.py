import json
import os
import signal
from contextlib import ExitStack

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from api.demo.stage import Refused
from tests.support.load import Load, eventually, seated_table
from tests.support.server import HOST_TOKEN, Server
from tests.support.streams import Listener

COMMANDS = "/v1/campaigns/<campaign>/commands/<name>"


def total(text, name, **labels):
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def logged(server):
    return [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]


def test_metrics_are_the_hosts_and_no_sender_can_add_labels(host):
    table = host.table()
    with pytest.raises(Refused, match="host-only"):
        table.request("GM", "GET", "/metrics")
    assert host.client.get("/metrics").status_code == 401
    host.client.open("/a-secret", method="SECRET")
    text = table.request("host", "GET", "/metrics")
    assert "secret" not in text.lower()
    assert total(text, "cardledger_requests_total", method="other", route="other", status="404") == 1
    assert total(text, "cardledger_events_total", game="high-card") == table.head
    assert total(text, "cardledger_campaigns") == total(text, "cardledger_database_up") == 1


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="Workers are found through /proc.")
def test_every_worker_reports_the_sum_over_all_of_them_dead_or_alive(new_address):
    with Server(new_address(), "--workers", 2) as server, ExitStack() as stack:

        def scrape():
            headers = {"Authorization": f"Bearer {HOST_TOKEN}"}
            return httpx.get(
                f"{server.url}/metrics", headers=headers, trust_env=False, verify=False, timeout=60
            ).text

        def check(streams):
            for text in (scrape() for _ in range(8)):
                assert total(text, "cardledger_requests_total", route=COMMANDS, status="200") == commands
                assert total(text, "cardledger_request_seconds_count", route=COMMANDS) == commands
                assert total(text, "cardledger_events_total") == head
                assert total(text, "cardledger_streams") == streams

        table = seated_table(server, 2)
        with Load(table, server) as load:
            load.await_answers(40)
        commands, head = 3 + len(load.answered), table.head
        for _ in range(6):
            stack.enter_context(Listener(server, table, "GM"))
        check(streams=6)
        with Listener(server, table, "GM"):
            pass
        eventually(lambda: total(scrape(), "cardledger_streams") == 6)
        for victim in server.workers:
            os.kill(victim, signal.SIGKILL)
            eventually(lambda victim=victim: len(set(server.workers) - {victim}) == 2)
        eventually(lambda: is_ready(server))
        check(streams=0)
        assert server.stop() == 0
        assert not os.listdir(server.environment["RUNTIME_DIRECTORY"])


def is_ready(server):
    try:
        return server.http.get("/readyz").is_success
    except httpx.TransportError:
        return False


def test_the_log_has_every_request_and_nothing_that_a_sender_made_up(new_address):
    with Server(new_address(), CARDLEDGER_TRUSTED_PROXIES="1") as server:
        table = seated_table(server, 1)
        token = table.tokens["c0"]
        ticket = table.request("c0", "POST", f"{table.path}/stream-tickets")["ticket"]
        with Listener(server, table, query=f"ticket={ticket}") as listener:
            assert listener.status == 200
        headers = {"Authorization": f"Bearer {token}", "X-Forwarded-For": token, "Referer": token}
        for path in (f"/{token}", f"/v1/campaigns/{token}", f"{table.path}?token={token}"):
            server.http.get(path, headers=headers)
        server.http.post(f"{table.path}/commands/{token}", headers=headers)
        table.request(
            "GM",
            "POST",
            f"{table.path}/commands/note",
            json={"text": "The butler did it", "audience": "gm"},
            headers={"X-Forwarded-For": "192.0.2.7"},
        )
        assert server.stop() == 0
        assert not [word for word in (*table.tokens.values(), ticket, "butler") if word in server.output]
        *earlier, last = logged(server)
    assert [line["status"] for line in earlier[-5:]] == [200, 404, 404, 422, 404]
    assert last.pop("ms") > 0
    assert last.pop("time").endswith("Z")
    assert last == {
        "method": "POST",
        "route": COMMANDS,
        "status": 200,
        "address": "192.0.2.7",
        "campaign": table.id,
        "command": "note",
    }


def test_the_log_can_be_turned_off(new_address):
    with Server(new_address(), CARDLEDGER_REQUEST_LOG="0") as server:
        assert server.stop() == 0
        assert logged(server) == []
