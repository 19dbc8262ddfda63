"""Delivery inside real servers, with two workers."""

import time
from itertools import groupby

import pytest

from tests.support.receivers import Receiver, listed, subscribe
from tests.support.server import Server

GAME = "hand-of-exhaustion"


def slowly(request):
    """Long enough that a second sender would be caught at it."""
    time.sleep(0.03)
    return 204


def notes(table, count):
    return [table.gm("note", text="A word").position for _ in range(count)]


@pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgres", marks=pytest.mark.long)])
def test_messages_come_in_order_past_a_slow_receiver_and_a_kill(new_address, kind, times, chance):
    address = new_address(kind)
    with Receiver() as quick, Receiver() as slow:
        origins = f"{quick.origin},{slow.origin}"
        with Server(address, "--workers", 2, CARDLEDGER_WEBHOOK_ORIGINS=origins) as server:
            table = server.table(GAME)
            made = [subscribe(table, "GM", receiver) for receiver in (slow, quick)]
            slow.answering.clear()
            quick.answers = [slowly] * 20
            sent = notes(table, 20)
            quick.wait_for(lambda: len(quick.received) >= len(sent))
            assert (quick.positions, quick.most_at_once) == (sent, 1)
            assert {*slow.positions} == {sent[0]}
            kills = times(1, 10)
            for _ in range(kills):
                sent += notes(table, 10)
                time.sleep(chance.random() * 0.3)
                server.kill()
                slow.answering.set()
                server.start()
            for receiver in (quick, slow):
                receiver.wait_for(lambda receiver=receiver: sent[-1] in receiver.positions)
                assert [position for position, _ in groupby(receiver.positions)] == sent
                assert len({each.headers["webhook-id"] for each in receiver.received}) == len(sent)
            assert slow.positions[:2] == [sent[0]] * 2
            assert len(quick.received) <= len(sent) + kills
            assert server.stop() == 0
            assert not any(
                part in server.output for part in ("a-secret-path", made[0]["secret"], "Traceback")
            )


@pytest.mark.long
def test_another_server_takes_over_and_retries_by_itself(address):
    with Receiver() as receiver:
        settings = {"CARDLEDGER_WEBHOOK_ORIGINS": receiver.origin}
        with Server(address, **settings) as first:
            table = first.table(GAME)
            subscribe(table, "GM", receiver)
            receiver.answering.clear()
            receiver.answers = [204, 503]
            sent = notes(table, 2)
            receiver.wait_for(lambda: receiver.received)
            with Server(address, **settings):
                time.sleep(1)
                assert receiver.positions == sent[:1]
                first.kill()
                receiver.answering.set()
                receiver.wait_for(lambda: sent[1] in receiver.positions)
                assert receiver.positions == [sent[0]] * 3 + [sent[1]]


@pytest.mark.long
def test_a_stopping_server_waits_for_the_answer_and_repeats_nothing(tmp_path):
    with (
        Receiver() as receiver,
        Server(tmp_path / "a.db", CARDLEDGER_WEBHOOK_ORIGINS=receiver.origin) as server,
    ):
        table = server.table(GAME)
        subscribe(table, "GM", receiver)
        receiver.answers = [lambda request: time.sleep(1) or 204]
        sent = notes(table, 2)
        receiver.wait_for(lambda: receiver.received)
        assert server.stop() == 0
        server.start()
        receiver.wait_for(lambda: sent[1] in receiver.positions)
        assert receiver.positions == sent


@pytest.mark.long
def test_delivery_goes_on_after_postgresql_restarts(cluster, own_postgres):
    with (
        Receiver() as receiver,
        Server(own_postgres, "--workers", 2, CARDLEDGER_WEBHOOK_ORIGINS=receiver.origin) as server,
    ):
        table = server.table(GAME)
        subscribe(table, "GM", receiver)
        receiver.answering.clear()
        sent = notes(table, 5)
        receiver.wait_for(lambda: receiver.received)
        cluster.stop()
        receiver.answering.set()
        time.sleep(1)
        cluster.start()
        receiver.wait_for(lambda: sent[-1] in receiver.positions)
        assert [position for position, _ in groupby(receiver.positions)] == sent
        assert listed(table, "GM")[0]["status"] == "active"
