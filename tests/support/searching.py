"""What the bot writes in the journal, and what it asks of search."""

from domain.engine.secrecy import EVERYTHING


def some_page(table, random):
    """A new page or a revision, for any audience, with a word that no other event has."""
    record = table.campaign.state.record
    return {
        "page": random.choice([None, *range(1, record.pages + 1)][-3:]),
        "text": f"The password is *word{table.campaign.head}*.",
        "audience": random.choice([None, "table", "gm", random.sample(sorted(record.members), 1)]),
        "session": random.choice([None, record.sessions or None]),
    }


def searches_for_secrets(table, position):
    """Paths and queries that look for the latest hidden cards and pages, whoever may read them."""
    events = list(table.campaign.read(EVERYTHING, 0, position))
    hidden = [(e, move) for e in events for move in e.moves if move.audience and move.cards]
    for event, move in hidden[-2:]:
        yield "/events", {"q": move.cards[0].name, "at": position, "order": "desc", "limit": 2}
        yield "/events", {"q": move.cards[-1].name, "type": event.type, "limit": 1}
    for event in [event for event in events if event.type == "PageWritten"][-2:]:
        yield "/events", {"q": event.fact.text}
        yield "/pages", {"q": event.fact.text, "at": position}
    yield "/pages", {"limit": 1}


def check_search_finds(table, member):
    """Whatever card or page a member was shown lately, they find by its words."""
    events = table.get(member, "/events", order="desc", limit=200)["events"]
    cards = [(e, card["name"]) for e in events for move in e["moves"] for card in move.get("cards", ())]
    pages = [(e, e["data"]["text"]) for e in events if e["type"] == "PageWritten" and e["data"]["text"]]
    for event, words in cards[:3] + pages[:2]:
        found = table.get(member, "/events", q=words.upper(), after=event["position"] - 1, limit=1)
        assert found["events"] == [event], words
