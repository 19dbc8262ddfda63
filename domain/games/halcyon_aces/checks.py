"""Making a check, and playing a card for it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from domain import kit
from . import values
from .draws import CheckStarted, open_check, play_card, require_no_open_draw
from .state import DRAWN, STATS, Benefit, Check, Difficulty, HalcyonState, Modifier, Purpose, Ref, Stat
from .vitality import require_unbroken


class Bonus(kit.Struct, frozen=True):
    """A Talent, a Trait, the terrain or anything else that changes an EV."""

    amount: Modifier
    reason: kit.Name = "Bonus"


def check_of(
    state: HalcyonState, character: str, purpose: Purpose, stat: Stat, bonuses: Sequence[Bonus]
) -> Check:
    """A check of a stat as the character stands now, with nothing yet riding on it."""
    stated = [kit.BreakdownPart(bonus.reason, bonus.amount, "HA-6") for bonus in bonuses]
    modifiers = [*values.thin_deck_bonuses(state, character), *stated]
    return Check(
        purpose=purpose, stat=stat, rating=state.sheet(character).stats.of(stat), modifiers=modifiers
    )


def require_benefit(ref: Ref, check: Check, take: Benefit | None) -> None:
    if take is not None and not check.technique:
        detail = "Only a Technique has an effect or bonus damage to take."
        raise kit.Refusal("nothing-to-take", detail, "HA-11")


class MakeCheck(kit.CharacterCommand):
    """Draw for a check of a stat against a DC. `play` then settles it."""

    verb = "check"
    public_fields = ("stat", "dc", "bonuses", "description")
    own_words = "description"

    stat: Stat
    dc: Difficulty
    bonuses: list[Bonus] = []
    description: Annotated[kit.Text, kit.shape("What the character is trying to do.")] = ""

    def judgement(self) -> kit.Judgement:
        return kit.Judgement.STATED

    def decide(self, ref: Ref) -> None:
        require_free(ref, self.character)
        check = check_of(ref.state, self.character, "check", self.stat, self.bonuses)
        check = replace(check, against=self.dc, description=self.description)
        open_check(ref, self.character, CheckStarted(check), ["HA-2"])

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        stats = seen.sheet(character).stats
        choice = kit.Choice([kit.Option(stat, f"{stat.title()} {stats.of(stat)}") for stat in STATS])
        example = cls(character, max(STATS, key=stats.of), 10)
        yield kit.Offer("Make a check", example, {"stat": choice}, ["dc", "description"])


def require_free(ref: Ref, character: str) -> None:
    """The character can begin a check that takes no action."""
    require_unbroken(ref, character)
    require_no_open_draw(ref, character)
    require_not_attacking(ref, character)


def require_not_attacking(ref: Ref, character: str, rule: str = "HA-14") -> None:
    attack = ref.table.attack
    if attack is not None and attack.attacker == character:
        raise kit.Refusal("attack-open", f"{ref.name(character)}'s attack is not settled yet.", rule)


class PlayCard(kit.CharacterCommand):
    """Play one of the drawn cards. The others go under the deck."""

    verb = "play"
    public_fields = ("take",)

    card: kit.CardId
    bottom: Annotated[kit.CardIds, kit.shape("The other cards, the last lowest. As drawn, if left out.")] = []
    take: (
        Annotated[Benefit, kit.shape("For a Technique on 2 to 10. By default, its damage if it has any.")]
        | None
    ) = None

    def decide(self, ref: Ref) -> None:
        character = self.character
        if character not in ref.table.checks:
            raise kit.Refusal("no-check", f"{ref.name(character)} has no open check.", "HA-2")
        require_benefit(ref, ref.table.checks[character], self.take)
        [card] = ref.take(character, DRAWN, [self.card], "HA-2")
        unplayed = [other for other in ref.state.pile(character, DRAWN) if other != card]
        if self.bottom:
            ordered = ref.take(character, DRAWN, self.bottom, "HA-3")
            if set(ordered) != set(unplayed):
                detail = "Bottom must list every drawn card but the played one, or else be empty."
                raise kit.Refusal("wrong-card-count", detail, "HA-3")
            unplayed = ordered
        play_card(ref, character, card, unplayed, self.take)

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        """An offer for each card, the best first, since the other choices depend on it."""
        if (check := seen.table.checks.get(character)) is None:
            return
        drawn = seen.pile(character, DRAWN)
        worth = {card: kit.total(values.breakdown(card, check)) for card in drawn}
        for card in sorted(drawn, key=lambda card: -worth[card]):
            others = [other for other in drawn if other != card]
            example = cls(character, card.id)
            choices = {"card": kit.among_cards(seen, character, [card])}
            if len(others) > 1:
                example.bottom = [other.id for other in others]
                choices["bottom"] = kit.among_cards(seen, character, others, len(others), len(others))
            benefits = values.benefits_of(check)
            if values.benefits_taken(check, values.BASE_VALUES[card.rank], None) != benefits:
                example.take = benefits[0]
                choices["take"] = kit.Choice(
                    [kit.Option("damage", "Bonus damage"), kit.Option("effect", "The effect")]
                )
            yield kit.Offer(f"Play {card.name} for {worth[card]}", example, choices)
