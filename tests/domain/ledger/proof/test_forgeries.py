"""Each test cheats in one way, most of them as a host who holds the key and signs again."""

import copy
import sqlite3
import zlib
from contextlib import closing

import pytest

from domain.engine.dealers.facts import CardsDrawn
from domain.ledger.caller import THE_HOST
from domain.ledger.proof.checkpoints import Signer
from domain.ledger.transfer.lines import AlteredArchive
from tests.support import specifications
from tests.support.archives import Forgery, export, export_full, played, verify, verify_stored


@pytest.fixture
def table(new_table):
    return played(new_table())


@pytest.fixture
def archive(table):
    return Forgery(export_full(table))


def caught(archive, event, words):
    (failure,) = verify(archive.signed()).failures
    assert failure.position == event["public"]["position"]
    assert words in failure.cause


def secret_of(event):
    return event["sealed"][-1]["content"]


def test_a_players_export_verifies_what_it_can_and_all_of_it_once_unsealed(table):
    sealed = verify(export(table, "mira"), cuts=["a heron"])
    assert (sealed.failures, sealed.shuffles.sealed, sealed.draws.sealed, sealed.cut) == ([], 3, 4, 1)
    assert sealed.shuffles.verified == sealed.draws.verified == sealed.rolls.verified == 0
    table.gm("unseal", **{"from": 1})
    opened = verify(export(table, "mira"))
    assert (opened.failures, opened.shuffles.verified, opened.draws.verified) == ([], 3, 4)
    assert (opened.rolls.verified, opened.rolls.sealed) == (sealed.rolls.sealed, 0)


@pytest.mark.parametrize(
    ("change", "position"),
    [
        (lambda events: events[11]["public"].update(actor="host"), 12),
        (lambda events: events.pop(11), 12),
        (lambda events: events.insert(11, events.pop(12)), 12),
        (lambda events: events.insert(11, events[11]), 13),
        (lambda events: events[1]["sealed"][0]["content"]["data"].update(secret="00" * 32), 2),
    ],
    ids=["edited", "dropped", "swapped", "inserted", "secret swapped"],
)
def test_a_changed_file_is_caught_at_its_position(archive, change, position):
    change(archive.events)
    with pytest.raises(AlteredArchive) as raised:
        verify(archive.text)
    assert (raised.value.position, raised.value.line) == (position, position + 1)


def test_a_dropped_last_event_is_caught(archive):
    archive.events.pop()
    with pytest.raises(AlteredArchive, match="The checkpoint is for"):
        verify(archive.text)


def test_an_edit_with_a_fresh_hash_breaks_the_root_and_a_fresh_signature_needs_the_key(table, archive):
    archive.reword("NoteWritten")
    assert [failure.check for failure in verify(archive.rehashed()).failures] == ["root"]
    key = table.host.service.signer().public
    assert [failure.check for failure in verify(archive.signed(), key=key).failures] == ["signature"]


def test_a_history_rewritten_and_signed_again_is_caught_by_a_kept_checkpoint(table):
    edited = table.events(type="NoteWritten")[0]["position"]
    table.do("mira", "draw"), table.gm("end-session")
    earlier, later = (table.get("mira", "/checkpoint", at=at) for at in (edited - 3, edited + 2))
    archive, signer = Forgery(export(table, "mira")), table.host.service.signer()
    assert [kept.size for kept in verify(archive.text, later + earlier).checkpoints] == [
        edited - 3,
        edited + 2,
    ]
    archive.reword("NoteWritten")
    assert verify(archive.signed(signer), earlier, signer.public).failures == []
    (failure,) = verify(archive.signed(signer), later + earlier, signer.public).failures
    assert f"from position {edited - 2} to {edited + 2} was changed" in failure.cause
    archive.header["campaign"] = "renamed"
    assert [failure.check for failure in verify(archive.signed(), later).failures] == ["checkpoint"]


def test_a_history_cut_short_and_signed_again_does_not_verify_with_a_kept_checkpoint(table):
    archive = Forgery(export(table, "mira"))
    del archive.events[-3:]
    findings = verify(archive.signed(), table.get("mira", "/checkpoint"))
    assert (findings.verified, findings.checkpoints) == (False, [])
    assert "If a fresh one is as short, events are missing" in findings.undecided[0]


def test_a_player_cannot_frame_the_host_with_an_edited_checkpoint(table):
    kept = table.get("mira", "/checkpoint", at=10).replace("\n10\n", "\n11\n")
    (failure,) = verify(export(table, "mira"), kept).failures
    assert "does not match its own signature" in failure.cause


