"""Tries the reads of a campaign that came from outside, before it is let in."""

import msgspec

from domain.campaign.events import Event
from domain.campaign.secrecy import EVERYTHING, Sight, Viewer
from domain.campaign.state import AnyState
from domain.ledger.entries import Entry, open_entry
from projections.history import event_view
from projections.presentation import AnyPresentation
from projections.table import waiting_for

# Showing the table costs far more than telling an event, so beyond this position it is only sampled.
EVERY_POSITION_THROUGH = 20_000
THEN_EVERY = 50

_ANYONE = Viewer((Sight(frozenset(), ()),))


class Legibility:
    """Watches a replay: tells each event and shows the table, both with the secrets and without."""

    def __init__(self, games: dict[str, AnyPresentation]) -> None:
        self._games = games

    def __call__(self, entry: Entry, event: Event, state: AnyState) -> None:
        position = event.position
        if position == 1:
            self._presentation = self._games[msgspec.json.decode(event.data)["game"]]
        record = state.record
        event_view(event, record)
        if entry.sealed:
            event_view(open_entry(entry, self._presentation.rulebook, _ANYONE), record)
        if (
            position <= EVERY_POSITION_THROUGH
            or position % THEN_EVERY == 0
            or event.type == "CampaignExported"
        ):
            self._show(state, EVERYTHING)
            self._show(state, _ANYONE)

    def _show(self, state: AnyState, viewer: Viewer) -> None:
        presentation = self._presentation
        seen = viewer.see(state, presentation.game.piles)
        presentation.table(seen)
        waiting_for(presentation, seen)
        for character in seen.play.characters:
            seen.name(character)
            presentation.sheet(seen, character)
            presentation.explain(seen, character)
