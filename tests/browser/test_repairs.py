"""Previews, rulings and retcons."""

import pytest
from playwright.sync_api import expect

from tests.support import tour
from tests.support.accessibility import serious_faults
from tests.support.browser import link
from tests.support.casts import halcyon_table
from tests.support.retcons import command_at
from tests.support.thumb import SMALL_PHONE

JABS = [{"name": "Jab", "copies": 8, "custom_strip": True}]


def with_sefa(server, **settings):
    """Sefa has 10 health."""
    table = server.table("fated-hand", **settings)
    table.add("sefa", deck=JABS)
    table.gm("start-session")
    return table


@pytest.fixture
def table(server):
    return with_sefa(server)


def harm(table, amount):
    return table.gm("harm", character="sefa", amount=amount, reason="a dart").position


def open_at(gm, server, table, position):
    gm.page.goto(f"{link(server, table)}&at={position}")
    expect(gm.region("Timeline")).to_contain_text(f"Event {position} of")


def change_the_past(gm, server, table, position):
    open_at(gm, server, table, position)
    gm.press("Rules and more")
    gm.press("Change the past")
    expect(gm.dialog).to_contain_text("Change the past: event")


def test_a_ruling_starts_from_the_disputed_move_and_is_made_as_previewed(server, table, phone):
    trap = harm(table, 5)
    harm(table, 2)
    table.send("sefa", "open-dispute", position=trap, claim="Darts do 1")
    gm = phone.sit(table)
    gm.go("Disputes")
    gm.press("Change the past")
    expect(gm.dialog.get_by_label("Amount")).to_have_value("5")
    expect(gm.dialog.get_by_label("Reason")).to_have_value("a dart")
    gm.fill("Amount", 1)
    gm.preview()
    expect(gm.region("On today's table")).to_contain_text("Sefa: health 3 → 7")
    expect(gm.region("What comes out otherwise")).to_contain_text("Now: Sefa takes 1 damage from a dart")
    assert gm.fits()

    harm(table, 1)
    gm.send()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Play has moved on")
    expect(gm.region("On today's table")).to_contain_text("Sefa: health 2 → 6")
    assert table.sheet("sefa")["health"] == 2
    table.send("sefa", "add-statement", dispute=1, text="Words change no preview.")
    gm.submit()
    assert table.sheet("sefa")["health"] == 6
    expect(gm.page.locator(".thread")).to_contain_text("ruled: the past was changed")
    expect(gm.page.locator(".story").first).to_contain_text("Changed since")


def test_a_rewind_warns_of_what_it_brings_back_and_undoes(server, table, phone):
    first, second = harm(table, 1), harm(table, 2)
    for position in (first, second):
        table.send("sefa", "open-dispute", position=position, claim="No")
    table.gm("rule-dispute", dispute=1, verdict="rewound", rewind={"to": first - 1})
    gm = phone.sit(table)
    gm.go("Disputes")
    gm.press("Rewind it")
    gm.preview()
    expect(gm.dialog.get_by_role("alert")).to_contain_text(
        ["brings back play that was taken back", "undoes the ruling on dispute 1"]
    )
    expect(gm.region("Counts again")).to_contain_text("Sefa takes 1 damage")
    gm.press("Back")
    assert table.sheet("sefa")["health"] == 10
    gm.confirm()
    gm.page.get_by_role("link", name="1. No Ruling undone").click()
    expect(gm.page.locator("main")).to_contain_text(f"The rewind at event {table.head} undid this ruling")


def test_conflicts_are_settled_with_further_edits(server, table, phone):
    started = table.gm("start-round").position
    activated = table.do("sefa", "activate").position
    table.do("sefa", "end-activation")
    gm = phone.sit(table)
    change_the_past(gm, server, table, activated)
    gm.press("Leave it out")
    conflicts = gm.region("Conflicts")
    expect(conflicts).to_contain_text("1 move could no longer go as before")
    gm.send()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Settle each conflict first")
    gm.press("Leave it out", conflicts)
    expect(conflicts).to_have_count(0)

    gm.press("Edit another move")
    gm.dialog.get_by_role("button", name=f"{started} ").click()
    gm.press("Add a forgotten move after it")
    gm.dialog.get_by_label("What was forgotten?").select_option(label="Harm")
    gm.send()
    gm.fill("Amount", 4)
    gm.preview()
    expect(gm.region("On today's table")).to_contain_text("Sefa: health 10 → 6")
    gm.submit()
    assert [event["data"]["edit"] for event in table.events(type="CommandEdited")] == ["drop", "drop", "add"]
    assert table.sheet("sefa")["health"] == 6


@pytest.mark.long
def test_an_added_move_that_conflicts_is_told_from_the_one_before_it(server, table, visit):
    trap = harm(table, 1)
    gm = visit(server.url)
    change_the_past(gm, server, table, trap)
    gm.press("Add a forgotten move after it")
    gm.dialog.get_by_label("What was forgotten?").select_option(label="Resolve")
    gm.send()
    gm.preview()
    expect(gm.region("Conflicts")).to_contain_text("Added: Resolve")
    assert serious_faults(gm) == []
    gm.press("Do not add it")
    expect(gm.region("Conflicts")).to_have_count(0)
    gm.send()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Nothing has been changed yet")


