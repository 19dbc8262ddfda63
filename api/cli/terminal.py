"""Output for a terminal, on which users' text stays text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click
import msgspec
from rich.console import Console
from rich.progress import Progress

# Control characters, line separators, and the marks that reorder text.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """One line, with anything that a terminal would act on spelled out."""
    return _ACTIVE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(line: str = "") -> None:
    click.echo(plain(line))


def say_json(value: Any) -> None:
    lines = msgspec.json.format(msgspec.json.encode(value)).decode().split("\n")
    click.echo("\n".join(_ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) for line in lines))


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar, on a terminal only. Call the result with how much is done so far."""
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.update(task, completed=done)
