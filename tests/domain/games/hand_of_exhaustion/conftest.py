import pytest

SHEET = {
    "facts": {"belief": "Doors are for opening", "vice": "Gambles", "trait": "Patient"},
    "skills": {"profession": "Locksmith", "interests": ["Birds", "Chess"]},
    "equipment": "Picks",
}


@pytest.fixture
def sheet():
    return dict(SHEET)


@pytest.fixture
def deal(new_table):
    """A running session with real cards, in which Kael holds `hand` and has `deck` coming."""

    def deal(hand="2S 3H 4D", deck="", **settings):
        table = new_table("hand-of-exhaustion", dealing="table", **{"gm_confirms": "nothing"} | settings)
        table.add("kael", **SHEET)
        table.stack("kael", f"{hand} {deck}")
        table.gm("start-session")
        return table

    return deal


@pytest.fixture
def suffer():
    """Kael fails a test with each of these cards, and takes it as a condition."""

    def suffer(table, cards):
        for card in cards.split():
            table.do("kael", "test", target=13, drawn=[card])
            outcome = table.gm("consequence", character="kael", kind="condition")
        return outcome

    return suffer


@pytest.fixture
def thin_deck():
    """Leave only these cards in Kael's deck, and discard the others."""

    def thin_deck(table, cards):
        keep = {*cards.split(), *table.pile("kael", "hand").split(), *table.pile("kael", "discard").split()}
        deck = [rank + suit for suit in "SHDC" for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"]]
        move = {"owner": "kael", "from": "deck", "to": "discard", "cards": [c for c in deck if c not in keep]}
        table.gm("correct", moves=[move])

    return thin_deck
