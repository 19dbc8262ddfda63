import pytest

from tests.support import archives
from tests.support.casts import ready_made, with_every_slip
from tests.support.memory import MemoryTable


@pytest.fixture
def table():
    """Kael has just drawn, which `undo` cannot reverse."""
    table = MemoryTable(seed=1, gm_confirms="nothing")
    table.add("kael")
    table.add("mira")
    table.gm("start-session")
    table.do("mira", "draw")
    table.before = table.head
    table.do("kael", "draw")
    return table


def offered(table, member):
    return [a["command"] for a in table.get(member, "/actions")["actions"] if a["group"] == "undo"]


def test_it_is_a_request_whatever_the_gm_confirms_and_approval_rewinds(table):
    assert (offered(table, "kael"), offered(table, "mira")) == (["take-back"], [])
    asked = table.send("kael", "take-back", reason="Wrong button")
    assert asked.text == "Kael asks to take their latest move back: “Wrong button”"
    assert table.count("kael", "hand") == 2
    table.gm("note", text="A note is not play.")
    rewound = table.gm("approve", request=asked.position).event("Rewound")["data"]
    assert (rewound["to"], rewound["reason"], rewound["undo"]) == (table.before, "Wrong button", False)
    assert [sighting["owner"] for sighting in rewound["seen"]] == ["kael"]
    assert (table.count("kael", "hand"), table.count("mira", "hand")) == (0, 2)
    assert table.get("GM")["requests"] == []


def test_drawing_again_brings_the_same_cards(table):
    hand = table.pile("kael", "hand")
    table.gm("approve", request=table.send("kael", "take-back").position)
    table.do("kael", "draw")
    assert table.pile("kael", "hand") == hand


@pytest.mark.parametrize("how", ["kael", "mira", "end-session"])
def test_it_goes_stale_when_play_goes_on(table, how):
    request = table.send("kael", "take-back").position
    if how == "end-session":
        table.gm(how)
    else:
        table.do(how, "show-cards", cards=table.pile(how, "hand").split())
    with table.refusing(code="request-stale"):
        table.gm("approve", request=request)
    (stale,) = table.get("GM", "/actions")["stale_requests"]
    assert stale == {"request": request, "detail": "Play has gone on since this was asked. Decline it."}
    assert table.get("kael", "/actions")["stale_requests"] == []
    table.gm("decline", request=request)


def test_only_ones_own_play_can_be_asked_for(table):
    with table.refusing(code="play-went-on"):
        table.send("mira", "take-back")
    with table.refusing(code="play-went-on"):
        table.send("kael", "take-back", to=table.before - 1)
    with table.refusing(code="nothing-to-undo"):
        table.send("kael", "take-back", to=table.head + 5)


def test_it_may_reach_over_several_of_ones_own_commands(table):
    table.do("kael", "show-cards", cards=table.pile("kael", "hand").split())
    table.gm("approve", request=table.send("kael", "take-back", to=table.before).position)
    assert table.count("kael", "hand") == 0


def test_what_undo_can_do_is_not_asked_for_so_undo_withdraws_the_request(table):
    table.send("kael", "take-back")
    assert offered(table, "kael") == ["undo"]
    with table.refusing(code="undo-instead"):
        table.send("kael", "take-back")
    table.send("kael", "undo")
    assert (table.get("GM")["requests"], table.count("kael", "hand")) == ([], 2)


def test_the_gm_needs_nobodys_leave(table):
    table.gm("show-cards", character="kael", cards=table.pile("kael", "hand").split())
    assert table.gm("take-back").types == ["Rewound"]


@pytest.mark.parametrize(("game", "hand"), [("fated-hand", 5), ("hand-of-exhaustion", 3)])
def test_the_gm_deals_again_after_a_rewind_to_before_the_deal(game, hand):
    table = MemoryTable(game, seed=1)
    table.add("kael", **ready_made(table))
    before = table.head
    table.gm("start-session")
    dealt = table.pile("kael", "hand")
    with table.refusing(code="nothing-to-deal"):
        table.gm("deal")
    table.gm("rewind", to=before)
    assert table.count("kael", "hand") == 0
    assert "deal" in [action["command"] for action in table.get("GM", "/actions")["actions"]]
    table.gm("deal")
    assert (table.count("kael", "hand"), table.pile("kael", "hand")) == (hand, dealt)
    with table.refusing(code="nothing-to-deal"):
        table.gm("deal")


def test_a_record_of_mended_slips_verifies_for_everyone(host):
    """It has a pass, a call for cards, a deal, a mended card and a take-back."""
    table = with_every_slip(host)
    assert (table.sheet("sefa")["health"], table.sheet("ghoul")["health"]) == (12, 7)
    for text in (*(archives.export(table, member) for member in ("GM", "sefa")), archives.export_full(table)):
        assert archives.verify(text).failures == []
