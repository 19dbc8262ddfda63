"""The seats of the demo campaigns, whose tokens are the same at every start."""

from msgspec import Struct

from api.service import Service
from domain.ledger.caller import Caller


class DemoSeat(Struct):
    name: str
    characters: list[str]
    token: str


class DemoCampaign(Struct):
    id: str
    name: str
    game: str
    game_name: str
    head: int
    seats: list[DemoSeat]


def stored_name(game: str) -> str:
    """Under which name the installation keeps the id of a game's demo."""
    return f"demo:{game}"


def demo_key(service: Service) -> str:
    """It opens every seat of the demos, and nothing else."""
    return service.ledger.tokens.derived_key("demo").hex()[:32]


def demo_campaigns(service: Service) -> list[DemoCampaign]:
    ids = (service.ledger.store.installation.get(stored_name(game)) for game in service.games)
    return [_with_seats(service, id) for id in ids if id]


def _with_seats(service: Service, id: str) -> DemoCampaign:
    campaign = service.ledger.campaigns.get(id)
    state, game = campaign.state, campaign.rulebook.game
    playing = [state.record.seats[character] for character in state.play.characters]
    seats = [
        DemoSeat(
            member.name,
            [seat.name for seat in playing if seat.player == key],
            service.ledger.tokens.issue_repeatably(Caller(id, key, member.credential)),
        )
        for key, member in state.record.members.items()
        if member.credential and member.role != "spectator"
    ]
    return DemoCampaign(id, state.record.name, game.id, game.name, campaign.head, seats)
