"""Fated Hand, as it is read."""

from domain.games.fated_hand.cards import FatedCard
from domain.games.fated_hand.game import FatedHand
from domain.games.fated_hand.state import FatedState, HouseRules, Sheet, Table
from projections.games.fated_hand import narration, odds, sheets
from projections.presentation import Explanation, Odds, Presentation

__all__ = ["PRESENTATION", "narration"]


class FatedHandPresentation(Presentation[FatedCard, Sheet, Table, HouseRules]):
    game = FatedHand()
    sheet_view = sheets.FatedHandSheet
    table_view = sheets.FatedHandTable
    odds_query = odds.DrawQuery

    def sheet(self, seen: FatedState, character: str) -> sheets.FatedHandSheet:
        return sheets.sheet_of(seen, character)

    def table(self, seen: FatedState) -> sheets.FatedHandTable:
        return sheets.table_of(seen)

    def explain(self, seen: FatedState, character: str) -> list[Explanation]:
        return sheets.explain(seen, character)

    def odds(self, seen: FatedState, character: str, query: odds.DrawQuery) -> Odds:
        return odds.of_drawing(seen, character, query.card)


PRESENTATION = FatedHandPresentation()
