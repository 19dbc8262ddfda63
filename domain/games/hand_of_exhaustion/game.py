"""Hand of Exhaustion, as the campaign sees it."""

from domain import kit
from . import characters, consequences, exhaustion, flips, hands, recovery
from .ready_made import READY_MADE
from .rules import RULES
from .state import Ref, Settings, Sheet, SheetValues, State, Table


class HandOfExhaustion(kit.Game[kit.PlayingCard, Sheet, Table, Settings]):
    id = "hand-of-exhaustion"
    name = "Hand of Exhaustion"
    summary = "Flip playing cards against a target. Failures fill the hand, until it wears its holder out."
    site = "https://thecloudtender.com/2024/01/10/cards.html"
    rules = RULES

    piles = {
        "deck": kit.Visibility.SECRET,
        "hand": kit.Visibility.PRIVATE,
        "flip": kit.Visibility.PUBLIC,
        "discard": kit.Visibility.PUBLIC,
    }
    card = kit.PlayingCard
    sheet = Sheet
    table = Table
    settings = Settings
    package = __package__
    facts = (
        *(characters.CharacterAdded, consequences.ConditionGained, consequences.TwistGiven),
        *(consequences.TestCancelled, exhaustion.StatusGained, flips.TestStarted, flips.CardPlayed),
        *(flips.CardsFlipped, flips.TestResolved, recovery.CardsDiscarded, recovery.RestTaken),
    )
    commands = (
        *(characters.AddCharacter, characters.AmendCharacter, flips.TakeTest, flips.AddCard),
        *(consequences.Consequence, recovery.Trouble, recovery.Rest),
    )
    sheet_values = SheetValues
    settle_draws = True
    ready_made = READY_MADE

    def card_id(self, typed: str) -> str:
        return kit.playing_card_id(typed)

    def waiting(self, state: State) -> list[kit.Waiting]:
        return [
            kit.Waiting(who, ("add-card",), f"{state.name(who)} may add a card to the flip, or pass.")
            if test.waits_for == "add-card"
            else kit.Waiting(
                kit.GM, ("consequence",), f"The Guide gives {state.name(who)} a condition or a twist."
            )
            for who, test in state.table.tests.items()
        ]

    def pending(self, state: State) -> bool:
        return bool(state.table.tests)

    def cancel_pending(self, ref: Ref) -> None:
        for character in list(ref.table.tests):
            consequences.cancel_test(ref, character)

    def session_started(self, ref: Ref) -> None:
        for character in ref.state.in_play:
            if ref.settings.new_session == "keep-hand":
                hands.refill(ref, character, "HE-3")
                continue
            if character in ref.table.tests:
                consequences.cancel_test(ref, character, "HE-3")
            hands.deal_afresh(ref, character)

    def benched(self, ref: Ref, character: str) -> None:
        if character in ref.table.tests:
            consequences.cancel_test(ref, character)

    def unbenched(self, ref: Ref, character: str) -> None:
        if ref.in_session:
            hands.refill(ref, character, "HE-3")

    def settle(self, ref: Ref) -> None:
        for character in ref.state.play.characters:
            if ref.in_session:
                hands.refill(ref, character)
            exhaustion.count_colours(ref, character)

    def fault(self, state: State) -> str | None:
        for character in state.play.characters:
            name, flipped = state.name(character), state.count(character, "flip")
            if flipped and character not in state.table.tests:
                return f"{name} has no open test, so no card can lie in their flip."
            if not flipped and character in state.table.tests:
                return (
                    f"{name}'s open test needs a card in its flip. To drop the test, cancel what is pending."
                )
        return None
