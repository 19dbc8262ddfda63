"""Pages are bounded in bytes, as well as in items."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec

from domain import limits

_T = TypeVar("_T")
_encode = msgspec.json.Encoder().encode


def fill_page(views: Iterable[_T]) -> list[_T]:
    """The first views, up to the one that fills a page. None is read beyond that.

    It measures what the reader is shown, so where a page ends tells nothing of a secret.
    """
    page, size = [], 0
    for view in views:
        page.append(view)
        if (size := size + len(_encode(view))) >= limits.PAGE_BYTES:
            break
    return page
