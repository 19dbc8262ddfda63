"""Judges each stored command again, with its recorded chance, and objects if the events differ."""

import dataclasses
from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.campaign import decks, keys, members, previews, transfers
from domain.campaign.erasure.facts import TextErased
from domain.campaign.journal import PageWritten, latest_revision
from domain.campaign.preparation import Prepare
from domain.campaign.real_cards import CardsCalled
from domain.campaign.repairs import Rewound
from domain.campaign.requests import RequestApproved, RequestMade, judge
from domain.campaign.retcons.facts import CommandEdited, Retconned
from domain.engine.commands import Command
from domain.engine.dealers import facts as dealt
from domain.engine.draft import DecisionContext
from domain.engine.events import Event, UnreadableEvent
from domain.engine.prose import ERASED, replace_text
from domain.engine.secrecy import EVERYONE, cards_of, uploads_of
from domain.engine.sent import Sent
from domain.engine.state import AnyState
from domain.engine.table_size import SizeOnDemand
from domain.ledger.followers.past import StoredPast
from domain.ledger.log.campaign import Campaign
from domain.ledger.log.erasing import kept_back
from domain.ledger.proof.findings import DAMAGE, UNEXPLAINED_GAP, Broken, Findings
from domain.ledger.proof.playback import (
    NotAsRecorded,
    PlaybackDealer,
    PlaybackReferee,
    SecretNeeded,
    WithheldCards,
)
from domain.ledger.proof.preparation import stand_in_for
from domain.ledger.store.entries import Entry
from domain.ledger.store.store import Store
from domain.mechanics.conditions import TriggersStopped
from domain.mechanics.effects import EffectSkipped
from domain.refusals import Refusal

Parse = Callable[[Any, type[Any]], Any]

# The only events that no command causes, and so the only ones that may lack a body.
_COPYING = (transfers.CampaignExported, transfers.CampaignImported, transfers.CampaignForked)
_WITHOUT_BODY = (
    *(members.CampaignCreated, members.MemberAdded, members.TokenReissued, members.MemberRevoked),
    *(decks.DeckUploaded, decks.UploadRemoved, transfers.ForkTaken, previews.PreviewTaken, *_COPYING),
    *(dealt.SecretRenewed, dealt.SeedsCommitted, keys.KeyIssued, keys.KeyRevoked),
)


