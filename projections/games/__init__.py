"""Each game's sheet and narration. A package here with a `PRESENTATION` is a game that the server offers."""

from importlib import import_module
from pkgutil import iter_modules

from projections.presentation import AnyPresentation


def installed_games() -> list[AnyPresentation]:
    return [import_module(f"{__name__}.{package.name}").PRESENTATION for package in iter_modules(__path__)]
