"""A bot for play-by-post, in any game. When play waits for its member, it posts their choices.

It needs `pip install standardwebhooks`, a key with the scope `play`, and a server that may call it:
CARDLEDGER_TOKEN=cl_... python bot.py http://127.0.0.1:8000 http://127.0.0.1:9000

Its chat is the terminal. For a real one, replace `post` and the loop over `sys.stdin`.
"""

import json
import os
import re
import shlex
import sys
import time
import uuid
from http.client import HTTPException
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Lock, Thread
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from standardwebhooks import Webhook, WebhookVerificationError


class Refused(Exception):
    """Something cannot be done, for this reason."""


def post(*lines):
    """Other people wrote much of this, so it must not be able to steer the terminal."""
    print("\n".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line) for line in lines), flush=True)


class Seat:
    """A key, and the campaign that it belongs to."""

    def __init__(self, server, token):
        self.token = token
        self.url = f"{server.rstrip('/')}/v1/campaigns"
        self.url += "/" + self.ask("GET", "")["campaigns"][0]["id"]

    def ask(self, method, path, body=None):
        """Try until the server answers. The Idempotency-Key makes that safe for a command too."""
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": "application/json",
            "Idempotency-Key": str(uuid.uuid4()),
        }
        data = None if body is None else json.dumps(body).encode()
        while True:
            try:
                with urlopen(Request(self.url + path, data, headers, method=method), timeout=45) as answer:
                    return json.load(answer)
            except HTTPError as error:
                if error.code < 500 and error.code != 429:
                    raise Refused(json.load(error)["detail"]) from None
                time.sleep(int(error.headers.get("Retry-After", 2)))
            except (OSError, HTTPException):
                time.sleep(2)


class Bot:
    def __init__(self, seat):
        self.seat = seat
        self.menu = {}
        # The position that the menu is of.
        self.position = 0
        self.lock = Lock()

    def hear(self, message):
        """A message may come twice, or after the player has moved, so a menu that is as new stands."""
        with self.lock:
            if message["type"] == "campaign.turn" and message["position"] > self.position:
                post(*(waiting["text"] for waiting in message["data"]["waiting_for"]))
                self.offer()

    def offer(self):
        offered = self.seat.ask("GET", "/actions")
        self.menu = {str(number): action for number, action in enumerate(offered["actions"], 1)}
        self.position = offered["position"]
        lines = [f"{number}. {described(action)}" for number, action in self.menu.items()]
        post(*lines, "Reply with a number and any choices, as in: 2 card=Cleave. An empty reply looks again.")

    def reply(self, text):
        with self.lock:
            try:
                if text.strip():
                    self.play(*shlex.split(text))
                self.offer()
            except (Refused, ValueError) as refusal:
                post(f"Refused: {refusal}")

    def play(self, number, *choices):
        if number not in self.menu:
            raise Refused(f"Choose from 1 to {len(self.menu)}.")
        action = self.menu[number]
        body = action["example"] | {"expected_position": self.position}
        for field, _, typed in (choice.partition("=") for choice in choices):
            body[field] = value_of(action, field, typed)
        told = self.seat.ask("POST", f"/commands/{action['command']}", body)
        post(*(event["text"] for event in told["events"]))


def described(action):
    choices = [
        f"{field}: {', '.join(option['label'] for option in choice['options'])}"
        for field, choice in action["choices"].items()
    ]
    return "; ".join([action["label"], *choices, *(f"{field}=…" for field in action["asks"])])


def value_of(action, field, typed):
    """The server takes a name for an id, so a name needs no looking up here."""
    example = action["example"].get(field)
    if isinstance(example, list):
        return typed.split(",")
    return int(typed) if not isinstance(example, str) and re.fullmatch(r"-?\d+", typed) else typed


def receiver(bot, secret):
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            try:
                bot.hear(Webhook(secret).verify(body, dict(self.headers)))
                self.send_response(204)
            except WebhookVerificationError:
                self.send_response(401)
            self.end_headers()

        def log_message(self, *_):
            pass

    return Receiver


def main(server, own_url, token):
    seat, own = Seat(server, token), urlsplit(own_url)
    # Its key lists only the webhooks that it made, and their secrets were shown to an earlier run.
    for earlier in seat.ask("GET", "/webhooks")["webhooks"]:
        seat.ask("DELETE", f"/webhooks/{earlier['id']}")
    secret = seat.ask("POST", "/webhooks", {"url": own_url, "on": "my-turn"})["secret"]
    bot = Bot(seat)
    bot.offer()
    listener = HTTPServer((own.hostname, own.port), receiver(bot, secret))
    Thread(target=listener.serve_forever, daemon=True).start()
    for line in sys.stdin:
        bot.reply(line)


if __name__ == "__main__":
    if len(sys.argv) != 3 or "CARDLEDGER_TOKEN" not in os.environ:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:], os.environ["CARDLEDGER_TOKEN"])
    except Refused as refusal:
        sys.exit(str(refusal))
