"""Chooses a new campaign's id. With a key, every attempt gets the same one, so only one can be stored."""

from domain.ledger.store.installation import Installation
from domain.ledger.writing.environment import Environment, timestamp
from domain.ledger.writing.idempotency import KEY_LIFETIME, Idempotency

# The name is this and the key. The value is the time, the body's digest and the id, with spaces between.
_CREATION = "creation "


def new_campaign_id(installation: Installation, environment: Environment, key: Idempotency | None) -> str:
    id = environment.entropy(8)
    if key is None:
        return id
    now = environment.clock()
    for name, value in installation.starting_with(_CREATION).items():
        if value < timestamp(now - KEY_LIFETIME):
            installation.forget(name, value)
    _, body, id = installation.keep(_CREATION + key.key, f"{timestamp(now)} {key.body} {id}").split()
    key.require_same_body(body)
    return id
