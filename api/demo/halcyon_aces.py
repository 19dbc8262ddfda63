"""Three sessions of Halcyon Aces. Each choice is made from the legal actions, so any shuffle will do."""

from typing import Any

import msgspec

from api.demo.between_sessions import prepare_a_rival, share_the_spoils
from api.demo.stage import Stage
from domain.games.halcyon_aces.ready_made import ISOLDE, KAEL, PELL

NAME = "The Salt Road"

PLAYERS = {"kael": "Ana", "isolde": "Bram", "pell": "Chidi"}


def play(stage: Stage) -> None:
    for character in (KAEL, ISOLDE, PELL):
        player = PLAYERS[character.id or ""]
        stage.join(player)
        stage.send(player, "add-character", **msgspec.to_builtins(character))
    _the_wreck(stage)
    share_the_spoils(stage)
    _the_toll_tower(stage)
    prepare_a_rival(stage)
    _the_white_flats(stage)


def _the_wreck(stage: Stage) -> None:
    stage.send("GM", "start-session", title="The wreck of the Petrel")
    stage.send(
        "GM", "note", text="The mail ship Petrel lies on the salt, three days overdue, with her lamps lit."
    )
    _check(stage, "pell", "mind", 10, "Read the tracks around the hull")
    _check(stage, "kael", "body", 12, "Force the cargo hatch", bonuses=[{"amount": 1, "reason": "Crowbar"}])
    _check(stage, "isolde", "spirit", 11, "Listen to what the lamps remember")
    stage.send("GM", "add-enemy", id="wrecker", name="Wrecker", vitality=22, guard=8, resolve=7, actions=2)
    stage.send(
        "GM",
        "add-enemy",
        id="hound",
        name="Salt Hound",
        vitality=9,
        guard=7,
        resolve=5,
        actions=1,
        fixed_value=11,
    )
    _fight(stage, ["wrecker", "hound"], rounds=2)
    stage.send("Chidi", "note", text="The mailbags are gone, but the wrecker carried a toll token.")
    for character in PLAYERS:
        _rest(stage, character, "short")
    stage.send("GM", "end-session", summary="The crew drove off the wreckers, and found a toll token.")


def _the_toll_tower(stage: Stage) -> None:
    warden = {
        "id": "warden",
        "name": "Warden Oss",
        "stats": {"body": 3, "heart": 1, "mind": 2, "spirit": 2},
        "vitality": 48,
        "guard": 10,
        "resolve": 8,
        "actions": 2,
        "weapon": {"name": "Toll chain", "bonus": 1, "stat": "body"},
    }
    stage.send("GM", "prepare", name="The tower's keeper", command="halcyon-aces.add-enemy", body=warden)
    stage.send("GM", "start-session", title="The toll tower")
    _check(stage, "pell", "heart", 13, "Pass for couriers at the gate")
    _check(stage, "kael", "body", 11, "Climb the chain", bonuses=[{"amount": -2, "reason": "Salt crust"}])
    stage.send("Bram", "note", text="Isolde knows the warden's seal, and has not said so.", audience="gm")
    stage.send("GM", "bring-in", name="The tower's keeper")
    _fight(stage, ["warden"], rounds=3)
    stage.send("GM", "harm", character="kael", amount=99, reason="He holds the gate as the tower comes down")
    stage.send("GM", "heal", character="kael", amount=4, reason="Pell digs him out")
    if not stage.sheet("pell")["broken"]:
        _take(stage, "pell", "second-wind")
    for character in PLAYERS:
        _rest(stage, character, "full")
    stage.send("GM", "amend-character", character="pell", stats={"mind": 4}, reason="The warden's ciphers")
    stage.send("GM", "end-session", summary="The tower fell. The mail has gone north, over the flats.")
    stage.send("GM", "discard-prepared", name="The tower's keeper")


def _the_white_flats(stage: Stage) -> None:
    stage.send("GM", "bench", character="isolde", reason="Bram is running late")
    stage.send("GM", "start-session", title="The white flats")
    _check(stage, "pell", "mind", 12, "Steer by the stars")
    _check(stage, "kael", "body", 10, "Haul the skiff over the ridge")
    _rest(stage, "kael", "breather")
    stage.send("GM", "unbench", character="isolde")
    _check(stage, "isolde", "spirit", 13, "Tell the mirage from the lighthouse")
    stage.send(
        "GM", "note", text="The lighthouse door is barred from outside, and someone within is knocking."
    )
    stage.send("Ana", "check", character="kael", stat="body", dc=12, description="Lift the bar")


def _member(character: str) -> str:
    return PLAYERS.get(character, "GM")


def _offered(stage: Stage, character: str, verb: str) -> list[dict[str, Any]]:
    actions = stage.actions(_member(character))
    return [
        a["example"] for a in actions if (a["command"], a["character"]) == (f"halcyon-aces.{verb}", character)
    ]


def _take(stage: Stage, character: str, verb: str) -> bool:
    """Take the first offer of a command, which is the best card to play or the boldest defence."""
    offers = _offered(stage, character, verb)
    if offers:
        stage.send(_member(character), verb, **offers[0])
    return bool(offers)


def _check(stage: Stage, character: str, stat: str, dc: int, description: str, **more: Any) -> None:
    stage.send(
        _member(character), "check", character=character, stat=stat, dc=dc, description=description, **more
    )
    _take(stage, character, "play")


def _rest(stage: Stage, character: str, kind: str) -> None:
    [rest] = [offer for offer in _offered(stage, character, "rest") if offer["kind"] == kind]
    asked = stage.send(_member(character), "rest", **rest)
    stage.approve(asked)


def _standing(stage: Stage, characters: list[str]) -> list[str]:
    return [character for character in characters if not stage.sheet(character)["broken"]]


def _fight(stage: Stage, enemies: list[str], rounds: int) -> None:
    stage.send("GM", "start-combat", characters=[*PLAYERS, *enemies])
    while stage.board["round"] <= rounds and _standing(stage, enemies) and _standing(stage, [*PLAYERS]):
        character = stage.board["turn"]
        _take_turn(stage, character, enemies if character in PLAYERS else [*PLAYERS])
        stage.send(_member(character), "end-turn", character=character)
    stage.send("GM", "end-combat")
    for enemy in enemies:
        stage.send(
            "GM",
            "retire-character",
            character=enemy,
            reason="Fled" if _standing(stage, [enemy]) else "Beaten",
        )


def _take_turn(stage: Stage, character: str, foes: list[str]) -> None:
    member, sheet = _member(character), stage.sheet(character)
    if character == "kael" and stage.board["round"] == 2:
        _take(stage, character, "recover")
    elif sheet["techniques"]:
        _attack(stage, character, foes, "technique", technique=sheet["techniques"][0]["id"])
    _attack(stage, character, foes, "strike")
    if stage.sheet(character)["actions_left"]:
        stage.send(member, "spend-action", character=character, description="Stride to better ground")


def _attack(stage: Stage, character: str, foes: list[str], verb: str, **fields: Any) -> None:
    if standing := _standing(stage, foes):
        target = max(standing, key=lambda foe: stage.sheet(foe)["vitality"])
        stage.send(_member(character), verb, character=character, target=target, **fields)
        _take(stage, character, "play")
        if stage.board["attack"]:
            _take(stage, target, "defend")
            _take(stage, target, "play")
