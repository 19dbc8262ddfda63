"""Strikes, Techniques and the defence against them."""

from typing import Annotated

from msgspec.structs import replace

from domain import kit
from .checks import Bonus, check_of, require_benefit, require_free
from .draws import CheckStarted, open_check, require_no_open_draw
from .outcomes import settle_attack
from .state import Benefit, Check, HalcyonState, Ref, Technique, Weapon, is_enemy
from .turns import require_actions, require_combatant, require_no_attack
from .vitality import require_unbroken

UNARMED = Weapon("Unarmed")


class ActiveGuardDeclined(kit.Fact):
    """An attacked character kept their Reaction, and relied on their Guard."""

    stored_as = "ActiveGuardDeclined"

    def evolve(self, state: HalcyonState, event: kit.Event) -> None:
        if state.table.attack:
            state.table.attack.awaits_defence = False


def _require_target(ref: Ref, character: str, target: str) -> None:
    ref.state.character(target)
    if target == character:
        raise kit.Refusal("bad-target", f"{ref.name(character)} cannot attack themselves.", "HA-10")
    if {character, target} & set(ref.table.order):
        require_combatant(ref, character, "HA-10")
        require_combatant(ref, target, "HA-10")
    require_no_attack(ref)


def _require_able(ref: Ref, character: str, actions: int) -> None:
    """Outside combat, an attack costs no `actions`."""
    if actions:
        require_actions(ref, character, actions)
    else:
        require_free(ref, character)


def _require_reaction(ref: Ref, character: str) -> None:
    require_unbroken(ref, character)
    require_combatant(ref, character, "HA-14")
    if not ref.sheet(character).reaction_ready:
        raise kit.Refusal("no-reaction", f"{ref.name(character)} has used this round's Reaction.", "HA-14")
    require_no_open_draw(ref, character)


def _may_be_guarded(state: HalcyonState, check: Check) -> bool:
    if check.against != "guard" or check.target not in state.table.order or check.target is None:
        return False
    target = state.sheet(check.target)
    return target.reaction_ready and not target.broken and not is_enemy(state, check.target)


def _targets(seen: HalcyonState, character: str) -> list[str]:
    """Those still standing whom a character can attack, the other side first."""
    order = seen.table.order
    near = order if character in order else [other for other in seen.in_play if other not in order]
    standing = [other for other in near if other != character and not seen.sheet(other).broken]
    return sorted(standing, key=lambda other: is_enemy(seen, other) == is_enemy(seen, character))


class Strike(kit.CharacterCommand):
    """Attack with one's weapon. In combat it costs an action on one's turn, or the Reaction off it."""

    verb = "strike"
    public_fields = ("target", "reaction", "bonuses")

    target: kit.CharacterId
    reaction: Annotated[bool, kit.shape("An off-turn Strike, such as a Brace.")] = False
    bonuses: list[Bonus] = []

    def judgement(self) -> kit.Judgement | None:
        return kit.Judgement.STATED if self.bonuses else None

    def decide(self, ref: Ref) -> None:
        character, sheet = self.character, ref.sheet(self.character)
        actions = int(character in ref.table.order and not self.reaction)
        if self.reaction:
            _require_reaction(ref, character)
            if ref.table.turn == character:
                raise kit.Refusal("own-turn", "On one's own turn a Strike costs an action.", "HA-14")
        else:
            _require_able(ref, character, actions)
        _require_target(ref, character, self.target)
        weapon = sheet.weapon or UNARMED
        check = replace(
            check_of(ref.state, character, "strike", weapon.stat, self.bonuses),
            against=weapon.against,
            target=self.target,
            weapon=weapon,
            first_strike=bool(actions) and not sheet.has_struck,
        )
        opening = CheckStarted(check, actions, self.reaction, _may_be_guarded(ref.state, check))
        open_check(ref, character, opening, ["HA-14" if self.reaction else "HA-9", "HA-10"])

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        if targets := _targets(seen, character):
            reaction = character in seen.table.order and seen.table.turn != character
            label = "Strike as a Reaction" if reaction else "Strike"
            yield kit.Offer(
                label, cls(character, targets[0], reaction), {"target": kit.among_characters(seen, targets)}
            )


