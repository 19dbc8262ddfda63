import pytest

from api.decks.faults import BadDeck
from api.decks.reading import read_deck
from domain.cards.card import Design


def read(name, saved_as, encoding=None):
    return read_deck(f"Name;Copies\n{name};2".encode(saved_as), Design, encoding=encoding)


@pytest.mark.parametrize(
    ("name", "saved_as", "encoding"),
    [
        ("Удар", "cp1251", "Windows-1251"),
        ("Épée légère", "mac_roman", "macintosh"),
        ("Épée", "mac_roman", "Mac Roman"),
        ("Épée", "cp1252", "windows-1252"),
        ("Łuk", "iso8859_2", "latin2"),
        ("剣士", "shift_jis", "Shift_JIS"),
        ("剣士", "utf-16le", "utf-16le"),
        ("Удар", "utf-8-sig", "windows-1251"),
        ("Удар", "utf-16", "windows-1251"),
        ("Удар", "utf-8", None),
    ],
)
def test_a_byte_order_mark_or_else_the_named_encoding_decides(name, saved_as, encoding):
    deck = read(name, saved_as, encoding)
    assert (deck.cards, deck.warnings) == ([Design(name=name, copies=2)], [])


@pytest.mark.parametrize(
    ("name", "saved_as", "shown"), [("Удар", "cp1251", "Óäàð"), ("Épée", "cp1252", "Épée")]
)
def test_an_assumed_code_page_gets_a_warning_that_quotes_a_name(name, saved_as, shown):
    [warning] = read(name, saved_as).warnings
    assert f"read as Windows-1252, which gives '{shown}'" in warning


@pytest.mark.parametrize(
    ("saved_as", "encoding", "cause"),
    [
        ("mac_roman", None, "is not UTF-8 or Windows-1252"),
        ("cp1252", "utf-8", "is not in the encoding 'utf-8'"),
        ("utf-16le", None, "UTF-16 with no byte-order mark"),
        ("utf-8", "klingon", "No encoding is called 'klingon'"),
        ("utf-8", "unicode_escape", "No encoding is called"),
        ("utf-8", "\0", "No encoding is called"),
    ],
)
def test_text_that_cannot_be_decoded_is_refused(saved_as, encoding, cause):
    with pytest.raises(BadDeck, match=cause):
        read("Épée légère", saved_as, encoding)
