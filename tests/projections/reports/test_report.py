import pytest

from api.demo.campaigns import play_demo
from domain.ledger.followers.past import StoredPast
from projections.games import GAMES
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
    table.gm("gain-condition", character="kael", condition="exhausted", cause="world")
    rested = table.do("kael", "rest", kind="full", safe=True).event("RestTaken")["position"]
    characters = report(table, member="kael")["characters"]
    kael = characters["kael"]
    assert kael["committed"] == {"played": 1, "burned": 1, "paid": 1, "discarded": 2}
    assert (kael["drawn"], counts(kael)) == (5, [10, 5, 6, 5, 10])
    assert [(rest["position"], rest["kind"]) for rest in kael["rests"]] == [(rested, "full")]
    assert [c["name"] for c in kael["conditions_gained"] + kael["conditions_lost"]] == [
        "Exhausted",
        "Exhausted",
    ]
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


def check_charts(stage, past):
    """Each point of each chart is the deck as replay has it. Returns how many there were."""
    deck, checked = past.campaign.rulebook.game.deck, 0
    for session in stage.get("GM", "/sessions")["sessions"]:
        for owner, totals in report(stage, session["number"])["characters"].items():
            for point in totals["deck"][1:]:
                holding = past.state_at(point["position"]).play.holdings.get(owner)
                assert point["count"] == (len(holding.piles[deck]) if holding else 0)
                checked += 1
    return checked


@pytest.mark.parametrize("game", [presentation.game.id for presentation in GAMES.values()])
def test_the_charts_of_each_game_agree_with_replay(host, game):
    stage = play_demo(host.client, host.token, game)
    assert check_charts(stage, StoredPast(host.ledger.store, host.ledger.campaigns.get(stage.id))) > 10


@pytest.mark.parametrize("seed", [1, 2])
def test_the_charts_agree_with_replay_under_random_rewinds(new_table, seed):
    table = new_table(gm_confirms="nothing")
    bot = Bot(table, seed)
    bot.seat()
    for number in range(1, 201):
        bot.step()
        if number % 20 == 0:
            table.gm("rewind", to=bot.random.choice(bot.boundaries[-25:-1]))
        if number % 35 == 0 and table.get("GM")["session"]:
            table.gm("end-session")
    assert check_charts(table, table.past) > 5
