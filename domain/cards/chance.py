"""Seeds, and the orders and dice that follow from them. All values are lower-case hexadecimal."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Literal

from msgspec import Struct

SeedKind = Literal["shuffle", "roll"]
SEED_KINDS: tuple[SeedKind, ...] = ("shuffle", "roll")


class SeedUse(Struct, omit_defaults=True):
    """One use of a seed. `seed` and `order` are sealed.

    A shuffle leaves the deck in `order`. A pick takes the first cards of `order`, and uses up one of
    the owner's shuffle seeds. `next` is the commitment to the seed after this one.
    """

    owner: str
    use: Literal["shuffle", "pick", "roll"]
    epoch: int
    number: int
    next: str
    cut: str = ""
    seed: str | None = None
    order: list[str] | None = None

    @property
    def kind(self) -> SeedKind:
        return "roll" if self.use == "roll" else "shuffle"


def seed_of(secret: str, owner: str, kind: SeedKind, number: int) -> str:
    return hmac.digest(bytes.fromhex(secret), f"{owner}/{kind}/{number}".encode(), "sha256").hex()


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def cut_with(cut: str, entropy: str) -> str:
    """Mix one more member's words into the cut that waits for a shuffle."""
    return hashlib.sha256(bytes.fromhex(cut) + entropy.encode()).hexdigest()


def order_of(seed: str, cut: str, cards: Iterable[str]) -> list[str]:
    key = bytes.fromhex(seed + cut)
    return sorted(cards, key=lambda card: hmac.digest(key, card.encode(), "sha256"))


def dice_of(seed: str, sides: Sequence[int]) -> list[int]:
    """One result for each die. A byte that would favour the low faces is passed over."""
    stream = _bytes_of(seed)
    return [next(byte for byte in stream if byte < 256 - 256 % die) % die + 1 for die in sides]


def _bytes_of(seed: str) -> Iterator[int]:
    for block in count():
        yield from hmac.digest(bytes.fromhex(seed), str(block).encode(), "sha256")
