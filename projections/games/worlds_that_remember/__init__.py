"""Worlds That Remember, as people read it."""

from domain.games.worlds_that_remember.cards import WorldsCard
from domain.games.worlds_that_remember.game import WorldsThatRemember
from domain.games.worlds_that_remember.state import WorldsSettings, WorldsSheet, WorldsState, WorldsTable
from projections.games.worlds_that_remember import narration as narration
from projections.games.worlds_that_remember.explanations import explanations_of
from projections.games.worlds_that_remember.odds import WorldsOddsQuery, odds_of
from projections.games.worlds_that_remember.views import WorldsSheetView, WorldsTableView, sheet_of, table_of
from projections.presentation import Explanation, Odds, Presentation


class WorldsPresentation(Presentation[WorldsCard, WorldsSheet, WorldsTable, WorldsSettings]):
    game = WorldsThatRemember()
    sheet_view = WorldsSheetView
    table_view = WorldsTableView
    odds_query = WorldsOddsQuery
    odds_for = ("play", "roll")

    def sheet(self, seen: WorldsState, character: str) -> WorldsSheetView:
        return sheet_of(seen, character)

    def table(self, seen: WorldsState) -> WorldsTableView:
        return table_of(seen)

    def explain(self, seen: WorldsState, character: str) -> list[Explanation]:
        return explanations_of(seen, character)

    def odds(self, seen: WorldsState, character: str, query: WorldsOddsQuery) -> Odds:
        return odds_of(seen, query)


PRESENTATION = WorldsPresentation()
