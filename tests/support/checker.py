"""A second checker of full exports, which follows docs/proof.md and docs/archives.md and nothing else.

It checks the root and its signature, and works out each shuffle, pick, roll and draw again from the secrets.
"""

import json
import sys
from base64 import b64decode, b64encode
from collections import Counter, defaultdict
from copy import deepcopy
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.support import specifications as spec


def check(text):
    """Returns how many it worked out of each kind. Raises `AssertionError` where the export differs."""
    header, *lines, closing = (json.loads(line) for line in text.split("\n") if line.strip())
    check_root(header, lines, closing["checkpoint"])
    created = lines[0]["public"]["data"]
    replay = Replay(created["game"])
    if created["dealing"] == "server":
        for line in lines:
            replay.apply(opened(line))
    return replay.derived


def check_root(header, lines, checkpoint):
    hashes = [spec.leaf_hash(line) for line in lines]
    assert [leaf.hex() for leaf in hashes] == [line["hash"] for line in lines], "hashes"
    signed = f"cardledger/{header['campaign']}\n{len(lines)}\n{b64encode(spec.tree_hash(hashes)).decode()}\n"
    assert checkpoint.startswith(f"{signed}\n— cardledger "), "root"
    _, key_id, key = header["key"].split("+", 2)
    key, signature = b64decode(key), b64decode(checkpoint.split()[-1])
    assert signature[:4] == spec.sha256(b"cardledger\n" + key)[:4] == bytes.fromhex(key_id), "key id"
    Ed25519PublicKey.from_public_bytes(key[1:]).verify(signature[4:], signed.encode())


def opened(line):
    """An event, with the content of its sealed parts put in place. Like 1.0, it knows none after `chance`."""
    event = deepcopy(line["public"])
    contents = (part.get("content", {}) for part in line["sealed"])
    if "audience" in event:
        event["data"] |= next(contents).get("data", {})
    for move in event.get("moves", ()):
        if "audience" in move:
            move |= next(contents)
    if "chance" in event:
        event["chance"] |= next(contents)
    return event


class Replay:
    def __init__(self, game):
        self.game, self.derived = game, Counter()
        self.epoch, self.secret = 0, None
        # By epoch, owner, kind and number.
        self.commitments, self.cuts = {}, {}
        self.waiting_words = defaultdict(list)
        # What a rewind restores. A deck's order is unknown after a shuffle whose seed a fork did not inherit.
        self.play = {"piles": defaultdict(list), "used": Counter(), "conditions": set(), "unknown": set()}
        self.earlier = {}

    def apply(self, event):
        data, chance = event["data"], event.get("chance", {})
        match event["type"]:
            case "SecretRenewed":
                self.epoch, self.secret = data["epoch"], data.get("secret")
            case "SeedsCommitted":
                for first in data["commitments"]:
                    self.commitments[self.epoch, first["owner"], first["kind"], 1] = first["digest"]
            case "DeckCut":
                self.waiting_words[event["character"]].append(data["entropy"])
            case "Rewound":
                self.play = deepcopy(self.earlier[data["to"]])
        seed, cut = self.next_seed(chance) if chance else (None, None)
        if seed and chance["use"] == "roll":
            dice = data["dice"]
            assert spec.dice(seed, [die["sides"] for die in dice]) == [die["result"] for die in dice], "roll"
        if seed and chance["use"] == "pick":
            self.pick(seed, cut, chance, *event["moves"])
        for move in event.get("moves", ()):
            self.move(move)
        if chance.get("use") == "shuffle":
            self.shuffle(seed, cut, chance)
        if seed:
            self.derived.update([chance["use"], *["cut"] * bool(cut)])
        self.earlier[event["position"]] = deepcopy(self.play)

    def next_seed(self, chance):
        """The seed that is due, if it can be known, and its cut."""
        owner, kind = chance["owner"], "roll" if chance["use"] == "roll" else "shuffle"
        series = (self.epoch, owner, kind)
        self.play["used"][series] += 1
        number = self.play["used"][series]
        assert (chance["epoch"], chance["number"]) == (self.epoch, number), "turn"
        if (*series, number) not in self.cuts:
            words = self.waiting_words.pop(owner, []) if kind == "shuffle" else []
            self.cuts[*series, number] = spec.cut(words)
        cut = self.cuts[*series, number]
        assert chance.get("cut", "") == cut.hex(), "cut"
        assert self.commitments.setdefault((*series, number + 1), chance["next"]) == chance["next"], "next"
        seed = bytes.fromhex(chance.get("seed", ""))
        if self.secret:
            assert seed == spec.seed(bytes.fromhex(self.secret), owner, kind, number), "seed"
        if seed:
            assert spec.sha256(seed).hex() == self.commitments[*series, number], "commitment"
        return seed, cut

    def pick(self, seed, cut, chance, move):
        owner, left_out = move["owner"], self.play["conditions"] if self.game == "fated-hand" else ()
        pile = [card for card in self.play["piles"][owner, move["from"]] if (owner, card) not in left_out]
        order = spec.shuffle(seed, cut, pile)
        assert (chance["order"], ids(move)) == (order, order[: move["count"]]), "pick"

    def shuffle(self, seed, cut, chance):
        owner = chance["owner"]
        if not seed:
            self.play["unknown"].add(owner)
            return
        deck = self.play["piles"][owner, "deck"]
        deck[:] = spec.shuffle(seed, cut, deck)
        assert chance["order"] == deck, "shuffle"
        self.play["unknown"].discard(owner)

    def move(self, move):
        owner, source, target, piles = move["owner"], move["from"], move["to"], self.play["piles"]
        from_the_top = move.get("how") == "top"
        if source == target and not from_the_top:
            return
        if source == target and "cards" not in move:
            deck, count = piles[owner, source], move["count"]
            deck[:] = deck[count:] + deck[:count]
            return
        if from_the_top and owner not in self.play["unknown"]:
            assert piles[owner, "deck"][: move["count"]] == ids(move), "draw"
            self.derived["draw"] += 1
        for face in move.get("faces", ()):
            self.play["conditions"].discard((owner, face["id"]))
            if face["kind"] == "condition":
                self.play["conditions"].add((owner, face["id"]))
        for card in ids(move):
            if source:
                assert card in piles[owner, source], "move"
                piles[owner, source].remove(card)
            if target:
                piles[owner, target].append(card)


def ids(move):
    return [card["id"] for card in move["cards"]]


if __name__ == "__main__":
    print(dict(check(Path(sys.argv[1]).read_text(encoding="utf-8"))))