class UseTechnique(kit.CharacterCommand):
    """Use a Technique. In combat it costs its actions; one that tests a defence needs a target."""

    verb = "technique"
    public_fields = ("technique", "target", "bonuses", "take")

    technique: Annotated[kit.IdOrName, kit.refers_to("technique")]
    target: kit.CharacterId | None = None
    bonuses: list[Bonus] = []
    take: (
        Annotated[Benefit, kit.shape("For an enemy with a fixed value, which has no card to play.")] | None
    ) = None

    def judgement(self) -> kit.Judgement | None:
        return kit.Judgement.STATED if self.bonuses else None

    def decide(self, ref: Ref) -> None:
        character, technique = self.character, self._known(ref)
        actions = technique.actions if character in ref.table.order else 0
        _require_able(ref, character, actions)
        check = replace(
            check_of(ref.state, character, "technique", technique.affinity, self.bonuses),
            against=technique.against,
            target=self.target,
            technique=technique,
        )
        if check.is_attack:
            ref.require(self.target, "HA-11", "no-target", f"{technique.name} needs a target.")
            _require_target(ref, character, self.target or "")
        elif self.target:
            ref.state.character(self.target)
        require_benefit(ref, check, self.take)
        if self.take is not None and ref.sheet(character).fixed_value is None:
            raise kit.Refusal("nothing-to-take", "Choose what to take when you play the card.", "HA-11")
        opening = CheckStarted(check, actions, awaits_defence=_may_be_guarded(ref.state, check))
        open_check(ref, character, opening, ["HA-9", "HA-11"] if actions else ["HA-11"], self.take)

    def _known(self, ref: Ref) -> Technique:
        known = {technique.id or "": technique for technique in ref.sheet(self.character).techniques}
        ref.require(
            self.technique in known,
            "HA-11",
            "unknown-technique",
            f"{ref.name(self.character)} has no Technique {self.technique}. "
            f"Theirs are: {', '.join(known) or 'none'}.",
        )
        return known[self.technique]

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        if character in seen.table.order and seen.table.turn != character:
            return
        targets = _targets(seen, character)
        for technique in seen.sheet(character).techniques:
            example = cls(character, technique.id or "")
            choices = {"technique": kit.Choice([kit.Option(technique.id, technique.name)])}
            if isinstance(technique.against, int):
                anyone = kit.among_characters(seen, seen.in_play).options
                choices["target"] = kit.Choice([kit.Option(None, "Nobody"), *anyone])
            elif targets:
                example.target, choices["target"] = targets[0], kit.among_characters(seen, targets)
            yield kit.Offer(f"Use {technique.name}", example, choices)


class Defend(kit.CharacterCommand):
    """Answer an attack: spend the Reaction on Active Guard, or rely on Guard."""

    verb = "defend"
    public_fields = ("active", "bonuses")

    active: Annotated[bool, kit.shape("Draw for Active Guard.")] = False
    bonuses: Annotated[list[Bonus], kit.shape("For Active Guard.")] = []

    def judgement(self) -> kit.Judgement | None:
        return kit.Judgement.STATED if self.active and self.bonuses else None

    def decide(self, ref: Ref) -> None:
        character, attack = self.character, ref.table.attack
        if not attack or attack.target != character or not attack.awaits_defence:
            raise kit.Refusal("no-attack", f"No attack waits for {ref.name(character)}'s defence.", "HA-14")
        if self.active:
            _require_reaction(ref, character)
            check = check_of(ref.state, character, "active-guard", "body", self.bonuses)
            open_check(ref, character, CheckStarted(check, reaction=True), ["HA-14"])
        else:
            ref.record(ActiveGuardDeclined(), character, rules="HA-14")
            settle_attack(ref)

    @classmethod
    def offers_for(cls, seen: HalcyonState, character: str) -> kit.Offers:
        if seen.table.attack and seen.table.attack.target == character:
            yield kit.Offer("Raise Active Guard", cls(character, active=True))
            yield kit.Offer("Rely on Guard", cls(character))
