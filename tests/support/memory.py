"""A campaign for a test of rules, in memory: no Flask, no database and no clock.

Such a test has three parts. Given: a table that earlier commands have set up. When: one more
command. Then: its events or its refusal, and what the table shows.
"""

import itertools
from contextlib import contextmanager
from datetime import UTC, datetime

import msgspec

from api.demo.stage import Outcome, Refused
from api.http.problems import problem_response
from api.schemas import parse
from domain.campaign import members
from domain.engine.secrecy import EVERYTHING
from domain.engine.state import HOST
from domain.ledger.followers.index import terms_of
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.sealing import open_entry, sealed
from domain.ledger.writing.environment import Environment
from domain.refusals import Refusal
from projections.reader import Reader
from projections.views.actions import legal_actions
from projections.views.history import event_view
from projections.views.table import character_detail, table_view
from tests.support.dry_runs import submit_against_dry_run
from tests.support.tables import ALL_GAMES, Table, seeded_entropy

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)


class MemoryPast:
    """A campaign's entries, and the state after each. It is the campaign's log too."""

    def __init__(self, rulebook):
        self.campaign = Campaign.empty("in-memory", rulebook, self)
        self._entries, self._states = [], [self.campaign.state]

    def append(self, entries):
        """States are evolved from the entries, as a replay would, and not taken from the referee."""
        rulebook = self.campaign.rulebook
        for entry in entries:
            event = open_entry(entry, rulebook, EVERYTHING)
            state = rulebook.evolution.copy(self._states[-1])
            rulebook.evolution.evolve(
                state, event, self.play_at(event.fact.to) if event.type == "Rewound" else None
            )
            self._entries.append(entry)
            self._states.append(state)
        self.campaign = self.campaign.moved_on(self._states[-1])

    def read(self, campaign, after, through):
        return iter(self._entries[after:through])

    def pick(self, campaign, positions, newest_first=False):
        return [self._entries[position - 1] for position in sorted(positions, reverse=newest_first)]

    def state_at(self, position):
        return self._states[position]

    def play_at(self, position):
        return self.campaign.rulebook.evolution.copy(self._states[position]).play

    def event(self, position):
        return self.campaign.event(position)

    def events(self, after, through):
        return self.campaign.read(EVERYTHING, after, through)

    def first(self, term, after=0):
        return next(self._positions(term, after), None)

    def last(self, term):
        return max(self._positions(term, 0), default=None)

    def count(self, term, most):
        return len(list(itertools.islice(self._positions(term, 0), most)))

    def _positions(self, term, after):
        game = self.campaign.rulebook.game
        events = self.events(after, self.campaign.head)
        return (event.position for event in events if term in dict(terms_of(game, event)))


class MemoryTable(Table):
    """It reads as a `Table` does, but has only the table, characters, actions, odds and the history."""

    def __init__(self, game="high-card", dealing="server", seed=None, **settings):
        assert dealing == "table" or seed is not None, "When the server deals, say which seed: seed=1."
        self.game, self.members = game, {"GM": "m-0"}
        self._presentation = next(each for each in ALL_GAMES if each.game.id == game)
        self._rulebook = self._presentation.rulebook
        self._environment = Environment(parse, lambda: NOON, seeded_entropy(seed or 0))
        self._past = MemoryPast(self._rulebook)

        def found(ref):
            members.create_campaign(ref, "A test", dealing, parse(settings, ref.game.settings))
            members.add_member(ref, "m-0", "GM", "gm", "credential")

        self._decide(HOST, "create-campaign", found)

    @property
    def past(self):
        return self._past

    @property
    def campaign(self):
        return self._past.campaign

    def join(self, name, role="player"):
        member = f"m-{len(self.members)}"
        self._decide(
            "m-0", "add-member", lambda ref: members.add_member(ref, member, name, role, "credential")
        )
        self.members[name] = member
        return member

    def send(self, member, command, /, **body):
        commands, before = self._rulebook.commands, self.campaign.head
        name = command if command in commands else f"{self.game}.{command}"

        def decide(ref):
            submit_against_dry_run(ref, parse(_as_json(body), commands[name]))

        self._decide(self.members[member], name, decide)
        return Outcome(self.campaign.head, self.events(member, after=before))

    def events(self, member="GM", type=None, after=0, **query):
        reader = self._reader(member, query)
        assert not query, "The history has its other filters only on a server."
        events = [e for e in reader.events(after, reader.position) if not type or e.type in type.split(",")]
        return _as_json([event_view(self._presentation, e, self.campaign.state.record) for e in events])

    def get(self, member, path="", /, **query):
        with _as_problem():
            reader = self._reader(member, query)
            match path.split("/")[1:]:
                case []:
                    return _as_json(table_view(reader))
                case ["characters", character]:
                    return _as_json(character_detail(reader, character))
                case ["actions"]:
                    return _as_json(legal_actions(self._environment, reader))
                case ["odds"]:
                    return _as_json(self._odds(reader, **query))
        raise AssertionError(f"Only a server has {path}: use host.table.")

    def _odds(self, reader, character, **query):
        text = {name: str(value) for name, value in query.items() if value is not None}
        question = parse(text, self._presentation.odds_query, from_text=True)
        return self._presentation.odds(reader.seen, character, question)

    def _reader(self, member, query):
        """Takes `at` and `as` out of the query."""
        position = query.pop("at", self.campaign.head)
        return Reader(self._past, self._presentation, self.members[member], position, query.pop("as", None))

    def _decide(self, actor, command, decide):
        ref = self._environment.referee(self._past, self.campaign.state, actor, command)
        with _as_problem():
            decide(ref)
        self._past.append(each.entry for each in sealed("in-memory", ref.events, lambda size: "00" * size))
        assert self.campaign.state == ref.state, "A replay differs from what was decided."


def _as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


@contextmanager
def _as_problem():
    try:
        yield
    except Refusal as refusal:
        raise Refused(problem_response(refusal).json) from None
