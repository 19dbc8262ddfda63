import pytest

from domain import limits
from tests.support import fated_hand, frozen, halcyon_aces, properties
from tests.support.archives import export, export_full, verify
from tests.support.audit import next_session, play_of, score, seated, turn
from tests.support.casts import CLEAVE
from tests.support.retcons import check_editing_nothing, command_at, preview, unchanged
from tests.support.worlds_that_remember import Party


def harm(table, amount, character="kael"):
    return table.gm("harm", character=character, amount=amount, reason="A trap").position


def harm_edit(position, amount, character="kael"):
    return {"position": position, "body": {"character": character, "amount": amount, "reason": "A trap"}}


def drop(position):
    return {"position": position, "drop": True}


def conflicts_of(table, *edits):
    with table.refusing(status=409, code="retcon-conflicts") as refused:
        table.gm("retcon", edits=list(edits))
    return [(each["position"], each["code"]) for each in refused.value.problem["conflicts"]]


def verifies(table):
    properties.check_conservation(table)
    exports = [*(export(table, member) for member in table.members), export_full(table)]
    return [failure for text in exports for failure in verify(text).failures] == []


@pytest.fixture
def ambush(new_table):
    """Kael has 10 health."""
    return fated_hand.ambush(new_table)


@pytest.fixture
def table(host):
    return seated(host)


def test_a_trap_did_too_much_three_sessions_ago(ambush):
    trap = harm(ambush, 5)
    for _ in range(3):
        next_session(ambush)
        harm(ambush, 1)
    then, head = ambush.get("kael", at=trap), ambush.head
    found = preview(ambush, edits=[harm_edit(trap, 1)])
    assert [change["text"] for change in found["changes"]] == ["Kael: health 2 → 6"]
    assert (ambush.head, found["conflicts"], found["outcomes"][0]["position"]) == (head, [], trap)

    outcome = ambush.gm("retcon", edits=[harm_edit(trap, 1)], reason="It was a dart")
    assert outcome.types == ["Retconned", "CommandEdited", "SheetRetconned"]
    assert outcome.events[1]["text"] == f"GM changes event {trap}, setting amount to 1."
    assert outcome.events[2]["text"] == "As a result, Kael's health is 6 and not 2."
    assert ambush.sheet("kael")["health"] == 6
    assert ambush.get("kael", at=trap) == then | {"head": ambush.head}
    assert {e["position"]: e["retconned_by"] for e in ambush.events("kael") if e["retconned_by"]} == {
        trap: head + 2
    }
    for format in ("markdown", "html", "csv"):
        assert f"changed by the retcon at {head + 2}" in ambush.get(
            "kael", "/sessions/1/report", format=format
        )
    assert ambush.get("kael", "/sessions/4/report")["interventions"][-1]["command"] == "retcon"
    assert verifies(ambush)


def test_a_later_retcon_builds_on_an_earlier_one_and_a_rewind_takes_it_back(ambush):
    first, second = harm(ambush, 3), harm(ambush, 4)
    ambush.gm("retcon", edits=[harm_edit(second, 1)])
    before = harm(ambush, 1)
    ambush.gm("retcon", edits=[drop(first)])
    assert ambush.sheet("kael")["health"] == 8
    ambush.gm("retcon", edits=[harm_edit(first, 2)])
    assert ambush.sheet("kael")["health"] == 6
    ambush.gm("rewind", to=before)
    assert ambush.sheet("kael")["health"] == 5
    assert [e["position"] for e in ambush.events() if e["retconned_by"]] == [second]
    ambush.gm("retcon", edits=[harm_edit(before, 2)])
    assert ambush.sheet("kael")["health"] == 4
    assert verifies(ambush)


def test_a_later_retcon_is_compared_with_play_as_the_earlier_one_left_it(ambush):
    first, second = harm(ambush, 5), harm(ambush, 1)
    ambush.gm("retcon", edits=[harm_edit(first, 2)])
    third = harm(ambush, 1)
    found = preview(ambush, edits=[harm_edit(second, 3)])
    assert ([outcome["position"] for outcome in found["outcomes"]], found["differing"]) == (
        [second, third],
        2,
    )
    (before,), (after,) = found["outcomes"][0]["before"], found["outcomes"][0]["after"]
    assert ("has 7 " in before, "has 5 " in after) == (True, True), (before, after)


