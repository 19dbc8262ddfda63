"""Checkpoints: a tree's size and root, as a C2SP signed note (tlog-checkpoint 1.0.0, Ed25519)."""

import hashlib
import re
from base64 import b64decode, b64encode
from dataclasses import dataclass

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from domain.ledger.followers.tree import Tree
from domain.ledger.log.campaign import Campaign
from domain.ledger.store.store import Store
from domain.refusals import Refusal

KEY_NAME = "cardledger"

_ED25519 = b"\x01"
_KEY = re.compile(r"([^\s+]{1,200})\+[0-9a-f]{8}\+([A-Za-z0-9+/]{44})")
_ORIGIN = r"cardledger/[0-9A-Za-z]{1,64}"
# A chat may quote a note, join its lines or change its dash. The signature covers none of that.
_GAP = r"(?:[\s>]|\\n)+"
_SIGNATURE = rf"{_GAP}[—–-]+\s+([^\s+]+){_GAP}([A-Za-z0-9+/]{{91}}=)"
_NOTE = re.compile(rf"({_ORIGIN}){_GAP}([1-9][0-9]{{0,15}}){_GAP}([A-Za-z0-9+/]{{43}}=)((?:{_SIGNATURE})+)")


def origin_of(campaign: str) -> str:
    return f"cardledger/{campaign}"


@dataclass(frozen=True)
class PublicKey:
    name: str
    raw: bytes

    @classmethod
    def parse(cls, text: str) -> "PublicKey":
        found = _KEY.fullmatch(text.strip())
        key = found and cls(found[1], b64decode(found[2])[1:])
        if not key or str(key) != text.strip():
            raise Refusal(
                "bad-key", "That is not a whole public key, which reads cardledger+8 digits+44 characters."
            )
        return key

    @property
    def id(self) -> bytes:
        return hashlib.sha256(self.name.encode() + b"\n" + _ED25519 + self.raw).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(_ED25519 + self.raw).decode()}"


class Signer:
    def __init__(self, seed: bytes, name: str = KEY_NAME) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(seed)
        self.public = PublicKey(name, self._key.public_key().public_bytes_raw())

    def sign(self, text: str) -> str:
        signature = b64encode(self.public.id + self._key.sign(text.encode())).decode()
        return f"{text}\n— {self.public.name} {signature}\n"

    def checkpoint(self, campaign: str, size: int, root: bytes) -> str:
        return self.sign(Checkpoint(origin_of(campaign), size, root).text)


@dataclass(frozen=True)
class Checkpoint:
    origin: str
    size: int
    root: bytes
    # Each is a key's name, and its id followed by the signature.
    signatures: tuple[tuple[str, bytes], ...] = ()

    @property
    def text(self) -> str:
        return f"{self.origin}\n{self.size}\n{b64encode(self.root).decode()}\n"

    @property
    def note(self) -> str:
        lines = (f"— {name} {b64encode(signature).decode()}\n" for name, signature in self.signatures)
        return f"{self.text}\n{''.join(lines)}"

    def names(self, key: PublicKey) -> bool:
        """Whether it claims to be signed with a key."""
        return bool(self._signatures_of(key))

    def is_signed_by(self, key: PublicKey) -> bool:
        try:
            for signature in self._signatures_of(key):
                Ed25519PublicKey.from_public_bytes(key.raw).verify(signature, self.text.encode())
        except InvalidSignature:
            return False
        return self.names(key)

    def _signatures_of(self, key: PublicKey) -> list[bytes]:
        return [signed[4:] for name, signed in self.signatures if (name, signed[:4]) == (key.name, key.id)]


def checkpoints_in(text: str) -> list[Checkpoint]:
    """Every checkpoint in a text, which may be a stretch of chat. One that is cut short is refused."""
    checkpoints = []
    for start in re.finditer(rf"{_ORIGIN}(?={_GAP}[0-9])", text):
        found = _NOTE.match(text, start.start())
        if found is None:
            line = text.count("\n", 0, start.start()) + 1
            raise Refusal("bad-checkpoint", f"The checkpoint on line {line} is cut short or damaged.")
        signatures = tuple((name, b64decode(signed)) for name, signed in re.findall(_SIGNATURE, found[4]))
        checkpoints.append(Checkpoint(found[1], int(found[2]), b64decode(found[3]), signatures))
    if not checkpoints:
        raise Refusal(
            "bad-checkpoint",
            "It holds no checkpoint. One reads cardledger/ID, a number, a hash and a signature.",
        )
    return checkpoints


def signed_checkpoint(store: Store, campaign: Campaign, size: int, signer: Signer) -> str:
    return signer.checkpoint(campaign.id, size, Tree(store, campaign).catch_up(size).root())
