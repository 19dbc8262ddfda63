"""A file's bytes as text."""

import codecs
import logging
import re
from dataclasses import dataclass

from bs4 import UnicodeDammit

from api.decks.faults import BadDeck, quoted

ASSUMED = "windows-1252"
ADVICE = "Save it as UTF-8, or name its encoding, such as windows-1251, macintosh or shift_jis."

# Python has other codecs too, such as punycode, in which no spreadsheet is saved.
_CODE_PAGE = re.compile(r"utf-(8|16|32).*|(cp|iso8859-|mac-|koi8-|euc_|gb|big5|shift_jis|tis-).*|ascii")

# It logs each file that it cannot decode, and the refusal says so already.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Decoded:
    text: str
    # It is not Unicode, and nobody said what it is.
    assumed: bool


def decode(data: bytes, encoding: str | None) -> Decoded:
    """A byte-order mark decides, or else `encoding`. With neither, it is UTF-8 or else Windows-1252."""
    allowed = [_codec_named(encoding)] if encoding else ["utf-8", ASSUMED]
    read = UnicodeDammit(data, user_encodings=allowed)
    if not read.markup:
        return Decoded("", assumed=False)
    used = read.original_encoding
    # Where those fail, the library goes on to guess, and then to replace what it cannot read.
    if used not in (*allowed, read.detector.sniffed_encoding) or read.contains_replacement_characters:
        cause = f"is not in the encoding {quoted(encoding)}" if encoding else "is not UTF-8 or Windows-1252"
        raise BadDeck.because(f"The file {cause}. {ADVICE}")
    return Decoded(read.unicode_markup or "", assumed=not encoding and used == ASSUMED)


def _codec_named(encoding: str) -> str:
    try:
        codec = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        codec = ""
    if not _CODE_PAGE.fullmatch(codec):
        raise BadDeck.because(f"No encoding is called {quoted(encoding)}. {ADVICE}")
    return codec