def test_something_forgotten_is_added_and_can_be_dropped_again(ambush):
    blow = harm(ambush, 6)
    ambush.gm("heal", character="kael", amount=9)
    added = ambush.gm(
        "retcon", edits=[{"after": blow, "command": "harm", "body": {"character": "Kael", "amount": 3}}]
    )
    assert ambush.sheet("kael")["health"] == 10
    ambush.gm("retcon", edits=[harm_edit(blow, 7)])
    assert ambush.sheet("kael")["health"] == 9
    ambush.gm("retcon", edits=[drop(added.event("CommandEdited")["position"])])
    assert ambush.sheet("kael")["health"] == 10


def test_a_command_that_is_now_illegal_is_a_conflict_until_an_edit_settles_it(ambush):
    trap = harm(ambush, 5)
    burn = ambush.do("kael", "burn", card="feint").events[0]["position"]
    assert [position for position, _ in conflicts_of(ambush, harm_edit(trap, 10))] == [burn]
    ambush.gm("retcon", edits=[harm_edit(trap, 10), drop(burn)])
    assert (ambush.sheet("kael")["health"], ambush.count("kael", "active")) == (0, 0)
    assert "feint" in ambush.pile("kael", "hand")
    assert verifies(ambush)


def test_dice_stay_as_they_fell(table):
    while "DiceRolled" not in (played := turn(table, "ana")).types:
        pass
    before = play_of(table)
    outcome = table.gm("retcon", edits=[unchanged(table, played.position)])
    assert outcome.types == ["Retconned", "CommandEdited"]
    assert play_of(table) == before


def test_a_retcon_cannot_fish_for_a_card_or_a_roll(host):
    table = host.table("high-card", "table")
    table.add("ana")
    table.gm("start-session")
    table.do("ana", "draw", drawn=["2H", "2S"])
    red = table.do("ana", "play", card="2H").position
    black = {"position": red, "body": {"character": "ana", "card": "2S"}}
    assert conflicts_of(table, black) == [(red, "roll-never-happened")]
    draw = {"after": red, "command": "draw", "body": {"character": "ana"}}
    assert conflicts_of(table, draw) == [(red, "draw-never-happened")]


def test_with_server_dealing_an_edit_reports_no_card(table):
    drew = table.do("ana", "draw").events[0]["position"]
    edit = {"position": drew, "body": {"character": "ana", "drawn": ["AS", "AH"]}}
    assert conflicts_of(table, edit) == [(drew, "server-deals")]


def test_a_deck_is_reshuffled_only_if_its_contents_change(table):
    turn(table, "ana")
    turn(table, "bo")
    drew, anas = table.do("bo", "draw").position, table.deck("ana")
    outcome = table.gm("retcon", edits=[drop(drew)])
    assert [e["character"] for e in outcome.events if e["type"] == "DeckShuffled"] == ["bo"]
    assert (table.deck("ana"), table.count("bo", "deck")) == (anas, 50)
    assert verifies(table)


@pytest.mark.parametrize("ahead", [False, True])
def test_a_mistyped_real_card_is_mended_wherever_it_was_reported(host, ahead):
    table = seated(host, "table")
    typo = table.stack("ana", "2H 3H 4H") if ahead else table.do("ana", "draw", drawn=["2H", "3H", "4H"])
    if ahead:
        table.do("ana", "draw")
    table.do("ana", "play", card="2H")
    table.do("ana", "draw")
    body = {"character": "ana", "cards" if ahead else "drawn": ["2H", "3D", "4D"]}
    table.gm("retcon", edits=[{"position": typo.position, "body": body}])
    assert table.pile("ana", "hand") == "3D 4D"
    assert verifies(table)


def test_a_mistyped_real_die_is_mended(new_table):
    party = Party(new_table)
    party.scene(location="moor")
    rolled = party.act("a", d20=2, drawn="d")
    body = command_at(party, rolled.position)["body"]
    found = preview(party, edits=[{"position": rolled.position, "body": body | {"rolled": {"d20": [12]}}}])
    (outcome,) = found["outcomes"]
    assert ("12" in outcome["after"][0], "12" in outcome["before"][0]) == (True, False)


