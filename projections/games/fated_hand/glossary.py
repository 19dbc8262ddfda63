"""Fated Hand's words for its values and its requests."""

from domain.games.fated_hand.cards import ATTRIBUTES
from projections.sentences.glossary import Asked, Glossary, RequestWords

_RESTS = {"breather": "a breather", "short": "a short rest", "full": "a full rest"}
_PILES = {"discard": "Discard", "exhaust": "Exhaust"}


def _terms(asked: Asked) -> str:
    target, challenge = asked.body.get("target"), asked.body.get("challenge")
    aim = f", aimed at {asked.names.name(target)}" if target else ""
    return aim + (f", needing {challenge['attribute'].title()} {challenge['target']}" if challenge else "")


def _use(asked: Asked) -> str:
    abilities = asked.sheet.abilities if asked.sheet else ()
    name = next((ability.name for ability in abilities if ability.id == asked.body["ability"]), "an ability")
    return f"to use {name}{_terms(asked)}"


def _act(asked: Asked) -> str:
    return "to do something that needs no card" if asked.body.get("trivial") else f"to act{_terms(asked)}"


def _rest(asked: Asked) -> str:
    return f"for {_RESTS[asked.body['kind']]}{' in a safe place' if asked.body.get('safe') else ''}"


GLOSSARY = Glossary(
    labels={
        **{attribute: attribute.title() for attribute in ATTRIBUTES},
        "base": "Base",
        "current": "",
        "burns": "Burns",
        "max_health": "maximum health",
        "band": "range",
        "conditions": "Conditions",
        "ongoing": "ongoing cards",
        "hand_size": "Hand size",
        "reactive_burn": "leave to Burn off-turn",
        "mode": "play",
        "round": "Round",
        "active": "activating",
        "activated": "done this Round",
        "may_activate": "next to activate",
        "demanded": "cards owed",
        "demanded_health": "health owed",
        "defined_conditions": "Conditions of its own",
        "challenge": "Challenge",
        "attribute": "",
        "goes_to": "bound for",
        "on_ready": "when drawn",
        "gain_condition": "gives",
        "remove_condition": "removes",
        "burn_commits": "Burning as a commitment",
        "recycle_exhausts": "the cards Exhausted by a recycle",
    },
    character_fields=frozenset({"active", "activated", "may_activate", "target"}),
    id_fields=frozenset({"ability"}),
    maps_by_id=frozenset({"defined_conditions"}),
    terms={
        "attribute": {attribute: attribute.title() for attribute in ATTRIBUTES},
        "band": {"engaged": "Engaged", "near": "Near", "far": "Far"},
        "mode": {"rounds": "Rounds"},
        "goes_to": _PILES,
        "reactive_burn": {pile: f"yes, into {name}" for pile, name in _PILES.items()},
    },
    groups={
        "step": ("activate", "end-activation", "resolve", "pass"),
        "card": ("burn",),
        "ruling": ("draw-step",),
        "table": ("interrupt", "demand-cost", "adjudicate"),
    },
    requests={
        "play": RequestWords("play", lambda asked: f"to Play a card{_terms(asked)}"),
        "use": RequestWords("action", _use),
        "act": RequestWords("action", _act),
        "draw-step": RequestWords("Draw step", lambda asked: "for a Draw step"),
        "rest": RequestWords("rest", _rest),
    },
)
