"""Adds the demo campaigns to a database once, and gives the same tokens for them at every start."""

from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec

from werkzeug.test import Client

from api.demo.dispute import settle_a_dispute
from api.demo.stage import Stage
from api.http.app import create_app
from api.service import Service
from domain.ledger.tokens import Credential


@dataclass(frozen=True)
class DemoSeats:
    id: str
    name: str
    game: str
    midpoint: int
    tokens: dict[str, str]


def demo_seats(service: Service) -> list[DemoSeats]:
    games = [game for game in service.games if find_spec(_module(game))]
    return [_seats(service, _played(service, game)) for game in games]


def play_demo(client: Client, host_token: str, game: str) -> Stage:
    script = import_module(_module(game))
    stage = Stage(client, host_token, game, script.NAME)
    script.play(stage)
    settle_a_dispute(stage)
    return stage


def _module(game: str) -> str:
    return f"{__package__}.{game.replace('-', '_')}"


def _played(service: Service, game: str) -> str:
    installation, name = service.ledger.installation, f"demo:{game}"
    return installation.get(name) or installation.keep(
        name, play_demo(Client(create_app(service)), service.host_token(), game).id
    )


def _seats(service: Service, id: str) -> DemoSeats:
    campaign = service.ledger.campaign(id)
    record = campaign.state.record
    tokens = {
        member.name: service.ledger.tokens.standing(Credential(id, key, member.credential))
        for key, member in record.members.items()
        if member.credential and member.role != "spectator"
    }
    return DemoSeats(id, record.name, campaign.rulebook.game.id, campaign.head // 2, tokens)
