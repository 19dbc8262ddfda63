import json
from datetime import UTC, datetime

import msgspec
import pytest

from tests.support.properties import outlets


def seated(new_table, dealing="server", **settings):
    table = new_table("high-card", dealing, **settings)
    table.add("kael", deck=["2H", "3H", "4H", "5H"])
    table.add("mira", deck=["2D", "3D"])
    table.join("Watcher", "spectator")
    table.gm("start-session")
    return table


@pytest.fixture
def table(new_table):
    table = seated(new_table)
    table.do("kael", "draw")
    return table


def hand(table, member, **query):
    return table.get(member, **query)["characters"]["kael"]["piles"]["hand"]


def test_a_hand_is_read_by_its_player_and_the_gm_and_counted_by_all(table):
    assert len(hand(table, "kael")["cards"]) == len(hand(table, "GM")["cards"]) == 2
    assert hand(table, "mira") == hand(table, "Watcher") == {"count": 2}


def test_nobody_reads_a_deck_or_its_order(table):
    for member in ("GM", "kael"):
        assert table.get(member)["characters"]["kael"]["piles"]["deck"] == {"count": 2}
        (shuffle,) = table.events(member, type="DeckShuffled")
        assert not {"seed", "order"} & shuffle["chance"].keys()
        assert table.events(member, type="SecretRenewed")[0]["data"]["secret"] is None


def test_a_deck_list_is_as_private_as_a_hand(table):
    assert len(table.get("kael", "/characters/kael")["cards"]) == 4
    assert "cards" not in table.get("mira", "/characters/kael")


def test_a_secret_shortens_an_event_and_never_hides_it(table):
    mine, theirs = table.events("kael"), table.events("mira")
    assert [event["position"] for event in theirs] == [event["position"] for event in mine]
    assert theirs[-1]["text"] == "Kael draws 2 cards (refill)."
    assert theirs[-1]["moves"] == [{"owner": "kael", "from": "deck", "to": "hand", "count": 2}]


def test_a_hidden_cards_name_and_id_are_in_no_read_at_any_position(table):
    answers = []
    for position in range(1, table.head + 1):
        for path, query in outlets(table, position):
            headers = {"Authorization": f"Bearer {table.tokens['mira']}"}
            answer = table.client.get(table.path + path, query_string=query, headers=headers)
            answers.append(answer.text if not answer.is_json else json.dumps(answer.json, ensure_ascii=False))
    everything = "".join(answers)
    assert "2♦" in everything
    assert not [rank for rank in "2345" if f"{rank}♥" in everything or f'"{rank}H"' in everything]


def test_two_campaigns_that_differ_only_in_a_secret_answer_an_outsider_alike(new_host):
    answers = []
    for drawn in (["2H", "3H"], ["5H", "4H"]):
        table = seated(new_host(seed=1, clock=lambda: datetime(2026, 3, 1, tzinfo=UTC)).table, "table")
        table.do("kael", "draw", drawn=drawn)
        table.do("kael", "rest", cards=drawn[:1])
        paths = ("", "/events", "/actions", "/characters/kael")
        answers.append([table.get("mira", path) for path in paths])
    assert answers[0] == answers[1]


def test_the_gm_acting_for_a_character_is_recorded_apart_and_the_secret_is_the_characters(new_table):
    table = seated(new_table, gm_sees_hands=False)
    drawn = table.gm("draw", character="kael").event("CardsDrawn")
    assert (drawn["actor"], drawn["character"]) == (table.members["GM"], "kael")
    assert "cards" not in drawn["moves"][0]
    assert len(table.events("kael")[-1]["moves"][0]["cards"]) == 2


def test_naming_a_card_in_a_hidden_pile_is_403_whether_or_not_it_is_there(new_table):
    table = seated(new_table, gm_sees_hands=False)
    table.do("kael", "draw")
    problems = []
    for card in (table.cards("kael")[0]["id"], table.deck("kael")[0], "KS"):
        for command, body in [
            ("play", {"card": card}),
            ("show-cards", {"cards": [card]}),
            ("amend-character", {"remove_cards": [card]}),
            ("amend-character", {"add_cards": [card]}),
            ("correct", {"moves": [{"owner": "kael", "from": "hand", "to": "deck", "cards": [card]}]}),
        ]:
            with table.refusing(status=403) as refused:
                table.gm(command, character="kael", **body)
            problems.append(refused.value.problem)
    assert all(problem == problems[0] for problem in problems)


def test_a_secret_follows_the_character_to_a_new_player(table):
    before = table.head
    table.gm("assign-character", character="kael", player=table.members["mira"], reason="A swap")
    assert "cards" in hand(table, "mira", at=before)
    assert "cards" not in hand(table, "kael", at=before)
    assert "cards" not in hand(table, "GM", at=before, **{"as": table.members["mira"]})
    assert "cards" in hand(table, "GM", at=before, **{"as": table.members["kael"]})


def test_a_viewpoint_only_narrows(new_table):
    table = seated(new_table, gm_sees_hands=False)
    table.do("kael", "draw")
    as_kael = {"as": table.members["kael"]}
    assert hand(table, "GM", **as_kael) == hand(table, "kael", **{"as": "public"}) == {"count": 2}
    assert "♥" not in str(table.get("GM", "/actions", **as_kael))
    with table.refusing(status=403):
        table.get("mira", **as_kael)


def test_a_note_for_the_gm_is_read_by_the_gm_and_its_author(table):
    table.send("kael", "note", text="I pocket the key", audience="gm")
    texts = {member: table.events(member)[-1]["data"]["text"] for member in ("GM", "kael", "mira")}
    assert texts == {"GM": "I pocket the key", "kael": "I pocket the key", "mira": None}


def test_shown_cards_are_public_and_stay_in_the_hand(table):
    held = table.cards("kael")
    table.do("kael", "show-cards", cards=[held[0]["id"]])
    assert table.events("Watcher")[-1]["text"] == f"Kael shows {held[0]['name']}."
    assert table.cards("kael") == held


@pytest.mark.parametrize("game", ["fated-hand", "worlds-that-remember"])
def test_a_players_viewpoint_does_not_name_their_uploads_to_the_gm(new_table, game):
    table = new_table(game)
    player = table.join("Ana")
    upload = table.client.post(
        f"{table.path}/decks?name=turncoat",
        json=msgspec.to_builtins(next(iter(table.campaign.rulebook.game.starter_decks.values()))),
        headers={"Authorization": f"Bearer {table.tokens['Ana']}"},
    )
    assert upload.status_code == 201, upload.text
    assert "turncoat" in str(table.get("Ana", "/actions"))
    assert "turncoat" not in str(table.get("GM", "/actions", **{"as": player}))
