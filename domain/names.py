"""Names as people type them: the id that a new name gets, and the ids that a typed name stands for."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from domain.fields import slug_of
from domain.refusals import Refusal

# What word processors and phones put in place of the keys that were pressed.
_PUNCTUATION = str.maketrans("‘’ʼ`´“”„−–—‐‑", "'''''\"\"\"-----")
# Letters that Unicode does not count as a plain letter with an accent.
PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_ACCENT_OR_APOSTROPHE = re.compile("[\u0300-\u036f']")
_JOINING_HYPHEN = re.compile(r"(?<=\w)[-_](?=\w)")


def spelling_of(name: str) -> str:
    """Two names are the same name if they differ only in case, spacing, or the style of quotes and dashes."""
    return " ".join(unicodedata.normalize("NFC", name).lower().translate(_PUNCTUATION).split())


@lru_cache(maxsize=8_192)
def caseless(name: str) -> str:
    """As `spelling_of`, but STRASSE is Straße. It is cached, as a new item is compared with every other."""
    return spelling_of(name.casefold())


def _loose_spelling_of(name: str) -> str:
    """As it may be typed in haste: with no accents or apostrophes, and spaces for hyphens."""
    letters = unicodedata.normalize("NFKD", spelling_of(name)).casefold().translate(PLAIN_LETTERS)
    return _JOINING_HYPHEN.sub(" ", _ACCENT_OR_APOSTROPHE.sub("", letters))


@lru_cache(maxsize=1_024)
def is_plain(name: str) -> bool:
    """Whether its slug spells all of it, as with `Shield Wall` and not with `Jab+`."""
    return slug_of(name).replace("-", " ") == spelling_of(name)


def id_for(name: str, taken: Mapping[str, str]) -> str:
    """The id of the thing with this name, given the names of its kind by id. It is never another name's.

    That is the name's slug or, if another name has that, the slug with a digest of the whole name, as in
    `jab_0c1f3a`. A number would not do, since `jab-2` is the second copy of Jab.
    """
    slug, spelling = slug_of(name), spelling_of(name)
    digest = spelling
    while True:
        digest = hashlib.sha256(digest.encode()).hexdigest()
        longer = f"{slug}_{digest[:6]}"
        for id in (slug, longer):
            if id in taken and spelling_of(taken[id]) == spelling:
                return id
        for id in (slug, longer):
            if id not in taken:
                return id


def ids_for(things: Sequence[tuple[str | None, str]], taken: Mapping[str, str]) -> list[str]:
    """The ids of things that come together, each with an id or none, and a name.

    A given id comes first, and then a plain name, so that `jab` is Jab and not Jab+.
    """
    names, ids = dict(taken), [""] * len(things)
    for index, (id, name) in sorted(enumerate(things), key=lambda t: (not t[1][0], not is_plain(t[1][1]))):
        ids[index] = id or id_for(name, names)
        names.setdefault(ids[index], name)
    return ids


def ambiguous(typed: str, meanings: Sequence[str]) -> Refusal:
    return Refusal("ambiguous-name", f"{typed} could be any of these, so say which: {', '.join(meanings)}.")


class Names:
    """The names of some things, by id. Give it only things that the person who types may know of."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self._names = names
        self._indexes: dict[Callable[[str], str], dict[str, list[str]]] = {}

    def find(self, typed: str) -> str | None:
        """The one id that it stands for, if any. A name that several have is refused."""
        ids = self.matching(typed)
        if len(ids) > 1:
            raise ambiguous(typed, ids)
        return ids[0] if ids else None

    def matching(self, typed: str) -> list[str]:
        """The id that was typed, or else the ids of the closest name, in order."""
        if typed in self._names:
            return [typed]
        return self.named(typed) or [id for id in [typed.strip().lower()] if id in self._names]

    def named(self, typed: str) -> list[str]:
        """The ids of the things whose name is closest to what was typed, in order."""
        for key_of in (str, spelling_of, _loose_spelling_of):
            if ids := self._index(key_of).get(key_of(typed)):
                return ids
        return []

    def _index(self, key_of: Callable[[str], str]) -> dict[str, list[str]]:
        if key_of not in self._indexes:
            index = self._indexes[key_of] = {}
            for id in sorted(self._names, key=lambda id: (len(id), id)):
                index.setdefault(key_of(self._names[id]), []).append(id)
        return self._indexes[key_of]
