"""`redact` and `erase-member`: what goes, what stays, and who may ask."""

import json

import pytest

from projections.games import GAMES
from tests.support import archives, frozen, halcyon_aces, properties, retcons
from tests.support.erasing import Signer, signatures_in, stored_bytes
from tests.support.marks import one_and_the_rest_long


@pytest.fixture
def table(new_table):
    return archives.played(new_table())


def event(table, position, member="GM"):
    return table.events(member, after=position - 1, before=position + 1)[0]


def test_an_author_redacts_a_note_and_the_answer_keeps_its_shape(table):
    at = table.send("kael", "note", text="My number is 555 0100").position
    before = event(table, at)
    outcome = table.send("kael", "redact", position=at)
    after = event(table, at)
    assert outcome.text == f"kael erases the words of event {at}."
    assert after["data"] == before["data"] | {"text": "[erased]"}
    assert after["erased"] is True
    assert after.keys() ^ before.keys() == {"erasable", "erased"}
    assert b"555 0100" not in stored_bytes(table.host)


def test_only_the_author_or_a_gm_may_redact_and_only_once(table):
    at = table.send("kael", "note", text="Mine").position
    with table.refusing(code="not-the-author", status=403):
        table.send("mira", "redact", position=at)
    table.gm("redact", position=at)
    with table.refusing(code="nothing-to-erase"):
        table.gm("redact", position=at)
    with table.refusing(status=404):
        table.gm("redact", position=table.head + 1)


@pytest.mark.parametrize("type", ["DeckCut", "CharacterAdded", "CardsDrawn", "CampaignCreated"])
def test_cuts_names_and_outcomes_stay(table, type):
    first = table.events(type=type)[0]
    if type == "CampaignCreated":
        # The same command named the GM, and that name does go.
        table.gm("redact", position=first["position"])
    else:
        with table.refusing(code="nothing-to-erase"):
            table.gm("redact", position=first["position"])
    assert table.events(type=type)[0]["data"] == first["data"]


def test_an_erased_private_note_is_still_private(table):
    at = table.send("mira", "note", text="Between us", audience="gm").position
    before = event(table, at, "kael")
    table.send("mira", "redact", position=at)
    assert event(table, at, "kael")["data"] == before["data"]
    assert event(table, at, "mira")["data"]["text"] == "[erased]"


def test_a_member_is_erased_at_every_position_and_their_play_stays(table):
    member = table.join("Ødegård Примерова")
    table.gm("assign-character", character="mira", player=member)
    table.send("Ødegård Примерова", "rename-member", name="Second Name")
    table.send("Ødegård Примерова", "open-dispute", position=table.head, claim="A claim of mine")
    table.gm("add-statement", dispute=1, text="The GM's answer")
    at, sheets = table.head, table.get("GM")["characters"]
    outcome = table.send("Ødegård Примерова", "erase-member", member=member)
    assert outcome.types == ["MemberRevoked", "TextErased"]
    assert table.get("GM")["characters"] == sheets
    told = json.dumps(
        [table.events(), table.get("GM", at=at), table.get("GM", "/disputes/1")], ensure_ascii=False
    )
    for words in ("Ødegård", "Second Name", "A claim of mine"):
        assert words not in told
        assert words.encode() not in stored_bytes(table.host)
    assert "The GM's answer" in told
    with table.refusing(status=401):
        table.get("Ødegård Примерова")
    with table.refusing(code="member-erased"):
        table.request("GM", "POST", f"{table.path}/members/{member}/token")
    with table.refusing(code="nothing-to-erase"):
        table.gm("erase-member", member=member)


def test_a_player_erases_no_one_else_and_the_last_gm_stays(table):
    with table.refusing(code="gm-only"):
        table.send("mira", "erase-member", member=table.members["kael"])
    with table.refusing(code="last-gm"):
        table.gm("erase-member", member=table.members["GM"])


