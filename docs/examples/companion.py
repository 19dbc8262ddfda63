"""A terminal companion that follows a table and plays from the legal actions, in any game.

Run it as `CARDLEDGER_TOKEN=cl_... python companion.py http://127.0.0.1:8000`.
"""

import json
import os
import re
import sys
import time
import uuid
from http.client import HTTPException
from threading import Thread
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Refused(Exception):
    """The server said no, and this is its reason."""


def say(text):
    """Other people wrote much of this, so it must not be able to steer the terminal."""
    print(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text) + "\n", end="", flush=True)


class Seat:
    """A token, and the campaign that it belongs to."""

    def __init__(self, server, token):
        self.token = token
        self.url = f"{server.rstrip('/')}/v1/campaigns"
        self.url += "/" + self.ask("")["campaigns"][0]["id"]

    def open(self, path, body=None, headers=None):
        """Try until the server answers. An Idempotency-Key makes that safe for a command too."""
        headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}
        if body is not None:
            headers |= {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
            body = json.dumps(body).encode()
        while True:
            try:
                return urlopen(Request(self.url + path, body, headers), timeout=45)
            except HTTPError as error:
                if error.code < 500 and error.code != 429:
                    raise Refused(json.load(error)["detail"]) from None
                time.sleep(int(error.headers.get("Retry-After", 2)))
            except (OSError, HTTPException) as error:
                say(f"No answer ({error}). Trying again.")
                time.sleep(2)

    def ask(self, path, body=None):
        with self.open(path, body) as answer:
            return json.load(answer)

    def events(self, after):
        """Every event after a position, once each, across lost connections."""
        while True:
            with self.open("/stream", headers={"Last-Event-ID": str(after)}) as stream:
                try:
                    for line in stream:
                        if line.startswith(b"data: ") and line.endswith(b"\n"):
                            event = json.loads(line.removeprefix(b"data: "))
                            after = event["position"]
                            yield event
                except (OSError, HTTPException):
                    say("The connection was lost.")
            time.sleep(1)


def follow(seat, after):
    try:
        for event in seat.events(after):
            say(f"#{event['position']} {event['text']}")
    except Refused as refusal:
        say(str(refusal))


def show(seat):
    """Print this member's cards and what they may do, and return those actions."""
    characters, offered = seat.ask("")["characters"], seat.ask("/actions")
    for character in [characters[id] for id in seat.ask("/me")["characters"] if id in characters]:
        for name, pile in character["piles"].items():
            if pile["count"]:
                cards = ", ".join(card["name"] for card in pile.get("cards", [])) or f"{pile['count']} cards"
                say(f"{character['name']}'s {name}: {cards}")
    for waiting in offered["waiting_for"]:
        say(waiting["text"])
    for number, action in enumerate(offered["actions"], 1):
        say(f"{number:3}. {action['label']}")
    say("Type a number, Enter to look again, or q to quit.")
    return offered["actions"]


def picked(items, typed):
    """The items with the numbers that were typed."""
    numbered = {str(number): item for number, item in enumerate(items, 1)}
    if not numbered.keys() >= set(typed.split()):
        raise Refused(f"Choose from 1 to {len(items)}.")
    return [numbered[number] for number in typed.split()]


def filled_in(action):
    """The action's example, with any of its fields that the player would rather have otherwise."""
    body = action["example"]
    for field, choice in action["choices"].items():
        options = ", ".join(f"{n} {option['label']}" for n, option in enumerate(choice["options"], 1))
        say(f"{field}: {options}. Enter keeps {json.dumps(body.get(field))}.")
        if values := [option["value"] for option in picked(choice["options"], input())]:
            *parents, name = field.split(".")
            within = body
            for parent in parents:
                within = within.setdefault(parent, {})
            within[name] = values if "min" in choice or "max" in choice else values[0]
    # With real cards and dice, those in the example are only samples.
    for field in [*action["asks"], *(field for field in ("drawn", "rolled") if field in body)]:
        say(f"{field}? Enter keeps {json.dumps(body.get(field))}.")
        if typed := input().strip():
            try:
                body[field] = typed if isinstance(body.get(field), str) else json.loads(typed)
            except ValueError:
                body[field] = typed
    return body


def main(server, token):
    seat = Seat(server, token)
    table = seat.ask("")
    say(f"{table['name']} ({table['game']})")
    Thread(target=follow, args=[seat, table["head"]], daemon=True).start()
    while True:
        actions = show(seat)
        if (typed := input().strip()) == "q":
            return
        try:
            for action in picked(actions, typed):
                seat.ask(f"/commands/{action['command']}", filled_in(action))
        except Refused as refusal:
            say(f"Refused: {refusal}")


if __name__ == "__main__":
    if len(sys.argv) != 2 or "://" not in sys.argv[1] or "CARDLEDGER_TOKEN" not in os.environ:
        sys.exit(__doc__)
    try:
        main(sys.argv[1], os.environ["CARDLEDGER_TOKEN"])
    except Refused as refusal:
        sys.exit(str(refusal))
    except (EOFError, KeyboardInterrupt):
        pass
