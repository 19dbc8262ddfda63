"""Output for a terminal, on which users' text stays text."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click
import msgspec
from rich.console import Console
from rich.progress import Progress

from projections.plain import ACTIVE, plain


def say(line: str = "") -> None:
    click.echo(plain(line))


def say_json(value: Any) -> None:
    lines = msgspec.json.format(msgspec.json.encode(value)).decode().split("\n")
    click.echo("\n".join(ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) for line in lines))


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar, on a terminal only. Call the result with how much is done so far."""
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False
    ) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.update(task, completed=done)
