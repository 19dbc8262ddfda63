"""The GM's say."""

import msgspec
import pytest


def seated(new_table, dealing="server", **settings):
    table = new_table("high-card", dealing, **settings)
    table.add("kael", deck=["2H", "3H"])
    table.join("Watcher", "spectator")
    table.gm("start-session")
    table.do("kael", "draw", **({"drawn": ["2H", "3H"]} if dealing == "table" else {}))
    return table


@pytest.fixture
def table(new_table):
    return seated(new_table)


def ask(table, **body):
    outcome = table.do("kael", "rest", **body)
    assert outcome.types == ["RequestMade"]
    return outcome.events[0]["data"]["request"]


def test_a_players_rest_waits_for_approval(table):
    request = ask(table, cards=["2H"])
    assert table.count("kael", "hand") == 2
    assert table.get("kael")["waiting_for"][0]["commands"] == ["approve", "decline"]
    assert table.gm("approve", request=request).types == ["RequestApproved", "RestTaken", "DeckShuffled"]
    assert table.pile("kael", "hand") == "3H"
    with table.refusing(status=404):
        table.gm("approve", request=request)


def test_the_gms_own_rest_runs_at_once_as_does_a_players_when_nothing_is_confirmed(table, new_table):
    assert "RestTaken" in table.gm("rest", character="kael").types
    assert "RestTaken" in seated(new_table, gm_confirms="nothing").do("kael", "rest").types


def test_approval_may_amend_the_request_and_a_bad_amendment_is_named(table):
    request = ask(table, cards=["2H"])
    with table.refusing(status=422) as refused:
        table.gm("approve", request=request, changes={"cards": 3})
    assert refused.value.problem["errors"][0]["pointer"] == "/changes/cards"
    table.gm("approve", request=request, changes={"cards": ["3H"]})
    assert table.pile("kael", "hand") == "2H"
    assert "3H" not in str(table.events("Watcher"))


@pytest.mark.parametrize("command", ["decline", "cancel-pending"])
def test_a_request_that_is_turned_down_changes_nothing(table, command):
    before, request = table.get("kael")["characters"], ask(table, cards=["2H"])
    table.gm(command, reason="No time", **({"request": request} if command == "decline" else {}))
    assert (table.get("kael")["characters"], table.get("kael")["requests"]) == (before, [])


def test_a_request_that_breaks_a_rule_is_refused_at_once(table):
    with table.refusing(code="card-not-held"):
        table.do("kael", "rest", cards=["KS"])


def test_only_the_gm_approves(table):
    request = ask(table)
    with table.refusing(status=403):
        table.send("kael", "approve", request=request)


def test_a_gm_who_sees_no_hands_approves_without_learning_or_probing_them(new_table):
    table = seated(new_table, gm_sees_hands=False)
    first, second = ask(table, cards=["2H"]), ask(table, cards=["2H"])
    assert table.get("kael")["requests"][0]["body"] == {"character": "kael", "cards": ["2H"]}
    with table.refusing(status=403):
        table.gm("approve", request=first, changes={"cards": ["3H"]})
    table.gm("approve", request=first)
    with table.refusing(code="request-stale") as refused:
        table.gm("approve", request=second)
    assert table.pile("kael", "hand") == "3H"
    assert "2H" not in str([table.get("GM"), table.events(), refused.value.problem])


def test_a_blind_gm_is_told_that_no_session_runs_and_not_to_decline(new_table):
    table = seated(new_table, gm_sees_hands=False)
    request = ask(table, cards=["2H"])
    table.gm("end-session")
    with table.refusing(code="no-session"):
        table.gm("approve", request=request)


def test_an_approval_records_a_change_back_to_a_fields_default(new_table):
    table = new_table("fated-hand")
    table.add("kael")
    table.gm("start-session")
    request = ask(table, kind="full", safe=True)
    approved = table.gm("approve", request=request, changes={"safe": False}).event("RequestApproved")
    assert approved["data"]["changes"] == {"safe": False}


def test_a_request_that_reports_too_few_real_cards_is_refused_at_once(new_table):
    """Its cards replace any other report, so a GM who sees no hands could never make up the rest."""
    table = new_table("hand-of-exhaustion", "table", gm_sees_hands=False)
    table.add("kael", **msgspec.to_builtins(table.campaign.rulebook.game.ready_made[0]) | {"id": "kael"})
    hand = ["2H", "3S", "4D"]
    table.stack("kael", " ".join(hand))
    table.gm("start-session")
    with table.refusing(code="cards-needed"):
        table.do("kael", "rest", kind="overnight", cards=hand, drawn=["KS"])
    request = ask(table, kind="overnight", cards=hand)
    table.stack("kael", "KS KH KD")
    assert "RestTaken" in table.gm("approve", request=request).types


def test_an_approval_carries_the_real_cards_that_its_request_draws(new_table):
    table = new_table("hand-of-exhaustion", "table")
    ready = table.request("GM", "GET", f"/v1/games/{table.game}")["ready_made"][0]
    table.add("ana", **{name: ready[name] for name in ("facts", "skills", "equipment")})
    table.gm("start-session", drawn={"ana": ["AS", "2S", "3S"]})
    request = table.do("ana", "rest", kind="overnight", cards=["AS", "2S", "3S"]).position
    assert "approve" in [action["command"] for action in table.get("GM", "/actions")["actions"]]
    table.gm("approve", request=request, drawn=["4H", "5H", "6S"])
    assert table.pile("ana", "hand") == "4H 5H 6S"


def test_a_field_that_only_has_card_among_its_values_is_public_and_the_gms_to_change(new_table):
    table = new_table("worlds-that-remember", gm_sees_hands=False)
    table.add("kael")
    table.gm("start-session")
    table.gm("gain-condition", character="kael", condition="starving", cause="world")
    request = table.do("kael", "remove-condition", card="starving-1", cause="world").position
    assert table.get("GM")["requests"][0]["body"]["cause"] == "world"
    removed = table.gm("approve", request=request, changes={"cause": "relic"}).event("ConditionRemoved")
    assert removed["data"]["cause"] == "relic"
