"""Each part fills a campaign to some of the limits, through the routes, and then reads and copies it."""

import gzip
import json
from contextlib import closing, suppress
from functools import partial
from itertools import count
from unittest.mock import patch

from api.demo.stage import Refused
from domain import limits
from domain.campaign.requests import submit
from domain.campaign.sessions import Note
from domain.ledger.log.sealing import sealed
from projections.games import GAMES
from tests.benchmarks import campaigns
from tests.benchmarks.limits.reading import AT_ONCE, at_once, copy_everything, follow, read_everything
from tests.benchmarks.limits.repairing import first_characters_again, repair_everything
from tests.support.tables import Host

FATED, WORLDS = "fated-hand", "worlds-that-remember"
# One character beyond the Basic Multilingual Plane makes Python keep four bytes for each of the others.
WIDE = "🂡" + "x" * (limits.TEXT_LENGTH - 11)
LONGEST = "🂡" * limits.TEXT_LENGTH
RESTS = {FATED: "breather", "halcyon-aces": "breather", "hand-of-exhaustion": "hour"}


def fill(step, *codes):
    """Take a step with 0, 1, 2… until it meets the limit that refuses it with one of these codes."""
    for number in count():
        try:
            step(number)
        except Refused as refusal:
            if refusal.code not in codes:
                raise
            return


def name(number):
    return f"{number} ".ljust(limits.NAME_LENGTH, "n")


def add_characters(table, how_many):
    ready = table.request("GM", "GET", f"/v1/games/{table.game}")["ready_made"]
    for number in range(how_many):
        table.add(f"c{number}", **ready[number % len(ready)] | {"id": f"c{number}", "name": name(number)})


def served(meter, table):
    """A campaign that was filled in this process, as the server has it."""
    table.client, table.tokens["host"] = meter, meter.server.environment["CARDLEDGER_HOST_TOKEN"]
    return table


def finish(table, edits=None):
    table.gm("open-dispute", position=4, through=table.head - 1, claim=LONGEST)
    read_everything(table)
    copy_everything(table)
    repair_everything(table, edits)
    table.request("host", "DELETE", table.path, query_string={"name": table.get("GM")["name"]})


def tenfold(meter):
    """Ten times a usual table: 50 players, and a session of 4,000 events"""
    with closing(Host(meter.server.database)) as host, patch.object(campaigns, "SESSION_EVENTS", 4_000):
        table = host.table(FATED, gm_confirms="nothing")
        add_characters(table, 50)
        table.gm("start-session")
        player = campaigns.Player(table)
        player.store(table.head + 3_600)
        script = player.script(100)
    served(meter, table)
    for token, path, body, _ in script:
        table.tokens["next"] = token
        table.request("next", "POST", path, json=json.loads(body))
    with suppress(Refused):
        table.gm("end-session")
    for format in ("json", "markdown", "csv"):
        meter.transfer(table.tokens["GM"], "GET", f"{table.path}/sessions/1/report?format={format}")
    finish(table)


def write_notes(table, member, notes):
    """In this process, and in one commit."""
    campaign, environment = table.campaign, table.host.ledger.environment
    state, past, events = campaign.state, table.past, []
    for _ in range(notes):
        ref = environment.referee(past, state, table.members[member], "note")
        submit(ref, Note(text="The night passes."))
        state = ref.state
        events += ref.events
    campaign.log.append(sealed(table.id, events, environment.entropy))


def erasure(meter):
    """A member who has typed 2,000 texts is erased, from a campaign of 20,000 events and from its fork"""
    with closing(Host(meter.server.database)) as host:
        table = host.table(FATED)
        leaver = table.join("Leaver")
        for member, notes in (("Leaver", 2_000), ("GM", 18_000)):
            write_notes(table, member, notes)
        campaigns.settled(table)
    served(meter, table).request("GM", "POST", f"{table.path}/forks", json={})
    table.get("GM", "/events", q="night")
    table.gm("redact", position=100)
    table.gm("erase-member", member=leaver)


def long_log(meter):
    """100,000 events in one session, mostly notes, and then 400 rewinds"""
    with closing(Host(meter.server.database)) as host, patch.object(campaigns, "SESSION_EVENTS", 10**6):
        table = campaigns.played(host, 5_000)
        while table.campaign.head < 100_000:
            write_notes(table, "GM", 5_000)
        campaigns.settled(table)
    head = served(meter, table).gm("note", text="From here.").position
    for _ in range(400):
        table.gm("correct", character="raider", set={"health": 1})
        head = table.gm("rewind", to=head).position
    harm = {"command": "harm", "body": {"character": "raider", "amount": 1}}
    finish(table, [harm | {"after": head - limits.RETCON_REACH + 100}])