def test_one_swapped_pair_in_a_shuffle(archive):
    shuffle = archive.find("DeckShuffled")
    order = secret_of(shuffle)["order"]
    order[-2:] = order[:-3:-1]
    caught(archive, shuffle, "not the one that its seed gives")


def test_a_deck_stacked_with_another_seed(archive):
    shuffle = archive.find("DeckShuffled")
    secret, cut = secret_of(shuffle), bytes.fromhex(shuffle["public"]["chance"]["cut"])
    secret.update(seed="00" * 32, order=specifications.shuffle(bytes(32), cut, secret["order"]))
    caught(archive, shuffle, "had committed to")


def test_a_card_left_out_of_a_shuffle(archive):
    shuffle = archive.find("DeckShuffled")
    secret_of(shuffle)["order"].pop()
    caught(archive, shuffle, "does not hold the cards")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cut": ""}, "cuts"),
        ({"number": 2}, "was due"),
        ({"owner": "mira"}, "do not fit"),
        ({"epoch": 2}, "was due"),
    ],
)
def test_an_ignored_cut_or_a_skipped_seed_shows_even_while_sealed(table, change, words):
    archive = Forgery(export(table, "mira"))
    shuffle = archive.find("DeckShuffled")
    shuffle["public"]["chance"] |= change
    caught(archive, shuffle, words)


def test_dealing_from_the_bottom(archive):
    draw = archive.find("CardsDrawn")
    secret_of(draw)["cards"][0]["id"] = secret_of(archive.find("DeckShuffled"))["order"][-1]
    caught(archive, draw, "on top of the deck")


@pytest.mark.parametrize(
    ("how", "words"), [("named", "chosen cards"), ("reported", "reported"), ("picked", "seed")]
)
def test_a_draw_that_claims_not_to_be_from_the_top(archive, how, words):
    draw = archive.find("CardsDrawn")
    draw["public"]["moves"][0]["how"] = how
    caught(archive, draw, words)


def test_a_loaded_die(archive):
    roll = archive.find("DiceRolled")
    die = roll["public"]["data"]["dice"][0]
    die["result"] = die["result"] % 6 + 1
    caught(archive, roll, "dice are not those")


def test_a_roll_without_a_seed(archive):
    roll = archive.find("DiceRolled")
    del roll["public"]["chance"]
    del roll["sealed"][0]
    caught(archive, roll, "uses one seed")


def test_a_card_played_twice(archive):
    first, again = archive.find("CardPlayed"), archive.find("CardPlayed", 2)
    again["public"]["moves"] = first["public"]["moves"]
    caught(archive, again, "not there")


def test_a_card_played_twice_shows_to_a_player_who_never_saw_the_hand(table):
    test_a_card_played_twice(Forgery(export(table, "mira")))


@pytest.mark.parametrize("member", ["kael", "mira"])
@pytest.mark.parametrize("place", ["move", "data"])
def test_a_playing_card_under_another_name(table, member, place):
    archive = Forgery(export(table, member))
    play = archive.find("CardPlayed")
    card = play["public"]["moves"][0]["cards"][0] if place == "move" else play["public"]["data"]["card"]
    card["name"] = "K♠"
    caught(archive, play, "another name")


def test_a_playing_card_with_another_face(archive):
    given = archive.find("DeckGiven")
    secret_of(given)["faces"][0]["rank"] = "K"
    caught(archive, given, "another's face")


@pytest.mark.parametrize("type", ["DeckGiven", "CardsDrawn"])
def test_a_designed_card_under_another_name(host, type):
    table = host.table("fated-hand")
    table.add("kael")
    table.gm("start-session")
    archive = Forgery(export(table, "kael"))
    secret_of(archive.find(type))["cards"][0]["name"] = "Wish"
    caught(archive, archive.find(type), "another name")


def test_a_new_deck_may_reuse_an_id_under_another_name_unseen_by_the_table(host):
    table = host.table("fated-hand")
    table.add("kael", deck=[{"id": "a", "name": "Old", "copies": 9, "custom_strip": True}])
    table.gm("start-session")
    table.do("kael", "show-cards", cards=table.pile("kael", "hand").split())
    table.gm("end-session")
    shown = table.head
    deck = [{"id": "a", "name": "New", "copies": 9, "custom_strip": True}]
    table.gm("amend-character", character="kael", deck=deck)
    table.gm("correct", moves=[{"owner": "kael", "from": "deck", "to": "discard", "count": 4}])
    table.gm("rewind", to=shown)
    table.do("kael", "show-cards", cards=table.pile("kael", "hand").split())
    assert verify(table.get("GM", "/export", **{"as": "public"})).verified


