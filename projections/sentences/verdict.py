"""The findings of a verification, in words for a player."""

from collections.abc import Iterator

from domain.ledger.proof.findings import Findings, Tally
from projections.sentences.housekeeping import STILL_STORED
from projections.sentences.words import counted, ending, listed

_REPAIRS_SHOWN = 30
_MOST_CAUSES = 10


def verdict_lines(findings: Findings) -> Iterator[str]:
    if findings.failures:
        mistaken = all(failure.other_campaign for failure in findings.failures)
        yield "FAILED. " + (
            "Your checkpoint is not of this record." if mistaken else "This record cannot be trusted."
        )
        yield from _first_few(
            [
                f"{f'Position {each.position}: ' if each.position else ''}{each.cause}"
                for each in findings.failures
            ]
        )
        return
    verdict = "VERIFIED" if findings.verified else "UNDECIDED"
    yield f"{verdict}. “{findings.name}” ({findings.campaign}), {counted(findings.events, 'event')}."
    if findings.undecided:
        yield from ("", "Nothing was found wrong, but this could not be settled:")
        yield from _first_few(findings.undecided)
    for title, lines in (
        ("Checked", _checked),
        ("Changed by the GM", _repairs),
        ("Erased", _erasures),
        ("Still sealed", _sealed),
        ("Not proved", _unproved),
    ):
        if section := list(lines(findings)):
            yield from ("", f"{title}:", *(f"  {line}" for line in section))


def _first_few(causes: list[str]) -> Iterator[str]:
    """A browser keeps hundreds of checkpoints, and one rewrite breaks all the later ones."""
    yield from (f"  {cause}" for cause in causes[:_MOST_CAUSES])
    if len(causes) > _MOST_CAUSES:
        yield f"  And {len(causes) - _MOST_CAUSES} more, which --json lists."


def _tallies(findings: Findings) -> list[tuple[Tally, str, str]]:
    """Each tally, what it counts, and what checking one shows."""
    return [
        (findings.shuffles, "shuffle", "recomputed from the seed that the server had committed to"),
        (findings.draws, "draw", "matched with the top of the deck"),
        (findings.picks, "random pick", "recomputed"),
        (findings.rolls, "roll", "recomputed"),
    ]


def _checked(findings: Findings) -> Iterator[str]:
    yield f"The events have the root {findings.root}"
    if findings.key_source == "database":
        yield f"The server's saved tree and {counted(findings.snapshots, 'snapshot')} follow from the events."
    else:
        yield f"That root is signed with the key {findings.key}"
    if len(findings.checkpoints) > 1:
        yield f"{len(findings.checkpoints)} of your checkpoints match."
    # They are in order of size, so this is the latest of each campaign.
    for kept in {kept.origin: kept for kept in findings.checkpoints}.values():
        other = "" if kept.signed else " (Another key signed it, as after a move to another server.)"
        if kept.through < kept.size:
            other = f" The rest of it covers only what the full export itself caused.{other}"
        yield f"Nothing up to position {kept.through} has changed since your checkpoint was made.{other}"
    if findings.full:
        yield "It holds every secret that the campaign does."
    elif findings.readers:
        readers = "both " * (len(findings.readers) > 1) + listed(findings.readers)
        yield f"It holds every secret that {readers} may read."
    moves = findings.moves
    yield (
        f"No card was lost or doubled, in {counted(moves.verified, 'move')} followed card by card"
        f"{f' and {moves.sealed} by the number of cards' if moves.sealed else ''}."
    )
    if any(tally.verified or tally.sealed for tally, _, _ in _tallies(findings)):
        yield "The server used its seeds in turn, with every cut that a member made."
    for tally, noun, how in _tallies(findings):
        if tally.verified:
            yield f"{counted(tally.verified, noun)} {how}."
    if judged := findings.commands.verified:
        yield f"{counted(judged, 'command')} judged again by the game's rules, with the very same events."
    if findings.cut:
        yield f"You alone cut {findings.cut} of the shuffles and picks, after the server had fixed the seed."


