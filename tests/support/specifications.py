"""A second implementation of docs/proof.md and docs/archives.md, which imports none of the product."""

import hashlib
import hmac

import rfc8785


def sha256(data):
    return hashlib.sha256(data).digest()


def mac(key, text):
    return hmac.new(key, text.encode("utf-8"), hashlib.sha256).digest()


def withheld(part):
    return {"audience": part["audience"], "digest": part.get("digest") or sha256(rfc8785.dumps(part)).hex()}


def leaf_hash(line):
    sealed = [withheld(part) for part in line["sealed"]]
    return sha256(b"\x00" + rfc8785.dumps({"public": line["public"], "sealed": sealed}))


def tree_hash(hashes):
    if len(hashes) == 1:
        return hashes[0]
    split = 1 << (len(hashes) - 1).bit_length() - 1
    return sha256(b"\x01" + tree_hash(hashes[:split]) + tree_hash(hashes[split:]))


def seed(secret, owner, kind, number):
    return mac(secret, f"{owner}/{kind}/{number}")


def cut(entropies):
    mixed = b""
    for entropy in entropies:
        mixed = sha256(mixed + entropy.encode("utf-8"))
    return mixed


def shuffle(seed, cut, cards):
    return [card for _, card in sorted((mac(seed + cut, card), card) for card in cards)]


def dice(seed, sides):
    stream, block, results = [], 0, []
    while len(results) < len(sides):
        if not stream:
            stream, block = list(mac(seed, str(block))), block + 1
        byte, die = stream.pop(0), sides[len(results)]
        if byte < die * (256 // die):
            results.append(1 + byte % die)
    return results
