import pytest

from domain import limits
from projections.games import GAMES
from tests.support import archives
from tests.support.casts import CLEAVE, ready_made
from tests.support.marks import long
from tests.support.retcons import check_editing_nothing

ENEMY = {"name": "Wrecker", "vitality": 22, "guard": 8, "resolve": 7}


def seated(new_table, game="halcyon-aces", dealing="server", **settings):
    table = new_table(game, dealing, **settings)
    table.add("kael", **ready_made(table))
    return table


@pytest.fixture
def table(new_table):
    return seated(new_table)


def prepare(table, name="The twist"):
    return table.gm("prepare", name=name, command="halcyon-aces.add-enemy", body=ENEMY)


def prepared(table, member="GM", **query):
    return [thing["name"] for thing in table.get(member, "/prepared", **query)["prepared"]]


def cast(table):
    return {
        id: each["name"] for id, each in table.get("kael")["characters"].items() if id not in ("kael", "gm")
    }


def all_that_is_read(table, member, **query):
    commands = [f"/events/{position}/command" for position in range(1, table.head + 1)]
    paths = ["", "/events", "/prepared", "/actions", "/export", *commands]
    return str([table.get(member, path, **query) for path in paths])


@pytest.mark.parametrize("game", [game if game == "fated-hand" else long(game) for game in GAMES])
def test_in_every_game_it_is_secret_until_it_is_brought_in_and_every_export_verifies(new_table, game):
    table = seated(new_table, game, gm_sees_hands=False)
    table.gm(
        "prepare", name="The twist", command="add-character", body=ready_made(table) | {"name": "Warden"}
    )
    table.gm("start-session")
    table.gm("unseal", **{"from": 1})
    assert "Warden" not in all_that_is_read(table, "kael")
    assert [len(table.events(member, q="warden")) for member in ("GM", "kael")] == [1, 0]
    table.gm("bring-in", name="the TWIST", count=2)
    assert cast(table) == {"warden-1": "Warden 1", "warden-2": "Warden 2"}
    assert table.sheet("warden-2") == table.sheet("kael")
    assert "twist" not in all_that_is_read(table, "kael").lower()
    for text in (archives.export(table, "kael"), archives.export(table, "GM"), archives.export_full(table)):
        assert archives.verify(text).failures == []


def test_every_gm_reads_it_at_any_position_and_no_narrower_view_does(table):
    table.join("second", "gm")
    first = prepare(table).position
    revised = prepare(table, "the twist").position
    assert (prepared(table, "second"), prepared(table, at=first - 1)) == (["The twist"], [])
    assert table.get("second", f"/prepared/{revised}")["body"] == ENEMY
    for view in ("public", table.members["kael"]):
        assert prepared(table, **{"as": view}) == []
    for member, position in [("kael", revised), ("GM", first)]:
        with table.refusing(status=404):
            table.get(member, f"/prepared/{position}")
    assert table.get("GM", f"/prepared/{first}", at=first)["name"] == "The twist"


def test_a_player_learns_nothing_from_a_refusal_and_real_cards_are_named_as_it_comes_in(new_table):
    table = seated(new_table, "hand-of-exhaustion", "table")
    table.gm("start-session", drawn={"kael": ["2C", "3C", "4C"]})
    table.gm(
        "prepare", name="The twist", command="add-character", body=ready_made(table) | {"name": "Warden"}
    )
    for command in ("bring-in", "discard-prepared"):
        for name in ("The twist", "Nothing"):
            with table.refusing(code="gm-only"):
                table.send("kael", command, name=name)
    with table.refusing(code="cards-needed"):
        table.gm("bring-in", name="The twist")
    assert "Warden" not in all_that_is_read(table, "kael")
    table.gm("bring-in", name="The twist", drawn={"warden": ["5C", "6C", "7C"]})
    assert table.pile("warden", "hand") == "5C 6C 7C"
    assert archives.verify(archives.export(table, "kael")).failures == []


def test_ids_are_never_used_again_and_names_are_numbered_among_those_present(table):
    prepare(table)
    assert table.gm("bring-in", name="The twist").events[0]["text"] == "GM brings in Wrecker."
    table.gm("bring-in", name="The twist", count=2)
    assert cast(table) == {"wrecker": "Wrecker", "wrecker-2": "Wrecker 2", "wrecker-3": "Wrecker 3"}
    for id in cast(table):
        table.gm("retire-character", character=id)
    table.gm("bring-in", name="The twist")
    assert cast(table) == {"wrecker-4": "Wrecker"}


