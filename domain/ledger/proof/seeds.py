"""Whether each shuffle, pick and roll came from the seed that was due, with the cuts that were made."""

from domain.campaign.dealing import DeckCut
from domain.campaign.members import CampaignCreated
from domain.campaign.repairs import Rewound
from domain.campaign.transfers import CampaignExported, CampaignForked, CampaignImported, ForkTaken
from domain.campaign.unsealing import SecretsUnsealed
from domain.cards.chance import SeedUse, commitment_to, dice_of, order_of, seed_of
from domain.cards.piles import UNKNOWN
from domain.engine.dealers.facts import DeckShuffled, DiceRolled, SecretRenewed, SeedsCommitted
from domain.engine.events import Event, Fact
from domain.engine.layout import AnyLayout
from domain.engine.state import AnyState
from domain.ledger.proof.cards import CardCheck
from domain.ledger.proof.cuts import OwnCuts
from domain.ledger.proof.findings import Findings, require

_DIGEST = 32


def _calls_for_a_secret(fact: Fact) -> bool:
    match fact:
        case Rewound(reshuffle=asked) | SecretsUnsealed(seeds=asked) | ForkTaken(keep_order=asked):
            return asked
    return isinstance(fact, CampaignCreated | CampaignExported | CampaignImported | CampaignForked)


