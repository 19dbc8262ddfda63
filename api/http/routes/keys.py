"""A member's further tokens, and the host's keys that only create campaigns."""

from typing import Annotated

from msgspec import Struct

from api.http.call import Call
from api.http.routing import CAMPAIGN, Routes
from domain.campaign.keys import keys_of, revoke_key
from domain.engine.state import Scope
from domain.fields import Name, shape
from projections.views.table import Time

routes = Routes("Keys")

LastUse = Annotated[Time, shape("To the minute. Keeping a stream open is no use.")]


class NewKey(Struct):
    name: Annotated[Name, shape("The table sees it, as the `via` of each event sent with the key.")]
    scope: Scope
    expires: Time | None = None


class KeyAccess(Struct):
    """A key's token, which is shown only this once."""

    id: str
    token: str
    position: int


class KeyView(Struct):
    """A key that was made with the key `parent` ends with it."""

    id: str
    name: str
    scope: Scope
    position: int
    expires: Time | None
    parent: str | None
    last_used: LastUse | None


class KeyList(Struct):
    keys: list[KeyView]


@routes.add("POST", f"{CAMPAIGN}/keys", status=201, keyed=True)
def create_key(call: Call, body: NewKey) -> KeyAccess:
    """Make a further token of your own, for a second device or an app."""
    issued = call.ledger.membership.issue_key(
        call.campaign, call.caller, body.name.strip(), body.scope, body.expires, call.idempotency("key", body)
    )
    return KeyAccess(issued.credential, issued.token, issued.position)


@routes.add("GET", f"{CAMPAIGN}/keys")
def list_keys(call: Call) -> KeyList:
    """List your keys that still work."""
    own = keys_of(call.campaign.state.record, call.caller.member, call.ledger.environment.now())
    last_use, campaign = call.ledger.store.key_uses.latest, call.campaign.id
    return KeyList(
        [
            KeyView(id, key.name, key.scope, key.position, key.expires, key.parent, last_use(campaign, id))
            for id, key in own.items()
        ]
    )


@routes.add("DELETE", f"{CAMPAIGN}/keys/<key>")
def delete_key(call: Call, key: str) -> KeyList:
    """Revoke a key of yours, and every ticket, webhook and key that was made with it."""
    stored = call.ledger.writer.execute(
        call.campaign, call.caller, "revoke-key", lambda r: revoke_key(r, key)
    )
    call.campaign = stored.campaign
    return list_keys(call)


class NewHostKey(Struct):
    name: Annotated[Name, shape("Whom it is for.")]
    expires: Time | None = None


class HostKeyAccess(Struct):
    """The token, and a `link` to the page that creates a campaign with it, are shown only this once."""

    id: str
    token: str
    link: str


class HostKeyView(Struct):
    id: str
    name: str
    created: Time
    expires: Time | None
    last_used: LastUse | None


class HostKeyList(Struct):
    keys: list[HostKeyView]


@routes.add("POST", "/v1/keys", "host", 201, keyed=True)
def create_host_key(call: Call, body: NewHostKey) -> HostKeyAccess:
    """Make a key that can create campaigns, and do nothing else."""
    key, token = call.ledger.host_keys.issue(
        body.name.strip(), body.expires, call.idempotency("host-key", None)
    )
    return HostKeyAccess(key.id, token, f"{call.request.url_root}#create={token}")


@routes.add("GET", "/v1/keys", "host")
def list_host_keys(call: Call) -> HostKeyList:
    """List the keys that create campaigns."""
    last_use, keys = call.ledger.store.key_uses.latest, call.ledger.host_keys.all()
    return HostKeyList([HostKeyView(k.id, k.name, k.created, k.expires, last_use("", k.id)) for k in keys])


@routes.add("DELETE", "/v1/keys/<key>", "host")
def delete_host_key(call: Call, key: str) -> HostKeyList:
    """Revoke a key that creates campaigns. Those that it created stay."""
    call.ledger.host_keys.revoke(key)
    return list_host_keys(call)
