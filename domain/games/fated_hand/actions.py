"""The four ways to declare an action: Play a Skill, use an ability, move, or do anything else."""

from typing import Annotated

from domain import kit
from .burns import burn
from .cards import Ability, skills_among
from .commitment import pay, payment_offer, take_payment, take_skills
from .declaration import PARTING_BLOWS, Aimed, Payment, Targets, declare, disengaging, require_declarable
from .health import pay_health
from .state import ACTIVE, BANDS, HAND, Action, Band, Challenge, FatedState, Movement, Ref
from .timing import is_reaction, may_declare, require_standing, require_timing


class CardPlayed(kit.CardPlayed):
    """A card was Played for its Skill, which `text` describes."""

    text: str
    ongoing: bool


class TrivialActionTaken(kit.Fact):
    """A character did something that needs no card, and leaves nothing to resolve."""

    stored_as = "TrivialActionTaken"
    version = 2
    prose_fields = ("description",)

    description: str


class Play(Aimed, kw_only=True):
    """Play a card for its Skill. The action stays open until it is resolved."""

    verb = "play"
    public_fields = ("target", "challenge")

    card: Annotated[kit.CardId, kit.lying_in(HAND)]

    def decide(self, ref: Ref) -> None:
        card, *_ = take_skills(ref, self.character, [self.card, *self.pay])
        require_timing(ref, self.character, card.timing)
        payment = take_payment(ref, self.character, self.pay, card.cost)
        require_declarable(ref, self.character, self.target, card.health_cost)
        ref.checks_passed()
        played = ref.move(self.character, HAND, ACTIVE if card.ongoing else card.goes_to("play"), [card])
        rules = ("FH-3", "FH-4", "FH-7" if card.ongoing else "FH-9")
        ref.record(CardPlayed(card.named, card.text, card.ongoing), self.character, played, rules=rules)
        pay(ref, self.character, payment, card.name, "FH-4")
        pay_health(ref, self.character, card.health_cost, card.name, "FH-10")
        action = Action(
            kind="play",
            name=card.name,
            reaction=is_reaction(ref.state, self.character, card.timing),
            card=card.named,
            target=self.target,
            challenge=self.challenge,
            effects=card.effects,
        )
        declare(ref, self.character, action, "FH-2")

    @classmethod
    def aimed_offers(cls, seen: FatedState, character: str, targets: Targets) -> kit.Offers:
        for card in skills_among(seen.pile(character, HAND)):
            if may_declare(seen, character, card.timing):
                target, choices = targets.aim(character, card.effects)
                payment, payable = payment_offer(seen, character, card.cost, besides=card)
                choices["card"] = kit.among_cards(seen, character, [card])
                choices |= {"pay": payable} if card.cost else {}
                yield kit.Offer(
                    f"Play {card.name}", cls(character, card=card.id, pay=payment, target=target), choices
                )


class Use(Aimed, kw_only=True):
    """Use an ability by Discarding Skill cards. Everyone has `parting-blows`.

    It stays open until it is resolved.
    """

    verb = "use"
    public_fields = ("target", "challenge", "ability")

    ability: Annotated[kit.IdOrName, kit.refers_to("ability")]

    def decide(self, ref: Ref) -> None:
        ability, target, answers = self._ability(ref), self.target, None
        if ability is PARTING_BLOWS:
            require_standing(ref, self.character)
            move = disengaging(ref.state, self.character)
            if move is None or target not in (None, move.character):
                detail = "Parting Blows are struck from Engaged, once, at an opponent who is leaving it."
                raise kit.Refusal("not-provoked", detail, "FH-16")
            target, answers = move.character, move.position
        require_timing(ref, self.character, ability.timing)
        payment = take_payment(ref, self.character, self.pay, ability.cost)
        require_declarable(ref, self.character, target, ability.health_cost)
        ref.checks_passed()
        pay(ref, self.character, payment, ability.name, ("FH-4", "FH-5"))
        pay_health(ref, self.character, ability.health_cost, ability.name, "FH-10")
        action = Action(
            kind="use",
            name=ability.name,
            reaction=is_reaction(ref.state, self.character, ability.timing),
            ability=ability.id,
            target=target,
            challenge=self.challenge,
            effects=ability.effects,
        )
        declare(ref, self.character, action, "FH-13" if answers else "FH-2", answers=answers)

    def _ability(self, ref: Ref) -> Ability:
        abilities = {str(a.id): a for a in (*ref.sheet(self.character).abilities, PARTING_BLOWS)}
        if self.ability not in abilities:
            detail = f"{ref.name(self.character)} has no ability {self.ability}, only {', '.join(abilities)}."
            raise kit.Refusal("unknown-ability", detail, "FH-5")
        return abilities[self.ability]

    @classmethod
    def aimed_offers(cls, seen: FatedState, character: str, targets: Targets) -> kit.Offers:
        provoked = [PARTING_BLOWS] if disengaging(seen, character) else []
        for ability in seen.sheet(character).abilities + provoked:
            if may_declare(seen, character, ability.timing):
                target, choices = targets.aim(character, ability.effects)
                payment, choices["pay"] = payment_offer(seen, character, ability.cost)
                example = cls(character, ability=str(ability.id), pay=payment, target=target)
                yield kit.Offer(f"Use {ability.name}", example, choices)


