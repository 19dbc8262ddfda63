"""Which commands a `play` key may send: a game's own, and those listed here. A new one is closed to it."""

from domain.campaign.disputes import RuleDispute
from domain.campaign.requests import Approve
from domain.engine.commands import Command
from domain.engine.rulebook import Rulebook
from domain.engine.state import AnyState, Scope

_OF_PLAY = frozenset(
    [
        *("start-session", "deal", "end-session", "note", "write-page"),
        *("cut-deck", "show-cards", "report-cards", "call-for-cards", "approve", "decline"),
        *("open-dispute", "add-statement", "withdraw-dispute", "rule-dispute"),
        *("adjust-item", "give-item", "prepare", "discard-prepared", "bring-in", "bench", "unbench"),
    ]
)


def scope_of(name: str) -> Scope:
    return "play" if "." in name or name in _OF_PLAY else "full"


def scope_needed(rulebook: Rulebook, state: AnyState, command: Command) -> Scope:
    """An approval or a ruling that carries out a repair needs what the repair does."""
    if isinstance(command, Approve) and (request := state.play.requests.get(command.request)):
        return scope_of(request.command)
    if isinstance(command, RuleDispute) and command.verdict in ("corrected", "rewound", "retconned"):
        return "full"
    return scope_of(rulebook.names[type(command)])
