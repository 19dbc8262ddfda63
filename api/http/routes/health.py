"""Whether the server is alive, and whether it can serve."""

from typing import Literal

from msgspec import Struct

from api.http.call import Call
from api.http.routing import Routes
from domain.ledger.database import SCHEMA_VERSION_QUERY

routes = Routes("Operations")


class Health(Struct):
    status: Literal["ok"] = "ok"


@routes.add("GET", "/healthz", "anyone")
def get_health(call: Call) -> Health:
    """Check that the process answers."""
    return Health()


@routes.add("GET", "/readyz", "anyone")
def get_readiness(call: Call) -> Health:
    """Check that the database answers too."""
    call.ledger.database.read(SCHEMA_VERSION_QUERY)
    return Health()
