"""Hand of Exhaustion, as it is read."""

from domain.cards.playing_cards import PlayingCard
from domain.games.hand_of_exhaustion.game import HandOfExhaustion
from domain.games.hand_of_exhaustion.state import Settings, Sheet, State, Table
from projections.games.hand_of_exhaustion import narration as narration
from projections.games.hand_of_exhaustion.explanations import explain
from projections.games.hand_of_exhaustion.odds import ExhaustionOddsQuery, odds_of_test
from projections.games.hand_of_exhaustion.views import ExhaustionSheet, sheet_of
from projections.presentation import Explanation, Odds, Presentation


class ExhaustionPresentation(Presentation[PlayingCard, Sheet, Table, Settings]):
    game = HandOfExhaustion()
    sheet_view = ExhaustionSheet
    table_view = Table
    odds_query = ExhaustionOddsQuery
    odds_for = ("test",)

    def sheet(self, seen: State, character: str) -> ExhaustionSheet:
        return sheet_of(seen.sheet(character))

    def table(self, seen: State) -> Table:
        return seen.table

    def explain(self, seen: State, character: str) -> list[Explanation]:
        return explain(seen.character(character))

    def odds(self, seen: State, character: str, query: ExhaustionOddsQuery) -> Odds:
        return odds_of_test(seen, character, query)


PRESENTATION = ExhaustionPresentation()
