"""Anyone can sign an archive. These have one value changed at random, and are signed again."""

import os
import random
from collections import Counter

import pytest

from api.demo.stage import Refused
from tests.support.archives import Forgery, export_full, played, post_import, seated
from tests.support.bot import Bot
from tests.support.marks import one_and_the_rest_long
from tests.support.properties import outlets
from tests.support.tables import ALL_GAMES

ROUNDS = int(os.environ.get("CARDLEDGER_TEST_FORGERIES", "8"))
STRANGE = [
    None,
    True,
    -1,
    0,
    7,
    10**9,
    10**30,
    1.5,
    "",
    "?",
    "gm",
    "nobody",
    "a\0b",
    "x" * 5000,
    [],
    {},
    ["x"],
]


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value[:3]):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def made_up(text, generator):
    archive = Forgery(text)
    event = generator.choice(archive.events)
    holder, key = generator.choice([*places(event["public"]), *places(event["sealed"])])
    alike = [value for value in STRANGE if type(value) is type(holder[key])]
    holder[key] = generator.choice(generator.choice([alike, alike, STRANGE]))
    return archive, event["public"].get("position")


@pytest.mark.parametrize("game", one_and_the_rest_long([game.game.id for game in ALL_GAMES]))
def test_a_made_up_archive_is_refused_or_can_be_read(new_table, new_host, new_address, game):
    # PostgreSQL is the stricter about text and numbers.
    table, target = new_table(game), new_host(new_address("postgres"))
    bot = Bot(table, seed=1)
    bot.seat()
    for _ in range(30):
        bot.step()
    text, generator, answers = export_full(table), random.Random(game), Counter()
    reads = [*outlets(table, Forgery(text).header["events"]), ("/export", {}), ("/checkpoint", {})]
    while answers.total() < ROUNDS or len(answers) < 2:
        archive, position = made_up(text, generator)
        try:
            signed = archive.signed()
        except (ValueError, LookupError, TypeError, AttributeError):
            # The change left nothing that can be hashed.
            continue
        answer = post_import(target, signed)
        answers[answer.status_code] += 1
        assert answer.status_code in (201, 422), answer.text
        if answer.status_code == 201:
            copy = seated(table, target, answer.json)
            for path, query in [*reads, ("", {"at": position})]:
                try:
                    copy.get(generator.choice([*copy.members]), path, **query)
                except Refused as refusal:
                    assert refusal.status < 500, (path, query, archive.events[position - 1])


@pytest.mark.parametrize(
    ("type", "change"),
    [
        ("SessionStarted", {"number": 10**9}),
        ("RequestMade", {"command": "no-such-command"}),
        ("DisputeOpened", {"through": 10**6}),
        ("DisputeOpened", {"dispute": 7}),
        ("CharacterAdded", {"player": "nobody"}),
        ("Rewound", {"to": 10**6}),
        ("DiceRolled", {"dice": [{"sides": 1000, "result": 1}]}),
    ],
)
def test_an_event_that_names_what_cannot_be_is_refused_at_its_line(new_table, type, change):
    table = played(new_table())
    table.do("kael", "rest")
    table.gm("rewind", to=table.head - 1)
    table.gm("open-dispute", position=5, claim="No.")
    archive = Forgery(export_full(table))
    event = archive.find(type)["public"]
    event["data"] |= change
    assert (
        post_import(table.host, archive.signed()).json["detail"].startswith(f"Line {event['position'] + 1}:")
    )
