"""The ledger's parts, as `api.service.open_service` puts them together."""

from dataclasses import dataclass

from domain.ledger.access.host_keys import HostKeys
from domain.ledger.access.membership import Membership
from domain.ledger.access.tokens import Tokens
from domain.ledger.log.cache import Campaigns
from domain.ledger.log.watch import Watch
from domain.ledger.store.store import Store
from domain.ledger.writing.environment import Environment
from domain.ledger.writing.writer import Writer


@dataclass(frozen=True)
class Ledger:
    store: Store
    environment: Environment
    campaigns: Campaigns
    writer: Writer
    watch: Watch
    tokens: Tokens
    membership: Membership
    host_keys: HostKeys
