"""The bench, and the GM's care between sessions."""

import pytest

from projections.games import GAMES
from tests.support import archives
from tests.support.casts import fated_round, halcyon_table, seated
from tests.support.retcons import check_editing_nothing


def begin(table):
    table.gm("start-session")
    if table.game == "worlds-that-remember":
        table.gm("start-scene")


def view(table, character):
    return table.get(character)["characters"][character]


@pytest.mark.parametrize("game", GAMES)
def test_a_benched_character_misses_a_session_and_comes_back_as_they_were(host, game):
    table = seated(host, game, 2)
    begin(table)
    table.gm("end-session")
    before = view(table, "wren")
    assert (
        table.gm("bench", character="Wren Halloway", reason="Away").text == "Wren Halloway sits out: “Away”"
    )
    begin(table)
    assert view(table, "wren") == before | {"benched": True}
    commands = table.campaign.rulebook.commands
    assert [
        a for a in table.actions("wren") if commands[a["command"]].needs_session and a["character"] == "wren"
    ] == []
    with table.refusing(code="benched"):
        table.gm("bench", character="wren")
    with table.refusing(code="gm-only"):
        table.do("wren", "unbench")
    table.gm("unbench", character="wren")
    assert view(table, "wren") == before
    with table.refusing(code="not-benched"):
        table.gm("unbench", character="wren")
    check_editing_nothing(table)
    assert archives.verify(archives.export(table, "sefa")).failures == []


@pytest.mark.parametrize("game", ["fated-hand", "hand-of-exhaustion", "worlds-that-remember"])
def test_one_who_missed_the_deal_is_dealt_in(host, game):
    table = seated(host, game, 2)
    table.gm("bench", character="wren")
    begin(table)
    hand = "ready" if game == "worlds-that-remember" else "hand"
    assert table.count("wren", hand) == 0
    table.gm("unbench", character="wren")
    assert table.count("wren", hand) > 0


def test_a_round_goes_on_without_one_who_is_benched_in_their_own_activation(host):
    table = fated_round(host, players=2, units=1)
    table.do("sefa", "activate")
    table.do("sefa", "play", card="Cleave", target="ghoul")
    table.gm("bench", character="sefa")
    assert (table.board["open_actions"], table.board["active"]) == ([], None)
    table.gm("activate", character="ghoul")
    with table.refusing(code="benched"):
        table.gm("play", character="ghoul", card="Cleave", target="sefa")
    table.gm("end-activation", character="ghoul")
    table.do("wren", "activate")
    table.do("wren", "end-activation")
    table.gm("start-round")
    with table.refusing(code="benched"):
        table.do("sefa", "activate")


def test_a_combat_passes_the_turn_on_and_the_next_starts_without_them(host):
    table = halcyon_table(host, turn="sefa")
    table.do("sefa", "strike", target="ghoul")
    table.gm("bench", character="sefa")
    assert table.board["turn"] not in ("sefa", None)
    assert table.count("sefa", "deck") + table.count("sefa", "fatigue") == 52
    table.gm("end-combat")
    table.gm("bench", character="ghoul")
    table.gm("start-combat")
    assert sorted(table.board["order"]) == ["marisol", "odo", "tollkeeper", "wolf", "wren"]
    table.gm("unbench", character="ghoul")
    table.gm("join-combat", characters=["ghoul"])
    assert "ghoul" in table.board["order"]


def test_their_request_to_rest_is_declined_and_their_belongings_stay_theirs(host):
    table = halcyon_table(host)
    table.do("sefa", "rest", kind="full")
    asked = table.do("sefa", "adjust-item", name="XP", amount=1).position
    table.gm("bench", character="sefa")
    assert [request["request"] for request in table.get("GM")["requests"]] == [asked]


def test_a_rewind_and_a_retcon_put_them_back_in_play(host):
    table = seated(host, "halcyon-aces", 1)
    benched = table.gm("bench", character="sefa").position
    table.gm("retcon", edits=[{"position": benched, "drop": True}])
    assert not view(table, "sefa")["benched"]
    for position, expected in [(benched, True), (benched - 1, False)]:
        table.gm("rewind", to=position)
        assert view(table, "sefa")["benched"] is expected


CARE = {
    "fated-hand": [
        ("heal", {"amount": 1}),
        ("gain-condition", {"condition": "wounded", "cause": "world"}),
        ("remove-condition", {"card": "Wounded", "cause": "world"}),
        ("rest", {"kind": "full", "safe": True}),
    ],
    "halcyon-aces": [("heal", {"amount": 1}), ("rest", {"kind": "full"})],
    "hand-of-exhaustion": [("rest", {"kind": "overnight"})],
    "worlds-that-remember": [
        ("gain-condition", {"condition": "wounded", "cause": "world"}),
        ("remove-condition", {"card": "Wounded", "cause": "world", "trash": True}),
        ("recover", {}),
    ],
}


@pytest.mark.parametrize("game", GAMES)
def test_between_sessions_the_gm_alone_can_care_for_a_character(host, game):
    table = seated(host, game, 1)
    begin(table)
    if ("heal", {"amount": 1}) in CARE[game]:
        table.gm("harm", character="sefa", amount=3)
    table.gm("end-session")
    for command, body in CARE[game]:
        assert f"{game}.{command}" in [action["command"] for action in table.actions("GM")]
        with table.refusing() as refused:
            table.do("sefa", command, **body)
        assert refused.value.code in ("no-session", "gm-only")
        assert {event["session"] for event in table.gm(command, character="sefa", **body).events} == {None}
    begin(table)
    assert archives.verify(archives.export_full(table)).failures == []
