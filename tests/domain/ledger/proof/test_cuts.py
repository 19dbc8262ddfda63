import pytest

from projections.sentences.verdict import verdict_lines
from tests.support.archives import export, played, verify

NEW_SECRET = None


@pytest.mark.parametrize(
    ("steps", "counted"),
    [
        (["mine"], 1),
        (["mine", "mine too"], 1),
        (["the host's"], 0),
        (["mine", "the host's"], 0),
        (["the host's", "mine"], 0),
        (["mine "], 0),
        (["mine", "mine"], 0),
        (["mine", NEW_SECRET], 0),
        (["mine", NEW_SECRET, "mine too"], 1),
    ],
)
def test_only_the_checkers_own_fresh_words_count_whoever_is_said_to_have_sent_them(host, steps, counted):
    table = played(host.table())
    for words in steps:
        if words is NEW_SECRET:
            table.gm("unseal", **{"from": 1, "through": 1})
        else:
            table.send("mira", "cut-deck", character="mira", entropy=words)
    table.gm("rest", character="mira")
    assert verify(export(table, "mira"), cuts=["mine", "mine too"]).cut == counted


def test_the_verdict_says_what_the_host_could_have_chosen(host):
    text = export(played(host.table()), "mira")
    alone = "\n".join(verdict_lines(verify(text)))
    assert "3 of 3 shuffles and picks were not cut by you alone" in alone
    assert "the host could have chosen the result of 3 rolls." in alone
    with_cuts = "\n".join(verdict_lines(verify(text, cuts=["a heron", "a crane"])))
    assert "You alone cut 1 of the shuffles and picks" in with_cuts
    assert "Your cut “a crane” is not in this record." in with_cuts
