"""Whatever is left out of its list stops the start-up, and is named."""

import importlib
from dataclasses import replace

import msgspec
import pytest

from api import cli
from api.http import app
from domain import listing
from domain.campaign import rulebook, sessions
from domain.engine.events import Fact
from domain.listing import NotListed
from projections import games
from projections.games import GAMES
from projections.sentences import common
from tests.support import tiny_game
from tests.support.tables import ALL_GAMES

every_game = pytest.mark.parametrize("presentation", ALL_GAMES, ids=lambda each: each.game.id)


def without(items, item):
    return tuple(each for each in items if each is not item)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["facts", "commands"])
def test_any_fact_or_command_that_a_game_forgets(game, name, monkeypatch):
    game = GAMES[game].game
    listed = getattr(game, name)
    for forgotten in listed:
        monkeypatch.setattr(type(game), name, without(listed, forgotten))
        with pytest.raises(NotListed, match=rf"Add .*{forgotten.__name__}.* to the facts or commands of"):
            rulebook.rulebook_for(game)


@pytest.mark.parametrize("name", ["FACTS", "COMMANDS"])
def test_any_fact_or_command_of_every_campaign_that_is_forgotten(name, monkeypatch):
    listed = getattr(rulebook, name)
    for forgotten in listed:
        monkeypatch.setattr(rulebook, name, without(listed, forgotten))
        with pytest.raises(NotListed, match=f"Add {forgotten.__name__} to FACTS or COMMANDS"):
            rulebook.rulebook_for(tiny_game.HighCard())


def test_a_forgotten_sentence(monkeypatch):
    with pytest.raises(NotListed, match=r"ActionDeclared.* to the sentences of fated-hand"):
        replace(GAMES["fated-hand"], sentences=())
    kept = [sentence for sentence in common.SENTENCES if sentence[0] is not sessions.NoteWritten]
    monkeypatch.setattr(common, "SENTENCES", kept)
    with pytest.raises(NotListed, match="Add NoteWritten to the sentences of high-card"):
        replace(tiny_game.PRESENTATION)


def test_a_forgotten_game(monkeypatch):
    folders = [*listing.modules_in("domain.games"), "domain.games.snap"]
    monkeypatch.setattr(listing, "modules_in", lambda package: folders)
    spec = importlib.util.find_spec(games.__name__)
    with pytest.raises(NotListed, match=r"Add domain\.games\.snap to GAMES"):
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


def test_forgotten_routes(host, monkeypatch):
    monkeypatch.delitem(app.ROUTES, "api.http.routes.decks")
    with pytest.raises(NotListed, match=r"Add api\.http\.routes\.decks to ROUTES"):
        app.create_app(host.service)


def test_a_forgotten_subcommand(monkeypatch):
    monkeypatch.setattr(cli, "COMMANDS", without(cli.COMMANDS, cli.upkeep.backup))
    with pytest.raises(NotListed, match="Add backup to COMMANDS"):
        cli.main()


def test_a_fact_is_stored_under_its_declared_name_and_not_its_classes(new_host):
    class Renamed(tiny_game.CardPlayed):
        """The same fact, after its class was renamed."""

    class Game(tiny_game.HighCard):
        facts = (*tiny_game.HighCard.facts, Renamed)

    table = new_host(seed=1, games=[replace(tiny_game.PRESENTATION, game=Game())]).table()
    table.add("kael", deck=["2H"])
    table.gm("start-session")
    table.do("kael", "draw")
    position = table.do("kael", "play", card="2H").position
    event = table.past.event(position)
    assert (event.type, type(event.fact)) == ("CardPlayed", Renamed)


def test_two_facts_cannot_share_a_stored_name():
    class Clash(Fact):
        stored_as = "NoteWritten"

    class Game(tiny_game.HighCard):
        facts = (*tiny_game.HighCard.facts, Clash)

    with pytest.raises(TypeError, match="Clash and NoteWritten are both stored as NoteWritten"):
        rulebook.rulebook_for(Game())


@every_game
def test_no_field_that_can_name_a_card_or_a_die_is_declared_public(presentation):
    for kind in presentation.rulebook.commands.values():
        fields = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
        declared = {name for base in kind.__mro__ for name in vars(base).get("public_fields", ())}
        assert declared <= fields.keys() - {"rolled"}, kind
        for name in declared:
            assert "'format': 'card'" not in str(msgspec.json.schema(fields[name])), (kind, name)


def test_a_field_that_nobody_declared_public_is_withheld(new_host):
    class Rest(tiny_game.Rest):
        """Rest, with a field that was added later."""

        whisper: str = ""

    class Game(tiny_game.HighCard):
        commands = (*tiny_game.HighCard.commands, Rest)

    table = new_host(seed=1, games=[replace(tiny_game.PRESENTATION, game=Game())]).table()
    table.add("kael")
    table.add("mira")
    table.gm("start-session")
    table.do("kael", "rest", whisper="I hold the ace")
    assert table.get("kael")["requests"][0]["body"]["whisper"] == "I hold the ace"
    for path in ("", "/events", "/export"):
        assert "the ace" not in str(table.get("mira", path))
