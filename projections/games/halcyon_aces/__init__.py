"""Halcyon Aces, as it is read."""

from projections.games.halcyon_aces import narration
from projections.games.halcyon_aces.presentation import HalcyonAcesPresentation

PRESENTATION = HalcyonAcesPresentation()

__all__ = ["PRESENTATION", "narration"]
