"""Halcyon Aces, as it is read."""

from domain.cards.playing_cards import PlayingCard
from domain.games.halcyon_aces.game import HalcyonAces
from domain.games.halcyon_aces.state import HalcyonSettings, HalcyonState, Sheet, Table
from projections.games.halcyon_aces import narration as narration
from projections.games.halcyon_aces.explanations import explanations
from projections.games.halcyon_aces.odds import CheckQuery, odds_of_check
from projections.games.halcyon_aces.views import HalcyonAcesSheet, HalcyonAcesTable, sheet_of, table_of
from projections.presentation import Explanation, Odds, Presentation


class HalcyonAcesPresentation(Presentation[PlayingCard, Sheet, Table, HalcyonSettings]):
    game = HalcyonAces()
    sheet_view = HalcyonAcesSheet
    table_view = HalcyonAcesTable
    odds_query = CheckQuery
    odds_for = ("check",)

    def sheet(self, seen: HalcyonState, character: str) -> HalcyonAcesSheet:
        return sheet_of(seen, character)

    def table(self, seen: HalcyonState) -> HalcyonAcesTable:
        return table_of(seen)

    def explain(self, seen: HalcyonState, character: str) -> list[Explanation]:
        return list(explanations(seen, character))

    def odds(self, seen: HalcyonState, character: str, query: CheckQuery) -> Odds:
        return odds_of_check(seen, character, query)


PRESENTATION = HalcyonAcesPresentation()
