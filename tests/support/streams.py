"""A client of the event stream, on a socket of its own."""

import http.client
import json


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
