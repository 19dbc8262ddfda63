"""Whether the members, sessions, disputes and positions that an event names are ones that it could."""

import msgspec

from domain.campaign.characters import CharacterAdded, CharacterAssigned
from domain.campaign.decks import DeckUploaded
from domain.campaign.disputes import DisputeOpened, DisputeRuled, DisputeWithdrawn, StatementAdded
from domain.campaign.erasure.facts import TextErased
from domain.campaign.housekeeping import MemberRenamed
from domain.campaign.journal import PageWritten
from domain.campaign.keys import KeyIssued, KeyRevoked
from domain.campaign.members import MemberAdded
from domain.campaign.preparation import Prepared, joining_commands
from domain.campaign.repairs import Rewound
from domain.campaign.requests import RequestMade
from domain.campaign.retcons.facts import CommandEdited, RequestRetconned, Retconned
from domain.campaign.sessions import SessionEnded, SessionStarted
from domain.engine.dealers.facts import SecretRenewed
from domain.engine.events import Event
from domain.engine.rulebook import Rulebook
from domain.engine.state import GM, HOST, AnyState
from domain.ledger.proof.findings import require

# The index keeps a page's audience in a key, which PostgreSQL bounds. No list of real members is as long.
_AUDIENCE_BYTES = 2_000


def check_references(event: Event, rulebook: Rulebook, state: AnyState) -> None:
    """`state` is that before the event."""
    record, fact, position = state.record, event.fact, event.position
    known = {GM, *record.seats, *([event.character] if isinstance(fact, CharacterAdded) else [])}
    owners = {event.character, *(move.owner for move in event.moves)} - {None}
    require(owners <= known, "It is about a character who never joined.")
    if event.via is not None:
        require(0 < event.via < event.command.position, "It was sent with a key that was not yet made.")
    if event.via is not None and event.command.position == position:
        keys = [(key.member, key.position) for key in record.keys.values()]
        require((event.actor, event.via) in keys, "It was sent with a key that its sender does not have.")
    session = record.session
    match fact:
        case SessionStarted(number):
            require(session is None and number == record.sessions + 1, "It starts a session out of turn.")
            session = number
        case SessionEnded(number):
            require(number == session, "It ends a session that is not running.")
        case MemberAdded(member):
            require(member not in (HOST, *record.members), "It adds a member whose id is taken.")
        case KeyIssued(key):
            require(event.actor in record.members and key not in record.keys, "It makes a key out of turn.")
        case KeyRevoked(key):
            require(key in record.keys, "It revokes a key that there is not.")
        case MemberRenamed(member) | TextErased(str(member)):
            require(member in record.members, "It is about someone who is no member.")
        case CharacterAdded(player=player) | CharacterAssigned(player=player):
            require(player is None or player in record.members, "Its player is no member.")
        case Rewound(to):
            require(0 < to < position, "It rewinds to a position that does not come before it.")
        case DisputeOpened(number, first, through):
            require(number == record.disputes + 1, "It opens a dispute out of turn.")
            require(0 < first <= through < position, "It disputes positions that do not come before it.")
        case StatementAdded(number) | DisputeWithdrawn(number) | DisputeRuled(number):
            require(number in record.open_disputes, "It is about a dispute that is not open.")
        case PageWritten():
            _check_page(fact, event, state)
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
        case Prepared(name=str(), command=command):
            require(command in joining_commands(rulebook), "It prepares nothing that could join the table.")
        case SecretRenewed(secret=str(secret)):
            require(len(bytes.fromhex(secret)) == 32, "Its secret does not have 32 bytes.")
        case DeckUploaded(cards=list(cards)):
            for card in cards:
                msgspec.convert(card, rulebook.game.design)
    require(event.session == session, "It names another session than the one that is running.")


def _check_page(fact: PageWritten, event: Event, state: AnyState) -> None:
    record = state.record
    in_turn = fact.page == record.pages + 1 if fact.revision == 1 else 0 < fact.page <= record.pages
    require(in_turn and fact.revision > 0, "It writes a page out of turn.")
    named = {fact.author, *(fact.audience if isinstance(fact.audience, list) else ())}
    require(named <= record.members.keys(), "Its page is by or for someone who is no member.")
    require(event.audience == fact.sealed_for(record), "Its page is not sealed for those who may read it.")
    require(len((event.audience or "").encode()) <= _AUDIENCE_BYTES, "Its page has too many readers.")
    require(fact.character in (None, *record.seats), "It is about a character who never joined.")
    require(fact.session is None or 0 < fact.session <= record.sessions, "Its page is about no session.")
