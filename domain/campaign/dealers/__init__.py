"""The two dealers: seeded shuffles on the server, and real cards and dice as people report them."""

from typing import TYPE_CHECKING, Any

from domain.campaign.dealers.dealer import Dealer
from domain.campaign.dealers.server import ServerDealer, cut_term
from domain.campaign.dealers.table import CardsNeeded, DiceNeeded, TableDealer
from domain.cards.piles import C

if TYPE_CHECKING:
    from domain.campaign.referee import Referee

__all__ = ["CardsNeeded", "Dealer", "DiceNeeded", "TableDealer", "cut_term", "dealer_for"]


def dealer_for(ref: "Referee[C, Any, Any, Any]") -> Dealer[C]:
    return ServerDealer(ref) if ref.state.record.dealing == "server" else TableDealer(ref)
