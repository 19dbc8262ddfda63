import json
import re

from click.testing import CliRunner

from api.cli.commands.decks import deck
from tests.support.server import ROOT, cardledger


def check(text, game="worlds-that-remember", *options):
    return CliRunner().invoke(deck, ["check", "-", "--game", game, *options], input=text)


def test_a_sound_file_is_printed_as_json_with_no_database(tmp_path):
    (file := tmp_path / "deck.csv").write_text("Name;Copies;Artist\nÉlan;2,0;Ana\n", encoding="utf-16")
    done = cardledger("deck", "check", file, "--game", "worlds-that-remember", database=tmp_path / "no.db")
    assert (done.returncode, done.stderr) == (0, "Ignored columns: 'Artist'.\n")
    assert [(card["name"], card["copies"]) for card in json.loads(done.stdout)] == [("Élan", 2)]
    assert not (tmp_path / "no.db").exists()


def test_every_fault_is_printed_as_plain_text():
    result = check(json.dumps([{"name": "Dash", "\x1b[2J": 1}, {}]))
    assert (result.exit_code, result.stdout) == (1, "")
    unknown, missing = result.stderr.splitlines()
    assert unknown.startswith(r"Card 1, \x1b[2J: Unknown field.")
    assert missing == "Card 2, name: This is needed."


def test_a_code_page_is_named_or_warned_of():
    file = "Name\nУдар".encode("cp1251")
    assert check(file).stderr.startswith("Warning: The file is not UTF-8")
    named = check(file, "worlds-that-remember", "--encoding", "windows-1251")
    assert (json.loads(named.stdout)[0]["name"], named.stderr) == ("Удар", "")


def test_a_game_without_deck_files_is_a_usage_error():
    result = check("", "hand-of-exhaustion")
    assert result.exit_code == 2
    assert "fated-hand, worlds-that-remember" in result.stderr


def test_the_manuals_examples_do_what_it_says():
    page = (ROOT / "docs/decks.md").read_text(encoding="utf-8")
    skills, actions, faulty = re.findall("```csv\n(.*?)```", page, re.DOTALL)
    assert (check(skills, "fated-hand").exit_code, check(actions).exit_code) == (0, 0)
    assert f"```text\n{check(faulty, 'fated-hand').stderr}```" in page
