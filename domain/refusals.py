"""The ways to say no. A refusal stores nothing."""

from itertools import islice
from typing import Any

# Checking stops at this many, so that bad input is refused quickly and briefly.
MOST_FAULTS = 100


class Refusal(Exception):
    """The rules or the state forbid it."""

    def __init__(self, code: str, detail: str, rule: str | None = None, **more: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.rule = rule
        self.more = more


class NoRoom(Refusal):
    """A character holds as many of something as fit. An effect that meets this is skipped instead."""


class Forbidden(Refusal):
    """It is not this member's to do or to see."""

    def __init__(self, detail: str, code: str = "forbidden", rule: str | None = None) -> None:
        super().__init__(code, detail, rule)


class NotFound(Refusal):
    """There is no such thing, for this member."""

    def __init__(self, thing: str, detail: str) -> None:
        super().__init__(f"{thing}-not-found", detail)


class Invalid(Refusal):
    """The input has the wrong shape. `errors` maps JSON Pointers to what is wrong there."""

    def __init__(self, errors: dict[str, str], code: str = "invalid", rule: str | None = None) -> None:
        self.errors = dict(islice(errors.items(), MOST_FAULTS))
        faults = [f"{pointer}: {fault}" if pointer else fault for pointer, fault in self.errors.items()]
        super().__init__(code, summary_of_faults(faults), rule)

    def within(self, pointer: str) -> "Invalid":
        """The same errors, in a value that stands at `pointer`."""
        return Invalid({pointer + at: fault for at, fault in self.errors.items()}, self.code, self.rule)


def summary_of_faults(faults: list[str]) -> str:
    """The first three, and how many more there are."""
    more = f"at least {MOST_FAULTS - 3}" if len(faults) >= MOST_FAULTS else len(faults) - 3
    return " ".join(faults[:3]) + (f" (and {more} more)" if len(faults) > 3 else "")
