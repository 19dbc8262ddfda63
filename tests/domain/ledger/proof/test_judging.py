"""A host who holds the key cannot store events that the rules would not have made."""

import pytest

from domain.ledger.proof.verification import NewerEvent
from projections.sentences.verdict import verdict_lines
from tests.support import fated_hand, specifications
from tests.support.archives import Forgery, export, export_full, played, verify
from tests.support.casts import ready_made
from tests.support.worlds_that_remember import Party


@pytest.fixture
def trapped(new_table):
    """The last command is a harm of 5, after one of 1."""
    table = fated_hand.scene(new_table)
    table.join("Watcher", "spectator")
    for amount in (1, 5):
        table.gm("harm", character="kael", amount=amount, reason="A trap")
    return table


def only_failure(forgery):
    (failure,) = verify(forgery.signed()).failures
    return failure.position, failure.cause


@pytest.mark.parametrize("member", ["ana", "GM", None])
def test_a_d20_of_10_that_resolves_as_1_fails(new_table, member):
    party = Party(new_table)
    party.scene(location="moor")
    party.act("a", d20=10, drawn="d")
    forgery = Forgery(export(party.table, member) if member else export_full(party.table))
    assert verify(forgery.signed()).failures == []
    resolved = next(e["public"] for e in forgery.events if e["public"]["data"].get("fate") == 10)
    resolved["data"]["fate"] = 1
    assert only_failure(forgery) == (resolved["position"], "It is not what the rules make of its command.")


def more_damage(event):
    event["public"]["data"]["amount"] += 1


def no_body(event):
    del event["public"]["sent"]
    event["sealed"] = []


def no_body_under_another_name(event):
    no_body(event)
    event["public"]["command"]["name"] = "add-member"


def earlier_rules(event):
    event["public"]["sent"]["rules"] = 0


def withheld_words(event):
    event["sealed"] = [{"audience": "everyone", "digest": "0" * 64}]


def a_made_up_secret(event):
    more_damage(event)
    event["public"]["sent"]["parts"].append({"audience": "cards:kael"})
    event["sealed"].append({"audience": "cards:kael", "digest": "0" * 64})


def sent_by_a_spectator(event):
    event["public"]["actor"] = "m-nobody"


def a_body_out_of_range(event):
    event["public"]["sent"]["body"]["amount"] = event["public"]["data"]["amount"] = -5


@pytest.mark.parametrize(
    "forge",
    [
        *(more_damage, no_body, no_body_under_another_name, earlier_rules),
        *(withheld_words, a_made_up_secret, sent_by_a_spectator, a_body_out_of_range),
    ],
)
def test_a_cheat_cannot_opt_out_even_on_a_spectators_export(trapped, forge):
    forgery = Forgery(export(trapped, "Watcher"))
    forge(forgery.events[-1])
    assert only_failure(forgery)[0] == trapped.head


def test_a_cheat_cannot_hide_behind_newer_rules(trapped):
    forgery = Forgery(export(trapped, "Watcher"))
    forgery.events[-1]["public"]["sent"]["rules"] += 1
    with pytest.raises(NewerEvent, match="newer release"):
        verify(forgery.signed())


def test_an_event_cannot_be_left_out_or_added(new_table):
    table = played(new_table())
    table.do("mira", "rest")
    table.gm("approve", request=table.head)
    forgery = Forgery(export(table, "mira"))
    forgery.events.pop()
    assert only_failure(forgery) == (table.head - 1, "It is not what the rules make of its command.")

    table.gm("end-session")
    forgery = Forgery(export(table, "mira"))
    extra = forgery.events[-1]["public"] | {
        "position": table.head + 1,
        "type": "PendingCancelled",
        "data": {"reason": ""},
    }
    forgery.events.append(
        {"public": {k: v for k, v in extra.items() if k not in ("sent", "session")}, "sealed": []}
    )
    assert only_failure(forgery)[0] == table.head + 1


def test_a_player_judges_all_but_others_secrets_and_is_told_of_the_gms_repairs(new_table):
    table = played(new_table())
    table.gm("correct", character="kael", set={"score": 9}, reason="A bribe")
    table.gm("rewind", to=table.head - 1)
    mine, whole = verify(export(table, "kael")), verify(export_full(table))
    assert (whole.commands.sealed, whole.not_judged) == (0, 0)
    # Mira's draw, play and note.
    assert (mine.commands.verified, mine.commands.sealed) == (whole.commands.verified - 3, 3)
    assert [(each.kind, each.reason) for each in mine.repairs] == [("correction", "A bribe"), ("rewind", "")]
    assert "session 1: a correction by GM: “A bribe”" in "\n".join(verdict_lines(mine))


def test_a_body_keeps_the_leaf_formula_and_comes_after_the_other_sealed_parts(new_table):
    table = played(new_table())
    table.do("kael", "rest", cards=table.pile("kael", "hand").split()[:1])
    asked, note = (
        Forgery(export(table, "kael")).events[-1],
        Forgery(export(table, "mira")).find("NoteWritten"),
    )
    assert [list(part["content"]) for part in asked["sealed"]] == [["data"], ["fields", "part"]]
    assert asked["public"]["sent"] == {
        "rules": 1,
        "body": {"character": "kael"},
        "parts": [{"audience": "cards:kael"}],
    }
    assert note["public"]["sent"]["parts"] == [
        {"audience": f"notes:{table.members['mira']}", "words": "/text"}
    ]
    assert specifications.leaf_hash(asked).hex() == asked["hash"]


def test_a_call_for_a_request_with_a_hidden_card_is_not_held_against_the_gm(new_table):
    table = new_table("hand-of-exhaustion", "table", gm_sees_hands=False)
    table.add("kael", **ready_made(table))
    table.stack("kael", "2H 3H 4H")
    table.gm("start-session")
    for card in ("3H", "4H"):
        table.gm("approve", request=table.do("kael", "trouble", fact="vice", card=card).position)
    request = table.do("kael", "trouble", fact="vice", card="2H").position
    table.gm("call-for-cards", command="approve", body={"request": request})
    assert verify(export(table, "GM")).failures == verify(export_full(table)).failures == []
