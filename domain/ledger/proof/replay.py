"""Replays a log from its first event, with no snapshot, and stops at the first that cannot be true."""

from collections.abc import Callable, Iterable, Sequence
from tempfile import TemporaryFile

import msgspec

from domain.campaign.repairs import Rewound
from domain.engine.events import Event
from domain.engine.rulebook import Rulebook
from domain.engine.state import AnyState
from domain.ledger.proof.cards import CardCheck
from domain.ledger.proof.cuts import OwnCuts
from domain.ledger.proof.findings import DAMAGE, Broken, Failure, Findings
from domain.ledger.proof.form import sound_event
from domain.ledger.proof.judging import Judge
from domain.ledger.proof.names import NameCheck
from domain.ledger.proof.repairs import note_repair
from domain.ledger.proof.rewind_states import RewindStates
from domain.ledger.proof.seeds import SeedCheck
from domain.ledger.store.entries import Entry

# It is given each entry, its event, and the state after it. It raises `Broken` to object.
Watcher = Callable[[Entry, Event, AnyState], None]


def rewind_target(entry: Entry) -> int | None:
    public = bytes(entry.public)
    if Rewound.stored_as.encode() in public:
        match msgspec.json.decode(public):
            case {"type": Rewound.stored_as, "data": {"to": int(to)}}:
                return to
    return None


def replay_checked(
    entries: Iterable[Entry],
    rulebook: Rulebook,
    rewind_targets: Iterable[int],
    findings: Findings,
    watchers: Sequence[Watcher],
    own_cuts: OwnCuts,
    judge: Judge,
) -> AnyState:
    """Add to the findings, and return the state as far as it got."""
    evolution = rulebook.evolution
    state, cards = evolution.initial(), CardCheck(rulebook.game, findings)
    seeds, names = SeedCheck(rulebook.game, cards, own_cuts, findings), NameCheck(rulebook.game)
    with TemporaryFile() as file:
        earlier = RewindStates(file, rewind_targets)
        for position, entry in enumerate(entries, 1):
            try:
                event, restored = sound_event(entry, rulebook, state), None
                judge.begin(entry, event, state)
                seeds.check(event, state)
                if isinstance(event.fact, Rewound):
                    restored = evolution.unpack(earlier.get("state", event.fact.to)).play
                    cards.restore(earlier.get("cards", event.fact.to))
                    names.restore(earlier.get("names", event.fact.to))
                    findings.rewinds += 1
                cards.follow(event, seeded=state.record.dealing == "server")
                names.follow(event)
                evolution.evolve(state, event, restored)
                note_repair(findings, event, state)
                if position in earlier.wanted:
                    earlier.put("state", position, evolution.pack(state))
                    earlier.put("cards", position, cards.pack())
                    earlier.put("names", position, names.pack())
                for watch in watchers:
                    watch(entry, event, state)
                if position == findings.events:
                    judge.end()
            except Broken as broken:
                findings.failures.append(Failure("events", broken.position or position, str(broken)))
                break
            except DAMAGE as error:
                cause = f"It makes no sense at this point of the campaign ({str(error)[:200]})."
                findings.failures.append(Failure("events", position, cause))
                break
    own_cuts.report(findings)
    return state