@pytest.mark.parametrize("name", ["x" * limits.NAME_LENGTH, "影の狼", "GM"])
def test_any_name_can_be_numbered(table, name):
    table.gm("prepare", name=name, command="add-enemy", body={"vitality": 1, "guard": 1, "resolve": 1})
    table.gm("bring-in", name=name, count=2)
    table.gm("bring-in", name=name)
    assert len(set(cast(table).values())) == 3
    assert max(map(len, cast(table).values())) <= limits.NAME_LENGTH


@pytest.mark.parametrize(
    ("command", "body", "pointer"),
    [
        ("halcyon-aces.harm", {}, "/command"),
        ("fated-hand.add-unit", {}, "/command"),
        ("halcyon-aces.add-enemy", ENEMY | {"vitality": -1}, "/body/vitality"),
        ("halcyon-aces.add-enemy", ENEMY | {"gaurd": 1}, "/body/gaurd"),
    ],
)
def test_it_is_checked_as_its_command_would_be(table, command, body, pointer):
    with table.refusing(status=422) as refused:
        table.gm("prepare", name="Oss", command=command, body=body)
    assert [error["pointer"] for error in refused.value.problem["errors"]] == [pointer]


def test_a_deck_of_its_own_stays_secret_after_it_is_brought_in(new_table):
    table = seated(new_table, "fated-hand")
    with table.refusing():
        table.gm("prepare", name="Oss", command="add-character", body={"deck": "no-such-deck"})
    table.gm("prepare", name="Oss", command="add-character", body={"deck": [CLEAVE | {"name": "Toll chain"}]})
    table.gm("start-session")
    table.gm("bring-in", name="Oss")
    assert table.cards("oss")[0]["name"] == "Toll chain"
    assert "Toll chain" not in all_that_is_read(table, "kael")


def test_the_limits(table, monkeypatch):
    monkeypatch.setattr(limits, "PREPARED", 1)
    monkeypatch.setattr(limits, "CHARACTERS", 3)
    prepare(table)
    prepare(table)
    with table.refusing(code="too-many-prepared"):
        prepare(table, "Another")
    with table.refusing(code="too-many-characters"):
        table.gm("bring-in", name="The twist", count=3)
    with table.refusing(status=422):
        table.gm("bring-in", name="The twist", count=limits.BROUGHT_IN_AT_ONCE + 1)
    table.gm("discard-prepared", name="The twist")
    with table.refusing(code="prepared-not-found"):
        table.gm("bring-in", name="The twist")
    prepare(table, "Another")


def test_a_rewind_takes_back_the_bringing_and_keeps_the_preparation(table):
    before = table.head
    prepare(table)
    table.gm("bring-in", name="The twist")
    table.gm("rewind", to=before)
    assert (cast(table), prepared(table)) == ({}, ["The twist"])


def test_a_retcon_brings_in_what_was_prepared_at_the_time(table):
    table.gm("start-session")
    harmed = table.gm("harm", character="kael", amount=1).position
    prepare(table)
    table.gm("bring-in", name="The twist", count=2)
    table.gm("prepare", name="The twist", command="add-enemy", body=ENEMY | {"guard": 1})
    table.gm("discard-prepared", name="The twist")
    check_editing_nothing(table)
    table.gm("retcon", edits=[{"position": harmed, "drop": True}])
    assert table.sheet("wrecker-2")["guard"] == 8
    assert archives.verify(archives.export(table, "kael")).failures == []


def test_it_moves_with_a_fork_and_an_import(table, new_host):
    prepare(table)
    for copy in (archives.fork(table), archives.imported(table, new_host(), archives.export_full(table))):
        copy.gm("bring-in", name="The twist")
        assert (cast(copy), prepared(copy, "kael")) == ({"wrecker": "Wrecker"}, [])


def test_a_player_can_tell_if_something_else_came_in_than_was_shown(table):
    prepare(table)
    table.gm("bring-in", name="The twist")
    forgery = archives.Forgery(archives.export(table, "kael"))
    added = forgery.find("CharacterAdded", 1)["public"]
    added["data"]["sheet"]["guard"] += 1
    assert [failure.position for failure in archives.verify(forgery.signed()).failures] == [added["position"]]
