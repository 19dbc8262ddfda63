"""The words of Halcyon Aces for its values and its requests."""

from typing import get_args

from domain.games.halcyon_aces.recovery import REST_NAMES
from domain.games.halcyon_aces.state import Perk, Stat
from projections.sentences.glossary import Asked, Glossary, RequestWords
from projections.sentences.words import listed

_STATS = {stat: stat.title() for stat in get_args(Stat)}


def _terms(asked: Asked) -> str:
    target, bonuses = asked.body.get("target"), asked.body.get("bonuses")
    told = (
        f"{one['amount']:+} ({one.get('reason', 'Bonus')})".replace("-", "−", one["amount"] < 0)
        for one in bonuses or ()
    )
    return (f" against {asked.names.name(target)}" if target else "") + (
        f", with {listed(told)}" if bonuses else ""
    )


def _check(asked: Asked) -> str:
    return f"for a {_STATS[asked.body['stat']]} check against DC {asked.body['dc']}{_terms(asked)}"


def _strike(asked: Asked) -> str:
    return f"for a Strike{' as a Reaction' if asked.body.get('reaction') else ''}{_terms(asked)}"


def _technique(asked: Asked) -> str:
    techniques = asked.sheet.techniques if asked.sheet else ()
    name = next((one.name for one in techniques if one.id == asked.body["technique"]), "a Technique")
    return f"to use {name}{_terms(asked)}"


GLOSSARY = Glossary(
    labels={
        **_STATS,
        "stats": "",
        "vitality": "Vitality",
        "max_vitality": "maximum Vitality",
        "guard": "Guard",
        "resolve": "Resolve",
        "broken": "Broken",
        "perks": "Perks",
        "star_sign": "Star Sign",
        "ev_bonus": "bonus to EV",
        "techniques": "Techniques",
        "technique": "Technique",
        "second_wind_ready": "Second Wind ready",
        "short_rest_healing": "what a Short Rest would heal",
        "short_rest_ready": "Short Rest ready",
        "reaction_ready": "Reaction ready",
        "actions": "actions a turn",
        "order": "turn order",
        "checks": "the draw of",
        "active_guard": "Active Guard",
        "first_strike": "the turn's first Strike",
        "dc": "the DC",
        "amount": "",
        "reason": "for",
        "take": "what it takes",
        "critical_on": "the card that makes a critical",
        "breather_returns": "what a Breather returns",
        "short_rest_heals": "what a Short Rest heals",
        "resonant_soul": "Resonant Soul",
    },
    character_fields=frozenset({"order", "turn", "checks", "attacker", "target"}),
    id_fields=frozenset({"technique"}),
    terms={
        "stat": _STATS,
        "affinity": _STATS,
        "perks": {perk: perk.replace("-", " ").title() for perk in get_args(Perk)},
        "star_sign": {"comet": "the Comet"},
        "against": {"guard": "Guard", "resolve": "Resolve", "active-guard": "Active Guard", "dc": "the DC"},
        "purpose": {"strike": "Strike", "technique": "Technique", "active-guard": "Active Guard"},
        "critical_on": {"resonant-ace": "a resonant Ace", "ace": "any Ace", "never": "none"},
        "resonant_soul": {"keeps-card": "keeping the card", "cycles-only": "cycling only"},
    },
    groups={"step": ("end-turn", "defend"), "ruling": ("leave-combat",)},
    requests={
        "check": RequestWords("check", _check),
        "strike": RequestWords("Strike", _strike),
        "technique": RequestWords("Technique", _technique),
        "defend": RequestWords("Active Guard", lambda asked: f"to raise Active Guard{_terms(asked)}"),
        "rest": RequestWords("rest", lambda asked: f"for a {REST_NAMES[asked.body['kind']]}"),
    },
)
