"""A session's totals as a person would find them: from the log's sentences, and the table after each."""

import re
from collections import Counter

# By total, the words with which the log tells of it, after the character's name.
WORDS = {
    "drawn": r"(draws|flips|readies) ",
    "played": r"(plays|forces) (?!with a Hand|no card)",
    "burned": r"burns ",
    "paid": r"pays with |discards .* to pay for ",
    "discarded": r"discards (?!.* to pay for |.*to a twist)|(follows their|rests \w+).* discards ",
    "rests": r"rests |recovers\.|takes a (breather|short rest|full rest|Breather|Short Rest|Full Rest)",
}
ONE_EACH = ("played", "burned", "rests")
# By the type of an event that settles an attempt.
SUCCEEDED = {
    "ActionResolved": lambda data: data["outcome"] == "succeeded",
    "CheckResolved": lambda data: data["success"],
    "TestResolved": lambda data: data["outcome"] in ("success", "critical"),
    "ActionRolled": lambda data: data["achieved"],
}


def check_totals(table, member="GM"):
    """Every total of every report is what the member counts in the log. Returns their sums."""
    standing = [event for event in table.events(member) if not event["superseded"]]
    names = {id: seat.label for id, seat in table.campaign.state.record.seats.items()} | {"gm": "The GM"}
    changes, sums = _condition_changes(table, standing), Counter()
    for session in table.get(member, "/sessions")["sessions"]:
        span = range(session["first"], session["last"] + 1)
        counted = _counted((event for event in standing if event["position"] in span), names)
        reported, conditions = Counter(), set()
        for id, totals in table.get(member, f"/sessions/{session['number']}/report")["characters"].items():
            numbers = totals["committed"] | {"drawn": totals["drawn"], "rests": len(totals["rests"])}
            reported.update({(id, total): number for total, number in numbers.items()})
            for way in ("gained", "lost"):
                conditions |= {(c["position"], id, way, c["card"]) for c in totals[f"conditions_{way}"]}
        assert +reported == +counted, session
        assert conditions == {change for change in changes if change[0] in span}, session
        for (_, total), number in reported.items():
            sums[total] += number
        sums.update(way for _, _, way, _ in conditions)
    if sessions := table.campaign.state.record.sessions:
        _check_campaign_report(table.get(member, "/report"), standing, changes, names, sessions)
    return sums


def _check_campaign_report(report, standing, changes, names, sessions):
    expected = Counter((who, f"conditions_{way}") for _, who, way, _ in changes)
    for (who, total), number in _counted(standing, names).items():
        if total in ONE_EACH:
            expected[who, "rests" if total == "rests" else "uses"] += number
    for event in standing:
        who, data = event["character"], event["data"]
        if event["type"] in SUCCEEDED:
            expected[who, "attempts"] += 1
            expected[who, "successes"] += SUCCEEDED[event["type"]](data)
        elif event["type"] in ("DamageTaken", "FatigueChanged"):
            expected[who, "damage_taken"] += max(0, data["amount"])
            if data.get("attacker"):
                expected[data["attacker"], "damage_dealt"] += data["amount"]
    reported = Counter()
    for id, one in report["characters"].items():
        reported.update({(id, name): number for name, number in one["total"].items()})
        assert sum(card["total"]["uses"] for card in one["cards"]) == one["total"]["uses"]
        assert sum(row["lost"] for row in one["conditions"]) == one["total"]["conditions_lost"]
        for sums in (one, *one["cards"]):
            assert sum(map(Counter, sums["periods"].values()), Counter()) == +Counter(sums["total"])
    assert +reported == +expected
    assert report["periods"][-1]["last"] == sessions


def _counted(events, names):
    counted = Counter()
    for event in events:
        who = event["character"]
        for total, words in WORDS.items():
            if who and re.match(f"{re.escape(names[who])} (?:{words})", event["text"]):
                counted[who, total] += 1 if total in ONE_EACH else sum(m["count"] for m in event["moves"])
    return counted


def _condition_changes(table, standing):
    """Each Condition that a character has after an event and lacked before it, and the reverse."""
    changes, held, taken = set(), {}, {}
    for event in standing:
        who, position = event["character"], event["position"]
        if not event["moves"] or event["type"] == "CharacterRetired":
            continue
        if table.game == "hand-of-exhaustion":
            if event["type"] == "ConditionGained":
                taken[who] = {*held.get(who, ()), event["data"]["card"]["id"]}
            elif not held.get(who):
                continue
            now = taken[who] = taken[who] & {*table.past.state_at(position).holding(who).piles["hand"]}
        elif who in held or event["type"] == "ConditionGained":
            holding = table.past.state_at(position).holding(who)
            now = {id for id, card in holding.cards.items() if card.public} - {*holding.piles["trash"]}
        else:
            continue
        before, held[who] = held.get(who, set()), now
        changes |= {(position, who, "gained", card) for card in now - before}
        changes |= {(position, who, "lost", card) for card in before - now}
    return changes
