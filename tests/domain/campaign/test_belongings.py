import pytest

from domain import limits
from domain.engine.state import CAUSES_KEPT
from tests.support import archives
from tests.support.retcons import check_editing_nothing, preview


@pytest.fixture
def table(new_table):
    table = new_table()
    table.add("kael")
    table.add("mira")
    return table


def gain(table, holder, name, amount, **more):
    return table.gm("adjust-item", character=holder, name=name, amount=amount, **more)


def give(table, member, giver, receiver, name, **more):
    return table.send(member, "give-item", **{"from": giver, "to": receiver, "name": name} | more)


def items(table, holder, **query):
    view = table.get("mira", **query)
    return view["stash"] if holder is None else view["characters"][holder]["items"]


def counts(table, holder, **query):
    return {item["name"]: item["count"] for item in items(table, holder, **query)}


def account(table, path):
    parts = table.get("mira", path)["explanations"][-1]["parts"]
    return [(part["label"], part["amount"], part["positions"]) for part in parts]


def test_an_award_leaves_the_other_items_as_they_are(table):
    gain(table, "kael", "Gold", 1200)
    gain(table, "kael", "lantern", 1, text="It burns blue.")
    assert gain(table, "kael", "XP", 3, reason="The tower").text == "Kael gains 3 XP: “The tower”"
    assert items(table, "kael") == [
        {"name": "Gold", "count": 1200, "text": ""},
        {"name": "lantern", "count": 1, "text": "It burns blue."},
        {"name": "XP", "count": 3, "text": ""},
    ]
    assert items(table, "mira") == items(table, None) == []


@pytest.mark.parametrize(
    ("name", "typed"), [("Gold", " gOLD "), ("Straße", "STRASSE"), ("Меч", "меч"), ("Σοφός", "ΣΟΦΌΣ")]
)
def test_a_name_matches_in_any_case_and_keeps_its_first_spelling(table, name, typed):
    gain(table, "kael", name, 5)
    gain(table, "kael", typed, 2)
    gain(table, "kael", typed, -1)
    gain(table, None, typed, 1)
    give(table, "kael", "kael", None, typed)
    assert (counts(table, "kael"), counts(table, None)) == ({name: 5}, {name: 2})


def test_a_text_goes_with_a_gift_and_stays_until_it_is_replaced(table):
    gain(table, None, "Key", 2, text="Cold iron")
    first = give(table, "GM", None, "kael", "key")
    assert first.text == "Kael takes Key from the stash."
    gain(table, "kael", "Key", 1)
    gain(table, None, "Key", 0, text="")
    assert [items(table, holder)[0]["text"] for holder in ("kael", None)] == ["Cold iron", ""]
    assert items(table, None, at=first.position)[0]["text"] == "Cold iron"
    assert "Cold iron" not in repr(table.campaign.state)


def test_nothing_goes_below_zero_and_what_runs_out_is_gone(table):
    gain(table, "kael", "Gold", 3)
    with table.refusing(code="not-enough", status=409) as refused:
        table.do("kael", "adjust-item", name="gold", amount=-4)
    assert refused.value.problem["detail"] == "Kael has only 3 Gold, not 4."
    with table.refusing(code="not-enough", status=409):
        give(table, "kael", "kael", "mira", "Gold", count=4)
    with table.refusing(code="not-enough", status=409):
        gain(table, None, "Gold", -1)
    table.do("kael", "adjust-item", name="gold", amount=-3)
    assert items(table, "kael") == []


def test_bad_input_stores_nothing(table):
    gain(table, None, "Gold", 1)
    for command, body, status in [
        ("adjust-item", {"name": "Gold", "amount": 0}, 422),
        ("adjust-item", {"name": " ", "amount": 1}, 422),
        ("adjust-item", {"name": "Gold", "amount": 1.5}, 422),
        ("adjust-item", {"name": "Gold", "amount": limits.ITEM_COUNT + 1}, 422),
        ("adjust-item", {"name": "Gold", "amount": limits.ITEM_COUNT}, 409),
        ("adjust-item", {"name": "Gold", "amount": 1, "text": "x" * (limits.ITEM_TEXT_LENGTH + 1)}, 422),
        ("adjust-item", {"character": "nobody", "name": "Gold", "amount": 1}, 404),
        ("adjust-item", {"character": "gm", "name": "Gold", "amount": 1}, 404),
        ("give-item", {"name": "Gold"}, 422),
        ("give-item", {"to": "nobody", "name": "Gold"}, 404),
        ("give-item", {"to": "gm", "name": "Gold"}, 404),
        ("give-item", {"to": "kael", "name": "Gold", "count": 0}, 422),
    ]:
        with table.refusing(status=status):
            table.gm(command, **body)


