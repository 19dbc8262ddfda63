"""A page's Markdown runs nothing and fetches nothing, as HTML and as a tree."""

import msgspec
from bs4 import BeautifulSoup

from projections.markdown import Element, Rendered

TAGS = {"p", "br", "hr", "em", "strong", "s", "code", "pre", "a", "blockquote", "ul", "ol", "li"}
TAGS |= {"h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}
ORDINARY = """# Rules
Some *light*, **heavy** and ~~gone~~ `code`,
and [a link](https://example.org/?a=1&b=2) &amp; \\*stars\\*.

3. three
4. four
   - within

> Said

| Who | Gold |
|---|--:|
| Ana | 3 |

---
```js
<b>
```
"""
UNWELCOME = [
    "<script>alert(1)</script> <img src=x onerror=alert(1)>",
    "[a](javascript:alert(1)) [b](JaVaScRiPt&#58;x) [c](data:text/html,x) [d](//example.org) [e](#token=x)",
    '![pixel](https://example.org/x.png "t") [![in](https://example.org/y.png)](https://example.org)',
    "<javascript:alert(1)> <https://example.org> \0 \x1b[2J \u202e",
    "*a " * 300 + "b*" * 300,
    "*" * 2000 + "a" + "*" * 2000,
    ">" * 500 + " a",
]


def elements(content):
    for part in content:
        if isinstance(part, Element):
            yield part
            yield from elements(part.children)


def words(content):
    return "".join(part if isinstance(part, str) else words(part.children) for part in content)


def test_the_html_and_the_tree_agree_and_hold_only_safe_elements():
    for text in (ORDINARY, *UNWELCOME):
        rendered = Rendered(text)
        soup, tree = BeautifulSoup(rendered.html, "html.parser"), list(elements(rendered.content))
        assert [(tag.name, tag.get("href")) for tag in soup.find_all()] == [(e.tag, e.href) for e in tree]
        assert "".join(soup.text.split()) == "".join(words(rendered.content).split())
        assert {element.tag for element in tree} <= TAGS
        assert all(e.href.startswith("https://example.org") for e in tree if e.tag == "a")
        assert {name for tag in soup.find_all() for name in tag.attrs} <= {
            "href",
            "rel",
            "start",
            "style",
            "class",
        }
        msgspec.json.encode(rendered.content)


def test_ordinary_markdown_is_rendered():
    rendered = Rendered(ORDINARY)
    assert {element.tag for element in elements(rendered.content)} == TAGS - {"h4", "h5", "h6"}
    assert rendered.paragraphs[:2] == ["Rules", "Some light, heavy and gone code, and a link & *stars*."]


def test_a_short_text_cannot_ask_for_a_huge_page():
    wide = "|a" * 200 + "\n" + "|-" * 200 + "\n" + "b\n" * 300
    references = f"[a]: https://example.org/{'x' * 1000}\n\n" + "[a] " * 300
    for text in (wide, references):
        assert len(Rendered(text).html) < 10 * len(text)