@pytest.mark.parametrize("spelling", ['"result"', '"\\u0072esult"'])
def test_a_key_with_two_values_of_which_the_true_one_comes_last(table, spelling):
    text = export_full(table)
    with pytest.raises(AlteredArchive, match="two values for one key") as raised:
        verify(text.replace('"result":', f'{spelling}:20,"result":', 1))
    assert raised.value.position == Forgery(text).find("DiceRolled")["public"]["position"]


def test_a_sealed_part_that_tells_one_reader_another_story(archive):
    play = archive.find("CardPlayed")
    play["sealed"] = copy.deepcopy(archive.find("CardsDrawn")["sealed"])
    caught(archive, play, "do not fit")


def test_an_unsealed_seed_that_the_export_withholds(table):
    table.gm("unseal", **{"from": 1})
    archive = Forgery(export(table, "mira"))
    shuffle = archive.find("DeckShuffled")
    (part,) = shuffle["sealed"]
    shuffle["sealed"] = [specifications.withheld(part)]
    (failure,) = verify(archive.text).failures
    assert (failure.position, "withholds" in failure.cause) == (shuffle["public"]["position"], True)


def cheat(table, decide):
    position = table.host.ledger.writer.execute(table.campaign, THE_HOST, "cheat", decide).events[0].position
    (failure,) = verify(export_full(table)).failures
    assert failure.position == position
    return failure.cause


def test_a_fresh_secret_that_nothing_called_for(table):
    assert "nothing on record called for" in cheat(table, lambda ref: ref.dealer.renew_secret())


def test_a_pick_among_only_some_cards(table):
    def pick(ref):
        ref.dealer.pick("mira", 1, "deck", "hand", "luck", among=lambda card: card.id.startswith("A"))

    assert "not made among the cards" in cheat(table, pick)


@pytest.mark.parametrize(
    ("game", "source", "target", "among"),
    [
        ("worlds-that-remember", "unready", "ready", lambda card: not card.public),
        ("fated-hand", "deck", "exhaust", lambda card: True),
    ],
)
def test_a_pick_that_treats_conditions_otherwise_than_the_game_does(host, game, source, target, among):
    table = host.table(game)
    ready = table.request("GM", "GET", f"/v1/games/{game}")["ready_made"][0]
    table.gm("add-character", **ready | {"id": "kael"})
    table.gm("start-session")
    table.gm("gain-condition", character="kael", condition="wounded", cause="world")
    cause = cheat(table, lambda ref: ref.dealer.pick("kael", 1, source, target, "luck", among=among))
    assert "not made among the cards" in cause


def test_a_draw_from_a_deck_that_was_never_shuffled(table):
    def draw(ref):
        move = ref.move("nox", "deck", "hand", ref.state.pile("nox", "deck")[:1])
        move.how = "top"
        ref.record(CardsDrawn("luck"), "nox", move)

    table.add("nox")
    assert "never shuffled" in cheat(table, draw)


def test_a_correction_may_search_a_deck_and_is_counted(table):
    table.gm(
        "correct", moves=[{"owner": "mira", "from": "deck", "to": "hand", "cards": table.deck("mira")[-1:]}]
    )
    findings = verify(export_full(table))
    assert (findings.failures, findings.corrections) == ([], 1)


def stored(table, kept=""):
    key = Signer(bytes(32)).public
    return verify_stored(table, key, kept)


def lengthened(table):
    for number in range(260):
        table.gm("note", text=f"Note {number}")
    return table


def test_a_live_database_is_checked_with_its_snapshots(new_host, address):
    table = lengthened(played(new_host(address).table()))
    assert (stored(table).failures, stored(table).snapshots) == ([], 1)
    state = table.past.state_at(250)
    state.sheet("kael").score += 1
    packed = zlib.compress(table.campaign.rulebook.evolution.pack(state))
    table.host.ledger.store.database.write("UPDATE snapshots SET state = ?", (packed,))
    assert [(failure.check, failure.position) for failure in stored(table).failures] == [("database", 250)]


@pytest.mark.parametrize(
    ("statement", "found"),
    [
        ("UPDATE events SET state = CAST(replace(state, 'Note 7', 'Note X') AS BLOB)", ("root", None)),
        ("DELETE FROM events WHERE originator_version = 100", ("events", 100)),
        ("DELETE FROM events WHERE originator_version > 100", ("root", 101)),
    ],
)
def test_a_live_database_that_was_edited_by_hand(table, statement, found):
    kept = lengthened(table).get("mira", "/checkpoint")
    with closing(sqlite3.connect(table.host.address)) as database:
        database.executescript(
            f"DROP TRIGGER events_refuse_update; DROP TRIGGER events_refuse_delete; {statement}"
        )
    first, second = stored(table, kept).failures
    assert ((first.check, first.position), second.check) == (found, "checkpoint")
