"""Whether the server is alive, and whether it can serve."""

from typing import Literal

from msgspec import Struct

from api.http.call import Call
from api.http.problems import HttpRefusal
from api.http.routing import Routes
from domain.ledger.database import UnusableDatabase

routes = Routes("Operations")


class Health(Struct):
    status: Literal["ok"] = "ok"


@routes.add("GET", "/healthz", "anyone")
def get_health(call: Call) -> Health:
    """Check that the process answers."""
    return Health()


@routes.add("GET", "/readyz", "anyone")
def get_readiness(call: Call) -> Health:
    """Check that the database answers too, and that no newer release has changed its schema."""
    try:
        call.ledger.database.require_known_schema()
    except UnusableDatabase as error:
        raise HttpRefusal(503, "newer-schema", str(error), {"Retry-After": "60"}) from error
    return Health()
