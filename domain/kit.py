"""All that a game may import from outside its own folder."""

from msgspec import UNSET, Struct, UnsetType

from domain import limits
from domain.campaign.amendments import AmendCharacter, MoreCopies
from domain.campaign.characters import (
    AddCharacter,
    AddUnit,
    CharacterAdded,
    CharacterRetired,
    DeckGiven,
    give_deck,
    unused_id,
)
from domain.campaign.decks import cards_from
from domain.campaign.retcons.facts import TableRetconned
from domain.cards.card import Card, CardName, Design
from domain.cards.piles import TRASH, Visibility
from domain.cards.playing_cards import Colour, PlayingCard, Rank, Suit, playing_card_id
from domain.engine.commands import (
    CharacterCommand,
    Choice,
    Command,
    Judgement,
    Offer,
    Offers,
    Option,
    among_cards,
    among_characters,
)
from domain.engine.dealers.facts import CardsDrawn
from domain.engine.draft import Rules
from domain.engine.events import CardFact, Event, Fact
from domain.engine.game import Game, Rule, Waiting
from domain.engine.referee import AnyReferee, Referee
from domain.engine.state import CAUSES_KEPT, GM, AnyState, Settings, State
from domain.fields import (
    CardId,
    CardIds,
    CharacterId,
    ConditionId,
    Count,
    IdOrName,
    Name,
    Slug,
    Statement,
    Text,
    lying_in,
    refers_to,
    shape,
)
from domain.mechanics.abilities import names_by_id, with_ids
from domain.mechanics.commitments import BreakdownPart, CardBurned, CardPlayed, CardsDiscarded, total
from domain.mechanics.conditions import (
    Condition,
    ConditionGained,
    ConditionRemoved,
    Conditions,
    ConditionTriggered,
    GainCause,
    GainSource,
    RemovalCause,
    TriggersStopped,
    conditions_of,
    no_room_for_condition,
    skipped_if_no_room,
)
from domain.mechanics.decks import (
    PlayingCards,
    among_decks,
    give_standard_deck,
    offering_decks,
    offering_missing_cards,
    playing_cards,
)
from domain.mechanics.definitions import (
    ConditionDefined,
    among_conditions,
    condition_names,
    define_condition,
    unknown_condition,
)
from domain.mechanics.effects import Effect, EffectSkipped, steps
from domain.mechanics.health import DamageHealed, DamageTaken, Harm, Heal, Track
from domain.mechanics.rests import RestTaken, choose_cards, half
from domain.names import Names, id_for, spelling_of
from domain.references import with_references_replaced
from domain.refusals import Forbidden, Invalid, NoRoom, NotFound, Refusal
