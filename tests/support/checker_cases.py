"""Honest, rewritten, re-signed and damaged exports, each with the verdict that a browser should give."""

import gzip
import json
import re
from dataclasses import dataclass, field

from domain.ledger.proof.checkpoints import Signer
from tests.support import specifications
from tests.support.archives import Forgery, export, export_full, fork, imported, played

SOUND = "History was not rewritten"
REWRITTEN = "History was rewritten"
ALTERED = "This export was altered"
UNUSABLE = "The export could not be checked"
PARTED = "No rewriting was found"
FOREIGN = "Your checkpoints are not of this record"


@dataclass
class Case:
    """`words` are expected in the verdict. `command` is how `cardledger verify` ends on the same input."""

    export: str | bytes
    kept: str
    command: str
    words: list[str] = field(default_factory=list)

    @property
    def data(self):
        return self.export.encode() if isinstance(self.export, str) else self.export


def checkpoint(table, **query):
    return table.get("mira", "/checkpoint", **query)


def rewritten(text, signer, number=1):
    """One played card scores more, and the host signs again. Gives the export, and that event's position."""
    archive = Forgery(text)
    event = archive.find("CardPlayed", number)["public"]
    event["data"]["points"] += 5
    return archive.signed(signer), event["position"]


def backdated(text):
    """A rewrite that an import accepts, since the rules do not decide an event's time."""
    archive = Forgery(text)
    archive.events[0]["public"]["time"] = "2001-01-01T00:00:00.000Z"
    return archive.signed()


def cases(host, other_host):
    table = played(host.table())
    # Keys that JavaScript would put in another order, and text that has to be escaped.
    awkward = {"10": 1, "9": -2, "__proto__": 'a"b:\\', "é": "😀\u2028\0\x7f", "n": "1.0"}
    table.gm("amend-character", character="mira", extras=awkward, reason="<b>剣士</b>")
    found = _of_one_export(table, host.service.signer()) | _of_damage(table, host.service.signer())
    return found | _of_copies(table, other_host)


def _of_one_export(table, signer):
    mine, kept, head = export(table, "mira"), checkpoint(table), table.head
    pinned = f"Key of campaign {table.id}: {signer.public}\n{kept}"
    forged, at = rewritten(mine, signer)
    before, around = checkpoint(table, at=at - 3), checkpoint(table, at=at - 1) + checkpoint(table, at=at)
    of_forgery = Forgery(forged)
    del of_forgery.events[at + 1 :]
    of_forgery.signed(signer)
    dated = f"Kept 2026-03-01T19:00:00.000Z\n{kept}\nKept 2026-04-01T19:00:00.000Z\n"
    shortened = Forgery(mine)
    del shortened.events[-2:]
    resaved = "\ufeff" + Forgery(mine).text.replace("\n", "\r\n\r\n")
    chat = "Ana: keep this\n" + re.sub("(?m)^", "> ", kept.replace("—", "-")) + "\nBo: ok"
    other = table.host.table().get("GM", "/checkpoint")
    return {
        "honest": Case(mine, pinned, "verified", [SOUND, f"Events 1 to {head} did", "browser kept"]),
        "played on": Case(mine, before, "verified", [SOUND, f"What follows event {at - 3} rests"]),
        "saved again": Case(resaved, chat, "verified", [SOUND, "the key that signed your checkpoints"]),
        "packed": Case(gzip.compress(mine.encode()), kept, "verified", [SOUND]),
        "nothing kept": Case(backdated(mine), "", "verified", ["There is no checkpoint"]),
        "rewritten": Case(
            forged,
            before + kept,
            "failed",
            [REWRITTEN, f"from event {at - 2} to event {head} in session 1", f"1 to {at - 3} did not change"],
        ),
        "pinned down": Case(forged, around + kept, "failed", [REWRITTEN, f"At event {at} in session 1"]),
        "kept after the rewrite": Case(
            forged, dated + of_forgery.closing["checkpoint"], "failed", [REWRITTEN, "from event 1 to"]
        ),
        "rewritten with another key": Case(
            rewritten(mine, Signer(bytes(32)))[0], pinned, "failed", [REWRITTEN]
        ),
        "another key": Case(Forgery(mine).signed(), pinned, "verified", ["signed with another key"]),
        "older": Case(shortened.signed(signer), kept, "undecided", ["older than a checkpoint"]),
        "changed checkpoint": Case(
            mine, kept.replace(f"\n{head}\n", f"\n{head - 1}\n"), "failed", ["A kept checkpoint was changed"]
        ),
        "another campaign's": Case(mine, other, "failed", [FOREIGN]),
    }


