"""Adds the demo campaigns to a database once, and gives the same tokens for them at every start."""

from dataclasses import dataclass

from werkzeug.test import Client

from api.demo import fated_hand, halcyon_aces, hand_of_exhaustion, worlds_that_remember
from api.demo.dispute import settle_a_dispute
from api.demo.stage import Stage
from api.http.app import create_app
from api.service import Service
from domain.ledger.caller import Caller

# By game, a module with the campaign's `NAME`, and `play(stage)`.
DEMOS = {
    "fated-hand": fated_hand,
    "halcyon-aces": halcyon_aces,
    "hand-of-exhaustion": hand_of_exhaustion,
    "worlds-that-remember": worlds_that_remember,
}


@dataclass(frozen=True)
class DemoSeats:
    id: str
    name: str
    game: str
    midpoint: int
    tokens: dict[str, str]


def demo_seats(service: Service) -> list[DemoSeats]:
    return [_seats(service, _played(service, game)) for game in service.games if game in DEMOS]


def play_demo(client: Client, host_token: str, game: str) -> Stage:
    script = DEMOS[game]
    stage = Stage(client, host_token, game, script.NAME)
    script.play(stage)
    settle_a_dispute(stage)
    return stage


def _played(service: Service, game: str) -> str:
    installation, name = service.ledger.store.installation, f"demo:{game}"
    return installation.get(name) or installation.keep(
        name, play_demo(Client(create_app(service)), service.host_token(), game).id
    )


def _seats(service: Service, id: str) -> DemoSeats:
    campaign = service.ledger.campaigns.get(id)
    record = campaign.state.record
    tokens = {
        member.name: service.ledger.tokens.issue_repeatably(Caller(id, key, member.credential))
        for key, member in record.members.items()
        if member.credential and member.role != "spectator"
    }
    return DemoSeats(id, record.name, campaign.rulebook.game.id, campaign.head // 2, tokens)
