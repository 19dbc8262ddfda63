import pytest

from domain import limits
from domain.cards.chance import cut_with
from domain.engine.dealers.facts import CardsDrawn
from domain.engine.secrecy import EVERYTHING
from domain.ledger.caller import THE_HOST
from tests.support.archives import export, played, verify


@pytest.fixture
def table(new_table):
    return played(new_table())


def unseal(table, member, first=1, **body):
    return table.send(member, "unseal", **{"from": first} | body)


def drawn(table, member, character):
    draws = table.events(member, type="CardsDrawn", character=character)
    return ["cards" in event["moves"][0] for event in draws]


def test_the_gm_opens_cards_and_spent_seeds_but_no_note_and_no_campaign_secret(table):
    secret = table.campaign.state.record.seeds.secret
    unseal(table, "GM")
    assert drawn(table, "kael", "mira") == [True]
    opened = ["seed" in event["chance"] for event in table.events("kael", type="DeckShuffled")]
    assert opened == [True, True, True, False, False]
    assert secret not in export(table, "kael")
    assert "I have a plan" not in export(table, "kael")


def test_only_the_range_and_the_character_are_opened(table):
    second = table.events(type="CardsDrawn", character="kael")[1]["position"]
    unseal(table, "GM", second, through=second + 1, character="kael")
    assert drawn(table, "mira", "kael") == [False, True, False]
    assert drawn(table, "kael", "mira") == [False]
    assert "cards" in table.get("mira", at=second)["characters"]["kael"]["piles"]["hand"]
    assert "cards" not in table.get("mira")["characters"]["kael"]["piles"]["hand"]


def test_a_deck_is_reshuffled_only_if_its_live_order_is_given_away(table):
    rest = table.events(type="RestTaken")[0]["position"]
    decks = table.deck("kael"), table.deck("mira")
    outcome = unseal(table, "GM", through=rest)
    assert outcome.types == ["SecretsUnsealed", "SecretRenewed", "SeedsCommitted", "DeckShuffled"]
    assert table.deck("kael") == decks[0]
    assert table.deck("mira") != decks[1]


def test_a_rewind_to_an_order_that_was_opened_reshuffles_it(table):
    rest = table.events(type="RestTaken")[0]["position"]
    unseal(table, "GM", through=rest, character="kael")
    outcome = table.gm("rewind", to=rest - 1)
    assert [(event["type"], event["character"]) for event in outcome.events[1:]] == [("DeckShuffled", "kael")]


def test_a_seed_opened_in_a_range_that_was_taken_back_is_never_used_again(table):
    before = table.head
    table.gm("rest", character="mira")
    table.gm("rewind", to=before)
    unseal(table, "GM", before + 1, character="mira")
    (opened,) = [
        event["chance"]["seed"] for event in table.events("kael") if "seed" in event.get("chance", ())
    ]
    table.gm("rest", character="mira")
    assert table.campaign.state.record.seeds.epoch == 2
    assert opened not in later_seeds(table, before + 3)


def later_seeds(table, after):
    events = table.campaign.read(EVERYTHING, after, table.head)
    seeds = [event.chance.seed for event in events if event.chance]
    assert seeds
    return seeds


def test_opening_a_card_that_was_cycled_unseen_reshuffles_its_deck(new_table):
    table = new_table("high-card")
    table.add("kael")
    table.gm("start-session")
    table.do("kael", "draw")
    cycled = table.host.ledger.writer.execute(
        table.campaign, THE_HOST, "cycle", lambda ref: ref.dealer.cycle("kael", CardsDrawn("cycle"))
    )
    assert unseal(table, "GM", cycled.position).types[-1] == "DeckShuffled"


def test_a_player_opens_their_own_cards_and_changes_no_chance(table):
    deck, seeds = table.deck("kael"), table.campaign.state.record.seeds
    assert unseal(table, "kael").types == ["SecretsUnsealed"]
    assert (table.deck("kael"), table.campaign.state.record.seeds) == (deck, seeds)
    assert drawn(table, "mira", "kael") == [True] * 3
    assert drawn(table, "kael", "mira") == [False]
    assert verify(export(table, "mira")).shuffles.verified == 0


def test_what_cannot_be_unsealed(table):
    table.join("Watcher", "spectator")
    table.join("Idle")
    for member, body, status in [
        ("kael", {"character": "mira"}, 403),
        ("kael", {"character": "gm"}, 403),
        ("Watcher", {}, 403),
        ("Idle", {}, 403),
        ("GM", {"character": "nobody"}, 404),
        ("GM", {"through": table.head + 1}, 404),
        ("GM", {"first": table.head + 1}, 404),
        ("GM", {"first": 5, "through": 4}, 422),
    ]:
        with table.refusing(status=status):
            unseal(table, member, **body)


def test_a_retired_characters_past_can_be_opened(table):
    table.gm("retire-character", character="mira")
    unseal(table, "GM", character="mira")
    assert drawn(table, "kael", "mira") == [True]


def test_ranges_join_and_a_player_cannot_use_up_the_gms_room(table, monkeypatch):
    monkeypatch.setattr(limits, "OPENINGS", 4)
    for position in (1, 2, 3, 9):
        unseal(table, "kael", position, through=position)
    with table.refusing(code="too-many-openings"):
        unseal(table, "kael", 12, through=12)
    unseal(table, "GM", 14, through=15)
    unseal(table, "kael", 4, through=8)
    assert [(o.first, o.last) for o in table.campaign.state.record.openings] == [(14, 15), (1, 9)]


def test_cuts_go_to_the_first_shuffle_never_yet_made(table):
    before = table.head
    table.send("kael", "cut-deck", character="mira", entropy="first")
    table.gm("rest", character="mira")
    order = table.deck("mira")
    table.gm("rewind", to=before)
    table.send("kael", "cut-deck", character="mira", entropy="second")
    table.gm("rest", character="mira")
    assert table.deck("mira") == order
    assert table.gm("rest", character="mira").event("DeckShuffled")["chance"]["cut"] == cut_with("", "second")
    assert verify(export(table, "kael")).failures == []
