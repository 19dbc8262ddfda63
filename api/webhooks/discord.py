"""Notices as the bodies of Discord's Execute Webhook request."""

import re
import textwrap
from collections.abc import Sequence

import msgspec

from projections.plain import plain
from projections.views.notices import CheckpointNotice, Notice

LONGEST_CONTENT = 2_000
_SUPPRESS_EMBEDS = 1 << 2

# What begins emphasis, code, a spoiler, a quote, a heading, a list, a link, an emoji, a time or a mention.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#/]|:(?! )|^[-+]")
_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])")


def next_bodies(notices: Sequence[Notice]) -> tuple[list[bytes], int]:
    """One message with as many notices as fit, or several for a first that is too long. And their number."""
    first = _told(notices[0])
    if _length(first) > LONGEST_CONTENT:
        # Escaping at most doubles a text, but for one numbered item.
        pieces = textwrap.wrap(_one_line(notices[0].text), LONGEST_CONTENT // 2 - 1)
        return [_body(_escaped(piece)) for piece in pieces], 1
    content, count = first, 1
    for notice in notices[1:]:
        if _length(longer := f"{content}\n{_told(notice)}") > LONGEST_CONTENT:
            break
        content, count = longer, count + 1
    return [_body(content)], count


def _told(notice: Notice) -> str:
    text = _escaped(_one_line(notice.text))
    return f"{text}\n```\n{notice.data.checkpoint}```" if isinstance(notice, CheckpointNotice) else text


def _one_line(text: str) -> str:
    """A player's second line could pass for another event."""
    return plain(" ".join(text.split()))


def _escaped(line: str) -> str:
    """No backslash stops `@everyone`, so a space of no width follows each @."""
    return _NUMBERED_ITEM.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line)).replace("@", "@\u200b")


def _length(text: str) -> int:
    """In UTF-16 code units, which no way of counting characters exceeds."""
    return len(text.encode("utf-16-le")) // 2


def _body(content: str) -> bytes:
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    return msgspec.json.encode(message)
