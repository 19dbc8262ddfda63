"""`follow=table`: the patched copy always equals a fresh read."""

import json
from contextlib import ExitStack, closing

import jsonpatch
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from api.http import following
from api.http.json_patch import patch_between
from projections.games import GAMES
from tests.support import archives
from tests.support.bot import Bot
from tests.support.streams import Following

KEYS = st.sampled_from(["a", "b", "", "a/b", "~1", "0", "é"])
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.5, "", "x" * 1_000, "y" * 1_000]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, database=None)
@given(VALUES, VALUES)
def test_a_patch_turns_any_value_into_any_other(old, new):
    patch = patch_between(*({"it": msgspec.json.encode(value)} for value in (old, new)))
    patched = jsonpatch.apply_patch({"it": old}, json.loads(msgspec.json.encode(patch)))
    assert json.dumps(patched) == json.dumps({"it": new})


@settings(derandomize=True, deadline=None, database=None)
@given(*[st.lists(st.sampled_from([letter * 1_000 for letter in "abcde"]), max_size=8)] * 2)
def test_a_patch_turns_any_list_into_any_other(old, new):
    patch = patch_between(*({"it": msgspec.json.encode(value)} for value in (old, new)))
    assert jsonpatch.apply_patch({"it": old}, json.loads(msgspec.json.encode(patch))) == {"it": new}


def test_items_that_only_shift_are_not_sent_again():
    a, b, c, d = (letter * 1_000 for letter in "abcd")
    patch = patch_between(*({"it": msgspec.json.encode(it)} for it in ([a, b, c], [b, c, d])))
    assert [(each.op, each.path) for each in patch] == [("remove", "/it/0"), ("add", "/it/2")]


@pytest.mark.parametrize("game", GAMES)
def test_every_viewers_copy_stays_true_through_play_rewinds_and_changes_of_seat(new_table, game, times):
    for seed in range(times(1, 4)):
        table = new_table(game, "table" if seed % 2 else "server")
        bot = Bot(table, seed)
        bot.seat()
        table.key("GM", "public"), table.key("Ana", "play")
        views = [("GM",), ("Ana",), ("Bo",), ("public",), ("play",), ("GM", table.members["Bo"])]
        with ExitStack() as stack:
            streams = [stack.enter_context(closing(Following(table, *view))) for view in views]
            upsets = {
                8: lambda bot: ("rewind", {"to": bot.boundaries[-3]}),
                10: lambda bot: (
                    "assign-character",
                    {"character": "anas-hero", "player": bot.table.members["Bo"]},
                ),
                12: lambda bot: ("change-settings", {"settings": {"gm_sees_hands": False}}),
            }
            for step in range(times(16, 200)):
                if step in upsets:
                    assert bot.attempt("GM", *upsets[step](bot))
                else:
                    bot.step()
                # One that is not read for a while gets several commands in one patch.
                for stream in streams if step in upsets else bot.random.sample(streams, 2):
                    stream.check()


@pytest.mark.parametrize("game", GAMES)
def test_actions_that_are_kept_between_moves_follow_every_change_of_the_arrangement(new_table, game):
    table = new_table(game)
    bot = Bot(table, 1)
    bot.seat()
    hero = {"character": "anas-hero"}
    changes = [
        ("adjust-item", hero | {"name": "Rope", "amount": 1}),
        ("give-item", {"from": "anas-hero", "name": "Rope"}),
        ("adjust-item", {"name": "Rope", "amount": -1}),
        ("amend-character", hero | {"name": "Renamed"}),
        ("bench", hero),
        ("unbench", hero),
        ("rename-campaign", {"name": "A new name"}),
        ("start-session", {}),
        ("retire-character", hero),
        ("close-campaign", {}),
    ]
    with closing(Following(table, "GM")) as gm, closing(Following(table, "Ana")) as ana:
        for command, body in changes:
            gm.check(), ana.check()
            table.gm(command, **body)
        gm.check(), ana.check()


def test_a_move_is_sent_as_a_small_patch_and_a_very_large_table_whole(new_table, monkeypatch):
    table = archives.played(new_table())
    with closing(Following(table, "kael")) as stream:
        stream.check()
        table.gm("note", text="Hello")
        event, patch, _ = next(iter(stream.response.response)).split(b"\n\n")
        assert event.startswith(b"id: %d\ndata: " % table.head)
        assert patch.startswith(b"event: patch\ndata: ")
        assert len(patch) < len(json.dumps(stream.copy.document)) / 4
    monkeypatch.setattr(following, "_PATCHED_BYTES", 100)
    with closing(Following(table, "kael")) as stream:
        stream.check()
        table.gm("note", text="Again")
        assert b"event: table" in next(iter(stream.response.response))


def test_a_resumed_stream_has_the_missed_events_and_then_the_table(new_table):
    table = archives.played(new_table())
    headers = {"Authorization": f"Bearer {table.tokens['kael']}", "Last-Event-ID": str(table.head - 2)}
    with closing(table.client.get(f"{table.path}/stream?follow=table", headers=headers)) as answer:
        chunks = iter(answer.response)
        messages = (next(chunks) + next(chunks)).decode().split("\n\n")[1:-1]
    starts = [message.partition("\n")[0] for message in messages]
    assert starts == [f"id: {table.head - 1}", f"id: {table.head}", "event: table"]
