"""What the GMs have prepared."""

from api.http.call import Call, Moment
from api.http.routing import CAMPAIGN, Routes
from projections.views.prepared import PreparedDetail, PreparedList, prepared_detail, prepared_list

routes = Routes("Preparation")


@routes.add("GET", f"{CAMPAIGN}/prepared", scope="public")
def list_prepared(call: Call, query: Moment) -> PreparedList:
    """List what is prepared. It is empty for anyone but a GM."""
    return prepared_list(call.reader(query))


@routes.add("GET", f"{CAMPAIGN}/prepared/<int:position>", scope="public")
def get_prepared(call: Call, position: int, query: Moment) -> PreparedDetail:
    """Read something prepared, by the position that the list gives."""
    return prepared_detail(call.reader(query), position)
