"""Clients that keep playing through faults, and the audit of what they were told."""

import threading
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import count, groupby

import httpx

from api.service import open_service
from domain.engine.prose import ERASED
from domain.engine.secrecy import EVERYTHING
from tests.support.server import cardledger

SHEET = {
    "facts": {"belief": "Nothing is lost", "vice": "Impatient", "trait": "Stubborn"},
    "skills": {"profession": "Courier", "interests": ["Maps", "Knots"]},
    "equipment": "A satchel",
}
PATIENCE_SECONDS = 60
# It swaps the whole hand for a new one: two events, or more when the deck runs out.
REST = "hand-of-exhaustion.rest"


def seated_table(server, clients):
    """A running session with a character for each client."""
    table = server.table("hand-of-exhaustion", gm_confirms="nothing")
    for number in range(clients):
        table.add(f"c{number}", **SHEET)
    table.gm("start-session")
    return table


def eventually(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(0.02)
    return result


@dataclass
class Answered:
    sender: str
    command: str
    key: str
    body: dict
    answer: dict
    tries: int


def send(http, table, sender, key, body, command=REST):
    headers = {"Authorization": f"Bearer {table.tokens[sender]}", "Idempotency-Key": key}
    return http.post(f"{table.path}/commands/{command}", json=body, headers=headers)


def body_for(character, hand):
    return {"character": character, "kind": "overnight", "cards": hand}


class Load:
    """A thread for each character, which sends each command again until it is answered. Use it in a `with`.

    Each names the hand that it was last dealt, so a command that is lost or done twice spoils a later one.
    Every try opens a new connection, and so may reach any worker of any of the servers.
    """

    def __init__(self, table, *servers, pause=0.0):
        self.table, self.servers, self.pause = table, servers, pause
        self.hands = {name: table.pile(name, "hand").split() for name in table.get("GM")["characters"]}
        self.first = table.head
        self.answered = []
        self.setbacks = Counter()
        self._errors = []
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=self._play, args=[s], daemon=True) for s in self.senders()]

    def senders(self):
        return list(self.hands)

    def take_turn(self, insist, character):
        answer = insist(REST, body_for(character, self.hands[character]))
        moves = [move for event in answer["events"] for move in event["moves"]]
        self.hands[character] = [c["id"] for m in moves if m["to"] == "hand" for c in m["cards"]]

    def _play(self, sender):
        limits = httpx.Limits(max_keepalive_connections=0)
        # There is no TLS here, and loading the certificates is slow.
        options = {"timeout": PATIENCE_SECONDS, "trust_env": False, "verify": False, "limits": limits}
        clients = [httpx.Client(base_url=server.url, **options) for server in self.servers]
        numbers = count()

        def insist(command, body):
            turn = (number := next(numbers)) % len(clients)
            key = f"{sender}-{self.first}-{number}"
            return self._insist(clients[turn:] + clients[:turn], sender, command, key, body)

        try:
            while not self._stopping.wait(self.pause):
                self.take_turn(insist, sender)
        except Exception as error:
            self._errors.append(error)
        finally:
            for client in clients:
                client.close()

    def _insist(self, clients, sender, command, key, body):
        deadline = time.monotonic() + PATIENCE_SECONDS
        for tries in count(1):
            assert time.monotonic() < deadline, f"{key} was never answered"
            try:
                response = send(clients[(tries - 1) % len(clients)], self.table, sender, key, body, command)
            except httpx.TransportError as error:
                self.setbacks[type(error).__name__] += 1
            else:
                if response.status_code == 200:
                    self.answered.append(Answered(sender, command, key, body, response.json(), tries))
                    return response.json()
                assert (response.status_code, response.json()["code"]) == (503, "database-unavailable"), (
                    response.text
                )
                assert response.headers["Retry-After"]
                self.setbacks[503] += 1
            time.sleep(0.1)
        return None

    def await_answers(self, more):
        self._await(lambda: len(self.answered), more)

    def await_refusals(self, more):
        self._await(lambda: self.setbacks[503], more)

    def _await(self, counted, more):
        """It fails on a standstill, and never because the machine is slow."""
        wanted = counted() + more
        while (reached := counted()) < wanted:
            eventually(lambda reached=reached: self._errors or counted() > reached)
            assert not self._errors

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, failure, *_):
        self._stopping.set()
        if failure is None:
            for thread in self._threads:
                thread.join()
            assert not self._errors

    def audit(self, server, address=None):
        """The log holds the answered commands, each once and whole, and nothing else."""
        table, address = self.table, address or server.database
        told = sorted(self.answered, key=lambda each: each.answer["position"])
        with closing(open_service(address)) as service:
            campaign = service.ledger.campaigns.get(table.id)
            events = list(campaign.read(EVERYTHING, self.first, campaign.head))
            holdings = campaign.state.play.holdings
        stored = [list(command) for _, command in groupby(events, lambda event: event.command.position)]
        assert told
        assert [[(e.position, e.type, e.character) for e in each] for each in stored] == [
            [(e["position"], e["type"], e["character"]) for e in each.answer["events"]] for each in told
        ]
        for each in told:
            if each.command == REST:
                assert {event["character"] for event in each.answer["events"]} == {each.sender}
        for character, hand in self.hands.items():
            assert sorted(holdings[character].piles["hand"]) == sorted(hand)
            assert len(hand) == 3
            assert len({card for pile in holdings[character].piles.values() for card in pile}) == 52
        for each in [each for each in told if each.tries > 1] + told[:10] + told[-10:]:
            again = send(server.http, table, each.sender, each.key, each.body, each.command).json()
            assert again["position"] == each.answer["position"]
            if each.command == "note":
                # It has been erased since.
                assert [event["data"]["text"] for event in again["events"]] == [ERASED]
            else:
                assert again["events"] == each.answer["events"]
        assert table.head == campaign.head
        verified = cardledger("verify", table.id, database=address)
        assert verified.returncode == 0, verified.stdout + verified.stderr
        assert "Traceback" not in server.output
        print(f"{len(told)} commands, {len(events)} events, setbacks {dict(self.setbacks)}")


class LoadWithRepairs(Load):
    """Meanwhile the GM awards too much gold and retcons that, and writes a note and erases it."""

    repairs = 0

    def senders(self):
        return [*self.hands, "GM"]

    def take_turn(self, insist, sender):
        if sender != "GM":
            super().take_turn(insist, sender)
            return
        award = insist("adjust-item", {"name": "Gold", "amount": 5})["position"]
        note = insist("note", {"text": "Indiscretion"})["position"]
        insist("retcon", {"edits": [{"position": award, "body": {"name": "Gold", "amount": 1}}]})
        insist("redact", {"position": note})
        self.repairs += 1

    def audit(self, server, address=None):
        super().audit(server, address)
        table = self.table
        assert [item["count"] for item in table.get("GM")["stash"]] == [self.repairs]
        assert table.get("GM", "/events", q="indiscretion")["events"] == []
        export = table.request("GM", "POST", f"{table.path}/export/full")
        assert export.count('"NoteWritten"') == self.repairs
        assert "Indiscretion" not in export
        print(f"{self.repairs} retcons and erasures")
