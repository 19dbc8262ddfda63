"""Whatever a person is told is in the game's words: no JSON, ids or field names."""

import re

import pytest

from api.demo.stage import Refused
from tests.support.bot import Bot

GAMES = ["fated-hand", "halcyon-aces", "hand-of-exhaustion", "worlds-that-remember"]
JARGON = {
    "JSON or code": r'[{}\[\]"`]|\b(?:None|null|true|false|False|(?<!Strike )True)\b',
    "a field's name": r"\w_\w|\b(?:id|dc|gm|ev)\b",
    # Ids of members, cards and characters, and the names of commands and of fixed values.
    "an id": r"(?<![\w-])(?!off-turn|fixed-value|built-in)[a-z0-9]+(?:-[a-z0-9]+)+\b|\b[0-9a-f]{16}\b",
    "a playing card's id": r"\b(?:[2-9AKQJ]|10)[SHDC]\b",
}


def jargon_in(text, characters=()):
    patterns = JARGON | {f"the id {id}": rf"\b{id}\b" for id in characters if id != "gm"}
    return [kind for kind, pattern in patterns.items() if re.search(pattern, text)]


@pytest.mark.parametrize(
    "text",
    [
        'with {"attribute":"might"}',
        "sets gm_confirms",
        "reports cleave-1",
        "by m-b1884fd949",
        "None passes",
        "has 10C",
        "turn kael",
    ],
)
def test_jargon_is_noticed(text):
    assert jargon_in(text, ["kael"])


def words_of_play(table, seed, commands):
    """By kind, all that members are told while a bot plays, and now and then sends a form left open."""
    bot, send = Bot(table, seed), table.send
    told = {kind: set() for kind in ("event", "diff", "waiting", "offer", "refusal")}
    offers = []

    def send_and_listen(member, command, /, **body):
        try:
            return send(member, command, **body)
        except Refused as refusal:
            # The page shows each fault under its field's label, and else the detail.
            faults = refusal.problem.get("errors") or [refusal.problem]
            told["refusal"].update(fault["detail"] for fault in faults)
            raise

    def look(offered):
        offers.extend(offered["actions"])
        told["waiting"].update(waiting["text"] for waiting in offered["waiting_for"])
        for action in offered["actions"]:
            told["offer"].add(action["label"])

    table.send = send_and_listen
    bot.seat()
    position = table.head
    for _ in range(commands):
        bot.step(look)
        stale = bot.random.choice(offers)
        if "." in stale["command"] and "add-" not in stale["command"]:
            bot.attempt("GM", stale["command"], dict(stale["example"]))
        for start in (position, bot.random.choice(bot.boundaries)):
            changes = table.get("GM", "/diff", **{"from": start, "to": bot.boundaries[-1]})["changes"]
            told["diff"].update(change["text"] for change in changes)
        position = bot.boundaries[-1]
    for member in ("GM", "Watcher"):
        told["event"].update(event["text"] for event in table.events(member))
    return told


def check_words(table, seed, commands):
    told = words_of_play(table, seed, commands)
    characters = table.campaign.state.record.seats
    assert all(told.values())
    found = {
        text: kinds for texts in told.values() for text in texts if (kinds := jargon_in(text, characters))
    }
    assert found == {}


@pytest.mark.parametrize("game", GAMES)
def test_bot_play_is_told_in_the_games_words(new_table, game):
    check_words(new_table(game, "table", gm_confirms="everything"), seed=1, commands=60)


@pytest.mark.long
@pytest.mark.parametrize("dealing", ["server", "table"])
@pytest.mark.parametrize("game", GAMES)
def test_long_play_is_told_in_the_games_words(new_table, game, dealing):
    check_words(new_table(game, dealing, gm_confirms="everything"), seed=2, commands=400)


def hints_in(schema):
    """What a form shows under its fields. It leaves out a description that speaks of ids."""
    for name, field in schema.get("properties", {}).items():
        if name not in ("id", "expected_position", "drawn", "rolled", "body"):
            for kind in (field, *field.get("anyOf", [])):
                if "properties" not in kind and not re.search(r"\bids?\b", kind.get("description", "id")):
                    yield kind["description"]
                yield from hints_in(kind.get("items", kind))


@pytest.mark.parametrize("game", GAMES)
def test_forms_explain_themselves_in_the_games_words(host, game):
    commands = host.client.get(f"/v1/games/{game}").json["commands"]
    texts = {command["description"].split(". ")[0] for command in commands}
    texts |= {hint for command in commands for hint in hints_in(command["schema"])}
    assert len(texts) > len(commands)
    of_programs = re.compile(r"\b(null|fields?|positions?|head|sender|slug)\b", re.IGNORECASE)
    assert [text for text in sorted(texts) if jargon_in(text) or of_programs.search(text)] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_command_that_may_wait_for_the_gm_has_its_words(host, game):
    presentation = host.service.games[game]
    may_wait = {
        command.verb
        for command in presentation.game.commands
        if any("judgement" in vars(base) for base in command.__mro__ if base.__name__ != "Command")
    }
    assert may_wait == presentation.glossary.requests.keys()
