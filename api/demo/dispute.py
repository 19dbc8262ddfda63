"""A settled dispute for the demo of any game. It adds to the record, and leaves play as it was."""

from api.demo.stage import Json, Stage
from projections.games import GAMES
from projections.sentences.words import listed

# A claim is public, so it quotes an event only as everyone saw it.
_PUBLIC = {"as": "public"}


def settle_a_dispute(stage: Stage) -> None:
    """A player doubts a card that they committed in an earlier session, and the replay shows it was sound."""
    players = {member: name for name, member in stage.members.items() if name != "GM"}
    table = stage.get("GM")
    doubted = _doubted(stage, table, players)
    position, doubter = doubted["position"], players[doubted["actor"]]
    following = stage.get("GM", "/events", after=position - 1, limit=50)["events"]
    through = max(event["position"] for event in following if event["command"] == doubted["command"])
    claim = f"Back in session {doubted['session']}, I think we got this wrong: {doubted['text']}"
    opened = stage.send(doubter, "open-dispute", position=position, through=through, claim=claim)
    number = opened.event("DisputeOpened")["data"]["dispute"]
    others = [m["name"] for m in table["members"] if m["role"] == "player" and m["name"] != doubter]
    for witness in others[:1]:
        text = f"I replayed to event {through} from my own seat, and it is as I remember it."
        stage.send(witness, "add-statement", dispute=number, text=text)
    rules = [rule["id"] for rule in stage.get("GM", f"/disputes/{number}")["evidence"]["rules"]]
    reason = f"The replay agrees with {listed(rules or ['the rules'])}, so nothing needs repair."
    stage.send("GM", "rule-dispute", dispute=number, verdict="stands", reason=reason)


def _doubted(stage: Stage, table: Json, players: dict[str, str]) -> Json:
    """The last card that a player committed before the latest session, or failing that in it."""
    latest = stage.get("GM", "/sessions", order="desc", limit=1)["sessions"][0]
    found = (
        event
        for before in (latest["first"], table["head"] + 1)
        for types in ("CardBurned", "CardPlayed", "CardsDiscarded")
        if types in GAMES[stage.game].rulebook.facts
        for event in stage.get("GM", "/events", type=types, before=before, order="desc", **_PUBLIC)["events"]
        if event["actor"] in players and not event["superseded"]
    )
    return dict(next(found))
