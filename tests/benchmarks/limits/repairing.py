"""Previews and makes the costliest repairs of a filled campaign."""

import json

from domain import limits
from tests.benchmarks.limits.reading import AT_ONCE, at_once


def first_characters_again(table):
    """As many edits as fit in one retcon. Each sends a character's own body again, so none conflicts."""
    edits, size = [], 0
    for position in _additions(table, limits.RETCON_EDITS):
        edit = {"position": position, "body": table.get("GM", f"/events/{position}/command")["body"]}
        if (size := size + len(json.dumps(edit))) > limits.BODY_BYTES:
            break
        edits.append(edit)
    return edits


def _additions(table, most):
    page = table.get("GM", "/events", type="CharacterAdded", limit=most)
    return [event["command"]["position"] for event in page["events"]]


def repair_everything(table, edits=None):
    edits = edits or first_characters_again(table)
    rewind = {"to": _additions(table, 1)[0] - 1}
    for name, body in (("retcon", {"edits": edits}), ("rewind", rewind)):
        table.request("GM", "POST", f"{table.path}/previews/{name}", json=body)
    at_once(table.client, [(table.tokens["GM"], "POST", f"{table.path}/previews/rewind", rewind)] * AT_ONCE)
    table.gm("retcon", edits=edits)
    table.gm("rewind", **rewind)
