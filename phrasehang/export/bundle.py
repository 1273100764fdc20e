"""The pages' modules, styles and texts, put together for a file that no server stands behind."""

import ast
import base64
import html
import json
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from phrasehang.play.codes import sealed

Texts = dict[str, str | list[str]]

PLAYER = Path(__file__).resolve().with_name("player")
PAGES, LOCALES = (PLAYER.parents[1] / "web" / name for name in ("pages", "locales"))
STAND_INS = {PAGES / "server.js": PLAYER / "server.js"}
STYLESHEETS = ("base.css", "board.css", "screens.css")  # those of the screens for one player
IMPORT = re.compile(r'^import \{([^}]*)\} from "([^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
COMMENT_OR_INDENT = re.compile(r"^ *(?:/\*.*?\*/\n?|//[^\n]*\n)?", re.MULTILINE | re.DOTALL)
CATALOGUE_LINE = re.compile(r'^(msg\w+)(?:\[\d\])? (".*")$', re.MULTILINE)
CONTEXT_MARK = "\x04"  # as in gettext
PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="generator" content="phrasehang {kind}">
<title>{title}</title>
{head}
</head>
<body>
<noscript>phrasehang needs JavaScript. Save this file, and open it in a browser.</noscript>
<div id="app"></div>
</body>
</html>
"""


def page(kind: str, title: str, head: str) -> str:
    return PAGE.format(kind=kind, title=html.escape(title), head=head)


def is_page(start: bytes, kind: str) -> bool:
    """Whether `page` made the file that starts so."""
    return f'<meta name="generator" content="phrasehang {kind}">'.encode() in start


def packed(value: object) -> str:
    """In base 64, and masked as a dare's code is. No text in it can be taken for markup."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return base64.b64encode(sealed(text.encode())).decode()


@cache
def script(main: Path) -> str:
    """A module and all that it imports, as one script, since a page on a disk can load no module.

    Imports must be static, named and relative, and must not run in a circle.
    """
    numbers: dict[Path, int] = {}
    parts = ['"use strict";', "const phrasehang = [];"]

    def number_of(path: Path) -> int:
        path = STAND_INS.get(path, path)
        if path not in numbers:
            source = IMPORT.sub(lambda found: taken(found, path), path.read_text(encoding="utf-8"))
            names, body = ", ".join(EXPORT.findall(source)), EXPORT.sub("", source)
            numbers[path] = len(numbers)
            parts.append(f"phrasehang.push((() => {{\n{_lean(body)}return {{ {names} }};\n}})());")
        return numbers[path]

    def taken(found: re.Match[str], importer: Path) -> str:
        number = number_of((importer.parent / found[2]).resolve())
        return f"const {{{found[1].replace(' as ', ': ')}}} = phrasehang[{number}];"

    number_of(main)
    return "\n".join(parts)


def styles(*more: Path) -> str:
    paths = *(PAGES / "styles" / name for name in STYLESHEETS), *more
    return "".join(_lean(path.read_text(encoding="utf-8")) for path in paths)


def _lean(source: str) -> str:
    return COMMENT_OR_INDENT.sub("", source)


def texts_in(source: str, more: Iterable[str] = ()) -> dict[str, Texts]:
    """For each of the pages' languages, the translations of a script's texts and of `more`."""
    wanted = set(more)

    def is_used(key: str) -> bool:
        english = key.rpartition(CONTEXT_MARK)[2]
        return english in wanted or english in source

    return {"en": {}} | {
        path.stem: {key: text for key, text in _catalogue(path).items() if is_used(key)}
        for path in sorted(LOCALES.glob("*.po"))
    }


@cache
def _catalogue(path: Path) -> Texts:
    """The plain install has no Babel, and the catalogues are saved with each text on one line."""
    found: Texts = {}
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        fields = defaultdict[str, list[str]](list)
        for name, literal in CATALOGUE_LINE.findall(block):
            fields[name].append(ast.literal_eval(literal))
        key, forms = CONTEXT_MARK.join(fields["msgctxt"] + fields["msgid"]), fields["msgstr"]
        if key and all(forms):
            found[key] = forms if fields["msgid_plural"] else forms[0]
    return found