def test_an_approved_request_is_edited_where_it_was_asked(new_table):
    table = halcyon_aces.seated(new_table, {"gm_confirms": "everything"})
    asked = table.do("kael", "check", stat="body", dc=15).position
    approved = table.gm("approve", request=asked, drawn=["KH", "2S", "3S"]).position
    table.do("kael", "play", card="KH")
    assert command_at(table, approved)["request"] == asked
    found = preview(
        table, edits=[{"position": asked, "body": {"character": "kael", "stat": "body", "dc": 5}}]
    )
    assert (found["conflicts"], found["differing"]) == ([], 3)
    assert [position for position, _ in conflicts_of(table, drop(asked))] == [asked + 1, approved + 1]


def test_a_character_who_never_retired_is_back_with_their_cards(table):
    turn(table, "ana")
    before = table.get("ana")["characters"]["ana"]
    left = table.gm("retire-character", character="ana").position
    table.gm("retcon", edits=[drop(left)])
    assert table.get("ana")["characters"]["ana"] == before
    assert verifies(table)


def test_only_play_that_stands_can_be_edited(table):
    note = table.gm("note", text="Hm.").position
    correction = score(table, 3).position
    drew = table.do("ana", "draw").position
    rewound = table.gm("rewind", to=correction).position
    (added, *_), (started,) = table.events(type="CharacterAdded"), table.events(type="SessionStarted")
    for edit, code in [
        (drop(note), "not-editable"),
        (drop(correction), "not-editable"),
        (drop(rewound), "not-editable"),
        (drop(added["position"]), "not-editable"),
        (drop(started["position"]), "not-editable"),
        ({"position": started["position"], "body": {"title": "Another"}}, "not-editable"),
        ({"after": note, "command": "note", "body": {"text": "Forged"}}, "not-editable"),
        ({"after": note, "command": "correct", "body": {"set_table": {"plays": 1}}}, "not-editable"),
        (
            {"after": note, "command": "change-settings", "body": {"settings": {"hand_size": 3}}},
            "not-editable",
        ),
        (drop(drew), "superseded"),
        (drop(table.head + 1), "position-not-found"),
        ({"position": note}, "invalid"),
        ({"after": note, "command": "juggle"}, "invalid"),
        ({"after": note, "command": "draw", "body": {"character": 1}}, "invalid"),
    ]:
        with table.refusing(code=code):
            table.gm("retcon", edits=[edit])
    with table.refusing(code="gm-only"):
        table.send("ana", "retcon", edits=[])


def test_a_correction_that_conflicts_can_be_dropped(table):
    played = turn(table, "ana").position
    move = {"owner": "ana", "from": "discard", "to": "deck", "cards": [table.pile("ana", "discard")]}
    corrected = table.gm("correct", moves=[move]).position
    assert conflicts_of(table, drop(played)) == [(corrected, "card-not-held")]
    table.gm("retcon", edits=[drop(played), drop(corrected)])
    assert table.count("ana", "hand") == 2


def test_commands_are_judged_with_the_seats_and_settings_of_their_time(table):
    first = turn(table, "ana").position
    turn(table, "ana")
    table.gm("change-settings", settings={"hand_size": 1, "gm_confirms": "everything"})
    table.gm("assign-character", character="ana", player=table.members["bo"])
    found = preview(table, edits=[unchanged(table, first)])
    assert (found["conflicts"], found["changes"], found["differing"]) == ([], [], 0)


def test_the_reach_is_limited_with_any_retcon_that_is_built_on(ambush, monkeypatch):
    old, recent = harm(ambush, 1), harm(ambush, 1)
    last = ambush.gm("retcon", edits=[drop(old)]).position
    monkeypatch.setattr(limits, "RETCON_REACH", last - old)
    with ambush.refusing(code="out-of-reach") as refused:
        ambush.gm("retcon", edits=[drop(recent)])
    assert refused.value.problem["first_editable"] == last + 1


def test_commands_of_other_rules_are_out_of_reach(ambush, monkeypatch):
    old, rulebook = harm(ambush, 1), ambush.campaign.rulebook
    monkeypatch.setattr(rulebook, "version", rulebook.version + 1)
    new = harm(ambush, 1)
    with ambush.refusing(code="out-of-reach") as refused:
        ambush.gm("retcon", edits=[drop(old)])
    assert f"first position that can be edited is {new}." in refused.value.problem["detail"]
    ambush.gm("retcon", edits=[drop(new)])
    findings = verify(export_full(ambush))
    assert (findings.failures, findings.commands.verified, findings.not_judged > 1) == ([], 2, True)


