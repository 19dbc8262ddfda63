"""Whether the members, sessions, disputes and positions that an event names are ones that it could."""

import msgspec

from domain.campaign.characters import CharacterAdded, CharacterAssigned
from domain.campaign.decks import DeckUploaded
from domain.campaign.disputes import DisputeOpened, DisputeRuled, DisputeWithdrawn, StatementAdded
from domain.campaign.members import MemberAdded
from domain.campaign.repairs import Rewound
from domain.campaign.requests import RequestMade
from domain.campaign.retcons.facts import CommandEdited, RequestRetconned, Retconned
from domain.campaign.sessions import SessionEnded, SessionStarted
from domain.engine.dealers.facts import SecretRenewed
from domain.engine.events import Event
from domain.engine.rulebook import Rulebook
from domain.engine.state import GM, HOST, AnyState
from domain.ledger.proof.findings import require


def check_references(event: Event, rulebook: Rulebook, state: AnyState) -> None:
    """`state` is that before the event."""
    record, fact, position = state.record, event.fact, event.position
    known = {GM, *record.seats, *([event.character] if isinstance(fact, CharacterAdded) else [])}
    owners = {event.character, *(move.owner for move in event.moves)} - {None}
    require(owners <= known, "It is about a character who never joined.")
    session = record.session
    match fact:
        case SessionStarted(number):
            require(session is None and number == record.sessions + 1, "It starts a session out of turn.")
            session = number
        case SessionEnded(number):
            require(number == session, "It ends a session that is not running.")
        case MemberAdded(member):
            require(member not in (HOST, *record.members), "It adds a member whose id is taken.")
        case CharacterAdded(player=player) | CharacterAssigned(player=player):
            require(player is None or player in record.members, "Its player is no member.")
        case Rewound(to):
            require(0 < to < position, "It rewinds to a position that does not come before it.")
        case DisputeOpened(number, first, through):
            require(number == record.disputes + 1, "It opens a dispute out of turn.")
            require(0 < first <= through < position, "It disputes positions that do not come before it.")
        case StatementAdded(number) | DisputeWithdrawn(number) | DisputeRuled(number):
            require(number in record.open_disputes, "It is about a dispute that is not open.")
        case RequestMade(number, command):
            require(number == position and command in rulebook.commands, "It asks for no known command.")
        case Retconned(first=first):
            require(0 < first <= position, "It changes positions that do not come before it.")
        case CommandEdited(first=first, last=last, command=command):
            require(
                0 < first <= last < position and command in rulebook.commands, "It edits no earlier command."
            )
        case RequestRetconned(command=command):
            require(command in rulebook.commands, "It asks for no known command.")
        case SecretRenewed(secret=str(secret)):
            require(len(bytes.fromhex(secret)) == 32, "Its secret does not have 32 bytes.")
        case DeckUploaded(cards=list(cards)):
            for card in cards:
                msgspec.convert(card, rulebook.game.design)
    require(event.session == session, "It names another session than the one that is running.")
