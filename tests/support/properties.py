"""What must hold of any campaign of any game."""

import re
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from api.demo.stage import Refused
from api.http.app import ROUTES
from api.http.routing import CAMPAIGN
from domain.engine.secrecy import EVERYTHING, NO_SECRETS, Sight, Viewer
from domain.ledger.log.replay import Replay
from domain.ledger.store.entries import PlacedEntry
from domain.ledger.store.migrations import DERIVED_TABLES
from domain.ledger.transfer.exporting import archive
from domain.ledger.transfer.lines import FULL
from projections.views import notices
from tests.support import archives, checker, searching
from tests.support.tables import Host

_NOT_VIEWS = ("/stream", "/checkpoint", "/export", "/keys", "/webhooks")
PREPARED_AS = "Behind the screen"
DEALS = ("start-session", "deal", "start-round", "start-scene", "start-combat", "join-combat")


def check_benched_sit_out(table, offered):
    """Nothing waits for a benched character, and no offer of play is for them or aimed at them."""
    state, commands = table.campaign.state, table.campaign.rulebook.commands
    benched = state.play.characters.keys() - set(state.in_play)
    assert not benched & {waiting["character"] for waiting in offered["waiting_for"]}
    for action in offered["actions"] + offered["blocked"]:
        kind = commands[action["command"]]
        if kind.needs_session and not kind.is_upkeep:
            named = {option["value"] for choice in action["choices"].values() for option in choice["options"]}
            assert not benched & {action["character"], *named}, action


def check_not_stuck(table):
    """The GM can move on whatever is waited for, and there is always something of the game to do."""
    offered = table.get("GM", "/actions")
    commands = {action["command"] for action in offered["actions"] + offered["blocked"]}
    if "start-session" in commands:
        return
    for waiting in offered["waiting_for"]:
        assert commands & {*waiting["commands"], "cancel-pending"}, waiting
    assert any("." in command for command in commands)


def check_waiting_is_public(table):
    """Whom the table waits for is the same to one who knows every card as to one who knows none."""
    game, state = table.campaign.rulebook.game, table.campaign.state
    assert game.waiting(state) == game.waiting(NO_SECRETS.see(state, game.piles))


def check_conservation(table):
    """After each event every card is in one pile, and cards come and go only by moves that say so."""
    campaign = table.campaign
    expected = {0: Counter()}
    replay, state = Replay(table.host.ledger.store, campaign), campaign.rulebook.evolution.initial()
    for event in campaign.read(EVERYTHING, 0, campaign.head):
        replay.evolve(state, event.position)
        if event.command.name.endswith(DEALS):
            assert not any(state.is_benched(move.owner) for move in event.moves if move.how != "named"), event
        places = expected[event.fact.to if event.type == "Rewound" else event.position - 1].copy()
        for move in event.moves:
            for card in move.cards or ():
                assert move.source is None or places[move.owner, move.source, card.id] == 1, event
                places.subtract([(move.owner, move.source, card.id)] * (move.source is not None))
                places.update([(move.owner, move.target, card.id)] * (move.target is not None))
        expected[event.position] = +places
        holdings = state.play.holdings.items()
        actual = [
            (owner, pile, card) for owner, h in holdings for pile, cards in h.piles.items() for card in cards
        ]
        assert Counter(actual) == expected[event.position], event
        assert sorted((o, card) for o, _, card in actual) == sorted(
            (o, card) for o, h in holdings for card in h.cards
        )
    assert state == campaign.state


class Watch:
    """Keeps what members saw live, to compare with replays."""

    def __init__(self, table, members):
        self.table = table
        self.members = members
        self.seen = []

    def _audiences(self, member):
        return Sight.of(self.table.campaign.state.record, self.table.members[member]).audiences

    def remember(self, member):
        check_waiting_is_public(self.table)
        self.seen.append((member, self._audiences(member), self.table.get(member)))

    def check_replay(self):
        table, ledger = self.table, self.table.host.ledger
        history = table.events()
        for dropped, sample in ((False, self.seen), (True, self.seen[::-7])):
            if dropped:
                for name in DERIVED_TABLES:
                    ledger.store.database.write(f"DELETE FROM {name}")
                table.host.forget()
            for member, audiences, live in sample:
                # A viewpoint only narrows: it cannot give back a character that has since changed hands.
                if audiences <= self._audiences(member):
                    replayed = table.get(member, at=live["position"], **{"as": table.members[member]})
                    assert replayed == live | {"head": replayed["head"]}
        assert table.events() == history


def check_portable(table):
    """Whatever was accepted is exported, verifies for its reader and the second checker, and is imported."""
    campaign, signer = table.campaign, table.host.service.signer()
    assert archives.verify(archives.export(table, "GM")).verified
    # A full export by its route would reshuffle the decks.
    text = b"".join(archive(campaign, EVERYTHING, FULL, signer)).decode()
    checker.check(text)
    with tempfile.TemporaryDirectory() as folder, closing(Host(Path(folder, "moved.db"))) as target:
        moved = archives.imported(table, target, text)
        assert moved.past.state_at(campaign.head) == campaign.state


