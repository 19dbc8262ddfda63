"""Fated Hand, as it is read."""

from domain.games.fated_hand.game import FatedHand
from projections.presentation import Presentation
from . import counting, explanations, glossary, odds, sentences, views

PRESENTATION = Presentation(
    game=FatedHand(),
    sentences=sentences.SENTENCES,
    glossary=glossary.GLOSSARY,
    sheet=views.sheet_of,
    sheet_view=views.FatedHandSheet,
    table=views.table_of,
    table_view=views.FatedHandTable,
    explain=explanations.explain,
    odds=odds.odds_of,
    odds_query=odds.DrawQuery,
    counting=counting.COUNTING,
)
