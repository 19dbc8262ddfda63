"""Text as search compares it: words in any script, without their case or their accents."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from domain.names import PLAIN_LETTERS

# Marks that a writer may leave out: Latin, Greek and Cyrillic accents, the vowel points of Hebrew, Arabic and
# Syriac, and selectors of a glyph. Any other mark is part of the spelling, as in Devanagari, Thai or kana.
_OPTIONAL_MARK = re.compile(
    "[\u0300-\u036f\u0483-\u0489\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u0730-\u074a"
    "\u180b-\u180f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe00-\ufe0f\ufe20-\ufe2f\U000e0100-\U000e01ef]"
)
_ARABIC_STRETCH = "\u0640"
_ZERO_WIDTH_SPACE = "\u200b"
# Scripts in which spaces do not mark off the words. In Korean, a particle is joined to its noun.
_UNSPACED = (
    "\u0e00-\u0fff"  # Thai, Lao, Tibetan
    "\u1000-\u109f\ua9e0-\ua9ff\uaa60-\uaadf"  # Myanmar, Tai Viet
    "\u1780-\u17ff\u1950-\u19df\u1a00-\u1aaf"  # Khmer, Tai Le, New Tai Lue, Buginese, Tai Tham
    "\u1b00-\u1b7f\ua980-\ua9df\ua000-\ua48f"  # Balinese, Javanese, Yi
    "\u3005-\u3007\u3040-\u312f\u31a0-\u31bf\u31f0-\u31ff"  # kana, Bopomofo
    "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # Han
    "\u1100-\u11ff\uac00-\ud7ff"  # Hangul
)
_WORD = re.compile(f"[{_UNSPACED}]+|[^ {_UNSPACED}]+")
_is_unspaced = re.compile(f"[{_UNSPACED}]").match
# A suit is part of its card's name, so that K♥ is one word.
SUITS = "♠♥♦♣"
_LONGEST_TERM = 40


class _Spellings(dict[int, str]):
    """For `str.translate`: each decomposed character as it is compared. A space parts two words."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if category in ("Cn", "Co", "Cs"):
            return " "
        if category == "Cf" or character == _ARABIC_STRETCH:
            spelling = " " * (character == _ZERO_WIDTH_SPACE)
        elif category[0] == "M":
            spelling = "" if _OPTIONAL_MARK.match(character) else character
        elif category[0] in "LN" or character in SUITS:
            spelling = character.casefold().translate(PLAIN_LETTERS)
        else:
            spelling = f" {character} " if category == "So" else " "
        self[code] = spelling
        return spelling


_SPELLINGS = _Spellings()


def words_in(text: str) -> list[str]:
    """Its words. A run of a script that has no spaces counts as one, within which others can be found."""
    # Short I is a letter of its own, though Unicode spells it with an accent.
    parts = re.split("[йЙ]|[иИ]\u0306", text)
    spelled = "й".join(unicodedata.normalize("NFKD", part).translate(_SPELLINGS) for part in parts)
    return _WORD.findall(unicodedata.normalize("NFC", spelled))


def terms_held_by(word: str) -> Iterator[str]:
    """What an index keeps for a word of a text."""
    yield from terms_sought_for(word)
    if _is_unspaced(word):
        yield from word


def terms_sought_for(word: str) -> list[str]:
    """The terms that any text has which holds this word. A text may have them all, and yet lack the word."""
    if len(word) > 1 and _is_unspaced(word):
        return [first + second for first, second in pairwise(word)]
    return [word[:_LONGEST_TERM]]


class Words:
    """Those of some texts, to ask whether one is among them."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._words = {word for text in texts for word in words_in(text)}

    def __contains__(self, word: str) -> bool:
        if word in self._words or not _is_unspaced(word):
            return word in self._words
        return any(_lies_in(word, run) for run in self._words if word in run)


def _lies_in(word: str, run: str) -> bool:
    """A mark that follows would make its last letter another."""
    following = (found[1] for found in re.finditer(f"(?={re.escape(word)}(.?))", run))
    return any(not character or unicodedata.category(character)[0] != "M" for character in following)
