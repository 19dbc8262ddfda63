"""Webhooks' receivers on the loopback, and delivery a step at a time."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Condition, Event, Thread
from typing import NamedTuple

from api.webhooks.delivery import Delivery


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """It gives the `answers` in turn, and then 204. One is a status, a status with headers, or a function."""

    def __init__(self, tls=None):
        self.received, self.answers = [], []
        self.most_at_once = self._busy = 0
        # While this is clear, it takes requests and does not answer them.
        self.answering = Event()
        self.answering.set()
        self._changed = Condition()
        handler = type("Handler", (BaseHTTPRequestHandler,), {"do_POST": lambda h: self._take(h)})
        handler.do_GET, handler.log_message = handler.do_POST, lambda *_: None
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.origin}/hooks/a-secret-path"
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def _take(self, request):
        length = int(request.headers.get("Content-Length", 0))
        if len(body := request.rfile.read(length)) < length:
            return
        with self._changed:
            self.received.append(Received(request.path, dict(request.headers), body))
            answer = self.answers.pop(0) if self.answers else 204
            self._busy += 1
            self.most_at_once = max(self.most_at_once, self._busy)
            self._changed.notify_all()
        self.answering.wait(60)
        with suppress(OSError):
            answer = answer(request) if callable(answer) else answer
        with self._changed:
            self._busy -= 1
        if isinstance(answer, int | tuple):
            status, headers = answer if isinstance(answer, tuple) else (answer, {})
            with suppress(OSError):
                request.send_response(status)
                for header in headers.items():
                    request.send_header(*header)
                request.end_headers()

    @property
    def messages(self):
        return [each.json for each in self.received]

    @property
    def positions(self):
        return [message["position"] for message in self.messages]

    def wait_for(self, condition):
        with self._changed:
            assert self._changed.wait_for(condition, 60), self.received

    def close(self):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def subscribe(table, member, receiver, on="events", **fields):
    body = {"url": receiver.url, "on": on} | fields
    return table.request(member, "POST", f"{table.path}/webhooks", json=body)


def listed(table, member):
    return table.get(member, "/webhooks")["webhooks"]


def send_test(table, member, webhook):
    return table.request(member, "POST", f"{table.path}/webhooks/{webhook['id']}/test")


def deliver(table, webhook):
    """Do in this thread all that is due, as a server would that has just started."""
    delivery = Delivery(table.host.service, table.host.app.extensions["config"].receivers, webhook["id"])
    while delivery.step():
        pass
