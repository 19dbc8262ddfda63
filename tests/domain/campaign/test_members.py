import pytest

from domain import limits


@pytest.fixture
def table(new_table):
    table = new_table()
    table.add("kael")
    table.add("mira")
    table.join("Watcher", "spectator")
    return table


def member_path(table, name):
    return f"{table.path}/members/{table.members[name]}"


def test_only_the_gm_adds_revokes_or_reissues(table):
    for method, path, body in [
        ("POST", f"{table.path}/members", {"name": "Friend"}),
        ("DELETE", member_path(table, "mira"), None),
        ("POST", member_path(table, "mira") + "/token", None),
    ]:
        with table.refusing(status=403):
            table.request("kael", method, path, json=body)


def test_a_revoked_token_stops_working_until_it_is_reissued_and_both_are_public(table):
    table.request("GM", "DELETE", member_path(table, "kael"))
    with table.refusing(status=401):
        table.get("kael")
    table.tokens["old"] = table.tokens["kael"]
    table.tokens["kael"] = table.request("GM", "POST", member_path(table, "kael") + "/token")["token"]
    assert table.get("kael", "/me")["characters"] == ["kael"]
    with table.refusing(status=401):
        table.get("old")
    assert [event["text"] for event in table.events("Watcher")[-2:]] == [
        "GM revokes kael's link.",
        "GM makes a new link for kael.",
    ]


def test_the_last_gm_cannot_be_revoked(table):
    with table.refusing(code="last-gm"):
        table.request("GM", "DELETE", member_path(table, "GM"))


def test_the_host_reissues_a_gms_token_and_no_other_and_reads_nothing(table):
    table.tokens["GM"] = table.request("host", "POST", member_path(table, "GM") + "/token")["token"]
    assert table.events()[-1]["actor"] == "host"
    with table.refusing(status=403):
        table.request("host", "POST", member_path(table, "kael") + "/token")
    with table.refusing(status=403):
        table.get("host")


def test_a_token_of_another_campaign_gets_404(table, new_table):
    table.tokens["stranger"] = new_table().tokens["GM"]
    with table.refusing(status=404):
        table.get("stranger")
    assert len(table.request("stranger", "GET", "/v1/campaigns")["campaigns"]) == 1
    assert len(table.request("host", "GET", "/v1/campaigns")["campaigns"]) == 2


def test_a_member_cannot_create_a_campaign(table):
    with table.refusing(status=403):
        table.request("GM", "POST", "/v1/campaigns", json={"name": "Mine", "game": "high-card"})


def test_a_spectator_may_cut_a_deck_and_nothing_else(table):
    assert {action["command"] for action in table.actions("Watcher")} == {"cut-deck"}
    with table.refusing(status=403):
        table.send("Watcher", "note", text="Hello")


def test_a_player_commands_and_adds_only_their_own_character(table):
    table.gm("start-session")
    with table.refusing(status=403, code="not-your-character"):
        table.send("kael", "draw", character="mira")
    with table.refusing(status=403):
        table.send("kael", "add-character", id="spy", name="Spy", player=table.members["mira"])
    table.send("kael", "add-character", id="hound", name="Hound")
    assert table.player_of("hound") == "kael"


def test_play_needs_a_session_and_setting_up_does_not(table):
    with table.refusing(status=409, code="no-session"):
        table.do("kael", "draw")
    started = table.gm("start-session", title="The ford").event("SessionStarted")
    with table.refusing(code="session-running"):
        table.gm("start-session")
    ended = table.gm("end-session").event("SessionEnded")
    assert (started["session"], ended["session"], table.get("GM")["session"]) == (1, 1, None)
    assert table.gm("note", text="Between sessions").events[0]["session"] is None


def test_expected_position_refuses_a_moved_head(table):
    table.gm("note", text="First", expected_position=table.head)
    with table.refusing(status=409, code="stale-position"):
        table.gm("note", text="Second", expected_position=table.head - 1)


def test_letting_a_revoked_member_back_in_keeps_to_the_limit(table, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 4)
    path = f"{table.path}/members/{table.members['Watcher']}"
    table.request("GM", "POST", f"{path}/token")
    table.request("GM", "DELETE", path)
    table.join("Late")
    with table.refusing(code="too-many-members"):
        table.request("GM", "POST", f"{path}/token")
