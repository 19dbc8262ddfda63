"""A lean HTTP client for the loopback, so that the server's time and not the client's is measured."""

import io
import secrets
import socket


class Connection:
    def __init__(self, port, *headers):
        self.headers = "".join(f"{header}\r\n" for header in headers)
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.answers = self.socket.makefile("rb")
        self.chunk = io.BytesIO()

    def open(self, token, path, body=None):
        """Send a request, and return the answer's length once its headers have come."""
        head = f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: localhost\r\n"
        head += f"Authorization: Bearer {token}\r\n{self.headers}"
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
        self._read_through(f"id: {position}\n".encode())

    def read_message(self, name):
        """Read an event stream to the end of the next message with this name."""
        self._read_through(f"event: {name}\n".encode())
        self._read_through(b"\n")

    def _read_through(self, wanted):
        while (line := self._line_of_stream()) != wanted:
            assert line, "The stream ended"

    def _line_of_stream(self):
        """A line of a chunked body, or nothing at its end. It may span chunks."""
        while not (line := self.chunk.readline()).endswith(b"\n"):
            size = int(self.answers.readline() or b"0", 16)
            if not size:
                return b""
            self.chunk = io.BytesIO(line + self.answers.read(size + 2)[:-2])
        return line

    def close(self):
        self.answers.close()
        self.socket.close()
