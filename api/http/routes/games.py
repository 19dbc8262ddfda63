"""The games that this server enforces."""

from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from api.http.call import Call
from api.http.routing import Routes
from api.json_schema import JsonSchema, input_schema, summary_of
from domain.engine.commands import Sender
from domain.engine.game import Rule
from domain.fields import shape
from domain.refusals import NotFound
from projections.presentation import AnyPresentation

routes = Routes("Games")

NOTICE = (
    "Cardledger is unofficial. The game's author has not endorsed it, and the wording of each rule is ours."
)


class GameSummary(Struct):
    id: str
    name: str
    summary: str
    site: str | None


class GameList(Struct):
    games: list[GameSummary]


class CommandDescription(Struct):
    """A command, with the JSON Schema of its body."""

    name: str
    description: str
    sender: Sender
    needs_session: bool
    editable: Annotated[bool, shape("A retcon can change or add it, as far as it is play.")]
    schema: JsonSchema
    upkeep: Annotated[bool, shape("The GM may send it with no session, and for a benched character.")]


class OddsDescription(Struct):
    """The commands that `odds` can be asked about, and the JSON Schema of its further parameters."""

    commands: list[str]
    schema: JsonSchema


class GameDescription(GameSummary):
    """A game. `settings` is a JSON Schema, and each of `ready_made` is a body for its `add-character`."""

    notice: str
    rules: list[Rule]
    piles: dict[str, str]
    deck: str
    settings: JsonSchema
    commands: list[CommandDescription]
    events: dict[str, str]
    odds: OddsDescription | None
    starter_decks: dict[str, list[dict[str, Any]]]
    ready_made: list[dict[str, Any]]
    conditions: Annotated[dict[str, str], shape("By id, the names of its built-in Conditions.")]


@routes.add("GET", "/v1/games", "anyone")
def list_games(call: Call) -> GameList:
    """List the games."""
    games = [presentation.game for presentation in call.service.games.values()]
    return GameList([GameSummary(game.id, game.name, game.summary, game.site) for game in games])


@routes.add("GET", "/v1/games/<game>", "anyone")
def get_game(call: Call, game: str) -> GameDescription:
    """Read a game's rules, settings, commands and starter decks."""
    if game not in call.service.games:
        raise NotFound("game", f"The games are {', '.join(call.service.games)}.")
    return _describe(call.service.games[game])


@cache
def _describe(presentation: AnyPresentation) -> GameDescription:
    game, rulebook, odds = presentation.game, presentation.rulebook, presentation.odds_query
    odds_for = [f"{game.id}.{verb}" for verb in presentation.odds_for]
    return GameDescription(
        game.id,
        game.name,
        game.summary,
        game.site,
        notice=NOTICE,
        rules=list(game.rules),
        piles={name: visibility.value for name, visibility in game.piles.items()},
        deck=game.deck,
        settings=input_schema(game.settings),
        commands=[
            CommandDescription(
                name,
                summary_of(kind),
                kind.sender,
                kind.needs_session,
                kind.judged_again and not kind.is_repair,
                input_schema(kind),
                kind.is_upkeep,
            )
            for name, kind in rulebook.commands.items()
        ],
        events={name: summary_of(fact) for name, fact in sorted(rulebook.facts.items())},
        odds=OddsDescription(odds_for, input_schema(odds)) if odds else None,
        starter_decks=msgspec.to_builtins({name: list(deck) for name, deck in game.starter_decks.items()}),
        ready_made=msgspec.to_builtins(list(game.ready_made)),
        conditions=dict(game.conditions),
    )