class Judge:
    """Call `begin` before each event is evolved, and `end` after the last. They raise `Broken`."""

    def __init__(self, store: Store, campaign: Campaign, parse: Parse, findings: Findings) -> None:
        self._store, self._campaign, self._parse, self._findings = store, campaign, parse, findings
        self._rulebook = campaign.rulebook
        self._events: list[Event] = []
        self._before, self._had_bodies = self._rulebook.evolution.initial(), False
        self._size = SizeOnDemand()
        self._unused_state: AnyState | None = None
        self._is_fork = False
        # The audiences of which the log has withheld something so far.
        self._withheld: set[str] = set()
        # The latest event of play so far whose text has been erased.
        self._erased_play = 0
        self._has_erased = False

    def begin(self, entry: Entry, event: Event, state: AnyState) -> None:
        if event.command.position == event.position:
            self.end()
            self._had_bodies, self._is_fork = state.record.rules > 0, state.record.parent is not None
            if event.sent:
                self._before = self._rulebook.evolution.copy(state, self._before)
        elif state.record.rules and (not self._events or event.command != self._events[0].command):
            raise Broken("It belongs to another command than the event before it.")
        elif event.sent and not isinstance(event.fact, CommandEdited):
            raise Broken("It holds a command's body, and begins no command.")
        if event.sent:
            self._check_version(event.sent, state)
        self._withheld.update(part.audience for part in kept_back(entry))
        if EVERYONE in self._withheld:
            raise Broken(UNEXPLAINED_GAP)
        self._has_erased |= bool(event.erased)
        if event.erased and event.fact.of_play:
            self._erased_play = event.position
        self._events.append(event)

    def end(self) -> None:
        events, self._events = self._events, []
        if not events:
            return
        sent, findings = events[0].sent, self._findings
        if sent is None:
            self._check_needs_no_body(events)
        elif sent.rules < self._rulebook.version or self._retcons_erased_text(events):
            findings.not_judged += 1
        else:
            findings.commands.count(self._judge(events, sent))
        self._keep_spare_parts(events)

    def _keep_spare_parts(self, events: Sequence[Event]) -> None:
        """A spare part is quick to compare only if it shares its cards and texts with the replay's."""
        evolution = self._rulebook.evolution
        if any(isinstance(event.fact, Rewound) for event in events):
            self._before, self._unused_state = evolution.initial(), None
        elif self._unused_state:
            self._unused_state = evolution.copy(self._before, self._unused_state)

    def _retcons_erased_text(self, events: Sequence[Event]) -> bool:
        """What a retcon found to differ may have been the very words that are gone."""
        return any(isinstance(e.fact, Retconned) and e.fact.first <= self._erased_play for e in events)

    def _check_version(self, sent: Sent, state: AnyState) -> None:
        if sent.rules > self._rulebook.version:
            raise UnreadableEvent("It was judged by the rules of a newer release: upgrade to check it.")
        if sent.rules < max(1, state.record.rules):
            raise Broken("It claims earlier rules than a command before it did.")

    def _check_needs_no_body(self, events: Sequence[Event]) -> None:
        copied = any(isinstance(event.fact, _COPYING) for event in events)
        for event in events:
            reshuffles = copied and isinstance(event.fact, dealt.DeckShuffled)
            carried = isinstance(event.fact, TextErased) and event.fact.origin and self._is_fork
            if event.moves or not (reshuffles or carried or isinstance(event.fact, _WITHOUT_BODY)):
                if self._had_bodies:
                    raise Broken(
                        "Its command was stored without a body, so it escapes the rules.", event.position
                    )
                self._findings.not_judged += 1
                return

    def _judge(self, events: Sequence[Event], sent: Sent) -> bool:
        """False if that needs a secret which the log withholds."""
        first, state = events[0], self._before
        kind = self._rulebook.commands.get(first.command.name)
        if kind is None:
            raise Broken("Its command is not one of this game's.", first.position)
        stand_in = stand_in_for(self._rulebook, first, sent, self._parse)
        if (not stand_in and self._lacks_its_body(first, sent, kind)) or self._lacks_a_secret(events):
            return False
        self._size.move_to(state.play)
        past, size = (
            StoredPast(self._store, dataclasses.replace(self._campaign, state=state)),
            self._size.total,
        )
        if self._keeps_from_withheld_draft(first, sent, past):
            return False
        context = DecisionContext(first.actor, first.time, past, lambda: "", self._parse, size)
        ref = PlaybackReferee(self._rulebook, state, context, first.command.name, self._unused_state)
        self._unused_state = ref.state
        ref.as_stored = events
        for owner, holding in ref.state.play.holdings.items():
            if cards_of(owner) in self._withheld:
                holding.cards = WithheldCards()  # type: ignore[assignment]
        if state.record.dealing == "server":
            ref.dealer = PlaybackDealer(ref, events)
        try:
            judge(ref, stand_in or self._parse(sent.readable_body(), kind))
        except SecretNeeded:
            return False
        except Refusal as refusal:
            raise Broken(f"The rules refuse its command ({refusal.code}).", first.position) from None
        except (NotAsRecorded, *DAMAGE):
            position = min(first.position + len(ref.events), events[-1].position)
            self._compare(events[: len(ref.events)], ref.events)
            raise Broken("It is not what the rules make of its command.", position) from None
        self._compare(events, ref.events)
        if not any(sent.withheld()) and ref.events[0].sent != sent:
            raise Broken("Its command's body is not sealed for those who may read it.", first.position)
        return True

    def _lacks_its_body(self, first: Event, sent: Sent, kind: type[Command]) -> bool:
        """Only a secret that the command could really have is an excuse."""
        if any(sent.withheld()):
            own = kind.audience_for(self._before, first.actor, sent.readable_body())
            has_secrets = kind.secret_fields() - {"drawn", "rolled"} or isinstance(first.fact, RequestMade)
            if has_secrets and any(part.audience == own for part in sent.withheld()):
                return True
        # What is prepared is checked against any deck that it names, which may be its sender's own upload.
        return kind is Prepare and uploads_of(first.actor) in self._withheld

    def _lacks_a_secret(self, events: Sequence[Event]) -> bool:
        """Whether the events rest on withheld cards. The rules may come upon further ones."""
        first, withheld = events[0], self._withheld
        reporting = {move.owner for event in events for move in event.moves if move.how == "reported"}
        if any(cards_of(owner) in withheld for owner in reporting - self._before.play.holdings.keys()):
            return True
        if isinstance(first.fact, RequestApproved) and cards_of(first.character or "") in withheld:
            return True
        if isinstance(first.fact, CardsCalled):
            # The call may be for the approval of any request.
            requests = self._before.play.requests.values()
            return any(cards_of(request.character) in withheld for request in requests)
        # Whether Conditions had room depends on the size of the table, with everyone's cards.
        if any(isinstance(event.fact, Retconned | TriggersStopped | EffectSkipped) for event in events):
            return any(audience.startswith(cards_of("")) for audience in withheld)
        # The deck may be one that its sender had uploaded for themselves.
        return uploads_of(first.actor) in withheld and any(m.source is None for e in events for m in e.moves)

    def _keeps_from_withheld_draft(self, first: Event, sent: Sent, past: StoredPast) -> bool:
        """A revision that names no session or character keeps those of the one before it."""
        if not isinstance(first.fact, PageWritten) or {"session", "character"} <= sent.readable_body().keys():
            return False
        before = latest_revision(past, first.fact.page)
        return before is not None and before.audience in self._withheld

    def _compare(self, recorded: Sequence[Event], judged: Sequence[Event]) -> None:
        def known(events: Sequence[Event]) -> list[Event]:
            return [
                e
                for e in events
                if not (isinstance(e.fact, dealt.CardsReported) and e.audience in self._withheld)
            ]

        for was, due in zip_longest(known(recorded), known(judged)):
            if was is None:
                raise Broken("Its command ends before all that the rules make of it.", recorded[-1].position)
            if due is None or self._gist(was, due) != self._gist(due, was):
                raise Broken("It is not what the rules make of its command.", was.position)

    def _gist(self, event: Event, other: Event) -> tuple[Any, ...]:
        """What must be the same of two events. A text that is erased in either counts in neither."""
        data: Any = None if event.audience in self._withheld else event.fact
        if self._has_erased and data is not None:
            data = msgspec.json.decode(event.data)
            for pointer in (at for at, text in other.prose().items() if text == ERASED):
                replace_text(data, pointer, ERASED)
        sent = event.sent if event.command.position != event.position else None
        about = event.type, event.version, event.actor, event.character, event.rules, event.audience
        moves = [
            replace(m, cards=None, faces=None) if m.audience in self._withheld else m for m in event.moves
        ]
        return about, data, moves, event.chance, sent
