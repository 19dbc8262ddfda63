"""Words as search compares them."""

import unicodedata

import pytest

from domain.words import Words, terms_held_by, terms_sought_for, words_in

FOUND = {
    "The LANTERN's _wick_, lit.": ["lantern", "Wick LIT", "lantern’s"],
    "Épée de Łódź, Straße, Øresund": ["epee", "LODZ", "strasse", "oresund", "e\u0301pe\u0301e"],
    "İstanbul ılık": ["istanbul", "ILIK"],
    "Đèn lồng": ["den long"],
    "ΟΔΥΣΣΕΎΣ": ["οδυσσευς"],
    "Ёлка и МОЙ фона́рь": ["елка", "мой", "фонарь", "мои\u0306"],
    "שָׁלוֹם": ["שלום"],
    "مِصْبَـــاح أحمد": ["مصباح", "احمد"],
    "लालटेन मिली": ["लालटेन"],
    "彼らは古い提灯を見つけた": ["提灯", "灯", "古い 見つけた"],
    "ｶﾞｲﾄﾞのＬＡＭＰです": ["ガイド", "lamp"],
    "พวกเขาพบตะเกียงในป่า": ["ตะเกียง", "ป่า"],
    "등불을 찾았다": ["등불"],
    "lan\u00adtern 🗡️sword K♥": ["lantern", "🗡", "sword", "k♥️"],
}
NOT_FOUND = {
    "lanterns": ["lantern", "ant"],
    "мой": ["мои"],
    "कल": ["काल", "कुल"],
    "काल": ["कल", "क"],
    "ガイド": ["カイト"],
    "ป่า": ["ปา", "ป"],
    "東京と京都": ["東京都"],
    "등불": ["부"],
    "K♠ 7♥": ["K♥"],
    "x" * 50: ["x" * 51],
}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_word_is_found_whatever_its_case_or_accents(form):
    for text, searches in FOUND.items():
        text = unicodedata.normalize(form, text)
        held = {term for word in words_in(text) for term in terms_held_by(word)}
        for typed in searches:
            assert (words := words_in(typed))
            assert all(word in Words([text]) and held >= {*terms_sought_for(word)} for word in words), typed


def test_another_word_is_not_taken_for_it():
    for text, searches in NOT_FOUND.items():
        for typed in searches:
            assert not all(word in Words([text]) for word in words_in(typed)), typed
