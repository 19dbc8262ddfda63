"""A command as its first event keeps it, so that it can be judged again."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw, Struct

_canonical = msgspec.json.Encoder(order="sorted").encode


class SentPart(Struct, omit_defaults=True, gc=False):
    """Some fields of a body, by JSON Pointer. `fields` is sealed, and None to a reader outside `audience`.

    A part with `words` holds only what a person wrote in prose, on which no rule's outcome depends.
    """

    audience: str
    words: bool = False
    fields: dict[str, Any] | None = None


class Sent(Struct, omit_defaults=True, gc=False):
    """`rules` is the version of the rules that judged it, and `body` has its public fields."""

    rules: int
    body: Raw
    parts: list[SentPart] = []

    @classmethod
    def split(
        cls,
        rules: int,
        body: dict[str, Any],
        secrets: Mapping[str, str],
        words: Mapping[str, str],
    ) -> "Sent":
        """Take a body apart. `secrets` and `words` give the audience for each pointer that is sealed."""
        parts: dict[tuple[bool, str], dict[str, Any]] = {}
        # Words may lie inside a secret field, so they are taken out first, and put back last.
        for is_words, audiences in ((True, words), (False, secrets)):
            for pointer, audience in sorted(audiences.items()):
                parent, key = _place(body, pointer)
                parts.setdefault((is_words, audience), {})[pointer] = parent.pop(key)
        sealed = [
            SentPart(audience, is_words, parts[is_words, audience]) for is_words, audience in sorted(parts)
        ]
        return cls(rules, Raw(_canonical(body)), sealed)

    def readable_body(self) -> dict[str, Any]:
        """The body, less what is sealed from this event's reader."""
        body: dict[str, Any] = msgspec.json.decode(self.body)
        for part in self.parts:
            # A copy, as a later part is put inside it.
            for pointer, value in msgspec.to_builtins(part.fields or {}).items():
                with suppress(LookupError):
                    parent, key = _place(body, pointer)
                    parent[key] = value
        return body

    def withheld(self) -> Iterator[SentPart]:
        return (part for part in self.parts if part.fields is None)


def _place(body: dict[str, Any], pointer: str) -> tuple[dict[str, Any], str]:
    *steps, key = pointer.split("/")[1:]
    parent: Any = body
    for step in steps:
        parent = parent[int(step) if isinstance(parent, list) else step]
    return parent, key
