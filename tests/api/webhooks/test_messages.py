"""What is sent, in each format."""

import random
import re

import pytest
from markdown_it import MarkdownIt
from standardwebhooks import Webhook, WebhookVerificationError

from domain import limits
from domain.ledger.proof.checkpoints import checkpoints_in
from projections.games import GAMES
from tests.support.bot import Bot
from tests.support.casts import halcyon_table, seated
from tests.support.openapi import JSON, Description
from tests.support.receivers import deliver, send_test, subscribe

MARKUP = "@everyone <@1> <#2> <t:3> **a** _b_ ~~c~~ ||d|| `e` [f](https://g.example) :h: \\*i\n# j\n> k"


def turns(table, receiver, webhook):
    """For each new message, the commands that it says are waited for."""
    receiver.received.clear()
    deliver(table, webhook)
    return [[wait["commands"][0] for wait in m["data"]["waiting_for"]] for m in receiver.messages]


def shown(content):
    """Each line as a reader sees it, none of which may hold markup."""
    lines = []
    for line in content.split("\n"):
        blocks = MarkdownIt("commonmark").enable("strikethrough").parse(line)
        assert [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"], line
        assert {token.type for token in blocks[1].children} == {"text"}, line
        lines.append("".join(token.content for token in blocks[1].children).replace("\u200b", ""))
    return lines


def test_every_kind_is_signed_as_the_standard_says_and_fits_the_document(table, receiver):
    made = [subscribe(table, "GM", receiver, on) for on in ("events", "my-turn", "checkpoints")]
    table.send("Ana", "open-dispute", position=1, claim="Ünfair 🃏")
    table.gm("start-session")
    table.gm("end-session")
    document, seen = table.host.client.get("/openapi.json").json, set()
    described = Description(document)
    for webhook, other in zip(made, made[1:] + made[:1], strict=True):
        receiver.received.clear()
        deliver(table, webhook)
        send_test(table, "GM", webhook)
        for _, headers, body in receiver.received:
            message = Webhook(webhook["secret"]).verify(body, headers)
            with pytest.raises(WebhookVerificationError):
                Webhook(other["secret"]).verify(body, headers)
            schema = document["webhooks"][message["type"]]["post"]["requestBody"]["content"][JSON]["schema"]
            assert described.faults(schema, message) == []
            seen.add(message["type"])
    assert seen == document["webhooks"].keys()


def test_events_are_public_unless_the_owner_asks_for_their_own(host, receiver):
    table = seated(host, "halcyon-aces", 2)
    views = {"public": {"as": "public"}, "own": {}}
    made, after = {view: subscribe(table, "sefa", receiver, view=view) for view in views}, table.head
    table.gm("start-session")
    for character in ("sefa", "wren"):
        table.do(character, "check", stat="body", dc=9)
        table.send(character, "note", text=f"A secret of {character}", audience="gm")
    for view, query in views.items():
        receiver.received.clear()
        deliver(table, made[view])
        assert [message["data"] for message in receiver.messages] == table.events(
            "sefa", after=after, **query
        )
        assert ("secret of sefa" in str(receiver.messages)) == (view == "own")
        assert "secret of wren" not in str(receiver.messages)


def test_types_choose_events_however_many_others_come_between(table, receiver, monkeypatch):
    monkeypatch.setattr("projections.views.notices.STRETCH", 2)
    made = subscribe(table, "Ana", receiver, types=["SessionStarted", "SessionEnded"])
    table.gm("start-session")
    for _ in range(5):
        table.gm("note", text="Between")
    table.gm("end-session")
    deliver(table, made)
    assert [message["data"]["type"] for message in receiver.messages] == ["SessionStarted", "SessionEnded"]


@pytest.mark.parametrize("format", ["standard", "discord"])
def test_a_text_that_is_erased_before_it_arrives_is_never_sent(table, receiver, format):
    made = subscribe(table, "GM", receiver, format=format)
    position = table.send("Ana", "note", text="A regrettable word").position
    receiver.answers = [500]
    deliver(table, made)
    table.gm("redact", position=position)
    send_test(table, "GM", made)
    receiver.received.clear()
    deliver(table, made)
    assert b"erased" in receiver.received[0].body
    assert b"regrettable" not in b"".join(each.body for each in receiver.received)


@pytest.mark.parametrize("format", ["standard", "discord"])
def test_a_checkpoint_is_the_one_that_ending_the_session_gave(table, receiver, format):
    made = subscribe(table, "Ana", receiver, "checkpoints", format=format)
    table.gm("start-session")
    kept = table.gm("end-session").checkpoint
    table.gm("note", text="Later")
    deliver(table, made)
    (message,) = receiver.messages
    text = message["content"] if format == "discord" else message["data"]["checkpoint"]
    assert checkpoints_in(text) == checkpoints_in(kept)


def test_a_turn_is_told_once_to_its_player_and_again_when_a_session_starts(host, receiver):
    table = halcyon_table(host)
    made, strike = subscribe(table, "wren", receiver, "my-turn"), ["halcyon-aces.strike"]
    table.gm("start-combat")
    while table.board["turn"] != "wren":
        assert turns(table, receiver, made) == []
        table.gm("end-turn")
    position = table.head
    table.gm("note", text="Still waiting")
    assert (turns(table, receiver, made), receiver.positions) == ([strike], [position])
    table.gm("end-session")
    assert turns(table, receiver, made) == []
    table.gm("start-session")
    assert turns(table, receiver, made) == [strike]


def test_the_gm_is_told_of_each_request_and_dispute(host, receiver):
    table = halcyon_table(host)
    gm, player = (subscribe(table, member, receiver, "my-turn") for member in ("GM", "sefa"))
    table.do("sefa", "rest", kind="short")
    table.send("sefa", "open-dispute", position=1, claim="No")
    table.send("wren", "open-dispute", position=2, claim="Nor this")
    table.gm("rule-dispute", dispute=1, verdict="stands")
    assert turns(table, receiver, gm) == [["approve", *["rule-dispute"] * count] for count in range(3)]
    assert turns(table, receiver, player) == []


def test_a_call_for_real_cards_is_a_turn(host, receiver):
    table = seated(host, "halcyon-aces", 1, "table")
    table.gm("start-session")
    made = subscribe(table, "sefa", receiver, "my-turn")
    table.gm(
        "call-for-cards", command="halcyon-aces.check", body={"character": "sefa", "stat": "body", "dc": 9}
    )
    assert turns(table, receiver, made) == [["report-cards"]]


@pytest.mark.parametrize(
    "game", [game if game == "fated-hand" else pytest.param(game, marks=pytest.mark.long) for game in GAMES]
)
def test_late_delivery_tells_of_each_turn_that_a_polling_player_saw(host, receiver, game, times, monkeypatch):
    monkeypatch.setattr("projections.views.notices.STRETCH", 7)
    bot = Bot(host.table(game), seed=3)
    bot.seat()
    table, start = bot.table, bot.table.head
    made = subscribe(table, "Ana", receiver, "my-turn")
    for _ in range(times(25, 150)):
        bot.step()
    expected, before = {}, []
    ends = {event["command"]["position"] - 1 for event in table.events(after=start)} | {table.head}
    for position in sorted(ends):
        view = table.get("Ana", at=position)
        own = {id for id, each in view["characters"].items() if each["player"] == table.members["Ana"]}
        is_on = view["session"] and not view.get("closed")
        waits = [wait for wait in view["waiting_for"] if is_on and wait["character"] in own]
        if position > start and any(wait not in before for wait in waits):
            expected[position] = waits
        before = waits
    deliver(table, made)
    assert expected
    assert [(m["position"], m["data"]["waiting_for"]) for m in receiver.messages] == [*expected.items()]


def test_discord_gets_the_sentences_together_and_no_mention_or_markup(table, receiver):
    made = subscribe(table, "Ana", receiver, url=f"{receiver.url}?thread_id=7", format="discord")
    after = table.head
    for name in ("- @here", "1. One", "+ x", "-# small", "\\"):
        table.send("Ana", "rename-member", name=name)
        table.send("Ana", "note", text=MARKUP)
    deliver(table, made)
    (received,) = receiver.received
    assert received.path.endswith("?thread_id=7&wait=true")
    assert received.headers["User-Agent"].startswith("DiscordBot (")
    content = received.json["content"]
    assert received.json == {"content": content, "allowed_mentions": {"parse": []}, "flags": 4}
    assert shown(content) == [" ".join(event["text"].split()) for event in table.events(after=after)]
    assert re.findall(r"@\w|[<|]|://|:h:", re.sub(r"\\.", " ", content)) == [], "Discord's own markup"


def test_long_texts_reach_discord_whole_and_once_in_messages_that_fit(table, receiver):
    made, after, chance = subscribe(table, "Ana", receiver, format="discord"), table.head, random.Random(1)
    for letters in ("*", "🃏", "@", "word -1.", "語"):
        for length in (990, 1_990, limits.TEXT_LENGTH if letters == "*" else 2_500):
            table.gm("note", text="".join(chance.choices(letters, k=length)))
    receiver.answers = [204, 204, 204, 500]
    deliver(table, made)
    send_test(table, "Ana", made)
    del receiver.received[3:]
    deliver(table, made)
    contents = [message["content"] for message in receiver.messages]
    assert max(len(content.encode("utf-16-le")) // 2 for content in contents) <= 2_000
    said = "".join(event["text"] for event in table.events(after=after))
    assert "".join(line for c in contents for line in shown(c)).replace(" ", "") == said.replace(" ", "")
