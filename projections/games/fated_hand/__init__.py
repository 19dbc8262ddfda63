"""Fated Hand, as it is read."""

from domain.games.fated_hand.cards import FatedCard
from domain.games.fated_hand.game import FatedHand
from domain.games.fated_hand.state import FatedSettings, FatedState, Sheet, Table
from projections.games.fated_hand import explanations, narration, odds, views
from projections.presentation import Explanation, Odds, Presentation

__all__ = ["PRESENTATION", "narration"]


class FatedHandPresentation(Presentation[FatedCard, Sheet, Table, FatedSettings]):
    game = FatedHand()
    sheet_view = views.FatedHandSheet
    table_view = views.FatedHandTable
    odds_query = odds.DrawQuery

    def sheet(self, seen: FatedState, character: str) -> views.FatedHandSheet:
        return views.sheet_of(seen, character)

    def table(self, seen: FatedState) -> views.FatedHandTable:
        return views.table_of(seen)

    def explain(self, seen: FatedState, character: str) -> list[Explanation]:
        return explanations.explain(seen, character)

    def odds(self, seen: FatedState, character: str, query: odds.DrawQuery) -> Odds:
        return odds.of_drawing(seen, character, query.card)


PRESENTATION = FatedHandPresentation()
