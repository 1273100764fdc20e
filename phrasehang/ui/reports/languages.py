"""The languages, and what each has to play."""

from phrasehang.language.bundled import has_secrets
from phrasehang.language.languages import ENGLISH, TABLE
from phrasehang.ui.terminal.console import Console


def show_languages(console: Console) -> None:
    rows = []
    for language in TABLE:
        needs_list = language is not ENGLISH and not has_secrets(language)
        if console.as_json:
            console.emit({"code": language.code, "name": language.name, "needs_list": needs_list})
        latin = "q" in language.keyboard
        own = "".join(sorted(key for key in language.keyboard if latin and not key.isascii()))
        puzzles = ("faint", "needs a list") if needs_list else "bundled"
        rows.append((("key", language.code), language.name, puzzles, own))
    if not console.as_json:
        console.table(("Code", "Language", "Puzzles", "Letters besides a to z"), rows)