def crowd(game, meter):
    table = meter.table(game, gm_confirms="everything")
    add_characters(table, limits.MEMBERS - 1)
    ready = table.request("GM", "GET", f"/v1/games/{game}")["ready_made"][0]
    fill(lambda n: table.gm("add-character", **ready | {"id": f"more{n}"}), "too-many-characters")
    fill(lambda n: table.join(f"more{n}"), "too-many-members")
    table.gm("start-session")
    if game in RESTS:
        fill(lambda n: table.send(f"c{n}", "rest", character=f"c{n}", kind=RESTS[game]), "too-many-requests")
    member = f"{table.path}/members/{table.members.pop('c198')}"
    table.request("GM", "POST", f"{member}/token")
    table.request("GM", "DELETE", member)
    finish(table)


def full_table(meter, game, fields):
    """A table of characters with these fields, as many as fit."""
    table = meter.table(game)
    fill(lambda n: table.gm("add-character", id=f"c{n}", name=name(n), **fields(n)), "table-full")
    table.gm("start-session")
    return table


def cards(meter):
    """A full table of decks of 1,000 cards, all face up"""
    deck = [{"name": f"Card {n}", "custom_strip": True} for n in range(limits.DECK_CARDS)]
    table = full_table(meter, FATED, lambda n: {"deck": deck})
    for owner, seat in table.get("GM")["characters"].items():
        move = {"owner": owner, "from": "deck", "to": "discard", "count": seat["piles"]["deck"]["count"]}
        table.request("GM", "POST", f"{table.path}/previews/correct", json={"moves": [move]})
        table.gm("correct", moves=[move])
    finish(table)


def effects(meter):
    """A full table of cards with 100 effects each"""
    deck = [{"name": f"Card {n}", "effects": [{"debt": 1}] * limits.LIST_ITEMS} for n in range(200)]
    finish(full_table(meter, WORLDS, lambda n: {"deck": deck}))


