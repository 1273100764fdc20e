"""Bring the pages' translation catalogues up to date with the texts in the source.

python scripts/catalogues.py [NEW_LANGUAGE_CODE...]
"""

import ast
import re
import sys
from collections.abc import Iterator

from babel.messages import Catalog
from babel.messages.pofile import write_po

from phrasehang.language.languages import TABLE
from phrasehang.puzzles.packs import bundled_packs, pack_names
from phrasehang.web.catalogues import LOCALES, catalogue_of, locales

PACKAGE = LOCALES.parent.parent
# Babel's reader of JavaScript loses a text whose values hold another call or a template string.
LITERAL = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
CALL = re.compile(rf"\b(t|tn|tc|Refusal)\(\s*({LITERAL})(?:,\s*({LITERAL}))?")
PYTHON_CALLS = ["Refusal"]  # each takes, first, a text that a page may show


def python_texts(source: str) -> Iterator[str]:
    """Raises ValueError for a text that is made as the program runs, and so is in no catalogue."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in PYTHON_CALLS:
            yield ast.literal_eval(node.args[0])


def template() -> Catalog:
    """The pages' own texts, the server's refusals, and the bundled puzzles' categories."""
    found = Catalog()
    for path in PACKAGE.rglob("*.js"):
        for name, *literals in CALL.findall(path.read_text(encoding="utf-8")):
            texts = tuple(ast.literal_eval(literal) for literal in literals if literal)
            if name == "tc":
                found.add(texts[1], context=texts[0])
            else:
                found.add(texts if name == "tn" else texts[0])
    for path in PACKAGE.rglob("*.py"):
        for text in python_texts(path.read_text(encoding="utf-8")):
            found.add(text)
    for language in filter(pack_names, TABLE):
        for pack in bundled_packs(language).values():
            for category in {puzzle.category for puzzle in pack}:
                found.add(category)
    return found


def updated(locale: str, texts: Catalog) -> Catalog:
    """`texts`, with the translations that the locale's catalogue has already."""
    old = catalogue_of(locale) if locale in locales() else Catalog(locale)
    new = Catalog(locale)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for text in filter(lambda text: text.id, texts):
        known = old.get(text.id, text.context)
        string = known.string if known and known.pluralizable == text.pluralizable else None
        new.add(text.id, string, context=text.context).flags.clear()
    return new


def save(catalogue: Catalog) -> None:
    """Sorted, and with no dates or line numbers, so that two people's changes merge."""
    headers = {
        "Language": catalogue.locale,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": catalogue.plural_forms,
    }
    lines = ['msgid ""', 'msgstr ""', *(f'"{name}: {value}\\n"' for name, value in headers.items())]
    with (LOCALES / f"{catalogue.locale}.po").open("wb") as file:
        file.write("\n".join([*lines, "", ""]).encode())
        write_po(file, catalogue, width=0, omit_header=True, sort_output=True)


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        str(each.id) for each in catalogue if each.id and not (each.string and all(each.string))
    ]


def main(new_locales: list[str]) -> None:
    texts = template()
    for locale in [*locales()[1:], *new_locales]:
        save(catalogue := updated(locale, texts))
        print(f"{locale}.po: {len(untranslated(catalogue))} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
