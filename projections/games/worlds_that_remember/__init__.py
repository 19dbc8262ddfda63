"""Worlds That Remember, as it is read."""

from domain.games.worlds_that_remember.game import WorldsThatRemember
from projections.presentation import Presentation
from . import counting, explanations, glossary, odds, sentences, views

PRESENTATION = Presentation(
    game=WorldsThatRemember(),
    sentences=sentences.SENTENCES,
    glossary=glossary.GLOSSARY,
    sheet=views.sheet_of,
    sheet_view=views.WorldsSheetView,
    table=views.table_of,
    table_view=views.WorldsTableView,
    explain=explanations.explain,
    odds=odds.odds_of,
    odds_query=odds.WorldsOddsQuery,
    odds_for=("play", "roll"),
    counting=counting.COUNTING,
)