def test_a_double_tap_erases_once_and_the_redacted_command_is_still_not_repeated(table):
    def send(command, key, **body):
        path = f"{table.path}/commands/{command}"
        return table.request("kael", "POST", path, json=body, headers={"Idempotency-Key": key})

    at = send("note", "one", text="Oops")["position"]
    assert send("redact", "two", position=at) == send("redact", "two", position=at)
    assert send("note", "one", text="Oops")["events"][0]["data"]["text"] == "[erased]"
    assert table.head == at + 1
    assert next(table.campaign.entries(at - 1, at)).receipt.body is None


def test_the_words_of_a_request_go_from_the_table_and_from_the_play_that_copied_them(new_table):
    table = new_table("halcyon-aces", gm_confirms="everything")
    table.add(
        "kael", **table.request("GM", "GET", "/v1/games/halcyon-aces")["ready_made"][0] | {"id": "kael"}
    )
    table.gm("start-session")
    asked = table.do("kael", "check", stat="body", dc=9, description="As Jo taught me").position
    table.gm("approve", request=asked)
    table.send("kael", "redact", position=asked)
    assert b"Jo taught" not in stored_bytes(table.host)
    assert "Jo taught" not in json.dumps([table.get("GM", at=at) for at in range(asked, table.head + 1)])
    assert archives.verify(archives.export(table, "kael")).verified


def test_why_a_condition_came_and_went_is_erased_with_the_player_who_said_so(new_table):
    table = new_table("worlds-that-remember")
    table.add("kael")
    table.gm("start-session")
    table.gm("gain-condition", character="kael", condition="wounded", cause="world", source="A rusty nail")
    asked = table.do("kael", "remove-condition", card="wounded-1", cause="relic", source="Jo's own charm")
    table.gm("approve", request=asked.position)
    table.gm("erase-member", member=table.members["kael"])
    assert b"own charm" not in stored_bytes(table.host)
    table.gm("redact", position=table.events(type="ConditionGained")[0]["position"])
    assert b"rusty" not in stored_bytes(table.host)
    assert archives.verify(archives.export_full(table)).verified


@pytest.mark.parametrize("game", one_and_the_rest_long(GAMES))
def test_random_play_loses_all_of_one_members_words_and_nothing_else(new_table, game, times):
    for seed in range(times(1, 6)):
        table = new_table(
            game, "table" if seed % 3 == 2 else "server", gm_confirms=["everything", "recovery"][seed % 2]
        )
        bot = Signer(table, seed)
        bot.seat(("Ana", "Bo", "Cy"))
        for _ in range(times(50, 200)):
            bot.step()
        for name in bot.players:
            bot.attempt(name, "note", {})
        kept, head = table.get("GM", "/checkpoint"), table.head
        table.gm("erase-member", member=table.members["Cy"])
        assert signatures_in(json.dumps(table.events())) == {"gm", "ana", "bo"}
        bot.players.remove("Cy")
        for _ in range(times(10, 40)):
            bot.step()
        retcons.check_editing_nothing(table)
        properties.check_secrecy(table, "Bo", bot.random)
        table.join("Heir", "gm")
        for name in ("Ana", "Bo", "GM"):
            table.send("Heir", "erase-member", member=table.members[name])
        table.tokens["GM"] = table.tokens["Heir"]
        assert signatures_in(stored_bytes(table.host)) == set()
        assert table.get("GM", "/checkpoint", at=head) == kept
        properties.check_conservation(table)
        properties.check_portable(table)