def _of_damage(table, signer):
    mine, kept = export(table, "mira"), checkpoint(table)
    lines = re.findall(".*\n", mine)
    edited, secret, resigned, smuggled = (Forgery(mine) for _ in range(4))
    edited.find("CardPlayed")["public"]["data"]["points"] += 1
    at = edited.find("CardPlayed")["public"]["position"]
    secret.find("NoteWritten")["sealed"][0]["content"]["data"]["text"] = "I had no plan."
    part = smuggled.find("NoteWritten")["sealed"][0]
    part["digest"] = specifications.withheld(part)["digest"]
    part["content"]["data"]["text"] = "I had no plan."
    resigned.signed()
    resigned.header["key"] = str(signer.public)
    signature = kept.split()[-1]
    missigned = mine.replace(signature, signature[:20] + signature[20:40].swapcase() + signature[40:])
    points = re.search(r'"points":\d+', mine)[0]

    def spelled(spelling, command, *words):
        return Case(mine.replace(points, spelling, 1), kept, command, [*words])

    return {
        "edited": Case(edited.text, kept, "failed", [ALTERED, f"Event {at}, or one of its secrets"]),
        "rehashed": Case(edited.rehashed(), "", "failed", [ALTERED, "not those that it was signed for"]),
        "secret swapped": Case(secret.text, kept, "failed", [ALTERED, "or one of its secrets"]),
        "secret beside its digest": Case(smuggled.text, kept, "unusable", [UNUSABLE]),
        "not its key": Case(resigned.text, kept, "failed", [ALTERED, "not signed with the key"]),
        "bad signature": Case(missigned, kept, "failed", [ALTERED, "not signed with the key"]),
        "dropped": Case("".join(lines[:5] + lines[6:]), kept, "failed", [ALTERED, "Event 6 stands where"]),
        "last dropped": Case("".join(lines[:-2] + lines[-1:]), kept, "failed", [ALTERED, "and holds"]),
        "key twice": spelled(f'"points":99,{points}', "failed", ALTERED, "two values for one key"),
        "key twice, escaped": spelled(f'"p\\u006fints":99,{points}', "failed", ALTERED, "two values"),
        "key twice in the header": Case(mine.replace("{", '{"events":1,', 1), kept, "unusable", [UNUSABLE]),
        "respelled": spelled(f"{points}.0", "failed", ALTERED, "spells a number"),
        "respelled as a power": spelled(f"{points}e0", "failed", ALTERED, "spells a number"),
        "field beside the leaf": Case(
            mine.replace('{"hash"', '{"x":1,"hash"', 1), kept, "unusable", [UNUSABLE]
        ),
        "cut between lines": Case("".join(lines[:-1]), kept, "unusable", [UNUSABLE, "cut short"]),
        "cut in a line": Case(mine[:-30], kept, "unusable", [UNUSABLE, "cut short"]),
        "cut while packed": Case(gzip.compress(mine.encode())[:-4], kept, "unusable", [UNUSABLE]),
        "more after the end": Case(mine + lines[1], kept, "unusable", [UNUSABLE, "follows the checkpoint"]),
        "not UTF-8": Case(mine.encode("utf-16"), kept, "unusable", [UNUSABLE, "UTF-8"]),
        "newer format": Case(
            mine.replace('"version":1', '"version":2', 1), kept, "unusable", ["newer format"]
        ),
        "no export": Case(json.dumps([1]), kept, "unusable", [UNUSABLE, "no Cardledger export"]),
        "empty": Case("", kept, "unusable", [UNUSABLE, "empty"]),
    }


def _of_copies(table, other_host):
    before, full = checkpoint(table), export_full(table)
    just_after, size = checkpoint(table), Forgery(full).header["events"]
    moved = imported(table, other_host, full)
    forged = imported(table, other_host, backdated(full))
    table.do("mira", "draw")
    later, hiding = checkpoint(table), Forgery(full)
    play = Forgery(export(table, "mira")).events[size:]
    hiding.header["following"] = [specifications.leaf_hash(event).hex() for event in play]
    there, forked = export(moved, "mira"), export(fork(table, at=10), "GM")
    return {
        "full": Case(full, just_after, "verified", [SOUND]),
        "moved": Case(
            there, before + just_after, "verified", [SOUND, f"1 to {size} did", "only from the export"]
        ),
        "rewritten on the way": Case(export(forged, "mira"), just_after, "failed", [REWRITTEN]),
        "played on after a move": Case(there, later, "undecided", [PARTED, f"after event {size}"]),
        "play passed off as a reshuffle": Case(hiding.text, later, "undecided", ["older than a checkpoint"]),
        "of the copy": Case(full, checkpoint(moved), "undecided", [FOREIGN]),
        "forked": Case(forked, checkpoint(table, at=9), "verified", [SOUND, "1 to 9 did"]),
        "forked earlier": Case(forked, later, "undecided", [PARTED, "was forked from"]),
    }
