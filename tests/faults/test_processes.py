"""The server's processes are killed, or told to stop, in the middle of play."""

import ctypes
import os
import signal
import time
from itertools import groupby

import pytest

from tests.support.load import Load, LoadWithRepairs, eventually, seated_table
from tests.support.receivers import Receiver, subscribe
from tests.support.server import Server
from tests.support.streams import Listener

pytestmark = pytest.mark.skipif(not os.path.isdir("/proc"), reason="Workers are found through /proc.")

# The commands whose events a webhook is told of, and those events.
HOOKED = {"adjust-item": "ItemAdjusted", "redact": "TextErased"}

# A worker that has not stopped after 10 seconds is killed, and the server still exits with 0.
BEFORE_ANY_KILL = 9


def test_kill_9_loses_no_answered_command_retcon_erasure_or_webhook(address, times, chance):
    """Each of two workers alone, which the server replaces, and then the whole server, and so on."""
    with (
        Receiver() as receiver,
        Server(address, "--workers", 2, CARDLEDGER_WEBHOOK_ORIGINS=receiver.origin) as server,
    ):
        table = seated_table(server, 4)
        subscribe(table, "GM", receiver, types=[*HOOKED.values()])
        with LoadWithRepairs(table, server, pause=0.03) as load:
            for kill in range(times(3, 500)):
                load.await_answers(chance.randint(2, 20))
                time.sleep(chance.random() / 50)
                if kill % 3 == 2:
                    server.kill()
                    eventually(lambda: not server.workers)
                    server.start()
                else:
                    eventually(lambda: len(server.workers) == 2)
                    if kill % 3 == 0:
                        victims = chance.sample(sorted(server.workers), 2)
                    victim = victims.pop()
                    os.kill(victim, signal.SIGKILL)
                    eventually(lambda victim=victim: len(set(server.workers) - {victim}) == 2)
            load.await_answers(10)
        assert load.setbacks
        sent = sorted(each.answer["position"] for each in load.answered if each.command in HOOKED)
        eventually(lambda: sent[-1] in receiver.positions)
        assert [position for position, _ in groupby(receiver.positions)] == sent
        load.audit(server)


def test_workers_end_when_the_main_process_is_killed(new_address):
    with Server(new_address(), "--workers", 2) as server:
        table = seated_table(server, 2)
        assert len(server.workers) == 2
        with Load(table, server) as load, Listener(server, table, "GM"):
            load.await_answers(10)
            server.process.kill()
            server.process.wait()
            eventually(lambda: not server.workers)
            server.start()
            load.await_answers(10)
        load.audit(server)


def test_a_server_that_is_told_to_stop_answers_all_that_it_has_stored(address, new_host, times, chance):
    with Server(address, "--workers", 2) as server:
        table = seated_table(server, 4)
        direct = table.through(new_host(address))
        with Load(table, server) as load:
            for _ in range(times(1, 10)):
                with Listener(server, table, "GM") as listener:
                    load.await_answers(chance.randint(20, 40))
                    assert server.stop(BEFORE_ANY_KILL) == 0
                    assert listener.events()
                assert not server.workers
                eventually(lambda: len(direct.events(type="RestTaken")) == len(load.answered), 10)
                server.start()
        load.audit(server)


def test_a_worker_that_is_still_starting_stops_when_told(new_address):
    with Server(new_address()) as server:
        (first,) = server.workers
        os.kill(int(first), signal.SIGKILL)
        eventually(lambda: set(server.workers) - {first})
        assert server.stop(BEFORE_ANY_KILL) == 0


def test_a_worker_stops_whichever_of_its_threads_gets_the_signal(new_address):
    with Server(new_address()) as server:
        (worker,) = server.workers
        thread = max({*map(int, os.listdir(f"/proc/{worker}/task"))} - {int(worker)})
        assert ctypes.CDLL(None).tgkill(int(worker), thread, signal.SIGTERM) == 0
        eventually(lambda: worker not in server.workers)


@pytest.mark.long
def test_closing_the_terminal_stops_the_server(new_address):
    with Server(new_address(), "--workers", 2) as server, Listener(server, seated_table(server, 1), "GM"):
        os.killpg(server.process.pid, signal.SIGHUP)
        assert server.process.wait(BEFORE_ANY_KILL) == 0
        assert not server.workers


@pytest.mark.long
def test_unless_it_was_started_with_nohup(new_address):
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with Server(new_address()) as server:
            workers = server.workers
            os.killpg(server.process.pid, signal.SIGHUP)
            time.sleep(1)
            assert server.http.get("/readyz").is_success
            assert (server.process.poll(), server.workers) == (None, workers)
    finally:
        signal.signal(signal.SIGHUP, usual)
