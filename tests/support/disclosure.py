"""Trying a command leaves no trace, so neither an offer nor a refusal may depend on a secret."""

import msgspec
from msgspec.structs import replace

from api.http.problems import problem_response
from api.schemas import parse
from domain.campaign.requests import submit
from domain.cards.piles import UNKNOWN
from domain.cards.playing_cards import STANDARD_DECK
from domain.engine.secrecy import Sight
from domain.refusals import Refusal
from projections.reader import Reader
from projections.views.actions import legal_actions


def check_examples_disclose_nothing(table, member):
    """No example lets anyone read a secret that exists. It shows only cards that it names, draws or plays."""
    before = table.campaign.state
    for action in table.actions(member):
        ref = _tried(table, before, member, action["command"], action["example"])
        record = ref.state.record
        for reader in before.record.members:
            gained = Sight.of(record, reader).audiences - Sight.of(before.record, reader).audiences
            assert gained <= {f"cards:{new}" for new in record.seats.keys() - before.record.seats}, action
        for opening in set(record.openings) - set(before.record.openings):
            already = [range(old.first, old.last + 1) for old in before.record.openings]
            for position in range(opening.first, opening.last + 1):
                if not any(position in old for old in already):
                    assert not table.past.state_at(position).play.holdings, action
        shown_in_place = {
            card.id
            for event in ref.events
            for move in event.moves
            if move.audience is None and move.source == move.target
            for card in move.cards or ()
        }
        assert all(f'"{card}"' in msgspec.json.encode(action["example"]).decode() for card in shown_in_place)


def check_trials_tell_nothing(table, outsider, bot):
    """A member is offered and refused the same at a twin table, whose secrets are made up."""
    real, twin = _reader(table, outsider), _reader(table, outsider)
    vars(twin)["whole_state"] = _with_other_secrets(real, bot.random)
    assert twin.seen == real.seen
    environment = table.host.ledger.environment
    assert legal_actions(environment, twin) == legal_actions(environment, real)
    for command, body in _probes(table, outsider, bot):
        outcomes = [_outcome(table, each.whole_state, outsider, command, body) for each in (real, twin)]
        assert outcomes[0] == outcomes[1], (command, body)


def _probes(table, outsider, bot):
    """The member's own actions, varied. Those of the players, which name their cards. Blind corrections."""
    for member in dict.fromkeys([outsider, *bot.players]):
        for action in table.actions(member):
            yield action["command"], bot._varied(action) if member == outsider else action["example"]
    state, game = table.campaign.state, table.campaign.rulebook.game
    for owner, holding in state.play.holdings.items():
        for pile in game.piles:
            count = bot.random.randint(1, max(1, len(holding.piles[game.deck])))
            yield "correct", {"moves": [{"owner": owner, "from": game.deck, "to": pile, "count": count}]}
            for card in bot.random.sample(sorted(holding.cards), min(1, len(holding.cards))):
                named = bot.random.choice([card, holding.cards[card].name])
                yield (
                    "correct",
                    {"moves": [{"owner": owner, "from": pile, "to": "discard", "cards": [named]}]},
                )
                yield "amend-character", {"character": owner, "remove_cards": [named]}


def _reader(table, member):
    presentation = table.host.service.games[table.game]
    return Reader(table.past, presentation, table.members[member], table.campaign.head)


def _tried(table, state, member, command, body):
    ref = table.host.ledger.environment.referee(table.past, state, table.members[member], command)
    submit(ref, parse(body, ref.rulebook.commands[command]))
    return ref


def _outcome(table, state, member, command, body):
    try:
        _tried(table, state, member, command, body)
    except Refusal as refusal:
        return problem_response(refusal).json
    return "accepted"


def _with_other_secrets(reader, random):
    """The state with another secret, and with other cards in another order wherever the reader sees none."""
    game = reader.presentation.game
    state = reader.campaign.rulebook.evolution.copy(reader.whole_state)
    if state.record.seeds.secret:
        state.record.seeds.secret = random.randbytes(32).hex()
    # An approval or a report stands or falls by the cards that its player named, so those stay.
    named = msgspec.json.encode([state.play.requests, state.play.reported]).decode().casefold()
    for owner, holding in state.play.holdings.items():
        seen = reader.seen.play.holdings[owner]
        placed = {card for pile in seen.piles.values() for card in pile} - {UNKNOWN}
        loose = [
            card
            for card in holding.cards.values()
            if card.id not in placed and f'"{card.id}"'.casefold() not in named
        ]
        private = [card for card in loose if not card.public]
        others = _other_cards(private, holding, seen, game, random)
        swapped = {old.id: new for old, new in zip(private, others, strict=True)}
        if gone := swapped.keys() - {face.id for face in others}:
            kept = {card: face for card, face in holding.cards.items() if card not in gone}
            holding.cards = kept | {face.id: face for face in others}
        for pile in holding.piles.values():
            pile[:] = [swapped[card].id if card in swapped else card for card in pile]
        deck = holding.piles[game.deck]
        unknown = [card for card in deck if card not in placed]
        random.shuffle(unknown)
        deck[:] = [card if card in placed else unknown.pop() for card in deck]
    return state


def _other_cards(cards, holding, seen, game, random):
    """As many cards: the same in another order or, if the deck list is hidden, different ones."""
    if all(card.id in seen.cards for card in cards):
        return random.sample(cards, len(cards))
    if game.design is None:
        free = [card for card in STANDARD_DECK.values() if card in cards or card.id not in holding.cards]
        return random.sample(free, len(cards))
    return [replace(random.choice(cards), id=f"other-{n}", name=f"Other {n}") for n in range(len(cards))]
