"""Previews and retcons for a test, and what must hold of them."""

from api.demo.stage import Refused


def preview(table, command="retcon", /, **body):
    return table.request("GM", "POST", f"{table.path}/previews/{command}", json=body)


def command_at(table, position, member="GM"):
    return table.get(member, f"/events/{position}/command")


def unchanged(table, position):
    """An edit that sends a command again as it stands, as far as the GM may read it."""
    stored = command_at(table, position)
    if stored["retconned_by"] and stored["edited_body"] is None:
        return {"position": position, "drop": True}
    return {
        "position": position,
        "body": (stored["edited_body"] if stored["retconned_by"] else stored["body"]) or {},
    }


def settled(table, edits, rounds=6):
    """The edits, with one more to drop each command that conflicts. None if they cannot be made."""
    for _ in range(rounds):
        try:
            conflicts = preview(table, edits=edits)["conflicts"]
        except Refused as refusal:
            assert refusal.status < 500, edits
            return None
        if not conflicts:
            return edits
        edits = [*edits, *({"position": conflict["position"], "drop": True} for conflict in conflicts)]
    return None


def check_editing_nothing(table):
    """From the earliest command that can be edited, all of play is judged again, and comes out the same."""
    standing = [event for event in table.events() if not event["superseded"]]
    for position in dict.fromkeys(event["command"]["position"] for event in standing):
        try:
            found = preview(table, edits=[unchanged(table, position)])
        except Refused as refusal:
            assert refusal.code in ("not-editable", "superseded", "out-of-reach"), (position, refusal)
            continue
        assert (found["conflicts"], found["changes"], found["outcomes"]) == ([], [], []), found
        return