@pytest.mark.parametrize("limit", ["ITEMS_HELD", "ITEMS_AT_TABLE"])
def test_a_full_holder_or_table_takes_more_of_what_it_has_and_nothing_new(table, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    gain(table, "kael", "Gold", 1)
    with table.refusing(code="too-many-items"):
        gain(table, "kael", "Rope", 1)
    gain(table, "kael", "Gold", 1)
    give(table, "kael", "kael", "mira", "Gold", count=2)


def test_a_player_spends_and_gives_only_their_own(table):
    table.join("watcher", "spectator")
    table.join("newcomer")
    for holder in ("kael", None):
        gain(table, holder, "Gold", 9)
    assert table.do("kael", "adjust-item", name="Gold", amount=-2).types == ["ItemAdjusted"]
    assert give(table, "kael", "Kael", "Mira", "Gold", count=3).text == "Kael gives 3 Gold to Mira."
    for member, holder in [("mira", "kael"), ("watcher", None), ("newcomer", None)]:
        with table.refusing(status=403):
            table.send(member, "adjust-item", character=holder, name="Gold", amount=-1)
        with table.refusing(status=403):
            give(table, member, holder, "mira", "Gold")


@pytest.mark.parametrize("confirms", ["nothing", "recovery", "everything"])
def test_a_players_gains_follow_gm_confirms(table, confirms):
    table.gm("change-settings", settings={"gm_confirms": confirms, "gm_sees_hands": False})
    gain(table, None, "Rope", 2)
    sent = [
        table.do("kael", "adjust-item", name="XP", amount=5, text="Earned"),
        give(table, "kael", None, "kael", "Rope"),
        table.send("kael", "adjust-item", name="Rope", amount=-1),
    ]
    if confirms != "nothing":
        assert (counts(table, "kael"), counts(table, None)) == ({}, {"Rope": 2})
        assert "for 5 XP" in sent[0].text
        for request in sent:
            table.gm("approve", request=request.position)
    assert (counts(table, "kael"), counts(table, None)) == ({"Rope": 1, "XP": 5}, {})
    assert items(table, "kael")[1]["text"] == "Earned"
    assert archives.verify(archives.export(table, "mira")).failures == []


def test_each_count_explains_itself(table):
    found = gain(table, "kael", "Gold", 10, reason="The chest").position
    given = give(table, "kael", "kael", None, "Gold", count=4).position
    assert account(table, "/characters/kael") == [("The chest", 10, [found]), ("To the stash", -4, [given])]
    assert account(table, "/stash") == [("From Kael", 4, [given])]


def test_a_long_account_sums_its_start_so_that_the_state_does_not_grow(table):
    for _ in range(CAUSES_KEPT + 3):
        gain(table, None, "XP", 2)
    parts = account(table, "/stash")
    assert (parts[0], len(parts)) == (("Earlier", 6, []), CAUSES_KEPT + 1)


def test_a_rewind_and_an_undo_restore_them(table):
    before = gain(table, "kael", "Gold", 10, text="Old coins").position
    give(table, "kael", "kael", None, "Gold", count=10)
    after = gain(table, "kael", "Gold", 1, text="New coins").position
    diff = table.get("mira", "/diff", **{"from": before, "to": after})
    assert [change["text"] for change in diff["changes"]] == ["The stash: Gold 0 → 10", "Kael: Gold 10 → 1"]
    table.gm("rewind", to=before)
    table.host.forget()
    assert items(table, "kael") == [{"name": "Gold", "count": 10, "text": "Old coins"}]
    assert (counts(table, None), counts(table, None, at=after)) == ({}, {"Gold": 10})


def test_a_retcon_changes_a_count_and_a_text_and_finds_a_later_spending_that_no_longer_fits(table):
    found = gain(table, "kael", "Gold", 10, text="Old coins").position
    spent = give(table, "kael", "kael", None, "Gold", count=6).position
    check_editing_nothing(table)

    def edit(amount):
        body = {
            "character": "kael",
            "name": "Gold",
            "amount": amount,
            "text": "Forged",
            "reason": "Miscounted",
        }
        return [{"position": found, "body": body}]

    assert [(each["position"], each["code"]) for each in preview(table, edits=edit(5))["conflicts"]] == [
        (spent, "not-enough")
    ]
    assert preview(table, edits=edit(8))["changes"][-1]["after"] == {
        "name": "Gold",
        "count": 2,
        "text": "Forged",
    }
    edited = table.gm("retcon", edits=edit(8)).event("CommandEdited")["position"]
    assert items(table, None) == [{"name": "Gold", "count": 6, "text": "Forged"}]
    assert account(table, "/characters/kael") == [("Miscounted", 8, [edited]), ("To the stash", -6, [spent])]
    check_editing_nothing(table)
    assert archives.verify(archives.export(table, "mira")).failures == []


def test_a_retcon_adds_a_forgotten_award_and_edits_an_approved_one(table):
    asked = table.do("kael", "adjust-item", name="Gold", amount=9, text="Old coins").position
    table.gm("approve", request=asked)
    edits = [
        {"position": asked, "body": {"character": "kael", "name": "Gold", "amount": 4, "text": "Forged"}},
        {"after": asked, "command": "adjust-item", "body": {"name": "Map", "amount": 1, "text": "Torn"}},
    ]
    table.gm("retcon", edits=edits)
    assert items(table, "kael") == [{"name": "Gold", "count": 4, "text": "Forged"}]
    assert items(table, None) == [{"name": "Map", "count": 1, "text": "Torn"}]


def test_verify_finds_a_count_that_its_command_did_not_ask_for(table):
    position = gain(table, "kael", "Gold", 10).position
    forgery = archives.Forgery(archives.export(table, "mira"))
    forgery.find("ItemAdjusted")["public"]["data"] |= {"amount": 99, "count": 99}
    assert [failure.position for failure in archives.verify(forgery.signed()).failures] == [position]


def test_one_extra_changes_and_the_others_stay(table):
    table.gm("amend-character", character="kael", extras={"Born": "Ys", "Oath": "None", "Level": 1})
    table.gm("amend-character", character="kael", change_extras={"Level": 2, "Oath": None, "a/reason": "x"})
    assert table.sheet("kael")["extras"] == {"Born": "Ys", "Level": 2, "a/reason": "x"}


def test_a_search_finds_an_item_by_its_name_and_its_text(table):
    found = gain(table, None, "Lantern", 1, text="It burns blue.").position
    given = give(table, "GM", None, "kael", "Lantern").position
    for words, expected in [("LANTERN", [found, given]), ("kael lantern", [given]), ("blue", [found])]:
        assert [event["position"] for event in table.events("mira", q=words)] == expected


def test_an_items_words_are_erased_wherever_they_were_copied_and_its_count_stays(table):
    def ask(name):
        words = {"text": f"Private {name}", "reason": f"Private cause of {name}"}
        return table.do("kael", "adjust-item", name=name, amount=2, **words).position

    table.join("second", "gm")
    table.gm("approve", request=ask("Gold"))
    give(table, "kael", "kael", "mira", "Gold")
    table.send("second", "approve", request=ask("Rope"), changes={"text": "Private amendment"})
    table.send("second", "approve", request=ask("Axe"), changes={"reason": "Private cause of Axe"})
    ask("Waiting")
    added = {"after": table.head, "command": "adjust-item"}
    body = {"name": "Map", "amount": 1, "text": "Private map"}
    table.send("second", "retcon", edits=[added | {"body": body}])
    assert [items(table, holder)[-1]["text"] for holder in ("kael", None)] == [
        "Private amendment",
        "Private map",
    ]
    for member in ("kael", "second"):
        table.gm("erase-member", member=table.members[member])
        assert archives.verify(archives.export(table, "GM")).failures == []
    assert items(table, "mira") == [{"name": "Gold", "count": 1, "text": "[erased]"}]
    export = archives.export_full(table)
    assert "Private" not in str([export, table.get("GM"), table.get("GM", "/characters/kael")])
    assert archives.verify(export).failures == []
