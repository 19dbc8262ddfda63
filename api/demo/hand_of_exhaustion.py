"""The Drowned Bell: three sessions of Hand of Exhaustion."""

from typing import Any

import msgspec

from api.demo.between_sessions import prepare_a_rival, share_the_spoils
from api.demo.stage import Stage
from domain.cards.playing_cards import STANDARD_DECK, PlayingCard
from domain.games.hand_of_exhaustion.flips import value_of
from domain.games.hand_of_exhaustion.ready_made import READY_MADE

NAME = "The Drowned Bell"
PLAYERS = {"odile": "Ines", "tobit": "Marek", "wren": "Sunniva"}


def play(stage: Stage) -> None:
    for ready in READY_MADE:
        player = PLAYERS[ready.id or ""]
        stage.join(player)
        stage.send(player, "add-character", **msgspec.to_builtins(ready))
    _the_causeway(stage)
    share_the_spoils(stage)
    _the_sunken_nave(stage)
    prepare_a_rival(stage)
    _the_belfry(stage)


def _the_causeway(stage: Stage) -> None:
    stage.send("GM", "start-session", title="The causeway")
    stage.send(
        "GM", "note", text="A bell has rung under Harrow Mere for three nights, and the water is rising."
    )
    _test(stage, "odile", 8, "Pole the punt over the causeway", "A wrenched shoulder", skill="Ferry pilot")
    _test(stage, "tobit", 11, "Find the steeple in the fog", "Hours of staring at grey", equipment=True)
    _test(stage, "wren", 12, "Leap to the lychgate", "Soaked to the skin", facts=["trait"])
    _test(stage, "odile", 13, "Moor against the current", twist="The punt drifts off with the food")
    worst = _hand(stage, "wren")[0].id
    _ask(stage, "wren", "trouble", fact="vice", card=worst, description="She robs the offering box")
    _test(
        stage, "wren", 10, "Slip past the sexton", "A bad fright", skill="Climbing", facts=["trait", "vice"]
    )
    _rest(stage, "tobit", "hour")
    stage.send("GM", "end-session", summary="The three reach the church roof, with no way back.")


def _the_sunken_nave(stage: Stage) -> None:
    stage.send("GM", "start-session", title="The sunken nave")
    stage.send("Marek", "note", text="Tobit has kept the sexton's letter to himself.", audience="gm")
    _test(
        stage, "tobit", 9, "Read the founders' stone", "The words will not leave him", skill="Old languages"
    )
    for task, price in [
        ("Dive for the crypt key", "Burning lungs"),
        ("Dive again, deeper", "Ringing ears"),
        ("Force the crypt door", "Torn hands"),
        ("Hold the door against the flood", "The dark closes in"),
    ]:
        _test(stage, "odile", 13, task, price)
    _test(stage, "wren", 7, "Bind Odile's wounds", "Shaking fingers", skill="Field medic", equipment=True)
    for character in PLAYERS:
        _rest(stage, character, "overnight")
    stage.send("GM", "end-session", summary="They sleep in the organ loft, and the bell rings above them.")


def _the_belfry(stage: Stage) -> None:
    stage.send("GM", "start-session", title="The belfry")
    _test(stage, "tobit", 10, "Work out what swings the bell", "No plain cause", facts=["belief", "vice"])
    _test(stage, "odile", 9, "Rig a line up the tower", "Rope burns", skill="Knots", equipment=True)
    stage.send("GM", "note", text="The clapper is within reach. Wren has seen her flip: will she add a card?")
    fields: dict[str, Any] = {
        "skill": "Climbing",
        "facts": ["belief", "trait"],
        "description": "Muffle the bell",
    }
    stage.send(PLAYERS["wren"], "test", character="wren", target=12, **fields)


def _test(
    stage: Stage, character: str, target: int, task: str, condition: str = "", twist: str = "", **helps: Any
) -> None:
    """Play a test to its end. One who is overwhelmed sleeps it off first."""
    if stage.sheet(character)["overwhelmed"]:
        _rest(stage, character, "overnight")
    player, facts = PLAYERS[character], len(helps.get("facts", ()))
    card = _best_card(stage, character) if facts == 1 else None
    stage.send(player, "test", character=character, target=target, description=task, card=card, **helps)
    if facts > 1:
        stage.send(player, "add-card", character=character, card=_best_card(stage, character))
    if character in stage.board["tests"]:
        kind = "twist" if twist else "condition"
        stage.send("GM", "consequence", character=character, kind=kind, description=twist or condition)


def _hand(stage: Stage, character: str) -> list[PlayingCard]:
    """The hand, worst card first."""
    return sorted((STANDARD_DECK[card["id"]] for card in stage.cards(character, "hand")), key=value_of)


def _best_card(stage: Stage, character: str) -> str | None:
    barred = stage.sheet(character)["unwell"]
    return next((card.id for card in reversed(_hand(stage, character)) if card.colour not in barred), None)


def _rest(stage: Stage, character: str, kind: str) -> None:
    worst = [card.id for card in _hand(stage, character)]
    _ask(stage, character, "rest", kind=kind, cards=worst[:1] if kind == "hour" else worst[:-2])


def _ask(stage: Stage, character: str, verb: str, **fields: Any) -> None:
    stage.approve(stage.send(PLAYERS[character], verb, character=character, **fields))
