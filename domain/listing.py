"""Start-up checks that nothing was left out of a list of games, facts, commands, sentences or routes."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules


class NotListed(Exception):
    """A programming error: something is written, and missing from the list that would put it to use."""


def modules_in(package: str) -> list[str]:
    """The names of the modules directly inside a package. A plain module has none."""
    folders = getattr(import_module(package), "__path__", [])
    return [found.name for found in iter_modules(folders, f"{package}.")]


def require_listed(missing: Iterable[str], where: str) -> None:
    if names := sorted(set(missing)):
        raise NotListed(f"Add {', '.join(names)} to {where}.")
