"""Each game's page gives the wording that the API serves, and each rule has a test."""

import re
from pathlib import Path

import pytest

from projections.games import GAMES

ROOT = Path(__file__).parents[1]
games = pytest.mark.parametrize(
    "presentation", list(GAMES.values()), ids=lambda presentation: presentation.game.id
)


@games
def test_the_page_has_every_rule_setting_and_command(presentation):
    game = presentation.game
    page = (ROOT / "docs" / "games" / f"{game.id}.md").read_text("utf-8")
    wordings = [text for rule in game.rules for text in (rule.id, rule.text, rule.house_ruling) if text]
    verbs = [name.partition(".")[2] for name in presentation.rulebook.commands if "." in name]
    names = [f"`{name}`" for name in (*game.settings.__struct_fields__[2:], *verbs)]
    assert [wanted for wanted in [*wordings, *names, "unofficial"] if wanted not in page] == []


@games
def test_every_rule_is_named_by_a_test(presentation):
    folder = ROOT / "tests" / "domain" / "games" / presentation.game.id.replace("-", "_")
    tests = " ".join(path.read_text("utf-8") for path in folder.glob("test_*.py")).upper().replace("_", "-")
    patterns = {rule.id: rule.id.replace("-", "-?0?") + r"(?!\d)" for rule in presentation.game.rules}
    assert [rule for rule, pattern in patterns.items() if not re.search(pattern, tests)] == []


@games
def test_every_event_has_a_description(presentation):
    facts = presentation.rulebook.facts
    assert [name for name, fact in facts.items() if not fact.__doc__] == []
