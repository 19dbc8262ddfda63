"""A bot for play-by-post, in any game. When play waits for its member, it posts their choices.

It needs `pip install standardwebhooks`, a key with the scope `play`, and a server that may call it:
CARDLEDGER_TOKEN=cl_... python bot.py http://127.0.0.1:8000 http://127.0.0.1:9000

Its chat is the terminal. For a real one, replace `post` and the loop over `sys.stdin`.
"""

import json
import os
import re
import sys
import time
import uuid
from copy import deepcopy
from http.client import HTTPException
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Lock, Thread
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from standardwebhooks import Webhook, WebhookVerificationError

# The groups of actions that head the menu, in this order.
FIRST = ["request", "step", "card", "action", "rest", "ruling", "table"]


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
        warned = False
        while True:
            try:
                with urlopen(Request(self.url + path, data, headers, method=method), timeout=45) as answer:
                    return json.load(answer)
            except HTTPError as error:
                if error.code < 500 and error.code != 429:
                    raise Refused(json.load(error)["detail"]) from None
                time.sleep(int(error.headers.get("Retry-After", 2)))
            except (OSError, HTTPException) as error:
                if not warned:
                    post(f"The server does not answer, so trying until it does: {error}")
                warned = True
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
                self.offer()

    def offer(self):
        offered = self.seat.ask("GET", "/actions")
        # Copies of a card read alike, and share a line.
        distinct = {
            described(action) if action["group"] == "card" else index: action
            for index, action in enumerate(offered["actions"])
        }
        actions = sorted(distinct.values(), key=rank)
        self.menu = {str(number): action for number, action in enumerate(actions, 1)}
        self.position = offered["position"]
        lines = [waiting["text"] for waiting in offered["waiting_for"]]
        lines += [f"{number}. {described(action)}" for number, action in self.menu.items()]
        post(*lines, "Reply with a number and any choices, as in: 2 card=Cleave. An empty reply looks again.")

    def reply(self, text):
        with self.lock:
            try:
                if text.strip():
                    self.play(*re.split(r"\s+(?=[\w.]+=)", text.strip()))
                self.offer()
            except Refused as refusal:
                post(f"Refused: {refusal}")

    def play(self, number, *choices):
        if number not in self.menu:
            raise Refused(f"Choose from 1 to {len(self.menu)}, and give each choice as field=value.")
        action = self.menu[number]
        body = deepcopy(action["example"]) | {"expected_position": self.position}
        for field, _, typed in (choice.partition("=") for choice in choices):
            fill(body, field, value_of(action, field, typed.removeprefix('"').removesuffix('"')))
        told = self.seat.ask("POST", f"/commands/{action['command']}", body)
        post(*(event["text"] for event in told["events"]))


def rank(action):
    return FIRST.index(action["group"]) if action["group"] in FIRST else len(FIRST)


def described(action):
    """The label, whose action it is, and each field with its options or the example's value."""
    choices = [
        f"{field}: {', '.join(option['label'] for option in choice['options'])}"
        for field, choice in action["choices"].items()
    ]
    asks = [
        f"{field}={json.dumps(action['example'][field], ensure_ascii=False)}"
        if field in action["example"]
        else f"{field}=…"
        for field in action["asks"]
        if field not in action["choices"]
    ]
    whose = f" ({action['character']})" if action["character"] else ""
    return "; ".join([action["label"] + whose, *choices, *asks])


def value_of(action, field, typed):
    example = action["example"].get(field)
    if choice := action["choices"].get(field):
        options = list(choice["options"])
        if "min" in choice or "max" in choice:
            return [picked(options, label.strip()) for label in typed.split(",") if label]
        return picked(options, typed)
    if isinstance(example, str):
        return typed
    try:
        value = json.loads(typed)
    except ValueError:
        return typed.split(",") if isinstance(example, list) else typed
    spending = action["command"] == "adjust-item" and field == "amount" and example < 0
    return -abs(value) if spending and isinstance(value, int) else value


def picked(options, label):
    """Each mention takes another copy of a card. What is no label is for the server to look up."""
    for option in options:
        if option["label"].casefold() == label.casefold():
            options.remove(option)
            return option["value"]
    return label


def fill(body, field, value):
    """A dotted name is a nested field."""
    *outer, last = field.split(".")
    for name in outer:
        if not isinstance(body.get(name), dict):
            body[name] = {}
        body = body[name]
    body[last] = value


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
