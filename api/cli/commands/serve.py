"""`cardledger serve`."""

import os
import socket

import click

from api.cli.sources import new_or_existing_service
from api.cli.terminal import say
from api.demo.campaigns import add_demos
from api.demo.seats import demo_campaigns, demo_key
from api.http.config import HttpConfig
from api.http.server import run_server
from domain.ledger.transfer.deleting import finish_interrupted


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=1, show_default=True, type=click.IntRange(1), help="Worker processes.")
@click.option("--demo", is_flag=True, help="Add, once, a played campaign of each game.")
def serve(host: str, port: int, workers: int, demo: bool) -> None:
    """Run the server, creating its tables if needed."""
    config = HttpConfig.from_environment()
    address = _free_address(host, port)
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
        address, f"[{address}]" if ":" in address else address
    )
    url = f"http://{shown}:{port}"
    with new_or_existing_service() as service:
        finish_interrupted(service.ledger)
        key = service.signer().public
        if demo:
            add_demos(service)
            say(f"Try the demo: {url}/#demo={demo_key(service)}")
            say()
        say(f"Cardledger serves {url}, and its API is described at {url}/docs")
        say(f"Checkpoints are signed with the key {key}")
        if not os.environ.get("CARDLEDGER_HOST_TOKEN"):
            say(f"Host token: {service.host_token()}")
            say(f"Create a campaign: {url}/#host={service.host_token()}")
        for campaign in demo_campaigns(service) if demo else ():
            say()
            say(f"{campaign.name} ({campaign.game})")
            for seat in campaign.seats:
                say(f"  {seat.name}: {url}/#campaign={campaign.id}&token={seat.token}")
            curl = f'  curl -H "Authorization: Bearer {campaign.seats[-1].token}"'
            for read in ("", f"?at={campaign.head // 2}", "/events?order=desc&limit=5", "/actions"):
                say(f'{curl} "{url}/v1/campaigns/{campaign.id}{read}"')
    run_server(address, port, workers, config)


def _free_address(host: str, port: int) -> str:
    """The host's address. The server shares ports by design, so it would not notice one that is taken."""
    try:
        family, _, _, _, place = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        socket.create_server((str(place[0]), port), family=family).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise click.UsageError(f"Cannot listen on {host} port {port}: {cause}.") from error
    return str(place[0])
