"""What import-linter cannot hold: the size of import circles, and where SQL may be."""

import ast
import re
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]
PACKAGES = ("api", "domain", "projections")
SQL = re.compile(r"\b(SELECT .+ FROM|INSERT INTO|DELETE FROM|UPDATE \w+ SET|CREATE TABLE|PRAGMA)\b")


def test_no_import_circle_has_more_than_five_files_counting_those_for_type_checking():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    reaches = {module: graph.find_upstream_modules(module) for module in graph.modules}
    circles = [{m, *(other for other in reaches[m] if m in reaches[other])} for m in reaches]
    assert "domain.engine.game" in reaches["domain.engine.referee"], "a TYPE_CHECKING import is counted"
    assert [sorted(circle) for circle in circles if len(circle) > 5] == []


def test_all_sql_is_in_the_store():
    folders = {
        path.parent.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and SQL.search(node.value)
    }
    assert folders == {"domain/ledger/store"}