def _repairs(findings: Findings) -> Iterator[str]:
    shown = findings.repairs[-_REPAIRS_SHOWN:]
    if earlier := findings.repair_count - len(shown):
        yield f"{counted(earlier, 'earlier repair')}. --json lists the latest {len(findings.repairs)}."
    for repair in shown:
        when = f"session {repair.session}" if repair.session else "between sessions"
        yield f"Position {repair.position}, {when}: a {repair.kind} by {repair.member}{ending(repair.reason)}"


def _erasures(findings: Findings) -> Iterator[str]:
    shown = findings.erasures[-_REPAIRS_SHOWN:]
    if earlier := findings.erasure_count - len(shown):
        yield f"{counted(earlier, 'earlier erasure')}. --json lists the latest {len(findings.erasures)}."
    for each in shown:
        what = (
            f"the name and words of member {each.member}"
            if each.member
            else f"the words of event {each.of_event}"
        )
        where = ", in the campaign that this one was forked from" * each.in_parent
        texts = counted(each.removed + each.hidden, "text")
        yield f"Position {each.position}: {what} ({texts}), by {each.by}{where}."
    if any(each.hidden for each in findings.erasures):
        yield STILL_STORED


def _sealed(findings: Findings) -> Iterator[str]:
    sealed = [counted(tally.sealed, noun) for tally, noun, _ in _tallies(findings) if tally.sealed]
    if sealed:
        yield f"{', '.join(sealed)}. These can be checked once the GM has opened them with `unseal`."
    if unjudged := findings.commands.sealed:
        yield f"{counted(unjudged, 'command')} not judged again, for want of someone else's secrets."


def _unproved(findings: Findings) -> Iterator[str]:
    if findings.key_source == "file" and not any(kept.signed for kept in findings.checkpoints):
        yield "The key was only taken from the file itself, so anyone could have made it. Give --key."
    agreed = max((kept.through for kept in findings.checkpoints), default=0)
    if not agreed:
        hint = "" if findings.undecided else " Give --checkpoint."
        yield f"The host could have rewritten the history and signed it again.{hint}"
    elif agreed < findings.events:
        yield f"The events after position {agreed} rest on the host's word, until you keep a checkpoint."
    if findings.key_source != "database" and not (findings.full or len(findings.readers) == 1):
        yield "It is no one member's whole view. If it should be yours, give --as with your name."
    yield from _left_to_the_host(findings)
    if findings.reported:
        yield f"{counted(findings.reported, 'event')} of real cards or dice: those are someone's word."
    if findings.corrections:
        yield f"The GM took chosen cards out of a deck, in {counted(findings.corrections, 'correction')}."
    if findings.rewinds:
        yield f"Play was taken back {counted(findings.rewinds, 'time')}. The history says by whom, and why."
    if findings.not_judged:
        yield (
            f"{counted(findings.not_judged, 'command')} not judged again: "
            "they are from before bodies were stored or from earlier rules, or are retcons of erased text."
        )
    yield "Whether the host has looked at a deck or a hand."


def _left_to_the_host(findings: Findings) -> Iterator[str]:
    """The host makes the secret, and so can choose whatever depends on nothing else."""
    orders = sum(tally.verified + tally.sealed for tally in (findings.shuffles, findings.picks))
    if uncut := orders - findings.cut:
        hint = "" if findings.cuts_given else " If you made cuts, give their words with --cut or --cuts."
        yield (
            f"{uncut} of {orders} shuffles and picks were not cut by you alone: "
            f"the host could have chosen them.{hint}"
        )
    if rolls := findings.rolls.verified + findings.rolls.sealed:
        yield f"Rolls take no cut, so the host could have chosen the result of {counted(rolls, 'roll')}."
    for words in findings.cuts_absent:
        yield f"Your cut “{words}” is not in this record."
    for words in findings.cuts_repeated:
        yield f"Your cut “{words}” is in this record more than once, so it was not counted."
