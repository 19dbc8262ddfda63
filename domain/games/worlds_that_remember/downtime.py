"""Recovery, in a Downtime Scene or between sessions."""

from typing import Annotated

from domain import kit
from .cards import ConditionCard
from .consequences import Consequences
from .scenes import require_safe
from .state import SPENT, UNREADY, Ref, WorldsState


class RestTaken(kit.RestTaken):
    """A character recovered. `healed` is the Fatigue that they shed, which leaves `fatigue`."""

    fatigue: int

    def evolve(self, state: WorldsState, event: kit.Event) -> None:
        character = state.character(event.character)
        character.sheet.fatigue, character.sheet.strains = self.fatigue, []
        character.sheet.scene.recovered = in_downtime(state)
        character.caused("fatigue", event.position, afresh=True)


def in_downtime(state: WorldsState) -> bool:
    return state.table.scene is not None and state.table.scene.kind == "downtime"


class Recover(kit.CharacterCommand):
    """In Downtime or between sessions: shed Fatigue, make Spent cards Unready, trash Conditions named."""

    verb = "recover"
    is_upkeep = True

    cards: Annotated[kit.CardIds, kit.shape("The Condition cards to trash, wherever they lie.")] = []

    def judgement(self) -> kit.Judgement:
        return kit.Judgement.RECOVERY

    def decide(self, ref: Ref) -> None:
        character, sheet, consequences = self.character, ref.sheet(self.character), Consequences(ref)
        if ref.in_session:
            ref.require(in_downtime(ref.state), "WR-21", "not-downtime", "Recovery takes a Downtime Scene.")
            require_safe(ref, ref.table.location)
        if sheet.scene.recovered:
            detail = f"{ref.name(character)} has recovered in this Scene already."
            raise kit.Refusal("recovered-already", detail, "WR-21")
        cured = self._cured(consequences)
        fatigue = min(sheet.fatigue, sheet.burden)
        rested = [card for card in ref.state.pile(character, SPENT) if card not in cured]
        fact = RestTaken("downtime", sheet.fatigue - fatigue, [card.named for card in cured], fatigue)
        ref.record(fact, character, ref.move(character, SPENT, UNREADY, rested), rules="WR-21")
        for card in cured:
            consequences.remove(character, card, "downtime")
        consequences.hand_of(character).refill()

    def _cured(self, consequences: Consequences) -> list[ConditionCard]:
        ref = consequences.ref
        most = ref.settings.downtime_removes
        if len(set(self.cards)) != len(self.cards):
            raise kit.Refusal("card-named-twice", "Name each card only once.", "WR-21")
        ref.require(
            len(self.cards) <= most,
            "WR-21",
            "wrong-card-count",
            f"One recovery trashes at most {most} of a character's Conditions, not {len(self.cards)}.",
        )
        cured = [consequences.find(self.character, card, "WR-21") for card in self.cards]
        for card in cured:
            detail = f"Downtime does not remove {card.name}. That takes a card, a Tag, a relic or the world."
            ref.require(card.downtime_removes, "WR-8", "not-removable", detail)
        return cured

    @classmethod
    def offers_for(cls, seen: WorldsState, character: str) -> kit.Offers:
        if in_downtime(seen) or seen.record.session is None:
            curable = [
                card for card in kit.conditions_of(seen, character, ConditionCard) if card.downtime_removes
            ]
            most = min(len(curable), seen.settings.downtime_removes)
            choices = {"cards": kit.among_cards(seen, character, curable, 0, most)} if most else {}
            yield kit.Offer("Recover", cls(character, [card.id for card in curable[:most]]), choices)