def outlets(table, position):
    """Every read of a campaign, as a path and a query, found from the routes that are declared."""
    state = table.past.state_at(position)
    fillings = {
        "character": list(state.play.characters) + ["gm"] * ("gm" in state.play.holdings),
        "session": list(range(1, state.record.sessions + 1))[-2:],
        "position": range(position, 0, -max(1, position // 8)),
        "page": list(range(1, state.record.pages + 1))[-3:],
        "dispute": list(range(1, state.record.disputes + 1))[-2:],
    }
    for route in (route for routes in ROUTES.values() for route in routes.all):
        path = route.path.removeprefix(CAMPAIGN)
        if route.method != "GET" or path == route.path or path in _NOT_VIEWS:
            continue
        fields = getattr(route.hints.get("query"), "__struct_encode_fields__", ())
        values = {"at": position, "limit": 1000, "from": max(1, position - 25), "to": position}
        query = {name: value for name, value in values.items() if name in fields}
        variable = re.search(r"<(?:\w+:)?(\w+)>", path)
        for filling in fillings.get(variable[1], ()) if variable else [None]:
            filled = path.replace(variable[0], str(filling)) if variable else path
            yield filled, query
            if path.endswith("/report"):
                yield from ((filled, query | {"format": name}) for name in ("markdown", "csv", "html"))
    yield from searching.searches_for_secrets(table, position)
    for owner, holding in state.play.holdings.items():
        for card in sorted(holding.cards)[:: max(1, len(holding.cards) // 3)]:
            yield "/events", {"character": owner, "card": card}
        for card in sorted(holding.cards)[-1:]:
            for typed in {card.rpartition("-")[0] or "unheard-of", holding.cards[card].name}:
                yield "/events", {"character": owner, "card": typed}


def check_secrecy(table, outsider, random):
    """A member gets the same answers from a database that never had the secrets which they may not read."""
    campaign = table.campaign
    viewer = Viewer.of(campaign.state.record, table.members[outsider])
    unshown = _never_shown(campaign, viewer)
    with tempfile.TemporaryDirectory() as folder:
        twin = table.through(Host(Path(folder, "twin.db"), games=list(table.host.service.games.values())))
        try:
            _copy_without_secrets(table, viewer, twin.host.ledger)
            for position in (campaign.head, random.randint(1, campaign.head)):
                for path, query in outlets(table, position):
                    answer = answer_to(table, outsider, path, query)
                    assert not unshown & set(_strings(_without_new_decks(answer, path))), (path, query)
                    assert PREPARED_AS not in str(answer), (path, query)
                    # Trials need secrets, so `disclosure.py` compares them at a twin with made-up ones.
                    if path != "/actions":
                        assert _bare(answer) == _bare(answer_to(twin, outsider, path, query)), (path, query)
            told = _webhook_notices(table, outsider)
            assert not unshown & set(_strings(told))
            assert _bare(told) == _bare(_webhook_notices(twin, outsider))
        finally:
            twin.host.close()


def check_public_key(table):
    """A GM's public key reads just what a spectator does of the public view."""
    table.key("GM", "public")
    for path, query in [*outlets(table, table.head), ("/export", {})]:
        if path != "/me":
            anyone = answer_to(table, "Watcher", path, query | {"as": "public"})
            if isinstance(anyone, dict) and anyone.get("next"):
                anyone["next"] = anyone["next"].replace("as=public&", "")
            assert answer_to(table, "public", path, query) == anyone, (path, query)


def _webhook_notices(table, member):
    """What webhooks with a member's own view would tell of the latest commands."""
    campaign = table.campaign
    reader = table.host.service.reader(campaign, table.members[member])
    after = campaign.event(max(1, campaign.head - 30)).command.position - 1
    told = notices.next_events(reader, after, None, 30).notices
    # The member must have joined by then.
    after = max(after, reader.past.last("type:MemberAdded"))
    while after < campaign.head:
        turn, after = notices.next_turn(reader, after)
        told += turn
    return msgspec.json.decode(msgspec.json.encode(told))


def _without_new_decks(answer, path):
    """An offer to add a character draws from a fresh starter deck, whose ids another's cards may share."""
    if path != "/actions":
        return answer
    return [
        [item for item in items if not item.get("command", "").endswith(".add-character")]
        for items in answer.values()
        if isinstance(items, list)
    ]


def _copy_without_secrets(table, viewer, ledger):
    campaign = table.campaign
    entries = enumerate(campaign.entries(0, campaign.head), 1)
    ledger.store.log.append(
        [
            PlacedEntry(campaign.id, n, "copy", replace(entry.for_viewer(viewer, n), erased=entry.erased))
            for n, entry in entries
        ]
    )
    with ledger.store.database.transaction() as transaction:
        transaction.insert("tokens", table.host.ledger.store.database.read("SELECT * FROM tokens"))


def _never_shown(campaign, viewer):
    """The ids of cards that no move has shown to the viewer."""

    def named(reader):
        events = campaign.read(reader, 0, campaign.head)
        return {card.id for event in events for move in event.moves for card in move.cards or ()}

    return named(EVERYTHING) - named(viewer)


def answer_to(table, member, path, query):
    try:
        return table.get(member, path, **query)
    except Refused as refusal:
        assert refusal.status < 500, (path, query)
        return refusal.problem


def _strings(value):
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
    elif isinstance(value, str):
        yield value


def _bare(value):
    """With each face cut down to its id and name, which is all that a shown card tells of a deck list."""
    if isinstance(value, list):
        return [_bare(item) for item in value]
    if not isinstance(value, dict):
        return value
    if {"kind", "id", "name"} <= value.keys():
        return {"id": value["id"], "name": value["name"]}
    return {name: _bare(item) for name, item in value.items()}
