"""Each game's sheet, sentences and odds, and the list of the games that the server offers."""

from collections.abc import Mapping

from domain.listing import modules_in, require_listed
from projections.presentation import AnyPresentation
from . import fated_hand, halcyon_aces, hand_of_exhaustion, worlds_that_remember

GAMES: Mapping[str, AnyPresentation] = {
    module.PRESENTATION.game.id: module.PRESENTATION
    for module in (fated_hand, halcyon_aces, hand_of_exhaustion, worlds_that_remember)
}
require_listed(
    {*modules_in("domain.games")} - {each.game.package for each in GAMES.values()}, f"GAMES in {__name__}"
)
