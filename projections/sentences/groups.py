"""Where each legal action belongs on a screen, so that no client has to know the commands or their labels."""

from collections.abc import Mapping, Sequence
from typing import Literal

from domain.engine.commands import Offer

Group = Literal[
    "step",
    "card",
    "action",
    "rest",
    "ruling",
    "table",
    "request",
    "undo",
    "mend",
    "character",
    "setup",
    "record",
    "repair",
    "cut",
    "dispute",
    "journal",
    "item",
    "preparation",
    "housekeeping",
]
# The verbs of each group.
Groups = Mapping[Group, Sequence[str]]

_SHARED: Groups = {
    "card": ("play", "discard"),
    "rest": ("rest",),
    "ruling": ("harm", "heal", "gain-condition", "remove-condition"),
    "table": ("start-session", "deal"),
    "request": ("approve", "decline"),
    "undo": ("undo", "take-back"),
    "mend": ("mend-card",),
    "character": (
        *("amend-character", "assign-character", "retire-character", "bench", "unbench"),
        *("show-cards", "report-cards"),
    ),
    "item": ("adjust-item", "give-item"),
    "preparation": ("prepare", "bring-in", "discard-prepared"),
    "record": ("note", "end-session", "change-settings"),
    "repair": ("cancel-pending", "rewind", "correct", "retcon"),
    "cut": ("cut-deck",),
    "dispute": ("open-dispute", "add-statement", "withdraw-dispute", "rule-dispute", "unseal"),
    "journal": ("write-page",),
    "housekeeping": ("rename-campaign", "close-campaign", "reopen-campaign"),
}


def by_verb(own: Groups) -> dict[str, Group]:
    """The groups of the shared verbs, and of a game's own."""
    return {verb: group for groups in (_SHARED, own) for group, verbs in groups.items() for verb in verbs}


def group_of(offer: Offer, listed: Mapping[str, Group]) -> Group:
    """A verb that is not listed is setup, a character's action or the table's."""
    command = offer.example
    group = listed.get(command.verb)
    if group is None:
        return "setup" if not command.needs_session else "action" if command.subject() else "table"
    if group == "card" and not any(o.owner for choice in offer.choices.values() for o in choice.options):
        # This offer of a card's command uses no card.
        return "action" if offer.choices else "step"
    return group