def texts(meter):
    """Eight full tables of the longest texts, on cards and on sheets"""

    def in_hands(number):
        deck = [{"name": f"Card {n}", "text": f"{number}.{n}{WIDE}", "custom_strip": True} for n in range(20)]
        return {"deck": deck, "hand_size": 20}

    def on_sheets(number):
        return {"extras": {f"Page {n}": f"{number}.{n}{WIDE}" for n in range(limits.LIST_ITEMS)}}

    tables = [full_table(meter, FATED, fields) for fields in [in_hands, on_sheets] * (AT_ONCE // 2)]
    at_once(meter, [(table.tokens["GM"], "GET", table.path) for table in tables])
    for table in tables[:2]:
        finish(table)


def world(meter):
    """Every Location, Condition, Tag and Scar"""
    table = meter.table(WORLDS)
    tags = [name(n) for n in range(limits.TAGS)]
    scars = [{"id": f"s{n}", "name": name(n), "contexts": tags[:3]} for n in range(limits.SCARS)]
    add_characters(table, 10)
    for number in range(10):
        table.gm("correct", character=f"c{number}", set={"tags": tags, "scars": scars})
    fill(lambda n: table.gm("set-location", name=name(n), tags=tags[:3]), "too-many-locations")
    fill(lambda n: table.gm("define-condition", name=name(n), text=WIDE), "too-many-conditions")
    table.gm("start-session")
    table.gm("start-scene")
    table.gm("apply-effects", character="c0", effects=[{"next_roll_die": "d6"}] * limits.WAITING_DICE)
    finish(table)


def uploads(meter):
    """A deck file of 3.9 MB uploaded 60 times, 200 decks, and 200 streams"""
    table = meter.table(WORLDS)
    add_characters(table, 2)
    table.gm("start-session")
    fill(lambda n: table.join(f"m{n}", "spectator"), "too-many-members")
    heavy = "Name,Text\n" + "".join(f"Card {n},{WIDE}\n" for n in range(390))

    def upload(text, name, route="decks"):
        return table.request("GM", "POST", f"{table.path}/{route}?name={name}&shared=true", data=text)

    for _ in range(60):
        head = upload(heavy, "heavy")["position"]
    follow(table, table.members, head - 1, head)
    table.request("GM", "POST", f"{table.path}/deck-previews", data=heavy)
    for format in ("csv", "json", "xlsx"):
        meter.transfer(table.tokens["GM"], "GET", f"{table.path}/decks/heavy?format={format}")
    columns = limits.DECK_FILE_CELLS // (limits.DECK_CARDS + 1) - 1
    upload("Name" + ",x" * columns + "".join(f"\nCard {n}" + ",x" * columns for n in range(1_000)), "cells")
    fill(lambda n: upload("Name\nJab", f"deck{n}"), "too-many-decks")
    table.request("GM", "DELETE", f"{table.path}/decks/deck0")
    table.gm("add-character", id="heavy", name="Heavy", deck="heavy")
    finish(table)


def words(meter):
    """Every dispute, statement and opening, and 100 sessions, in the longest words"""
    table = meter.table("hand-of-exhaustion")
    add_characters(table, limits.OPENED_AUDIENCES // limits.OPENINGS // 2)
    for _ in range(100):
        table.gm("start-session")
        table.gm("end-session", summary=LONGEST)
    table.gm("start-session")
    fill(lambda n: table.gm("open-dispute", position=n + 1, claim=LONGEST), "too-many-disputes")
    for dispute in (1, 2, 3):
        fill(lambda n, d=dispute: table.gm("add-statement", dispute=d, text=LONGEST), "too-many-statements")
    fill(lambda n: table.gm("unseal", **{"from": 2 * n + 1, "through": 2 * n + 1}), "too-many-openings")
    table.gm("withdraw-dispute", dispute=limits.OPEN_DISPUTES)
    finish(table)


def journal(meter):
    """50 of the longest pages, with no word used twice"""
    table = meter.table(FATED)
    add_characters(table, 2)
    table.gm("start-session")
    for page in range(50):
        text = " ".join(f"*w{page}x{n}*" for n in range(limits.JOURNAL_TEXT_LENGTH // 5))
        table.gm("write-page", title=name(page), text=text[: limits.JOURNAL_TEXT_LENGTH], session=1)
    for path in ("/pages", "/pages/1", "/pages?q=w1x1", "/events?q=w1x1"):
        meter.transfer(table.tokens["GM"], "GET", table.path + path)
    finish(table)


def belongings(meter):
    """3,000 items with the longest texts, and 2,000 things prepared"""
    text = WIDE[: limits.ITEM_TEXT_LENGTH]
    with closing(Host(meter.server.database)) as host:
        table = host.table(FATED)
        add_characters(table, 2)
        table.gm("start-session")
        for number in range(limits.PREPARED):
            table.gm("prepare", name=name(number), command="add-unit", body={})
        for number in range(limits.ITEMS_AT_TABLE):
            holder = ("c0", "c1", None)[number % 3]
            table.gm("adjust-item", character=holder, name=name(number), amount=1, text=text, reason=text)
    edits = first_characters_again(served(meter, table))
    table.gm("bring-in", name=name(0), count=limits.BROUGHT_IN_AT_ONCE)
    table.gm("adjust-item", name=name(2), amount=1)
    finish(table, edits)


def oversized(meter):
    """What release 1.0 let in: 30 decks of 1,000 copies of the longest text"""
    lifted = dict.fromkeys(["DECK_BYTES", "COMMAND_BYTES", "TABLE_BYTES"], 1 << 40)
    deck = [{"name": "Tome", "copies": 1_000, "text": "x" * limits.TEXT_LENGTH, "custom_strip": True}]
    with closing(Host(meter.server.database)) as host, patch.multiple(limits, **lifted):
        table = host.table(FATED)
        for number in range(30):
            table.gm("add-character", id=f"c{number}", name=name(number), deck=deck)
    served(meter, table).gm("start-session")
    table.gm("open-dispute", position=4, claim="Too long.")
    read_everything(table)


def refusals(meter):
    """Refused: 20 MB of blank lines in a gzip, a deck of 4 MB of newlines, and 100,000 bad ids"""
    table = meter.table(FATED)
    bad_ids = {"drawn": {f"c{n}": [7] * 1_000 for n in range(100)}}
    for member, path, status, body in (
        ("host", "/v1/campaigns/import", 422, {"data": gzip.compress(b"\n" * 20_000_000)}),
        ("GM", f"{table.path}/decks?name=blank", 413, {"data": "\n" * 4_000_000 + "Name"}),
        ("GM", f"{table.path}/commands/start-session", 422, {"json": bad_ids}),
    ):
        answer = meter.open(path, "POST", {"Authorization": f"Bearer {table.tokens[member]}"}, **body)
        assert answer.status_code == status, answer.text


def _crowd_of(game):
    part = partial(crowd, game)
    part.__doc__ = f"{GAMES[game].game.name}: 200 members and 200 characters"
    return part


PARTS = {
    **{part.__name__.replace("_", "-"): part for part in (tenfold, long_log)},
    **{game: _crowd_of(game) for game in GAMES},
    **{part.__name__: part for part in (cards, effects, texts, world, uploads, words, journal, belongings)},
    **{part.__name__: part for part in (erasure, oversized, refusals)},
}
