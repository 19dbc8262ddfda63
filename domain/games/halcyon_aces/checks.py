"""Making a check, and playing a card for it."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from domain.campaign.commands import CharacterCommand, Choice, Judgement, Offer, Option, among_cards
from domain.fields import CardId, CardIds, Name, Text, shape
from domain.games.halcyon_aces import values
from domain.games.halcyon_aces.draws import CheckStarted, open_check, play_card, require_no_open_draw
from domain.games.halcyon_aces.state import (
    DRAWN,
    STATS,
    Benefit,
    Check,
    Difficulty,
    HalcyonState,
    Modifier,
    Purpose,
    Ref,
    Stat,
)
from domain.games.halcyon_aces.vitality import require_unbroken
from domain.mechanics.commitments import Part, total


class Bonus(Struct, frozen=True):
    """A Talent, a Trait, the terrain or anything else that changes an EV."""

    amount: Modifier
    reason: Name = "Bonus"


def check_of(
    state: HalcyonState, character: str, purpose: Purpose, stat: Stat, bonuses: Sequence[Bonus]
) -> Check:
    """A check of a stat as the character stands now, with nothing yet riding on it."""
    stated = [Part(bonus.reason, bonus.amount, "HA-6") for bonus in bonuses]
    modifiers = [*values.thin_deck_bonuses(state, character), *stated]
    return Check(
        purpose=purpose, stat=stat, rating=state.sheet(character).stats.of(stat), modifiers=modifiers
    )


def require_benefit(ref: Ref, check: Check, take: Benefit | None) -> None:
    ref.require(
        take is None or check.technique,
        "HA-11",
        "nothing-to-take",
        "Only a Technique has an effect or bonus damage to take.",
    )


class MakeCheck(CharacterCommand):
    """Draw for a check of a stat against a DC. `play` then settles it."""

    verb = "check"

    stat: Stat
    dc: Difficulty
    bonuses: list[Bonus] = []
    description: Annotated[Text, shape("What the character is trying to do.")] = ""

    def judgement(self) -> Judgement:
        return Judgement.STATED

    def decide(self, ref: Ref) -> None:
        require_free(ref, self.character)
        check = check_of(ref.state, self.character, "check", self.stat, self.bonuses)
        check = replace(check, against=self.dc, description=self.description)
        open_check(ref, self.character, CheckStarted(check), ["HA-2"])

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> Iterable[Offer]:
        stats = seen.sheet(character).stats
        choice = Choice([Option(stat, f"{stat.title()} {stats.of(stat)}") for stat in STATS])
        example = cls(character, max(STATS, key=stats.of), 10)
        yield Offer("Make a check", example, {"stat": choice}, ["dc", "description"])


def require_free(ref: Ref, character: str) -> None:
    """The character can begin a check that takes no action."""
    require_unbroken(ref, character)
    require_no_open_draw(ref, character)
    require_not_attacking(ref, character)


def require_not_attacking(ref: Ref, character: str, rule: str = "HA-14") -> None:
    attack = ref.table.attack
    ref.require(
        attack is None or attack.attacker != character,
        rule,
        "attack-open",
        f"{ref.name(character)}'s attack is not settled yet.",
    )


class PlayCard(CharacterCommand):
    """Play one of the drawn cards. The others go under the deck."""

    verb = "play"

    card: CardId
    bottom: Annotated[CardIds, shape("The other cards, the last lowest. As drawn, if left out.")] = []
    take: (
        Annotated[Benefit, shape("For a Technique on 2 to 10. By default, its damage if it has any.")] | None
    ) = None

    def decide(self, ref: Ref) -> None:
        character = self.character
        ref.require(
            character in ref.table.checks, "HA-2", "no-check", f"{ref.name(character)} has no open check."
        )
        require_benefit(ref, ref.table.checks[character], self.take)
        [card] = ref.take(character, DRAWN, [self.card], "HA-2")
        unplayed = [other for other in ref.state.pile(character, DRAWN) if other != card]
        if self.bottom:
            ordered = ref.take(character, DRAWN, self.bottom, "HA-3")
            ref.require(
                set(ordered) == set(unplayed),
                "HA-3",
                "wrong-card-count",
                "List every drawn card but the played one in bottom, or leave it out.",
            )
            unplayed = ordered
        play_card(ref, character, card, unplayed, self.take)

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> Iterable[Offer]:
        """An offer for each card, the best first, since the other choices depend on it."""
        if (check := seen.table.checks.get(character)) is None:
            return
        drawn = seen.pile(character, DRAWN)
        worth = {card: total(values.breakdown(card, check)) for card in drawn}
        for card in sorted(drawn, key=lambda card: -worth[card]):
            others = [other for other in drawn if other != card]
            example = cls(character, card.id)
            choices = {"card": among_cards(seen, character, [card])}
            if len(others) > 1:
                example.bottom = [other.id for other in others]
                choices["bottom"] = among_cards(seen, character, others, len(others), len(others))
            benefits = values.benefits_of(check)
            if values.benefits_taken(check, values.BASE_VALUES[card.rank], None) != benefits:
                example.take = benefits[0]
                choices["take"] = Choice([Option("damage", "Bonus damage"), Option("effect", "The effect")])
            yield Offer(f"Play {card.name} for {worth[card]}", example, choices)
