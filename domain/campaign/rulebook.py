"""The facts and commands that every campaign has, and the rulebook that joins them to a game's own."""

from collections.abc import Iterator, Sequence
from importlib import import_module

from domain.campaign import (
    amendments,
    belongings,
    bench,
    characters,
    corrections,
    dealing,
    decks,
    disputes,
    housekeeping,
    journal,
    keys,
    members,
    preparation,
    previews,
    real_cards,
    repairs,
    requests,
    sessions,
    taking_back,
    transfers,
    unsealing,
)
from domain.campaign.erasure.commands import EraseMember, Redact
from domain.campaign.erasure.facts import TextErased
from domain.campaign.retcons import facts as retconned
from domain.campaign.retcons.command import Retcon
from domain.engine.commands import Command
from domain.engine.dealers import facts as dealt
from domain.engine.events import Fact
from domain.engine.game import AnyGame
from domain.engine.rulebook import Rulebook
from domain.listing import modules_in, require_listed

# Raise this when a command of every game, or a shared mechanic, comes to be decided otherwise.
RULES_VERSION = 1

FACTS: Sequence[type[Fact]] = (
    *(members.CampaignCreated, members.MemberAdded, members.TokenReissued, members.MemberRevoked),
    *(sessions.SessionStarted, sessions.SessionEnded, sessions.NoteWritten, sessions.SettingsChanged),
    *(characters.CharacterAdded, characters.CharacterAssigned, characters.CharacterRetired),
    *(characters.DeckGiven, decks.DeckUploaded, amendments.CharacterRenamed, amendments.CharacterAmended),
    *(amendments.ExtrasChanged, belongings.ItemAdjusted, belongings.ItemGiven, retconned.ItemRetconned),
    *(preparation.Prepared, preparation.PreparedDiscarded, preparation.BroughtIn),
    *(bench.CharacterBenched, bench.CharacterUnbenched),
    *(dealt.CardsDrawn, dealt.DeckShuffled, dealt.DiceRolled, dealt.SecretRenewed, dealt.SeedsCommitted),
    *(sessions.SessionDealt, dealing.DeckCut, dealing.CardsShown),
    *(dealt.CardsReported, real_cards.CardsCalled, real_cards.CardMended),
    *(requests.RequestMade, requests.RequestApproved, requests.RequestDeclined, requests.PendingCancelled),
    *(repairs.Rewound, corrections.Corrected, unsealing.SecretsUnsealed),
    *(retconned.Retconned, retconned.CommandEdited, retconned.SheetRetconned, retconned.CardsRetconned),
    *(retconned.RequestRetconned, retconned.TableRetconned, previews.PreviewTaken),
    *(disputes.DisputeOpened, disputes.StatementAdded, disputes.DisputeWithdrawn, disputes.DisputeRuled),
    *(housekeeping.CampaignRenamed, housekeeping.MemberRenamed, decks.UploadRemoved),
    *(housekeeping.CampaignClosed, housekeeping.CampaignReopened, TextErased),
    *(transfers.CampaignExported, transfers.CampaignImported, transfers.ForkTaken, transfers.CampaignForked),
    *(journal.PageWritten, keys.KeyIssued, keys.KeyRevoked),
)
COMMANDS: Sequence[type[Command]] = (
    *(sessions.StartSession, sessions.Deal, sessions.EndSession, sessions.Note, sessions.ChangeSettings),
    *(characters.AssignCharacter, characters.RetireCharacter),
    *(bench.Bench, bench.Unbench, belongings.AdjustItem, belongings.GiveItem),
    *(preparation.Prepare, preparation.BringIn, preparation.DiscardPrepared),
    *(dealing.CutDeck, real_cards.ReportCards, dealing.ShowCards),
    *(real_cards.CallForCards, real_cards.MendCard),
    *(requests.Approve, requests.Decline, requests.CancelPending),
    *(repairs.Undo, taking_back.TakeBack, repairs.Rewind, corrections.Correct, Retcon),
    *(disputes.OpenDispute, disputes.AddStatement, disputes.WithdrawDispute, disputes.RuleDispute),
    journal.WritePage,
    *(housekeeping.RenameCampaign, housekeeping.RenameMember),
    *(housekeeping.CloseCampaign, housekeeping.ReopenCampaign),
    *(unsealing.Unseal, Redact, EraseMember),
)


def rulebook_for(game: AnyGame) -> Rulebook:
    """Raises `NotListed` if a fact or a command was left out of its list."""
    common = [*FACTS, *COMMANDS]
    for package in ("domain.campaign", "domain.campaign.retcons", "domain.engine.dealers"):
        require_listed(_unlisted(package, common), f"FACTS or COMMANDS in {__name__}")
    own = [*common, *game.facts, *game.commands]
    require_listed(_unlisted(game.package, own), f"the facts or commands of {type(game).__name__}")
    return Rulebook(game, FACTS, COMMANDS, RULES_VERSION)


def _unlisted(package: str, listed: Sequence[type]) -> Iterator[str]:
    """The facts and commands that a package defines, imports or has a mechanic record, less those listed."""
    for module in map(import_module, [package, *modules_in(package)]):
        for found in (value for value in vars(module).values() if isinstance(value, type)):
            for kind in (found, *getattr(found, "records", ())):
                is_fact = issubclass(kind, Fact) and hasattr(kind, "stored_as")
                is_command = issubclass(kind, Command) and hasattr(kind, "verb")
                if (is_fact or is_command) and not any(issubclass(each, kind) for each in listed):
                    yield kind.__name__
