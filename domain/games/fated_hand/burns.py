"""Burning a card for its strip, and what ends a Burn."""

from collections.abc import Iterable
from typing import Annotated, Literal

from domain import kit
from .active_pile import ongoing
from .cards import Destination, Skill, Strip, skills_among
from .commitment import take_skills
from .state import ACTIVE, DISCARD, EXHAUST, HAND, ActiveBurn, FatedState, Ref
from .timing import has_the_turn, is_unit, require_no_demand, require_standing

Expiry = Literal["round", "boundary", "draw-step", "rest", "correction", "retirement", "new-deck"]


class _BurnBegan(kit.CardFact):
    strip: Strip
    goes_to: Destination

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        burn = ActiveBurn(self.card.id, self.card.name, self.strip, self.goes_to, event.position)
        state.sheet(event.character).burns.append(burn)
        state.table.clear_passes()


class CardBurned(_BurnBegan, kit.CardBurned):
    """A card was Burned for its strip: off-turn if `reactive`, and as an action's card if `commits`."""

    reactive: bool
    commits: bool


class BurnRestored(_BurnBegan):
    """A card that the GM moved into the active pile counts as a Burn."""

    stored_as = "BurnRestored"


class BurnsExpired(kit.Fact):
    """Some of a character's Burns ended."""

    stored_as = "BurnsExpired"

    cards: list[kit.CardName]
    cause: Expiry

    def evolve(self, state: FatedState, event: kit.Event) -> None:
        sheet, ended = state.sheet(event.character), {card.id for card in self.cards}
        sheet.burns = [burn for burn in sheet.burns if burn.id not in ended]


def _permissions(state: FatedState, character: str, card: Skill) -> list[bool | Destination]:
    """Whatever lets a character Burn a card off-turn: their sheet, the card, or one that they have Played."""
    cards = state.holding(character).cards
    played = [opened.action.card for opened in state.table.open_actions if opened.character == character]
    in_play = [*ongoing(state, character), *(cards[one.id] for one in played if one and one.id in cards)]
    granted = (other.grants_reactive_burn for other in skills_among(in_play))
    return [leave for leave in (state.sheet(character).reactive_burn, card.reactive_burn, *granted) if leave]


def burn(ref: Ref, character: str, card: Skill, rules: kit.Rules, commits: bool = False) -> None:
    reactive = not has_the_turn(ref.state, character)
    exhausts = reactive and set(_permissions(ref.state, character, card)) == {EXHAUST}
    fact = CardBurned(
        card.named, card.burn, "exhaust" if exhausts else card.goes_to("burn"), reactive, commits
    )
    ref.record(fact, character, ref.move(character, HAND, ACTIVE, [card]), rules=rules)


def expire_burns(ref: Ref, characters: Iterable[str], cause: Expiry, rule: str) -> None:
    for character in characters:
        if burns := ref.sheet(character).burns:
            cards = ref.state.holding(character).cards
            moves = [
                ref.move(character, ACTIVE, pile, [cards[b.id] for b in burns if b.goes_to == pile])
                for pile in (DISCARD, EXHAUST)
            ]
            fact = BurnsExpired([cards[b.id].named for b in burns], cause)
            ref.record(fact, character, *moves, rules=sorted({"FH-20", rule}))


def bound_for(state: FatedState, characters: Iterable[str], pile: Destination) -> list[str]:
    """The Burning cards that will end in a pile."""
    return [b.id for character in characters for b in state.sheet(character).burns if b.goes_to == pile]


def match_burns_to_piles(ref: Ref) -> None:
    """After the GM has moved cards: a Burn lasts exactly as long as its card is in the active pile."""
    for character in ref.state.play.characters:
        active = ref.state.holding(character).piles[ACTIVE]
        if gone := [kit.CardName(b.id, b.name) for b in ref.sheet(character).burns if b.id not in active]:
            ref.record(BurnsExpired(gone, "correction"), character, rules="FH-20")
        # Nothing says which unit a card of the GM's would be Burning for.
        for card in [] if is_unit(ref.state, character) else skills_among(ongoing(ref.state, character)):
            if not card.ongoing:
                ref.record(
                    BurnRestored(card.named, card.burn, card.goes_to("burn")), character, rules="FH-20"
                )


def _may_burn(state: FatedState, character: str, card: Skill) -> bool:
    return has_the_turn(state, character) or bool(_permissions(state, character, card))


class Burn(kit.CharacterCommand):
    """Burn a Skill card: its strip changes your Current Attributes until it expires."""

    verb = "burn"

    card: Annotated[kit.CardId, kit.lying_in(HAND)]

    def decide(self, ref: Ref) -> None:
        (card,) = take_skills(ref, self.character, [self.card])
        require_standing(ref, self.character)
        if not _may_burn(ref.state, self.character, card):
            detail = f"It is not {ref.name(self.character)}'s turn, and nothing lets them Burn off-turn."
            raise kit.Refusal("no-reactive-burn", detail, "FH-21")
        require_no_demand(ref)
        ref.checks_passed()
        timing = "FH-18" if has_the_turn(ref.state, self.character) else "FH-21"
        burn(ref, self.character, card, ("FH-3", "FH-17", timing))

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> kit.Offers:
        held = skills_among(seen.pile(character, HAND))
        if cards := [card for card in held if _may_burn(seen, character, card)]:
            yield kit.Offer(
                "Burn", cls(character, cards[0].id), {"card": kit.among_cards(seen, character, cards)}
            )
