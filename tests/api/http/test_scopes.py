"""Every operation of the OpenAPI document, against every scope."""

import re

import pytest

from projections.games import GAMES
from tests.support import archives

SCOPES = ["public", "read", "play", "full"]
# The narrowest scope for each operation. One that is not here needs `full`, unless it is a game's command.
EXPECTED = {
    "public": """list_campaigns get_table get_character get_actions get_odds list_events get_command get_diff
        get_timeline list_sessions get_session get_report list_disputes get_dispute list_pages get_page
        list_decks download_deck list_members get_me get_checkpoint export_view create_stream_ticket
        stream_events get_stash list_prepared get_prepared create_webhook list_webhooks test_webhook
        delete_webhook get_campaign_report""",
    "play": """start_session deal end_session note write_page cut_deck show_cards report_cards call_for_cards
        approve decline open_dispute add_statement withdraw_dispute rule_dispute adjust_item give_item prepare
        discard_prepared bring_in bench unbench""",
}


def expected_scope(path, operation):
    listed = (scope for scope, ids in EXPECTED.items() if operation["operationId"] in ids.split())
    return next(listed, "play" if re.search(r"/commands/.*\.", path) else "full")


def test_a_key_is_refused_just_what_is_beyond_its_scope(new_host):
    host = new_host(games=list(GAMES.values()))
    tables = {game: host.table(game) for game in GAMES}
    for table in tables.values():
        for scope in SCOPES:
            table.key("GM", scope)
    creator = table.request("host", "POST", "/v1/keys", json={"name": "The club"})["token"]
    for path, operations in host.client.get("/openapi.json").json["paths"].items():
        table = tables.get(path.rpartition("/")[2].partition(".")[0], tables["fated-hand"])
        url = re.sub(r"\{\w+\}", "1", path.replace("{campaign}", table.id))
        for method, operation in operations.items():
            if operation.get("security") == []:
                continue

            def send(token, method=method, url=url):
                headers = {"Authorization": f"Bearer {token}"}
                with host.client.open(url, method=method, headers=headers, json={"text": "Hi"}) as answer:
                    return answer.status_code, answer.json["code"] if answer.status_code >= 400 else None

            if path != "/v1/demo":
                creates = operation["operationId"] == "create_campaign"
                assert send(creator) == ((422, "invalid") if creates else (403, "out-of-scope")), path
            if "x-scope" not in operation or path == "/v1/demo":
                assert all(send(table.tokens[scope])[0] in (401, 403, 404) for scope in SCOPES), path
                continue
            assert operation["x-scope"] == expected_scope(path, operation), operation["operationId"]
            for index, scope in enumerate(SCOPES):
                status, code = send(table.tokens[scope])
                assert status < 500
                assert (code == "out-of-scope") == (index < SCOPES.index(operation["x-scope"])), (path, scope)


@pytest.fixture
def table(new_table):
    table = archives.played(new_table())
    table.key("GM", "play")
    return table


def test_a_play_key_cannot_repair_through_an_approval_or_a_ruling(table):
    asked = table.send("kael", "take-back").position
    with table.refusing(code="out-of-scope"):
        table.send("play", "approve", request=asked)
    table.send("play", "open-dispute", position=table.head - 3, claim="Wrong")
    with table.refusing(code="out-of-scope"):
        table.send("play", "rule-dispute", dispute=1, verdict="rewound", rewind={"to": asked - 5})
    offered = {action["command"] for action in table.actions("play")}
    assert "decline" in offered
    assert not offered & {"approve", "rewind", "correct", "change-settings"}
    table.send("play", "rule-dispute", dispute=1, verdict="stands")


def test_a_read_key_reads_as_its_member_and_a_public_key_as_nobody(table):
    table.key("kael", "read"), table.key("GM", "public")
    assert table.get("read") == table.get("kael")
    assert table.get("public") == table.get("mira", **{"as": "public"})
    assert "I have a plan" not in table.get("public", "/export")
    for viewpoint in ("GM", "kael"):
        with table.refusing(code="out-of-scope"):
            table.get("public", **{"as": table.members[viewpoint]})
