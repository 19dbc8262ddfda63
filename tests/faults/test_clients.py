"""Clients race each other, or stop listening."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.support.load import Load, body_for, seated_table, send
from tests.support.server import Server
from tests.support.streams import Listener

CLIENTS = 16


def test_16_clients_race_on_one_campaign_through_several_workers(address, times):
    with Server(address, "--workers", 3) as server:
        table = seated_table(server, CLIENTS)
        with Load(table, server) as load:
            load.await_answers(times(200, 5_000))
        assert not load.setbacks
        assert len({each.sender for each in load.answered}) == CLIENTS
        load.audit(server)

        limits = httpx.Limits(max_keepalive_connections=0)
        with (
            httpx.Client(base_url=server.url, limits=limits, timeout=60, trust_env=False) as http,
            ThreadPoolExecutor(CLIENTS) as pool,
        ):

            def race(keys):
                body = body_for("c0", table.pile("c0", "hand").split())
                return list(pool.map(lambda key: send(http, table, "c0", key, body), keys))

            for round in range(times(2, 15)):
                # If the deck ran out, the cards that were raced for could be drawn again.
                while table.count("c0", "deck") < 6:
                    race([f"reshuffle-{table.head}"])
                for_one_hand = race([f"{round}-{client}" for client in range(CLIENTS)])
                assert Counter(answer.status_code for answer in for_one_hand) == {200: 1, 409: CLIENTS - 1}
                head = table.head
                with_one_key = race([f"same-{round}"] * CLIENTS)
                assert (
                    {answer.json().get("position") for answer in with_one_key} == {table.head} == {head + 2}
                )


def test_a_client_that_never_reads_its_stream_holds_up_nobody(address, times):
    with Server(address) as server:
        table = seated_table(server, 2)
        first = table.head
        with Listener(server, table, "c0") as deaf:
            # Each of these characters takes four bytes, so this is several times what sockets will buffer.
            for _ in range(times(250, 2_500)):
                table.gm("note", text="🂡" * 10_000)
            with Listener(server, table, "c1") as attentive:
                with Load(table, server) as load:
                    load.await_answers(30)
                assert len(attentive.events(table.head)) == table.head - load.first
            assert not load.setbacks
            load.audit(server)
            positions = [event["position"] for event in deaf.events(table.head)]
            assert positions == list(range(first + 1, table.head + 1))
