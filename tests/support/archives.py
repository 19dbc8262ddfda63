"""Exports, imports and forks for a test, and the means to forge an archive."""

import copy
import io
import json

from api.schemas import parse
from domain.ledger.proof.checkpoints import Signer, checkpoints_in
from domain.ledger.proof.findings import Findings
from domain.ledger.proof.verification import Verification
from domain.ledger.transfer.spooling import spooled
from tests.support import specifications
from tests.support.tables import ALL_GAMES


def export(table, member):
    return table.get(member, "/export")


def export_full(table):
    return table.request("GM", "POST", f"{table.path}/export/full")


def verify(text, kept="", key=None, cuts=(), member=None):
    with spooled(
        io.BufferedReader(io.BytesIO(text.encode())),
        {each.game.id: each.rulebook for each in ALL_GAMES},
        parse,
    ) as spool:
        return spool.verify(key, checkpoints_in(kept) if kept else (), (), cuts, lambda state: member)


def verify_stored(table, key, kept=""):
    ledger, findings = table.host.ledger, Findings(campaign=table.id, key=str(key), key_source="database")
    checkpoints = checkpoints_in(kept) if kept else ()
    Verification(ledger.store, ledger.campaigns.rulebooks, parse, findings, checkpoints).check_stored()
    return findings


def seated(table, host, access):
    """The same people, at a new campaign."""
    other = copy.copy(table)
    other.host, other.client, other.id = host, host.client, access["id"]
    other.path = f"/v1/campaigns/{other.id}"
    other.tokens = {"host": host.token} | {member["name"]: member["token"] for member in access["members"]}
    other.members = {member["name"]: member["id"] for member in access["members"]}
    return other


def post_import(host, data):
    return host.client.post(
        "/v1/campaigns/import", data=data, headers={"Authorization": f"Bearer {host.token}"}
    )


def imported(table, host, data):
    answer = post_import(host, data)
    assert answer.status_code == 201, answer.text
    return seated(table, host, answer.json)


def fork(table, **body):
    return seated(table, table.host, table.request("GM", "POST", f"{table.path}/forks", json=body))


class Forgery:
    """An archive taken apart. `signed` puts it together again, as a host who holds the key could."""

    def __init__(self, text):
        self.header, *self.events, self.closing = map(json.loads, text.rstrip("\n").split("\n"))

    def find(self, type, number=0):
        return [event for event in self.events if event["public"]["type"] == type][number]

    def reword(self, type):
        """Change an event's prose, and its command's to match. No rule can tell."""
        for content in (part.get("content", {}) for part in self.find(type)["sealed"]):
            if "text" in content:
                content["text"] = "Other words"
            elif "fields" in content:
                content["fields"] = dict.fromkeys(content["fields"], "Other words")

    @property
    def text(self):
        return "".join(json.dumps(line) + "\n" for line in (self.header, *self.events, self.closing))

    def rehashed(self):
        for event in self.events:
            event["hash"] = specifications.leaf_hash(event).hex()
        return self.text

    def signed(self, signer=None):
        signer = signer or Signer(bytes(32))
        root = specifications.tree_hash([specifications.leaf_hash(event) for event in self.events])
        self.header |= {"key": str(signer.public), "events": len(self.events)}
        self.closing = {"checkpoint": signer.checkpoint(self.header["campaign"], len(self.events), root)}
        return self.rehashed()


def played(table):
    """A short session of High Card, with a cut, draws, a roll, a rest and a private note."""
    table.add("kael", deck=["2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C"])
    table.add("mira")
    table.gm("start-session")
    table.send("mira", "cut-deck", character="kael", entropy="a heron")
    for character in ("kael", "mira", "kael"):
        table.do(character, "draw")
        table.do(character, "play", card=table.pile(character, "hand").split()[0])
    table.gm("rest", character="kael")
    table.do("kael", "draw")
    table.send("mira", "note", text="I have a plan.", audience="gm")
    return table