class SeedCheck:
    def __init__(self, game: AnyLayout, cards: CardCheck, own_cuts: OwnCuts, findings: Findings) -> None:
        self._game = game
        self._cards = cards
        self._own_cuts = own_cuts
        self._findings = findings
        # For this epoch, by `owner/kind`: the commitments, end to end, and the cut that each number used,
        # with the checker's own words that bind it.
        self._commitments: dict[str, bytearray] = {}
        self._cuts: dict[tuple[str, int], tuple[str, str | None]] = {}
        self._renewing_command = 0

    def check(self, event: Event, state: AnyState) -> None:
        """Check an event against the state, and the cards, from before it."""
        fact, chance = event.fact, event.chance
        dice = isinstance(fact, DiceRolled)
        hows = {move.how for move in event.moves}
        if state.record.dealing == "table":
            require(not (chance or hows & {"top", "picked"}), "The server deals in a campaign of real cards.")
            self._findings.reported += dice or "reported" in hows
            return
        require("reported" not in hows, "It rests on reported cards, in a campaign that the server deals.")
        uses = {"roll": dice, "shuffle": isinstance(fact, DeckShuffled), "pick": "picked" in hows}
        require(
            [use for use, due in uses.items() if due] == ([chance.use] if chance else []),
            "A shuffle, a pick or a roll uses one seed, and nothing else uses any.",
        )
        for move in event.moves:
            if move.how == "top":
                known = state.record.seeds.disclosed.get(move.owner, (0, 0))
                require(
                    state.play.holdings[move.owner].shuffle > known,
                    "It draws from a deck that was never shuffled, or whose order had been given away.",
                )
        if chance:
            self._check_turn(event, chance, state)
            self._recompute(event, chance, state)
        self._note(event, state)

    def _note(self, event: Event, state: AnyState) -> None:
        fact, seeds = event.fact, state.record.seeds
        if _calls_for_a_secret(fact):
            self._renewing_command = event.command.position
        elif isinstance(fact, SecretRenewed):
            require(
                self._renewing_command == event.command.position and fact.epoch == seeds.epoch + 1,
                "The server changes its secret, and nothing on record called for that.",
            )
            self._commitments, self._cuts, self._renewing_command = {}, {}, 0
        elif isinstance(fact, SeedsCommitted):
            for first in fact.commitments:
                key = f"{first.owner}/{first.kind}"
                require(
                    fact.epoch == seeds.epoch and key not in self._commitments,
                    "The server commits again to a seed that it was bound to already.",
                )
                self._commitments[key] = bytearray(_digest(first.digest))
                self._own_cuts.committed(first.owner)
        elif isinstance(fact, DeckCut):
            self._own_cuts.cut(event.character or "", fact.entropy)

    def _check_turn(self, event: Event, chance: SeedUse, state: AnyState) -> None:
        """What anyone can check, seed or no seed: the server had no choice of which one to use."""
        seeds, play, key = state.record.seeds, state.play, f"{chance.owner}/{chance.kind}"
        due = 1 + (play.used.get(key, 0) if play.epoch == seeds.epoch else 0)
        require(
            (chance.owner, chance.epoch, chance.number)
            == (state.owner(event.character or ""), seeds.epoch, due),
            "It uses another seed than the one that was due.",
        )
        require(key in self._commitments, "It uses a seed that the server had not committed to.")
        commitments, following = self._commitments[key], _digest(chance.next)
        if len(commitments) == due * _DIGEST:
            commitments += following
            if chance.kind == "shuffle" and (cut := seeds.cuts.get(chance.owner)):
                self._cuts[key, due] = (cut, self._own_cuts.take(chance.owner))
        require(self._committed(key, due + 1) == chance.next, "It changes the commitment to the next seed.")
        cut, own_words = self._cuts.get((key, due), ("", None))
        require(chance.cut == cut, "It does not use the cuts that members made for it.")
        if own_words is not None:
            self._own_cuts.count(own_words)

    def _committed(self, key: str, number: int) -> str:
        return self._commitments[key][(number - 1) * _DIGEST : number * _DIGEST].hex()

    def _recompute(self, event: Event, chance: SeedUse, state: AnyState) -> None:
        findings, seed, fact = self._findings, chance.seed, event.fact
        {"shuffle": findings.shuffles, "pick": findings.picks, "roll": findings.rolls}[chance.use].count(seed)
        if isinstance(fact, DiceRolled):
            require(all(0 < die.result <= die.sides <= 256 for die in fact.dice), "No die shows that result.")
        if seed is None:
            require(chance.order is None, "It gives an order without its seed.")
            return
        committed = self._committed(f"{chance.owner}/{chance.kind}", chance.number)
        require(commitment_to(seed) == committed, "Its seed is not the one that the server had committed to.")
        if secret := state.record.seeds.secret:
            derived = seed_of(secret, chance.owner, chance.kind, chance.number)
            require(seed == derived, "Its seed does not come from the campaign's secret.")
        if isinstance(fact, DiceRolled):
            rolled = dice_of(seed, [die.sides for die in fact.dice])
            require(
                rolled == [die.result for die in fact.dice], "The dice are not those that its seed gives."
            )
            return
        order = order_of(seed, chance.cut, chance.order or ())
        require(chance.order == order, "The order of the cards is not the one that its seed gives.")
        if chance.use == "pick":
            self._check_pick(event, order, state)

    def _check_pick(self, event: Event, order: list[str], state: AnyState) -> None:
        """A pick is among all of a pile's cards or, in a game that says so, all but its Conditions."""
        assert event.chance is not None
        move, *others = event.moves
        require(not others and move.owner == event.chance.owner, "A pick moves other cards as well.")
        pile, faces = self._cards.pile(move.owner, move.source or ""), state.play.holdings[move.owner].cards
        conditions = {card for card, face in faces.items() if face.public}
        left_out = conditions if self._game.picks_leave_out_conditions else set()
        require(
            len(set(order).difference(pile)) <= pile.count(UNKNOWN)
            and set(pile) - {UNKNOWN, *order} <= left_out
            and left_out.isdisjoint(order),
            "The pick was not made among the cards of the pile.",
        )
        picked = order[: move.count] if move.cards is None else [card.id for card in move.cards]
        require(picked == order[: move.count], "The cards picked are not those that its seed gives.")


def _digest(text: str) -> bytes:
    digest = bytes.fromhex(text)
    require(len(digest) == _DIGEST, "It has a commitment that is no SHA-256 digest.")
    return digest
