"""A page's Markdown, rendered so that it runs nothing and fetches nothing."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from msgspec import Struct

from domain.fields import shape
from projections.plain import plain

_SAFE_LINK = re.compile("https?://|mailto:", re.IGNORECASE)
# A page's headings stand under its title, which stands under that of a screen or a report.
_HEADINGS_ABOVE = 2
_MOST_CELLS = 20_000
_DEEPEST = 30


class Element(Struct, omit_defaults=True):
    """An HTML element, for a client that builds its own nodes. A string among its children is text."""

    tag: str
    children: list["Element | str"] = []
    href: Annotated[str, shape("A link's address: http, https or mailto.")] | None = None
    start: Annotated[int, shape("A numbered list's first number.")] | None = None


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_LINK.match(url))


@cache
def _parser(tables: bool) -> MarkdownIt:
    # One long reference, used many times, would make a short page into a huge one.
    parser = _Parser("commonmark", {"html": False, "breaks": True}).disable("reference")
    return parser.enable(["strikethrough", *["table"] * tables])


class Rendered:
    def __init__(self, text: str) -> None:
        lines = [plain(line.expandtabs(4)) for line in text.splitlines()]
        self._parser = _parser(tables=_most_cells(lines) <= _MOST_CELLS)
        self._tokens = self._parser.parse("\n".join(lines))
        for token in self._tokens:
            if token.type.startswith("heading"):
                token.tag = f"h{min(6, int(token.tag[1]) + _HEADINGS_ABOVE)}"
            token.children = token.children and list(_made_safe(token.children))

    @property
    def html(self) -> str:
        return str(self._parser.renderer.render(self._tokens, self._parser.options, {}))

    @property
    def content(self) -> list[Element | str]:
        return _children(SyntaxTreeNode(self._tokens))

    @property
    def paragraphs(self) -> list[str]:
        """Its words alone, a block at a time."""
        blocks = (_words(token.children) if token.children else token.content for token in self._tokens)
        return [block for block in blocks if block.strip()]


def _most_cells(lines: Sequence[str]) -> int:
    """A table's short rows are filled out to its width, so a little text can ask for millions of cells."""
    cells = width = 0
    for line in lines:
        width = max(width, line.count("|")) if line.strip() else 0
        cells += width
    return cells


def _made_safe(tokens: Sequence[Token]) -> Iterator[Token]:
    """An image becomes a link to it. Emphasis within emphasis is dropped past a depth that nobody means."""
    depth = links = 0
    for token in tokens:
        links += token.nesting * (token.tag == "a")
        depth += token.nesting
        if token.type == "image":
            address = str(token.attrs["src"])
            words = Token("text", "", 0, content=_words(token.children or ()) or address)
            link = Token("link_open", "a", 1, attrs={"href": address, "rel": "noreferrer"})
            yield from [words] if links else [link, words, Token("link_close", "a", -1)]
        elif not token.nesting or depth + (token.nesting < 0) <= _DEEPEST:
            if token.type == "link_open":
                token.attrs["rel"] = "noreferrer"
            yield token


def _words(tokens: Sequence[Token]) -> str:
    return "".join(" " if token.type.endswith("break") else token.content for token in tokens)


def _children(parent: SyntaxTreeNode) -> list[Element | str]:
    return [part for node in parent.children for part in _parts(node)]


def _parts(node: SyntaxTreeNode) -> list[Element | str]:
    match node.type:
        case "text" | "text_special":
            return [node.content] if node.content else []
        case "code_inline":
            return [Element("code", [node.content])]
        case "fence" | "code_block":
            return [Element("pre", [Element("code", [node.content])])]
        case "link":
            return [Element("a", _children(node), href=str(node.attrs["href"]))]
        case "ordered_list":
            return [Element("ol", _children(node), start=int(node.attrs.get("start", 1)))]
    return _children(node) if node.type == "inline" or node.hidden else [Element(node.tag, _children(node))]
