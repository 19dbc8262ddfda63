"""A campaign for a test, in compact notation, through the real routes."""

import copy
import random
from contextlib import contextmanager

import pytest
from werkzeug.test import Client

from api.demo.stage import Refused, Stage
from api.http.app import create_app
from api.http.config import IN_PROCESS
from api.service import open_service
from domain.ledger.followers.past import StoredPast
from projections.games import GAMES
from tests.support.tiny_game import PRESENTATION as HIGH_CARD

ALL_GAMES = (*GAMES.values(), HIGH_CARD)


def seeded_entropy(seed):
    generator = random.Random(seed)
    return lambda size: generator.randbytes(size).hex()


class Host:
    """A service and its application, in this process."""

    def __init__(self, address, seed=None, games=ALL_GAMES, config=IN_PROCESS, **ledger_options):
        if seed is not None:
            ledger_options["entropy"] = seeded_entropy(seed)
        self.address = str(address)
        self.service = open_service(self.address, {each.game.id: each for each in games}, **ledger_options)
        self.ledger = self.service.ledger
        self.app = create_app(self.service, config)
        self.client = Client(self.app, use_cookies=False)
        self.token = self.service.host_token()

    def table(self, game="high-card", dealing="server", **settings):
        table = Table(self.client, self.token, game, "A test", dealing, **settings)
        table.host = self
        return table

    def forget(self):
        """Empty the cache of campaigns, as a restart would."""
        self.ledger.campaigns.clear()

    def close(self):
        self.service.close()


class Table(Stage):
    def add(self, id, /, **fields):
        """Seat a player who is called as their character's id, and add the character."""
        player = self.members.get(id) or self.join(id)
        return self.send("GM", "add-character", **{"id": id, "name": id.title(), "player": player} | fields)

    def key(self, member, scope, name=None, **more):
        """Make a key of a member's, which from now on is called `name`, or else as its scope."""
        body = {"name": name or scope, "scope": scope, **more}
        made = self.request(member, "POST", f"{self.path}/keys", json=body)
        self.tokens[body["name"]] = made["token"]
        return made["id"]

    def through(self, host):
        """The same campaign and members, served by another host."""
        other = copy.copy(self)
        other.host, other.client = host, host.client
        return other

    def gm(self, command, /, **body):
        return self.send("GM", command, **body)

    def do(self, character, command, /, **body):
        return self.send(self.player_of(character), command, character=character, **body)

    def stack(self, character, cards):
        return self.do(character, "report-cards", cards=cards.split())

    def pile(self, character, pile):
        return " ".join(card["id"] for card in self.cards(character, pile))

    def count(self, character, pile):
        return self.get("GM")["characters"][character]["piles"][pile]["count"]

    def events(self, member="GM", **query):
        """Every page of the history."""
        page = self.get(member, "/events", limit=1000, **query)
        events = page["events"]
        while page["next"]:
            page = self.request(member, "GET", page["next"])
            events += page["events"]
        return events

    @property
    def campaign(self):
        """The ledger's own copy, with every secret."""
        return self.host.ledger.campaigns.get(self.id)

    @property
    def past(self):
        return StoredPast(self.host.ledger.store, self.campaign)

    def deck(self, owner):
        return list(self.campaign.state.holding(owner).piles[self.campaign.rulebook.game.deck])

    @contextmanager
    def refusing(self, rule=None, code=None, status=None):
        before = self.get("GM")
        with pytest.raises(Refused) as raised:
            yield raised
        refusal = raised.value
        assert refusal.status < 500, refusal
        assert (rule or refusal.rule, code or refusal.code, status or refusal.status) == (
            refusal.rule,
            refusal.code,
            refusal.status,
        ), refusal
        assert self.get("GM") == before