def test_text_from_release_1_0_is_hidden_and_the_answer_says_that_it_is_still_stored(new_host, tmp_path):
    sample, path = frozen.FOLDER / "format-1" / "fated-hand", tmp_path / "old.db"
    path.write_bytes(frozen.unpacked(sample / "ledger.db.gz"))
    id, then = next(iter(frozen.expected(sample)["campaigns"].items()))
    table = frozen.table_at(new_host(path), "fated-hand", id, then["tokens"])
    opened = table.events(type="DisputeOpened")[0]
    kept, claim, member = table.get("GM", "/checkpoint"), opened["data"]["claim"], opened["actor"]
    outcome = table.gm("erase-member", member=member)
    assert "the database and exports still hold it" in outcome.text
    assert {m["id"]: m["name"] for m in table.get("GM")["members"]}[member] == "[erased]"
    for path, query in properties.outlets(table, table.head):
        if "card" not in query:
            assert claim not in json.dumps(properties.answer_to(table, "GM", path, query), ensure_ascii=False)
    export = archives.export_full(table)
    assert claim in export
    assert archives.verify(export, kept).verified
    moved = archives.imported(table, new_host(), export)
    assert event(moved, opened["position"])["data"]["claim"] == "[erased]"


def still_verifies(table):
    findings = archives.verify(archives.export_full(table))
    assert findings.failures == []
    assert archives.verify(table.get("GM", "/export", **{"as": "public"})).failures == []


def test_a_member_who_was_renamed_twice_is_erased_and_the_record_verifies(table):
    table.send("kael", "rename-member", name=" Quillon ")
    table.gm("rename-member", member=table.members["kael"], name="Vane ")
    table.gm("erase-member", member=table.members["kael"])
    assert not any(name in stored_bytes(table.host) for name in (b"Quillon", b"Vane"))
    still_verifies(table)


def test_the_reason_of_a_rewind_that_its_sender_did_not_type_is_redacted_and_the_record_verifies(table):
    before = table.head
    table.do("mira", "draw")
    table.send("kael", "open-dispute", position=table.head, claim="Too soon")
    ruling = table.gm("rule-dispute", dispute=1, verdict="rewound", rewind={"to": before})
    table.gm("redact", position=ruling.position)
    still_verifies(table)


@pytest.fixture
def asked(new_table):
    """Kael has asked for a check, in words of his own, and a second GM has joined."""
    table = halcyon_aces.seated(new_table, {"gm_confirms": "everything"})
    table.join("Heir", "gm")
    table.asked = table.do(
        "kael", "check", stat="body", dc=9, description="As Jo taught me", drawn=["5S", "6S", "7S"]
    ).position
    return table


def resend_in_an_approval(table):
    table.gm("approve", request=table.asked, changes={"dc": 10, "description": "As Jo taught me"})


def resend_in_a_retcon(table):
    body = retcons.command_at(table, table.asked)["body"] | {"dc": 10}
    table.gm("retcon", edits=[{"position": table.asked, "body": body}])


@pytest.mark.parametrize("resend", [resend_in_an_approval, resend_in_a_retcon])
def test_words_that_a_gm_sends_again_go_with_their_author(asked, resend):
    resend(asked)
    asked.gm("erase-member", member=asked.members["kael"])
    assert b"Jo taught" not in stored_bytes(asked.host)
    still_verifies(asked)


@pytest.mark.parametrize("resend", [resend_in_an_approval, resend_in_a_retcon])
def test_words_that_a_gm_sends_again_do_not_go_with_the_gm(asked, resend):
    resend(asked)
    before = json.dumps(asked.events()).count("Jo taught")
    asked.send("Heir", "erase-member", member=asked.members["GM"])
    asked.tokens["GM"] = asked.tokens["Heir"]
    assert json.dumps(asked.events()).count("Jo taught") == before
    still_verifies(asked)


def prepare_for(table, name):
    table.gm("prepare", name="Zed", command="add-character", body={"player": name})


def retcon_for(table, name):
    body = {"id": "zed", "name": "Zed", "player": name}
    table.gm("retcon", edits=[{"position": table.gm("add-character", **body).position, "body": body}])


@pytest.mark.parametrize("seat", [prepare_for, retcon_for])
def test_a_name_that_stood_for_a_member_in_another_commands_body_goes_too(table, seat):
    member = table.join("Quillon")
    seat(table, "Quillon")
    table.gm("erase-member", member=member)
    assert b"Quillon" not in stored_bytes(table.host)
    still_verifies(table)
