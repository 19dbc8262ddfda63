"""The words of Worlds That Remember for its values and its requests."""

from projections.sentences.glossary import Asked, Glossary, RequestWords
from projections.sentences.words import listed

_CAUSES = {"card": "a card", "tag": "a Tag", "relic": "a relic", "world": "the world"}


def _play(asked: Asked) -> str:
    context = asked.body.get("context", [])
    contexts = [context] if isinstance(context, str) else context
    tags = [f"{use['tag']} ({use['approach']})" for use in asked.body.get("tags", ())]
    roll = f" in a {listed(contexts)} roll" if contexts else ""
    return f"to play a card{roll}" + (f", using {listed(tags)}" if tags else "")


def _removal(asked: Asked) -> str:
    source = f" ({asked.body['source']})" if asked.body.get("source") else ""
    fate = "trash" if asked.body.get("trash", True) else "be rid of"
    return f"to {fate} a Condition, by {_CAUSES[asked.body['cause']]}{source}"


GLOSSARY = Glossary(
    labels={
        "tags": "Tags",
        "tag": "",
        "approach": "as",
        "scene_tags": "Tags for the Scene",
        "fatigue": "Fatigue",
        "burden": "Burden",
        "scars": "Scars",
        "conditions": "Conditions",
        "next_roll": "dice for the next roll",
        "die": "",
        "source": "from",
        "no_support": "barred from Support",
        "to_ready": "cards to ready",
        "to_discard": "cards to discard",
        "scene": "Scene",
        "location": "Location",
        "locations": "Locations",
        "attention": "Attention",
        "doom": "Doom",
        "doom_segments": "the segments of Doom",
        "final_catastrophe": "Final Catastrophe",
        "defined_conditions": "Conditions of its own",
        "on_ready": "when readied",
        "gain_condition": "gives",
        "gain_ready_condition": "gives Ready",
        "ready_condition": "readies",
        "remove_condition": "removes",
        "ready_size": "the size of a Ready Hand",
        "support_fatigue": "the Fatigue that Support costs",
        "downtime_removes": "what Downtime removes",
    },
    character_fields=frozenset({"supporters"}),
    id_fields=frozenset({"location"}),
    maps_by_id=frozenset({"defined_conditions", "locations"}),
    terms={"cause": _CAUSES},
    groups={
        "step": ("roll",),
        "card": ("support",),
        "ruling": ("apply-effects", "arbitrate"),
        "character": ("change-tag",),
    },
    requests={
        "play": RequestWords("play", _play),
        "remove-condition": RequestWords("removal of a Condition", _removal),
        "discard": RequestWords("discard", lambda asked: "to discard, as a rule says"),
        "recover": RequestWords("recovery", lambda asked: "to recover"),
    },
)
