"""Adds the demo campaigns to a database once."""

from werkzeug.test import Client

from api.demo import fated_hand, halcyon_aces, hand_of_exhaustion, worlds_that_remember
from api.demo.dispute import settle_a_dispute
from api.demo.housekeeping import forget_a_guest
from api.demo.journal import keep_a_journal
from api.demo.seats import stored_name
from api.demo.stage import Stage
from api.http.app import create_app
from api.service import Service

# By game, a module with the campaign's `NAME`, and `play(stage)`.
DEMOS = {
    "fated-hand": fated_hand,
    "halcyon-aces": halcyon_aces,
    "hand-of-exhaustion": hand_of_exhaustion,
    "worlds-that-remember": worlds_that_remember,
}


def add_demos(service: Service) -> None:
    installation = service.ledger.store.installation
    for game in service.games:
        if game in DEMOS and not installation.get(stored_name(game)):
            stage = play_demo(Client(create_app(service)), service.host_token(), game)
            installation.keep(stored_name(game), stage.id)


def play_demo(client: Client, host_token: str, game: str) -> Stage:
    script = DEMOS[game]
    stage = Stage(client, host_token, game, script.NAME)
    script.play(stage)
    keep_a_journal(stage)
    forget_a_guest(stage)
    settle_a_dispute(stage)
    return stage
