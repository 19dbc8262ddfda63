"""Samples of stored data, and the answers that they gave on the day when they were frozen."""

import gzip
import json
from pathlib import Path

from tests.support.tables import Table

FOLDER = Path(__file__).parents[1] / "frozen"
# Wording may improve, and an import has its own id and head.
UNFROZEN = {"text", "waiting_for", "head", "id"}


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def expected(sample):
    return json.loads(unpacked(sample / "expected.json.gz"))


def table_at(host, game, id, tokens):
    """A campaign that exists already."""
    table = object.__new__(Table)
    table.__dict__.update(host=host, client=host.client, game=game, id=id, path=f"/v1/campaigns/{id}")
    table.tokens = {"host": host.token} | tokens
    table.members = {name: table.get(name, "/me")["id"] for name in tokens}
    table._commands = list(table.campaign.rulebook.commands)
    return table


def answers(table, head):
    """The root, the history and each member's tables at several positions, up to `head`."""
    positions = sorted({*range(head, 3, -max(1, head // 6))})
    viewers = sorted(table.members)[:3]
    return {
        "root": table.get("GM", "/checkpoint", at=head).split("\n")[2],
        "events": [_frozen(event) for event in table.events(before=head + 1)],
        "tables": {
            f"{viewer} at {position}": _frozen(table.get(viewer, at=position))
            for viewer in viewers
            for position in positions
        },
    }


def _frozen(answer):
    return {name: value for name, value in answer.items() if name not in UNFROZEN}


def differences(then, now, path=""):
    """Where today's answer departs from the frozen one. It may have gained fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from differences(value, now.get(name, "missing"), f"{path}/{name}")
        if "cards" in now and "cards" not in then:
            yield f"{path}/cards was hidden"
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif then != now:
        yield f"{path} was {then!r}, and is {now!r}"
