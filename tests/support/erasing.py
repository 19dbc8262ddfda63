"""Finds out whether erased words are really gone."""

import re
from pathlib import Path

from domain.engine.prose import PROSE_FIELDS
from domain.ledger.store.migrations import DERIVED_TABLES, KEPT_TABLES
from tests.support.bot import Bot


def stored_bytes(host):
    """All that a database holds. Of SQLite, that is every byte of its files, free space too."""
    if "://" not in host.address:
        file = Path(host.address)
        return b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*"))
    read = host.ledger.store.database.read
    rows = [row for name in (*KEPT_TABLES, *DERIVED_TABLES) for row in read(f"SELECT * FROM {name}")]
    return b"".join(v if isinstance(v, bytes) else str(v).encode() for row in rows for v in row)


def signatures_in(data):
    return set(re.findall(r"zq([a-z]+)\d+x", data if isinstance(data, str) else data.decode("latin-1")))


class Signer(Bot):
    """Types into every field of prose a word that says who typed it, such as `zqana12x`."""

    def _send(self, member, command, body):
        rulebook = self.table.campaign.rulebook
        kind = rulebook.commands[command]
        for name in sorted({*kind.prose_fields, *PROSE_FIELDS} & {*kind.__struct_encode_fields__}):
            if isinstance(body.get(name, ""), str):
                body = body | {name: f"zq{member.lower()}{self.table.campaign.head}x"}
        return super()._send(member, command, body)
