"""Output for a terminal, on which users' text stays text."""

import itertools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click
import msgspec

from projections.plain import ACTIVE, plain


def say(line: str = "") -> None:
    click.echo(plain(line))


def say_json(value: Any) -> None:
    lines = msgspec.json.format(msgspec.json.encode(value)).decode().split("\n")
    click.echo("\n".join(ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", line) for line in lines))


@contextmanager
def progress(doing: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar, on a terminal only. Call the result with how much is done so far."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(itertools.count(), total, doing, hidden, show_pos=True, file=sys.stderr) as bar:
        yield lambda done: bar.update(done - bar.pos)
        bar.update((total or bar.pos) - bar.pos)
