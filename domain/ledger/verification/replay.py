"""Replays a log from its first event, with no snapshot, and stops at the first that cannot be true."""

from collections.abc import Callable, Iterable, Sequence
from tempfile import TemporaryFile

import msgspec

from domain.campaign.events import Event
from domain.campaign.repairs import Rewound
from domain.campaign.rulebook import Rulebook
from domain.campaign.state import AnyState
from domain.ledger.entries import Entry
from domain.ledger.verification.cards import Cards
from domain.ledger.verification.findings import DAMAGE, Broken, Failure, Findings
from domain.ledger.verification.form import sound_event
from domain.ledger.verification.seeds import Seeds
from domain.ledger.verification.shelf import Shelf

# It is given each entry, its event, and the state after it. It raises `Broken` to object.
Watcher = Callable[[Entry, Event, AnyState], None]


def rewind_target(entry: Entry) -> int | None:
    public = bytes(entry.public)
    if b'"Rewound"' in public:
        match msgspec.json.decode(public):
            case {"type": "Rewound", "data": {"to": int(to)}}:
                return to
    return None


def replay(
    entries: Iterable[Entry],
    rulebook: Rulebook,
    rewind_targets: Iterable[int],
    findings: Findings,
    watchers: Sequence[Watcher],
) -> AnyState:
    """Add to the findings, and return the state as far as it got."""
    evolution = rulebook.evolution
    state, cards = evolution.initial(), Cards(rulebook.game, findings)
    seeds = Seeds(cards, findings)
    with TemporaryFile() as file:
        shelf = Shelf(file, rewind_targets)
        for position, entry in enumerate(entries, 1):
            try:
                event, restored = sound_event(entry, rulebook, state), None
                seeds.check(event, state)
                if isinstance(event.fact, Rewound):
                    restored = evolution.unpack(shelf.get("state", event.fact.to)).play
                    cards.restore(shelf.get("cards", event.fact.to))
                    findings.rewinds += 1
                cards.follow(event, seeded=state.record.dealing == "server")
                evolution.evolve(state, event, restored)
                if position in shelf.wanted:
                    shelf.put("state", position, evolution.pack(state))
                    shelf.put("cards", position, cards.pack())
                for watch in watchers:
                    watch(entry, event, state)
            except Broken as broken:
                findings.failures.append(Failure("events", position, str(broken)))
                break
            except DAMAGE as error:
                cause = f"It makes no sense at this point of the campaign ({str(error)[:200]})."
                findings.failures.append(Failure("events", position, cause))
                break
    return state