@pytest.mark.long
def test_what_a_retcon_changed_or_added_can_be_changed_again(server, table, visit):
    trap = harm(table, 5)
    heal = {"after": trap, "command": "heal", "body": {"character": "sefa", "amount": 1}}
    table.gm("retcon", edits=[{"position": trap, "body": {"character": "sefa", "amount": 6}}, heal])
    added = table.events(type="CommandEdited")[-1]["position"]
    gm = visit(server.url)
    for position, was, amount, health in ((added, 1, 3, 7), (trap, 6, 4, 9)):
        change_the_past(gm, server, table, position)
        expect(gm.dialog.get_by_label("Amount")).to_have_value(str(was))
        gm.fill("Amount", amount)
        gm.confirm()
        assert table.sheet("sefa")["health"] == health


def test_another_played_card_changes_places_with_the_old_one(server, visit):
    table = halcyon_table(server, turn="sefa")
    table.do("sefa", "check", stat="body", dc=10)
    old, *bottom = table.pile("sefa", "drawn").split()
    played = table.do("sefa", "play", card=old, bottom=bottom).position
    gm = visit(server.url, SMALL_PHONE)
    change_the_past(gm, server, table, played)
    gm.dialog.get_by_role("group", name="Card").locator("label:not(:has(:checked))").first.click()
    gm.confirm()
    edited = command_at(table, played)["edited_body"]
    bottom[bottom.index(edited["card"])] = old
    assert edited["bottom"] == bottom


@pytest.mark.long
def test_the_record_cannot_be_changed_and_the_table_has_a_way_in(server, table, visit):
    table.send("sefa", "note", text="A thought")
    gm = visit(link(server, table))
    gm.menu("Change the past")
    gm.dialog.get_by_role("button", name="A thought").click()
    expect(gm.dialog).to_contain_text("Only play can be changed")
    expect(gm.dialog.get_by_role("button", name="Leave it out")).to_have_count(0)


@pytest.mark.long
def test_a_real_card_is_mended_and_a_request_is_changed_from_its_approval(server, visit):
    table = server.table("halcyon-aces", "table", gm_confirms="everything")
    table.add(
        "kael", stats={"body": 3, "mind": 2, "heart": 1, "spirit": 1}, vitality=20, guard=10, resolve=10
    )
    table.gm("start-session")
    asked = table.do("kael", "check", stat="body", dc=15).position
    approved = table.gm("approve", request=asked, drawn=["KH", "2S", "3S"]).position
    gm = visit(server.url, SMALL_PHONE)
    change_the_past(gm, server, table, approved)
    gm.dialog.get_by_label("Kael's real cards 2").select_option(label="9♦")
    assert serious_faults(gm) == []
    gm.confirm()
    assert sorted(table.pile("kael", "drawn").split()) == ["3S", "9D", "KH"]

    change_the_past(gm, server, table, approved)
    gm.press("Change what was asked")
    gm.fill("DC", 5)
    gm.confirm()
    assert command_at(table, asked)["edited_body"] == {"character": "kael", "stat": "body", "dc": 5}


@pytest.mark.long
def test_a_gm_who_sees_no_hands_is_told_that_the_preview_is_recorded(server, visit):
    table = with_sefa(server, gm_sees_hands=False)
    burned = table.do("sefa", "burn", card=table.cards("sefa")[0]["id"]).position
    gm = visit(server.url)
    change_the_past(gm, server, table, burned)
    expect(gm.dialog).to_contain_text("What you may not see of this move stays as it was")
    gm.press("Leave it out")
    expect(gm.dialog).to_contain_text("the table has been told")
    gm.submit()
    assert (len(table.events(type="PreviewTaken")), table.count("sefa", "hand")) == (1, 5)


# Each field of a move that its form does not show as it was sent.
_NOT_FILLED_IN = """async ([id, token, positions]) => {
  const [{ Campaign }, { campaignAt, readMove }, { moveFields }] = await Promise.all(
    ["client/campaign", "repairs/past-moves", "repairs/move-fields"].map((at) => import(`./web/${at}.js`)),
  );
  const [campaign, faults] = [await Campaign.open(id, token), []];
  const holds = (shown, sent) =>
    typeof sent !== "object" || !sent
      ? [shown].flat()[0] === sent || (shown === undefined && [null, "", "gm"].includes(sent))
      : Object.entries(sent).every(([key, value]) => holds(shown?.[key], value));
  for (const position of positions) {
    const move = await readMove(campaign, position);
    if (!campaign.command(move.name)?.editable) continue;
    const fields = await moveFields(await campaignAt(campaign, move.before), move);
    const form = document.body.appendChild(document.createElement("form"));
    form.append(fields.node);
    if (!form.checkValidity() || fields.isChanged()) faults.push([move.name, move.body, "cannot be sent"]);
    const shown = fields.shown();
    for (const [name, sent] of Object.entries(move.body))
      if (!["id", "request", "drawn", "rolled", "deck"].includes(name) && !holds(shown[name], sent))
        faults.push([move.name, name, sent, shown[name]]);
    form.remove();
  }
  campaign.close();
  return faults;
}"""


@pytest.mark.long
@pytest.mark.parametrize("game", tour.GAMES)
def test_every_move_of_a_demo_opens_filled_in(server, visit, game):
    table = tour.demo_table(server, game)
    events = table.get("GM", "/events", limit=1000)["events"]
    firsts = sorted({event["command"]["position"] for event in events if not event["superseded"]})
    assert visit(server.url).page.evaluate(_NOT_FILLED_IN, [table.id, table.tokens["GM"], firsts]) == []
