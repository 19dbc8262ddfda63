"""Tries the reads of a campaign that came from outside, before it is let in."""

from collections.abc import Mapping

from domain.campaign.members import CampaignCreated
from domain.engine.events import Event
from domain.engine.secrecy import EVERYTHING, NO_SECRETS, Viewer
from domain.engine.state import AnyState
from domain.ledger.log.sealing import open_entry
from domain.ledger.store.entries import Entry
from projections.presentation import AnyPresentation
from projections.views.history import event_view
from projections.views.table import waiting_for

# Showing a sheet costs as much as verifying several events. So the table is shown only as often as a
# budget of sheets allows: this many to begin with, and one more for each so many events.
FIRST_SHEETS = 100
EVENTS_PER_SHEET = 40


class RenderCheck:
    """Watches a replay: tells each event and shows the table, both with the secrets and without."""

    def __init__(self, games: Mapping[str, AnyPresentation], last: int) -> None:
        self._games, self._last = games, last
        self._sheets_shown = 0

    def __call__(self, entry: Entry, event: Event, state: AnyState) -> None:
        position = event.position
        if isinstance(event.fact, CampaignCreated):
            self._presentation = self._games[event.fact.game]
        record = state.record
        event_view(self._presentation, event, record)
        if entry.sealed:
            event_view(self._presentation, open_entry(entry, self._presentation.rulebook, NO_SECRETS), record)
        sheets = self._sheets_shown + len(state.play.characters) + 1
        if sheets <= FIRST_SHEETS + position // EVENTS_PER_SHEET or position == self._last:
            self._sheets_shown = sheets
            self._show(state, EVERYTHING)
            self._show(state, NO_SECRETS)

    def _show(self, state: AnyState, viewer: Viewer) -> None:
        presentation = self._presentation
        seen = viewer.see(state, presentation.game.piles)
        presentation.table(seen)
        waiting_for(presentation, seen)
        for character in seen.play.characters:
            seen.name(character)
            presentation.sheet(seen, character)
            list(presentation.explain(seen, character))
