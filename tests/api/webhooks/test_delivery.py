"""Failures and retries, on a clock that the tests move."""

import ssl
import subprocess
import time
from datetime import datetime, timedelta

import pytest
from werkzeug.http import http_date

from api.webhooks import posting
from api.webhooks.delivery import RETRY_SECONDS, Delivery
from domain.ledger.store.errors import OperationalError
from domain.ledger.store.webhooks import Webhooks
from tests.support.receivers import Receiver, deliver, listed, send_test, subscribe


def wait_of(table, clock):
    return (datetime.fromisoformat(listed(table, "GM")[0]["next_attempt"]) - clock.now).total_seconds()


def test_it_backs_off_then_stops_and_a_test_sets_it_going_again(new_host, address, receiver, clock, caplog):
    table = new_host(address).table()
    made = subscribe(table, "GM", receiver)
    first, second = (table.gm("note", text=text).position for text in ("One", "Two"))
    receiver.answers, waits = [500] * (len(RETRY_SECONDS) + 1), []
    deliver(table, made)
    while listed(table, "GM")[0]["status"] == "retrying":
        waits.append(wait_of(table, clock))
        for seconds in (waits[-1] - 0.5, 0.5):
            assert len(receiver.received) == len(waits)
            clock.now += timedelta(seconds=seconds)
            deliver(table, made)
    assert waits == sorted(waits) and waits[0] < 10 and round(sum(waits) / 86_400) == 3
    assert {*receiver.positions} == {first}
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 1
    (shown,) = listed(table, "GM")
    assert (shown["status"], shown["reason"]) == ("stopped", "The receiver answered 500.")
    assert made["id"] in caplog.text and "a-secret-path" not in caplog.text
    assert send_test(table, "GM", made)["delivered"]
    receiver.received.clear()
    deliver(table, made)
    assert receiver.positions == [first, second]
    assert [(w["status"], w["position"], w["reason"]) for w in listed(table, "GM")] == [
        ("active", second, None)
    ]


@pytest.mark.parametrize(
    ("format", "status", "then"),
    [("standard", 410, "stopped"), ("standard", 404, "retrying"), ("discord", 404, "stopped")],
)
def test_a_receiver_that_is_gone_is_not_asked_again(table, receiver, format, status, then):
    made = subscribe(table, "GM", receiver, format=format)
    table.gm("note", text="One")
    receiver.answers = [status]
    deliver(table, made)
    assert listed(table, "GM")[0]["status"] == then


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("7.5", 7.5), ("9" * 400, 86_400), ("nan", 3), ("date", 600)],
    ids=lambda value: str(value)[:6],
)
def test_retry_after_is_kept_to(table, receiver, clock, header, seconds):
    made = subscribe(table, "GM", receiver, format="discord")
    table.gm("note", text="One")
    receiver.answers = [(429, {"Retry-After": http_date(time.time() + 600) if header == "date" else header})]
    deliver(table, made)
    assert wait_of(table, clock) == (pytest.approx(600, abs=60) if header == "date" else seconds)


def test_discords_allowance_is_not_overdrawn(table, receiver, clock):
    made = subscribe(table, "GM", receiver, format="discord")
    receiver.answers = [
        (200, {"X-RateLimit-Remaining": left, "X-RateLimit-Reset-After": "1.5"}) for left in "10"
    ]
    for text in ("One", "Two", "Three"):
        table.gm("note", text=text)
        deliver(table, made)
    assert (len(receiver.received), listed(table, "GM")[0]["status"]) == (2, "active")
    clock.now += timedelta(seconds=1.5)
    deliver(table, made)
    assert "Three" in receiver.messages[2]["content"]


@pytest.mark.parametrize("status", [302, 307])
def test_no_redirect_is_followed_even_to_an_allowed_origin(table, receiver, status):
    made = subscribe(table, "GM", receiver)
    table.gm("note", text="One")
    receiver.answers = [(status, {"Location": f"{receiver.origin}/elsewhere"})] * 2
    deliver(table, made)
    assert "no redirect is followed" in listed(table, "GM")[0]["reason"]
    assert send_test(table, "GM", made)["status"] == status
    assert [each.path for each in receiver.received] == ["/hooks/a-secret-path"] * 2


def test_a_receiver_that_fails_in_other_ways_gets_a_reason_each(table, receiver, monkeypatch):
    def drip(request):
        for _ in range(1_000):
            request.wfile.write(b"H")
            time.sleep(0.05)

    made = subscribe(table, "GM", receiver)
    receiver.answers = [lambda request: None, lambda request: request.wfile.write(b"<html>\r\n"), drip]
    for _ in range(2):
        assert send_test(table, "GM", made)["reason"] == "The receiver hung up, or did not answer in HTTP."
    with monkeypatch.context() as patch:
        patch.setattr(posting, "TIMEOUT_SECONDS", 0.3)
        assert "did not answer within" in send_test(table, "GM", made)["reason"]
    receiver.close()
    reason = "The receiver refused the connection."
    assert send_test(table, "GM", made) == {"delivered": False, "status": None, "reason": reason}


def test_a_receivers_certificate_is_checked(new_host, tmp_path, monkeypatch, request):
    pem = tmp_path / "receiver.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=r -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem)
    request.addfinalizer(posting._tls.cache_clear)
    with Receiver(tls) as receiver:
        table = new_host(origins=receiver.origin).table()
        made = subscribe(table, "GM", receiver)
        assert "certificate was refused" in send_test(table, "GM", made)["reason"]
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        posting._tls.cache_clear()
        assert send_test(table, "GM", made)["delivered"]
        assert len(receiver.received) == 1


def test_an_origin_that_the_host_withdraws_is_no_longer_called(table, receiver, new_host):
    made = subscribe(table, "GM", receiver)
    table.gm("note", text="One")
    later = table.through(new_host(table.host.address, origins=""))
    assert listed(later, "GM")[0]["status"] == "stopped"
    deliver(later, made)
    assert send_test(later, "GM", made)["reason"] == "The host no longer allows this origin."
    assert receiver.received == []


def test_nothing_is_sent_again_while_its_arrival_cannot_be_saved(table, receiver, monkeypatch):
    def fail(*_):
        raise OperationalError("The disk is full")

    delivery = Delivery(table.host.service, [receiver.origin], subscribe(table, "GM", receiver)["id"])
    position = table.gm("note", text="One").position
    with monkeypatch.context() as patch:
        patch.setattr(Webhooks, "save", fail)
        for _ in range(3):
            with pytest.raises(OperationalError):
                delivery.step()
    assert not delivery.step()
    assert receiver.positions == [position] == [listed(table, "GM")[0]["position"]]


def test_one_process_at_a_time_holds_the_lock(new_host, address):
    one, other = (new_host(address).ledger.store.database.process_lock("webhooks") for _ in range(2))
    assert [one.hold(), other.hold(), one.hold()] == [True, False, True]
    one.release()
    while not other.hold():
        time.sleep(0.01)
    assert not one.hold()
    for lock in (one, other):
        lock.release()
