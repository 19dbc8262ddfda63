"""A TCP relay on the loopback, in front of a test's own server, that can lose, delay and withhold traffic."""

import socket
import threading
from contextlib import suppress


class Relay:
    """Use it in a `with`. While `flowing` is clear, connections stay open and nothing passes."""

    def __init__(self, port):
        self._target = ("127.0.0.1", port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.flowing = threading.Event()
        self.flowing.set()
        self.refusing = False
        self.sprung = threading.Event()
        self._traps = []
        self._sockets = set()

    def lose_reply(self, marker, then_refuse=False):
        """Deliver the next message that holds the marker, and hang up in place of its reply."""

        def spring(client, server, message):
            server.sendall(message)
            server.muted.wait()
            self.refusing = then_refuse
            self._hang_up(*(self._sockets if then_refuse else [client, server]))

        self._arm(marker, spring)

    def delay(self, marker):
        """Hang up on the next message that holds the marker. The result delivers it, and awaits the reply."""
        held = []

        def spring(client, server, message):
            held.extend([server, message])
            self._hang_up(client)

        def deliver():
            server, message = held
            server.sendall(message)
            assert server.muted.wait(30)

        self._arm(marker, spring)
        return deliver

    def _arm(self, marker, spring):
        self.sprung.clear()
        self._traps.append((marker, spring))

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = self._listener.accept()[0], _Upstream()
                self._sockets |= {client, server}
                if self.refusing or server.connect_ex(self._target):
                    self._hang_up(client, server)
                    continue
                for direction in (self._send, self._reply):
                    threading.Thread(target=direction, args=[client, server], daemon=True).start()

    def _send(self, client, server):
        with suppress(OSError):
            while message := client.recv(1 << 20):
                self.flowing.wait()
                if spring := self._take_trap(message):
                    server.muted = threading.Event()
                    spring(client, server, message)
                    self.sprung.set()
                    return
                server.sendall(message)
        self._hang_up(client, server)

    def _take_trap(self, message):
        with suppress(IndexError):
            if self._traps[0][0] in message:
                return self._traps.pop()[1]
        return None

    def _reply(self, client, server):
        with suppress(OSError):
            while message := server.recv(1 << 20):
                self.flowing.wait()
                if server.muted:
                    server.muted.set()
                else:
                    client.sendall(message)
        self._hang_up(client, server)

    def _hang_up(self, *sockets):
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.flowing.set()
        self._hang_up(self._listener, *self._sockets)


class _Upstream(socket.socket):
    # Once there is an event here, a reply sets it and goes no further.
    muted = None
