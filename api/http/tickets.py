"""Tickets, which open a member's stream and nothing else. A browser's EventSource cannot send a token."""

import hmac

from domain.ledger.access.tokens import Tokens
from domain.ledger.caller import Caller, UnknownToken

_PREFIX = "clt_"


def ticket_for(tokens: Tokens, caller: Caller) -> str:
    """It is signed and not stored, so any worker knows it, for as long as the member's token stands."""
    claim = f"{caller.campaign}.{caller.member}.{caller.credential}"
    signature = hmac.digest(tokens.derived_key("stream ticket"), claim.encode(), "sha256")
    return f"{_PREFIX}{claim}.{signature.hex()}"


def ticket_holder(tokens: Tokens, ticket: str) -> Caller:
    parts = ticket.removeprefix(_PREFIX).split(".")
    if len(parts) == 4:
        caller = Caller(*parts[:3])
        if hmac.compare_digest(ticket.encode(), ticket_for(tokens, caller).encode()):
            return caller
    raise UnknownToken
