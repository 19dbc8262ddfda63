"""Users' text, with nothing in it that a terminal would act on."""

import re

# Control characters, line separators, and the marks that reorder text.
ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """One line, with anything that a terminal would act on spelled out."""
    return ACTIVE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
