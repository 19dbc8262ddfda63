"""Long campaigns of Fated Hand, played by a bot that picks from the legal actions in this process."""

import random
import secrets

import msgspec

from domain.campaign.requests import needs_approval, submit
from domain.campaign.sessions import EndSession, StartSession
from domain.engine.secrecy import Viewer
from domain.games.fated_hand.rests import Rest
from domain.ledger.caller import THE_HOST
from domain.ledger.followers.upkeep import catch_up_followers
from domain.ledger.log.sealing import sealed
from domain.ledger.store.entries import Receipt
from domain.refusals import Refusal
from tests.support.tables import Table

GAME = "fated-hand"
SESSION_EVENTS = 400
# A table's mix of commands. What is not listed is never sent.
WEIGHTS = {
    "resolve": 12,
    "play": 8,
    "burn": 5,
    "use": 2,
    "move": 1,
    "act": 1,
    "discard": 1,
    "activate": 8,
    "end-activation": 3,
    "start-round": 1,
    "end-round": 0.5,
    "rest": 1,
    "heal": 1,
    "boundary": 0.2,
    "draw-step": 1,
    "end-effect": 1,
    "gain-condition": 0.05,
    "remove-condition": 0.2,
}


def seated(host):
    """A new campaign with three players' characters and a unit of the GM's."""
    table = host.table(GAME, gm_confirms="nothing")
    for ready in table.request("GM", "GET", f"/v1/games/{GAME}")["ready_made"]:
        table.add(ready["id"], **ready | {"health": 500})
    table.gm("add-unit", id="raider", name="Raider", attributes={"might": 2}, health=500)
    table.gm("start-session")
    return table


class Player:
    """Decides commands on a state of its own. Chance is seeded, so they are as good when sent later."""

    def __init__(self, table, seed=1):
        self.table = table
        self.ledger = table.host.ledger
        self.campaign = table.campaign
        self.state = self.campaign.state
        self.random = random.Random(seed)
        self.past = table.past
        self.names = {member: name for name, member in table.members.items()}
        self.kinds = [self.campaign.rulebook.commands[f"{GAME}.{verb}"] for verb in WEIGHTS]
        self.session_began = self.state.position

    def _candidates(self):
        state, rulebook, gm = self.state, self.campaign.rulebook, self.table.members["GM"]
        if state.record.session is None:
            self.session_began = state.position
            yield StartSession()
        if state.table.mode == "freeform" and not state.table.open_actions:
            # Left to chance, decks wear away to nothing.
            worn = [c for c in state.play.characters if state.count(c, "exhaust") > 5]
            yield from (Rest(character, "full") for character in worn)
        if state.position - self.session_began > SESSION_EVENTS:
            yield EndSession()
        ref = self.ledger.environment.referee(self.past, state, gm, "offers")
        seen = Viewer.of(state.record, gm).see(state, rulebook.game.piles)
        for _ in range(10_000):
            (kind,) = self.random.choices(self.kinds, WEIGHTS.values())
            if offers := list(kind.offers(ref, seen)):
                yield self.random.choice(offers).example

    def move(self):
        """The next command, with its sender, its name and the referee who accepted it."""
        rulebook, gm = self.campaign.rulebook, self.table.members["GM"]
        for command in self._candidates():
            seat = self.state.record.seats.get(command.subject())
            name = rulebook.names[type(command)]
            for sender in [seat.player, gm] if seat and seat.player and command.sender != "gm" else [gm]:
                ref = self.ledger.environment.referee(self.past, self.state, sender, name)
                if needs_approval(ref, command):
                    continue
                try:
                    submit(ref, command)
                except Refusal as refusal:
                    # Only the GM resolves an action that could still be answered.
                    if refusal.rule == "FH-15":
                        continue
                    break
                self.state = ref.state
                return sender, name, command, ref
        raise AssertionError("The table is stuck")

    def script(self, commands):
        """The next commands, each as a token, a path, a body and the position that it ends at."""
        return [
            (
                self.table.tokens[self.names[sender]],
                f"{self.table.path}/commands/{name}",
                msgspec.json.encode(command),
                ref.state.position,
            )
            for sender, name, command, ref in (self.move() for _ in range(commands))
        ]

    def store(self, events=0, commands=0):
        """Play on to at least this many events in all, and this many more commands, appending in batches."""
        batch = []
        while self.state.position < events or commands > 0:
            filed = sealed(self.campaign.id, self.move()[3].events, self.ledger.environment.entropy)
            filed[0].entry.receipt = Receipt(
                secrets.token_hex(8), secrets.token_hex(16), secrets.token_hex(16)
            )
            batch += filed
            commands -= 1
            if len(batch) > 5_000:
                self.ledger.store.log.append(batch)
                batch = []
        self.ledger.store.log.append(batch)
        return settled(self.table)


def settled(table):
    """With the snapshots, the index and the tree that play through the server would have kept up."""
    table.host.forget()
    catch_up_followers(table.host.ledger.store, table.campaign)
    return table


def played(host, events=0, commands=0, seed=1):
    return Player(seated(host), seed).store(events, commands)


def copied(table, host):
    """The same log and tokens in another database."""
    ledger = host.ledger
    with ledger.store.database.transaction() as transaction:
        for name, column in (("events", "originator_id"), ("tokens", "campaign")):
            transaction.insert(name, _rows(table, name, column))
    return settled(table.through(host))


def _rows(table, name, column):
    query = f"SELECT * FROM {name} WHERE {column} = ?"
    database = table.host.ledger.store.database
    if name == "tokens":
        yield from database.read(query, (table.id,))
        return
    for after in range(0, table.head, 5_000):
        page = " AND originator_version > ? AND originator_version <= ?"
        yield from database.read(query + page, (table.id, after, after + 5_000))


def reopened(host):
    """The only campaign of a database that an earlier run left, with new tokens."""
    (id,) = host.ledger.store.log.campaigns()
    table = object.__new__(Table)
    table.__dict__.update(host=host, client=host.client, game=GAME, id=id, path=f"/v1/campaigns/{id}")
    table.members = {
        member.name: key for key, member in host.ledger.campaigns.get(id).state.record.members.items()
    }
    table.tokens = {
        name: host.ledger.membership.reissue_token(host.ledger.campaigns.get(id), THE_HOST, member).token
        for name, member in table.members.items()
    }
    return table
