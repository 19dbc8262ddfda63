"""A table of High Card in its first session, and ways to look at its past."""

from msgspec.structs import replace


def seated(host, dealing="server", **settings):
    table = host.table("high-card", dealing, **{"gm_confirms": "nothing"} | settings)
    table.add("ana")
    table.add("bo")
    table.gm("start-session", title="First")
    return table


def turn(table, character):
    """Fill the hand, and play its first card."""
    table.do(character, "draw")
    return table.do(character, "play", card=table.cards(character)[0]["id"])


def score(table, value, character="ana"):
    """One event of play, which shows nobody anything."""
    return table.gm("correct", character=character, set={"score": value})


def next_session(table, **body):
    table.gm("end-session")
    return table.gm("start-session", **body)


def play_of(table, at=None):
    """Play with all of its secrets, deck order included, less the mark that `undo` goes by."""
    campaign = table.campaign
    return replace(table.past.state_at(at or campaign.head).play, latest=0)


def superseded(table, **query):
    return {e["position"]: e["superseded_by"] for e in table.events(**query) if e["superseded"]}
