import pytest

from tests.support import fated_hand
from tests.support.audit import next_session, score, seated, turn
from tests.support.bot import Bot


def report(table, number=1, member="GM"):
    return table.get(member, f"/sessions/{number}/report")


def counts(totals):
    return [point["count"] for point in totals["deck"]]


def test_a_report_counts_cards_by_mode_with_rests_and_conditions(new_table):
    table = fated_hand.fight(new_table)
    table.do("kael", "burn", card="cleave")
    table.do("kael", "discard", cards=["parry", "stance"])
    table.do("kael", "play", card="sunder", pay=["feint"], target="ghoul")
    table.gm("resolve")
    table.do("kael", "end-activation")
    table.do("ghoul", "activate")
    table.do("ghoul", "burn", card="feint")
    table.do("ghoul", "end-activation")
    table.gm("end-round")
    table.gm("gain-condition", character="kael", condition="shaken", cause="world")
    rested = table.do("kael", "rest", kind="full").event("RestTaken")["position"]
    characters = report(table, member="kael")["characters"]
    kael = characters["kael"]
    assert kael["committed"] == {"played": 1, "burned": 1, "paid": 1, "discarded": 2}
    assert (kael["drawn"], counts(kael)) == (5, [10, 5, 6, 5, 10])
    assert [(rest["position"], rest["kind"]) for rest in kael["rests"]] == [(rested, "full")]
    assert [c["name"] for c in kael["conditions_gained"] + kael["conditions_lost"]] == ["Shaken", "Shaken"]
    assert (characters["ghoul"]["committed"]["burned"], characters["ghoul"]["deck"]) == (1, [])
    assert counts(characters["gm"]) == [10, 7]


def test_superseded_events_are_in_the_story_and_in_no_total(host):
    table = seated(host)
    kept = turn(table, "ana").position
    turn(table, "ana")
    far = table.do("ana", "rest").position
    rewound = table.gm("rewind", to=kept).position
    found = report(table)
    ana = found["characters"]["ana"]
    assert (ana["committed"]["played"], ana["rests"], counts(ana)) == (1, [], [52, 50])
    marked = {line["position"]: line["superseded_by"] for line in found["story"] if line["superseded"]}
    assert marked == dict.fromkeys(range(kept + 1, far + 1), rewound)
    table.gm("rewind", to=far)
    assert counts(report(table)["characters"]["ana"]) == [52, 50, 49, 51]


def test_a_rewind_into_an_earlier_session_changes_both_reports(host):
    table = seated(host)
    kept = turn(table, "ana").position
    turn(table, "ana")
    next_session(table)
    turn(table, "ana")
    table.gm("rewind", to=kept)
    assert counts(report(table, 2)["characters"]["ana"]) == [50]
    turn(table, "ana")
    assert [counts(report(table, n)["characters"]["ana"]) for n in (1, 2)] == [[52, 50], [50, 49]]


def test_every_intervention_by_the_gm_is_listed(host):
    table = seated(host, gm_confirms="recovery")
    table.gm("add-character", id="rival", name="Rival")
    table.gm("end-session")
    score(table, 3)
    before = table.gm("start-session").position
    table.gm("note", text="Routine.")
    table.gm("draw", character="rival")
    table.do("bo", "draw")
    table.gm("draw", character="ana")
    table.gm("approve", request=table.do("bo", "rest").position)
    table.gm("rewind", to=before)
    table.gm("open-dispute", position=before, claim="Was that fair?")
    table.gm("rule-dispute", dispute=1, verdict="stands")
    table.request("GM", "POST", f"{table.path}/members/{table.members['bo']}/token")
    table.gm("assign-character", character="ana")
    table.gm("draw", character="ana")
    assert report(table, 1)["interventions"] == []
    assert [(i["kind"], i["session"], i["superseded"]) for i in report(table, 2, "ana")["interventions"]] == [
        ("repair", None, False),
        ("player-character", 2, True),
        ("approval", 2, True),
        ("repair", 2, False),
        ("ruling", 2, False),
        ("administration", 2, False),
        ("administration", 2, False),
    ]


@pytest.mark.parametrize("game", ["fated-hand", "halcyon-aces", "hand-of-exhaustion", "worlds-that-remember"])
def test_each_point_of_a_chart_is_the_deck_as_replay_has_it(new_table, game):
    table = new_table(game)
    bot = Bot(table, seed=3)
    bot.seat()
    for number in range(1, 121):
        bot.step()
        if number % 20 == 0 and bot.boundaries[-25:][0] < table.head:
            table.gm("rewind", to=bot.random.choice(bot.boundaries[-25:-1]))
        if number % 45 == 0 and table.get("GM")["session"]:
            table.gm("end-session")
    checked = 0
    for session in table.get("Watcher", "/sessions")["sessions"]:
        for owner, totals in report(table, session["number"], "Watcher")["characters"].items():
            for point in totals["deck"][1:]:
                holding = table.campaign.state_at(point["position"]).play.holdings.get(owner)
                assert point["count"] == (len(holding.piles[bot.game["deck"]]) if holding else 0)
                checked += 1
    assert checked > 5
