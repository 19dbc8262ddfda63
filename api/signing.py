"""The key that signs this server's checkpoints."""

import os
import re

from api.service import Service
from domain.ledger.checkpoints import Signer
from domain.refusals import Refusal


def signing_seed(service: Service) -> bytes:
    given = os.environ.get("CARDLEDGER_SIGNING_KEY", "").strip()
    if not given:
        return service.ledger.installation.derived_key("checkpoints")
    if not re.fullmatch("[0-9a-fA-F]{64}", given):
        raise Refusal(
            "bad-signing-key",
            "CARDLEDGER_SIGNING_KEY must be 64 hexadecimal digits, as from `cardledger key --private`.",
        )
    return bytes.fromhex(given)


def signer_of(service: Service) -> Signer:
    return Signer(signing_seed(service))
