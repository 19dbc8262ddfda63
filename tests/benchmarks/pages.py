"""The requests of an open web page, without the browser."""

from tests.benchmarks.wire import Connection


class Page:
    """It follows the table in its stream, and asks for nothing."""

    def __init__(self, port, token, path):
        self.stream = Connection(port)
        self.stream.open(token, f"{path}/stream?follow=table")
        self.stream.read_message("table")

    def catch_up(self, position):
        self.stream.wait_for(position)
        self.stream.read_message("patch")

    def close(self):
        self.stream.close()


class PageOfRelease1:
    """When its stream has news, it asks for the table, the actions and the latest events."""

    def __init__(self, port, token, path):
        self.token, self.path = token, path
        self.stream, self.reads = Connection(port), Connection(port, "Accept-Encoding: gzip")
        self.stream.open(token, f"{path}/stream")

    def catch_up(self, position):
        self.stream.wait_for(position)
        for view in ("", "/actions", "/events?order=desc&limit=40"):
            self.reads.request(self.token, self.path + view)

    def close(self):
        self.stream.close()
        self.reads.close()
