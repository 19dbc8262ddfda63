"""What pyproject.toml declares is what is imported, and its lower bounds work."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NEEDED, FOR_TESTS = PROJECT["dependencies"], PROJECT["optional-dependencies"]["test"]
PINS = [line for line in (ROOT / "deploy/constraints.txt").read_text().splitlines() if "==" in line]
SOURCE = ("api", "domain", "projections")
# Between them, these use every dependency. The rules use only msgspec, and take the longest.
QUICKER_TESTS = [
    *("tests/api/cli", "tests/api/decks", "tests/api/http", "tests/domain/ledger/store"),
    *("tests/domain/ledger/log", "tests/frozen", "tests/projections/reports/test_formats.py"),
    *("tests/faults/test_outages.py", "tests/faults/test_library_pools.py"),
    *("--ignore=tests/api/http/test_fuzzing.py", "--ignore=tests/api/http/test_generated_client.py"),
]


def name_of(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported(folders):
    """The top-level names that some folders import from other projects."""
    found = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                found.add(node.module.partition(".")[0])
    return found - sys.stdlib_module_names - {*SOURCE, "tests"}


@pytest.mark.parametrize(
    ("folders", "declared"), [(SOURCE, NEEDED), (["tests"], NEEDED + FOR_TESTS)], ids=["source", "tests"]
)
def test_every_imported_package_is_declared(folders, declared):
    modules, providers, names = imported(folders), packages_distributions(), {*map(name_of, declared)}
    assert "msgspec" in modules
    assert {
        module for module in modules if names.isdisjoint(map(name_of, providers.get(module, ())))
    } == set()


def test_every_dependency_has_a_lower_bound_and_a_pin():
    assert [requirement for requirement in NEEDED if ">=" not in requirement] == []
    assert {*map(name_of, NEEDED + FOR_TESTS)} - {*map(name_of, PINS)} == set()


@pytest.mark.long
def test_the_quicker_tests_pass_at_the_lowest_versions(tmp_path):
    lowest = [requirement.partition(",")[0].replace(">=", "==") for requirement in NEEDED]
    python = tmp_path / "venv" / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", *lowest, *FOR_TESTS], check=True)
    subprocess.run([python, "-m", "pytest", "-q", *QUICKER_TESTS], cwd=ROOT, check=True)
