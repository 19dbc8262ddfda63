"""A lean HTTP client for the loopback, so that the server's time and not the client's is measured."""

import secrets
import socket


class Connection:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.answers = self.socket.makefile("rb")

    def open(self, token, path, body=None):
        """Send a request, and return the answer's length once its headers have come."""
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: localhost\r\n"
        head += f"Authorization: Bearer {token}\r\n"
        if body is not None:
            head += f"Idempotency-Key: {secrets.token_hex(16)}\r\n"
            head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        self.socket.sendall(f"{head}\r\n".encode() + (body or b""))
        status, length = self.answers.readline(), None
        while (line := self.answers.readline()) != b"\r\n":
            if line.lower().startswith(b"content-length:"):
                length = int(line[15:])
        assert status.split()[1] == b"200", (status, path, self.answers.read(length or 0))
        return length

    def request(self, token, path, body=None):
        return self.answers.read(self.open(token, path, body))

    def wait_for(self, position):
        """Read an event stream up to an event."""
        wanted = f"id: {position}\n".encode()
        while (line := self.answers.readline()) != wanted:
            assert line, "The stream ended"

    def close(self):
        self.answers.close()
        self.socket.close()
