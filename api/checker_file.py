"""The page's check of the record, joined into one HTML file that works from disk.

A browser loads no module from a file:// address, so each module becomes a function in one inline script.
"""

import hashlib
import posixpath
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

FILE_NAME = "cardledger-checker.html"

_FOLDER = Path(__file__).parent / "web"
_ENTRY = "check/standalone.js"
_STYLES = ("css/base.css", "css/controls.css", "css/forms.css", "css/check.css")
# The only forms of import and export that the joined modules may use.
_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Cardledger checker</title>
<style>{style}</style>
</head>
<body>
<main class="check-file">The checker needs JavaScript. Open this file in a browser, not in a preview.</main>
<script type="module">{script}</script>
</body>
</html>
"""


@cache
def checker_file() -> bytes:
    """The same bytes wherever one release makes them. Its policy lets it load nothing, and send nothing."""
    modules: dict[str, str] = {}
    _add_module(_ENTRY, modules)
    script = "\n".join(["\nconst modules = {};\n", *modules.values()])
    style = "\n".join(map(_source, _STYLES))
    policy = (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; "
        "base-uri 'none'; form-action 'none'"
    )
    return _PAGE.format(policy=policy, style=style, script=script).encode()


def _add_module(name: str, modules: dict[str, str]) -> None:
    """It goes after the modules that it imports."""

    def link(found: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
        if imported not in modules:
            _add_module(imported, modules)
        return f'const {found[1]} = modules["{imported}"];'

    source = _IMPORT.sub(link, _source(name))
    exported = ", ".join(found[2] for found in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\1", source)
    modules[name] = f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exported} }};\n}})();\n'


def _source(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _allowed(inline: str) -> str:
    return f"'sha256-{b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
