"""A command as its first event keeps it, so that it can be judged again."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw, Struct

from domain.engine.prose import place_of

_canonical = msgspec.json.Encoder(order="sorted").encode


class SentPart(Struct, omit_defaults=True, gc=False):
    """Some fields of a body, by JSON Pointer. `fields` is sealed, and None to a reader outside `audience`.

    A part with `words` holds just the one text of prose at that pointer.
    """

    audience: str
    words: str | None = None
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

        def taken(pointer: str) -> dict[str, Any]:
            parent, key = place_of(body, pointer)
            return {pointer: parent.pop(key)}

        # Words may lie inside a secret field, so they are taken out first, and put back last.
        texts = [SentPart(audience, pointer, taken(pointer)) for pointer, audience in sorted(words.items())]
        fields: dict[str, dict[str, Any]] = {}
        for pointer, audience in sorted(secrets.items()):
            fields.setdefault(audience, {}).update(taken(pointer))
        parts = [SentPart(audience, None, fields[audience]) for audience in sorted(fields)]
        return cls(rules, Raw(_canonical(body)), parts + texts)

    def readable_body(self) -> dict[str, Any]:
        """The body, less what is sealed from this event's reader."""
        body: dict[str, Any] = msgspec.json.decode(self.body)
        for part in self.parts:
            # A copy, as a later part is put inside it.
            for pointer, value in msgspec.to_builtins(part.fields or {}).items():
                with suppress(LookupError):
                    parent, key = place_of(body, pointer)
                    parent[key] = value
        return body

    def withheld(self) -> Iterator[SentPart]:
        return (part for part in self.parts if part.fields is None)
