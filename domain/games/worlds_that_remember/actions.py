"""Playing a card, or forcing one."""

from typing import Annotated

from domain import kit
from .cards import ActionCard, ConditionCard, WorldsCard
from .consequences import Consequences
from .dice import APPROACHES, DANGEROUS, Approach, contexts_of
from .readying import require_readied
from .state import READY, SPENT, UNREADY, OpenAction, PoolDie, Ref, WorldsState
from .tags import one_or_many, tag_meant, usable_tags
from .tracks import change_fatigue

COMMON_CONTEXTS = ("physical", "social", "quiet", "bargain", DANGEROUS)


class CardPlayed(kit.CardPlayed):
    """A card was played, and its action waits for Support and the roll. `dice` are the card's and Tags'."""

    version = 2
    prose_fields = ("intent",)

    intent: str
    context: list[str]
    dice: list[PoolDie]
    forced: bool

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        state.table.action = OpenAction(
            event.character or "", self.card, self.intent, self.context, self.dice
        )


def open_action(ref: Ref, rule: str) -> OpenAction:
    if ref.table.action is None:
        raise kit.Refusal("no-open-action", "No action is waiting for its roll. Play a card first.", rule)
    return ref.table.action


def require_no_open_action(ref: Ref) -> None:
    if action := ref.table.action:
        detail = f"{ref.name(action.character)}'s {action.card.name} must be rolled or cancelled first."
        raise kit.Refusal("action-open", detail, "WR-10")


def _is_playable(card: WorldsCard) -> bool:
    return isinstance(card, ActionCard) or card.playable


def pay_with(ref: Ref, character: str, named: str, purpose: str, rule: str) -> WorldsCard:
    (card,) = ref.take(character, READY, [named], rule)
    rules = [rule, "WR-4"] if isinstance(card, ConditionCard) else [rule]
    move = ref.move(character, READY, SPENT, [card])
    ref.record(kit.CardsDiscarded(purpose, payment=True), character, move, rules=rules)
    return card


class TagUse(kit.Struct):
    """A Tag that bears on the action, and the approach that it is used with."""

    tag: kit.Name
    approach: Approach


class Play(kit.CharacterCommand):
    """Play a Ready card, or force an Unready Action. Others may then Support it, until it is rolled."""

    verb = "play"
    public_fields = ("intent", "tags", "context")
    own_words = "intent"

    card: Annotated[kit.CardId, kit.lying_in(READY, UNREADY)]
    intent: Annotated[kit.Text, kit.shape("What the character means to bring about.")] = ""
    tags: list[TagUse] = []
    context: Annotated[
        list[kit.Name] | kit.Name, kit.shape("What kind of roll it is: physical, dangerous...")
    ] = []
    force_discard: (
        Annotated[
            kit.CardId, kit.lying_in(READY), kit.shape("The Ready card to discard, to force an Unready one.")
        ]
        | None
    ) = None

    def judgement(self) -> kit.Judgement | None:
        return kit.Judgement.STATED if self.tags or self.context else None

    def decide(self, ref: Ref) -> None:
        character, forced = self.character, self.force_discard is not None
        ref.require(ref.table.scene, "WR-20", "no-scene", "No Scene is running. The GM starts one.")
        require_no_open_action(ref)
        require_readied(ref, character)
        card = self._card(ref)
        dice = [PoolDie(card.die, card.name, "WR-15")] if isinstance(card, ActionCard) and card.die else []
        dice += self._tag_dice(ref)
        if self.force_discard is not None:
            pay_with(ref, character, self.force_discard, "force", "WR-11")
            change_fatigue(ref, character, 1, f"Forcing {card.name}", "WR-11")
        fact = CardPlayed(card.named, self.intent, contexts_of(one_or_many(self.context)), dice, forced)
        rules = ["WR-10", *["WR-11"] * forced, *["WR-15"] * bool(dice)]
        ref.record(
            fact, character, ref.move(character, UNREADY if forced else READY, SPENT, [card]), rules=rules
        )
        if isinstance(card, ActionCard):
            Consequences(ref).apply(character, card.effects, "card", card.name, "WR-10")

    def _card(self, ref: Ref) -> WorldsCard:
        pile = UNREADY if ref.state.holding(self.character).pile_of(self.card) == UNREADY else READY
        (card,) = ref.take(self.character, pile, [self.card], "WR-10")
        if not isinstance(card, ActionCard) and (not card.playable or pile != READY):
            detail = f"{card.name} is a Condition. It is played only if it says so, and only when Ready."
            raise kit.Refusal("not-playable", detail, "WR-5")
        if pile == UNREADY:
            detail = f"{card.name} is not Ready. To force it, name a Ready card to discard."
            ref.require(self.force_discard, "WR-11", "card-not-ready", detail)
        else:
            detail = f"{card.name} is Ready, so it needs no forcing. Discard nothing for it."
            ref.require(self.force_discard is None, "WR-11", "card-ready", detail)
        return card

    def _tag_dice(self, ref: Ref) -> list[PoolDie]:
        usable, dice = usable_tags(ref.state, self.character), dict[str, PoolDie]()
        for use in self.tags:
            tag = tag_meant(use.tag, usable) or ""
            detail = f"{use.tag} is a Tag of neither {ref.name(self.character)} nor this Location."
            ref.require(tag, "WR-15", "tag-not-held", detail)
            ref.require(tag not in dice, "WR-15", "tag-named-twice", f"{tag} counts only once in a roll.")
            dice[tag] = PoolDie(APPROACHES[use.approach], f"{tag}, {use.approach}", "WR-15")
        return list(dice.values())

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> kit.Offers:
        if seen.table.scene is None or seen.table.action is not None:
            return
        ready, framing = seen.pile(character, READY), _framing(seen, character)
        if playable := [card for card in ready if _is_playable(card)]:
            choices = {"card": kit.among_cards(seen, character, playable)} | framing
            yield kit.Offer("Play a card", cls(character, playable[0].id), choices, ["intent"])
        if ready and (unready := [c for c in seen.pile(character, UNREADY) if isinstance(c, ActionCard)]):
            choices = {
                "card": kit.among_cards(seen, character, unready),
                "force_discard": kit.among_cards(seen, character, ready),
            }
            example = cls(character, unready[0].id, force_discard=ready[0].id)
            yield kit.Offer("Force an Unready Action", example, choices | framing, ["intent"])


def _framing(seen: WorldsState, character: str) -> dict[str, kit.Choice]:
    """The Tags that a character can bring to a roll, and every context that could matter to it."""
    pressures = [p for card in kit.conditions_of(seen, character, ConditionCard) for p in card.pressure]
    contexts = contexts_of(
        [
            *COMMON_CONTEXTS,
            *(word for pressure in pressures for word in (pressure.context, pressure.unless) if word),
            *(word for scar in seen.sheet(character).scars for word in scar.contexts),
        ]
    )
    choices = {
        "context": kit.Choice([kit.Option(word, word.capitalize()) for word in contexts], 0, len(contexts))
    }
    if tags := usable_tags(seen, character):
        choices["tags.tag"] = kit.Choice([kit.Option(tag, tag) for tag in tags])
        choices["tags.approach"] = kit.Choice(
            [kit.Option(a, f"{a.capitalize()} ({d})") for a, d in APPROACHES.items()]
        )
    return choices
