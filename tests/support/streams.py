"""A client of the event stream, on a socket of its own."""

import http.client
import json

import jsonpatch


class Copy:
    """The table and the actions, as a client keeps them from a stream's messages."""

    def __init__(self):
        self.document, self.last_event = None, None

    @property
    def position(self):
        return self.document["table"]["position"] if self.document else 0

    def take(self, message):
        value = json.loads(message.get("data", "null"))
        if message.get("event") == "table":
            self.document = value
        elif message.get("event") == "patch":
            assert {operation["op"] for operation in value} <= {"add", "remove", "replace"}
            jsonpatch.apply_patch(self.document, value, in_place=True)
            assert self.last_event == self.position
        elif value:
            self.last_event = value["position"]


class Following:
    """A stream with `follow=table`, from a host in this process."""

    def __init__(self, table, member, viewpoint=None):
        self.table, self.member, self.query = table, member, {"as": viewpoint} if viewpoint else {}
        self.response = table.client.get(
            f"{table.path}/stream",
            query_string={"follow": "table", **self.query},
            headers={"Authorization": f"Bearer {table.tokens[member]}"},
        )
        self.copy, self._unread, self._chunks = Copy(), b"", iter(self.response.response)

    def check(self):
        """The patched copy is what the two routes answer, down to the order of keys and each value's type."""
        paths = {"table": "", "actions": "/actions"}
        fresh = {name: self.table.get(self.member, path, **self.query) for name, path in paths.items()}
        while self.copy.position < fresh["table"]["position"]:
            *messages, self._unread = (self._unread + next(self._chunks)).split(b"\n\n")
            for message in messages:
                self.copy.take(dict(line.partition(": ")[::2] for line in message.decode().split("\n")))
        assert json.dumps(self.copy.document) == json.dumps(fresh)

    def close(self):
        self.response.close()


class Listener:
    """Opens a table's stream as a member, or as nobody. Use it in a `with`."""

    def __init__(self, server, table, member=None, query="", **headers):
        if member:
            headers["Authorization"] = f"Bearer {table.tokens[member]}"
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.connection.request("GET", f"{table.path}/stream?{query}", headers=headers)
        self.response = self.connection.getresponse()
        self.status = self.response.status

    def message(self):
        """The next message's fields, with a comment under the name ``, or None once the stream has ended."""
        fields = {}
        while (line := self.response.readline().decode()) != "\n":
            if not line:
                return None
            name, _, value = line[:-1].partition(": ")
            fields[name] = value
        return fields

    def events(self, through=None):
        """The events up to a position, or else to the stream's end."""
        events = []
        while (not events or events[-1]["position"] != through) and (message := self.message()) is not None:
            if "data" in message:
                events.append(json.loads(message["data"]))
                assert message["id"] == str(events[-1]["position"])
        return events

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()
        self.connection.close()