def test_play_from_release_one_is_out_of_reach_and_later_play_is_not(new_host, tmp_path):
    sample = frozen.FOLDER / "format-1" / "halcyon-aces"
    (tmp_path / "old.db").write_bytes(frozen.unpacked(sample / "ledger.db.gz"))
    id, then = next(iter(frozen.expected(sample)["campaigns"].items()))
    table = frozen.table_at(new_host(tmp_path / "old.db"), "halcyon-aces", id, then["tokens"])
    head, character = table.head, next(iter(table.get("GM")["characters"]))
    new = harm(table, 1, character)
    with table.refusing(code="out-of-reach") as refused:
        table.gm("retcon", edits=[drop(table.events(type="CheckResolved")[-1]["position"])])
    assert refused.value.problem["first_editable"] == head + 1
    assert "SheetRetconned" in table.gm("retcon", edits=[drop(new)]).types
    assert verifies(table)


def test_a_ruling_carries_its_retcon(ambush):
    trap = harm(ambush, 5)
    ambush.send("kael", "open-dispute", position=trap, claim="Too much")
    ruling = {"dispute": 1, "verdict": "retconned", "retcon": {"edits": [harm_edit(trap, 1)]}}
    assert len(preview(ambush, "rule-dispute", **ruling)["changes"]) == 1
    assert ambush.gm("rule-dispute", **ruling).event("Retconned")["data"]["reason"] == "Ruling on dispute 1"
    assert (ambush.sheet("kael")["health"], ambush.get("kael", "/disputes/1")["status"]) == (9, "settled")
    (listed,) = verify(export(ambush, "kael")).repairs
    assert (listed.kind, listed.member) == ("retcon", "GM")


class TestAGmWhoSeesNoHands:
    @pytest.fixture
    def table(self, host):
        table = seated(host, gm_sees_hands=False)
        table.do("ana", "draw")
        return table

    def test_names_no_hidden_card_whether_it_is_held_or_not(self, table):
        played = table.do("ana", "play", card=table.cards("ana")[0]["id"]).position
        problems = []
        for card in (table.pile("ana", "hand"), table.deck("ana")[0]):
            with table.refusing(status=403, code="hidden-cards") as refused:
                preview(table, edits=[{"position": played, "body": {"character": "ana", "card": card}}])
            problems.append(refused.value.problem)
        assert problems[0] == problems[1]
        stored = command_at(table, played)
        assert (stored["body"], stored["withheld"]) == ({"character": "ana"}, True)
        assert "card" in command_at(table, played, "ana")["body"]

    def test_is_told_no_hidden_card_by_a_conflict_and_the_preview_is_recorded(self, table):
        drew, card = table.head, table.cards("ana")[0]
        table.do("ana", "rest", cards=[card["id"]])
        found = preview(table, edits=[drop(drew)])
        assert [each["detail"] for each in found["conflicts"]] == ["The rules would not allow it now."]
        assert card["name"] not in str(found)
        assert (found["recorded"], found["position"]) == (True, table.head)
        assert table.events("bo")[-1]["type"] == "PreviewTaken"

    def test_previews_public_play_without_a_trace(self, new_table):
        table = fated_hand.scene(new_table, settings={"gm_sees_hands": False}, player=None)
        trap = harm(table, 5)
        assert (preview(table, edits=[harm_edit(trap, 1)])["recorded"], table.head) == (False, trap)


@pytest.mark.parametrize("reported", [True, False])
def test_a_pass_that_had_real_cards_to_resolve_with_or_lacked_them_comes_out_the_same(new_table, reported):
    table = new_table("fated-hand", "table")
    table.add("sefa", deck=[CLEAVE | {"effects": [{"draw": 1}]}], hand_size=1)
    table.gm("set-gm-deck", deck=[CLEAVE], hand_size=1)
    table.gm("add-unit", id="ghoul", name="Ghoul")
    table.gm("start-session", drawn={"sefa": ["cleave-1"], "gm": ["cleave-1"]})
    table.do("sefa", "play", card="cleave-1")
    if reported:
        table.stack("sefa", "cleave-2")
    assert ("ActionResolved" in table.gm("pass", character="ghoul").types) == reported
    check_editing_nothing(table)
