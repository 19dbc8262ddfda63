"""Tickets, which open a member's stream and nothing else. A browser's EventSource cannot send a token."""

import hmac

from domain.ledger.installation import Installation
from domain.ledger.tokens import Credential, UnknownToken

_PREFIX = "clt_"


def ticket_for(installation: Installation, credential: Credential) -> str:
    """It is signed and not stored, so any worker knows it, for as long as the credential stands."""
    claim = f"{credential.campaign}.{credential.member}.{credential.id}"
    signature = hmac.digest(installation.derived_key("stream ticket"), claim.encode(), "sha256")
    return f"{_PREFIX}{claim}.{signature.hex()}"


def ticket_holder(installation: Installation, ticket: str) -> Credential:
    parts = ticket.removeprefix(_PREFIX).split(".")
    if len(parts) == 4:
        credential = Credential(*parts[:3])
        if hmac.compare_digest(ticket.encode(), ticket_for(installation, credential).encode()):
            return credential
    raise UnknownToken
