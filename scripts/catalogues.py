"""Bring the pages' translation catalogues up to date with the texts in the source.

python scripts/catalogues.py [NEW_LANGUAGE_CODE...]
"""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from phrasehang.web.calls import BAD_REQUEST, SERVER_FAULT

from phrasehang.language.languages import TABLE
from phrasehang.puzzles.packs import bundled_packs, pack_names
from phrasehang.web.application import LOCALES, PAGES

PACKAGE = PAGES.parent.parent
# Each takes, as its first argument, a text that a page may show.
CALLS = dict.fromkeys(("t", "Refusal", "InputError", "LimitError"))


def template() -> Catalog:
    """The pages' own texts, the server's refusals, and the bundled puzzles' categories."""
    found = Catalog(project="phrasehang", fuzzy=False)
    play = [PACKAGE / "play" / name for name in ("rooms.py", "lessons.py")]
    for path in sorted([*PAGES.rglob("*.js"), *PAGES.parent.glob("*.py"), *play]):
        method = "javascript" if path.suffix == ".js" else "python"
        options = {"parse_template_string": True, "jsx": False}
        for _, text, *_ in extract_from_file(method, path, CALLS, options=options):
            found.add(text, locations=[(path.relative_to(PACKAGE).as_posix(), 0)])
    for text in (BAD_REQUEST, SERVER_FAULT):
        found.add(text, locations=[("web/calls.py", 0)])
    for language in filter(pack_names, TABLE):
        packs = bundled_packs(language).values()
        for category in sorted({puzzle.category for pack in packs for puzzle in pack}):
            found.add(category, auto_comments=["A category of puzzles"])
    return found


def catalogue_in(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def main(new_codes: list[str]) -> None:
    for path in [*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in new_codes)]:
        old = catalogue_in(path) if path.exists() else Catalog()
        with path.open("wb") as file:
            file.write(f'msgid ""\nmsgstr ""\n"Language: {path.stem}\\n"\n'.encode())
            file.write(b'"Content-Type: text/plain; charset=utf-8\\n"\n\n')
            new = template()
            for message in new:
                if message.id and (known := old.get(message.id)):
                    message.string = known.string
            write_po(file, new, width=0, omit_header=True, include_lineno=False)
        missing = sum(not message.string for message in catalogue_in(path) if message.id)
        print(f"{path.name}: {missing} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
