"""Every total is what a reader counts in the log."""

import pytest

from projections.games import GAMES
from tests.support.bot import Bot
from tests.support.totals import check_totals

STRIP = {"might": 2, "agility": 1, "wits": 0, "presence": -1, "essence": -2}


def totals(table, session=1, member="GM"):
    return table.get(member, f"/sessions/{session}/report")["characters"]["kael"]


def names(changes):
    return [change["name"] for change in changes]


def test_a_card_that_recycling_exhausts_is_not_drawn(host):
    table = host.table("fated-hand")
    table.add("kael", deck=[{"name": "Jab", "copies": 6, "burn": STRIP}])
    table.gm("start-session")
    table.do("kael", "discard", cards=table.pile("kael", "hand").split())
    assert "CardsExhausted" in table.gm("draw-step", character="kael").types
    assert totals(table)["drawn"] == 10


def test_a_forced_action_is_played_and_not_drawn(host):
    table = host.table("worlds-that-remember")
    table.add("kael")
    table.gm("start-session")
    table.gm("start-scene")
    ready, unready = (table.pile("kael", pile).split()[0] for pile in ("ready", "unready"))
    table.do("kael", "play", card=unready, force_discard=ready)
    kael = totals(table)
    assert (kael["drawn"], kael["committed"]) == (5, {"played": 1, "burned": 0, "paid": 1, "discarded": 0})


@pytest.mark.parametrize("game", ["fated-hand", "worlds-that-remember"])
def test_a_condition_that_a_retcon_adds_is_gained(host, game):
    table = host.table(game)
    table.add("kael")
    started = table.gm("start-session").position
    body = {"character": "kael", "condition": "wounded", "cause": "world"}
    table.gm("retcon", edits=[{"after": started, "command": f"{game}.gain-condition", "body": body}])
    assert names(totals(table, member="kael")["conditions_gained"]) == ["Wounded"]


@pytest.mark.parametrize("game", ["fated-hand", "worlds-that-remember"])
def test_a_condition_is_lost_and_regained_by_the_gms_hand_too(host, game):
    table = host.table(game)
    table.add("kael")
    table.gm("start-session")
    for condition in ("wounded", "indebted"):
        table.gm("gain-condition", character="kael", condition=condition, cause="world")
    table.gm("amend-character", character="kael", remove_cards=["wounded-1"])
    table.gm("remove-condition", character="kael", card="indebted-1", cause="world")
    back = {"owner": "kael", "from": "trash", "to": table.campaign.rulebook.game.deck}
    table.gm("correct", moves=[back | {"cards": ["indebted-1"]}])
    table.gm("retire-character", character="kael")
    kael = totals(table, member="kael")
    assert names(kael["conditions_gained"]) == ["Wounded", "Indebted", "Indebted"]
    assert names(kael["conditions_lost"]) == ["Wounded", "Indebted"]


@pytest.mark.parametrize("member", ["GM", "Watcher"])
def test_exhaustions_conditions_go_by_their_descriptions_and_are_lost_with_their_cards(host, member):
    table = host.table("hand-of-exhaustion", "table")
    table.join("Watcher", "spectator")
    table.add(
        "kael", **table.request("GM", "GET", f"/v1/games/{table.game}")["ready_made"][0] | {"id": "kael"}
    )
    table.gm("start-session", drawn={"kael": ["2S", "3H", "4C"]})
    for card, description in (("10D", "Rattled"), ("5C", "Sprained ankle"), ("6H", "")):
        table.gm("test", character="kael", target=13, drawn=[card])
        table.gm("consequence", character="kael", kind="condition", description=description)
    rested = table.gm("rest", character="kael", kind="overnight", cards=["10D", "2S"]).position
    table.gm("rest", character="kael", kind="hour", cards=["5C"])
    table.gm("rewind", to=rested)
    table.gm("end-session")
    table.gm("start-session", drawn={"kael": ["5C", "8H", "9C"]})
    table.gm("rest", character="kael", kind="hour", cards=["5C"])
    first, second = (totals(table, session, member) for session in (1, 2))
    assert names(first["conditions_gained"]) == ["Rattled", "Sprained ankle", "A mental condition (6♥)"]
    assert first["conditions_lost"] == [{"position": rested, "card": "10D", "name": "Rattled"}]
    assert first["committed"]["discarded"] == 2
    assert names(second["conditions_lost"]) == ["Sprained ankle", "A mental condition (6♥)"]


@pytest.mark.long
@pytest.mark.parametrize("dealing", ["server", "table"])
@pytest.mark.parametrize("game", GAMES)
def test_the_totals_of_long_play_are_those_of_the_log(host, game, dealing):
    table = host.table(game, dealing, gm_confirms="nothing")
    bot = Bot(table, seed=3)
    bot.seat()
    for number in range(1, 301):
        bot.step()
        if number % 60 == 0 and table.get("GM")["session"]:
            table.gm("end-session")
    sums = check_totals(table)
    assert all(sums[total] for total in ("drawn", "played", "rests" if game == "halcyon-aces" else "lost"))