def _steps(origin: Band, to: Band) -> int:
    return abs(BANDS.index(origin) - BANDS.index(to))


class Move(kit.CharacterCommand):
    """Move to another band, for one Skill card a step. The move happens when it is resolved."""

    verb = "move"
    public_fields = ("to",)

    to: Band
    pay: Payment = []

    def decide(self, ref: Ref) -> None:
        require_timing(ref, self.character)
        origin, name = ref.sheet(self.character).band, f"a move to {self.to.title()}"
        if origin == self.to:
            detail = f"{ref.name(self.character)} is {origin.title()} already."
            raise kit.Refusal("already-there", detail, "FH-16")
        payment = take_payment(ref, self.character, self.pay, _steps(origin, self.to))
        require_declarable(ref, self.character)
        ref.checks_passed()
        pay(ref, self.character, payment, name, ("FH-4", "FH-5"))
        declare(
            ref, self.character, Action(kind="move", name=name, movement=Movement(origin, self.to)), "FH-16"
        )

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> kit.Offers:
        for band in BANDS:
            if (steps := _steps(seen.sheet(character).band, band)) and may_declare(seen, character):
                payment, payable = payment_offer(seen, character, steps)
                yield kit.Offer(f"Move to {band.title()}", cls(character, band, payment), {"pay": payable})


class Act(kit.CharacterCommand):
    """Do something that no Skill or ability covers: pay or Burn one card, or call it trivial."""

    verb = "act"
    public_fields = ("description", "trivial", "challenge")
    own_words = "description"

    description: kit.Text = ""
    pay: Payment = []
    burn: (
        Annotated[
            kit.CardId, kit.lying_in(HAND), kit.shape("A Skill card to Burn as the action's commitment.")
        ]
        | None
    ) = None
    trivial: Annotated[bool, kit.shape("Nothing is at stake, so it takes no card and is done at once.")] = (
        False
    )
    challenge: Challenge | None = None

    def judgement(self) -> kit.Judgement | None:
        return kit.Judgement.STATED if self.challenge or self.trivial else None

    def decide(self, ref: Ref) -> None:
        if bool(self.pay) + (self.burn is not None) + self.trivial > 1:
            raise kit.Invalid({"": "Give only one of pay, burn and trivial."}, rule="FH-8")
        if self.trivial and self.challenge:
            raise kit.Invalid({"/challenge": "An action that can fail is not trivial."}, rule="FH-1")
        if self.trivial:
            require_standing(ref, self.character)
            ref.checks_passed()
            ref.record(TrivialActionTaken(self.description), self.character, rules="FH-1")
            return
        require_timing(ref, self.character)
        ref.require(self.pay or self.burn, "FH-1", "no-commitment", "A meaningful action needs a card.")
        if self.burn is None:
            cards = take_payment(ref, self.character, self.pay, 1)
        else:
            if not ref.settings.burn_commits:
                raise kit.Refusal("burn-cannot-commit", "At this table, a Burn pays for nothing.", "FH-8")
            cards = take_skills(ref, self.character, [self.burn], "FH-8")
        require_declarable(ref, self.character)
        ref.checks_passed()
        if self.burn is None:
            pay(ref, self.character, cards, "an action", ("FH-4", "FH-8"))
        else:
            burn(ref, self.character, cards[0], ("FH-3", "FH-8", "FH-17"), commits=True)
        declare(
            ref, self.character, Action(kind="act", name=self.description, challenge=self.challenge), "FH-1"
        )

    @classmethod
    def offers_for(cls, seen: FatedState, character: str) -> kit.Offers:
        if may_declare(seen, character):
            yield from cls._meaningful_offers(seen, character)
        yield kit.Offer(
            "Do something trivial", cls(character, "Look around", trivial=True), asks=["description"]
        )

    @classmethod
    def _meaningful_offers(cls, seen: FatedState, character: str) -> kit.Offers:
        payment, payable = payment_offer(seen, character, 1)
        asks, burnable = (
            ["description", "challenge"],
            kit.among_cards(seen, character, skills_among(seen.pile(character, HAND))),
        )
        for card in payment:
            yield kit.Offer(
                "Act, paying a card", cls(character, "Search the place", [card]), {"pay": payable}, asks
            )
            example = cls(character, "Force a way through", burn=card, challenge=Challenge("might", 3))
            yield kit.Offer("Act, Burning a card", example, {"burn": burnable}, asks)
