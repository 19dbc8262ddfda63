"""Tries the reads of a campaign that came from outside, before it is let in."""

import msgspec

from domain.campaign.events import Event
from domain.campaign.secrecy import Sight, Viewer
from domain.campaign.state import AnyState
from domain.ledger.entries import Entry, open_entry
from projections.history import event_view
from projections.presentation import AnyPresentation
from projections.table import waiting_for

_ANYONE = Viewer((Sight(frozenset(), ()),))
_EVERY = 50


class Legibility:
    """Watches a replay: tells every event, with and without its secrets, and shows the table now and then."""

    def __init__(self, games: dict[str, AnyPresentation]) -> None:
        self._games = games

    def __call__(self, entry: Entry, event: Event, state: AnyState) -> None:
        if event.position == 1:
            self._presentation = self._games[msgspec.json.decode(event.data)["game"]]
        event_view(event, state.record)
        if entry.sealed:
            event_view(open_entry(entry, self._presentation.rulebook, _ANYONE), state.record)
        if event.position % _EVERY == 0 or event.type == "CampaignExported":
            self._show(state)

    def _show(self, state: AnyState) -> None:
        presentation = self._presentation
        evolution = presentation.rulebook.evolution
        seen = _ANYONE.see(evolution.unpack(evolution.pack(state)), presentation.game.piles)
        presentation.table(seen)
        waiting_for(presentation, seen)
        for character in seen.play.characters:
            presentation.sheet(seen, character)
            presentation.explain(seen, character)
