"""Halcyon Aces, as it is read."""

from domain.games.halcyon_aces.game import HalcyonAces
from projections.presentation import Presentation
from . import counting, explanations, glossary, odds, sentences, views

PRESENTATION = Presentation(
    game=HalcyonAces(),
    sentences=sentences.SENTENCES,
    glossary=glossary.GLOSSARY,
    sheet=views.sheet_of,
    sheet_view=views.HalcyonAcesSheet,
    table=views.table_of,
    table_view=views.HalcyonAcesTable,
    explain=explanations.explain,
    odds=odds.odds_of,
    odds_query=odds.CheckQuery,
    odds_for=("check",),
    counting=counting.COUNTING,
)
