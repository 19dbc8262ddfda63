"""Hand of Exhaustion, as it is read."""

from domain.games.hand_of_exhaustion.game import HandOfExhaustion
from domain.games.hand_of_exhaustion.state import Table
from projections.presentation import Presentation
from . import counting, explanations, glossary, odds, sentences, views

PRESENTATION = Presentation(
    game=HandOfExhaustion(),
    sentences=sentences.SENTENCES,
    glossary=glossary.GLOSSARY,
    sheet=views.sheet_of,
    sheet_view=views.ExhaustionSheet,
    table=lambda seen: seen.table,
    table_view=Table,
    explain=explanations.explain,
    odds=odds.odds_of,
    odds_query=odds.ExhaustionOddsQuery,
    odds_for=("test",),
    counting=counting.COUNTING,
)
