"""The pages' texts in other languages."""

from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po

LOCALES = Path(__file__).with_name("locales")
CONTEXT_MARK = "\x04"  # as in gettext


def locales() -> list[str]:
    return ["en", *sorted(path.stem for path in LOCALES.glob("*.po"))]


def catalogue_of(locale: str) -> Catalog:
    with (LOCALES / f"{locale}.po").open("rb") as file:
        return read_po(file)


@cache
def messages_in(locale: str) -> dict[str, str | list[str]]:
    """By the English text, which follows its context if it has one. A plural gives its forms."""
    found: dict[str, str | list[str]] = {}
    for message in catalogue_of(locale) if locale != "en" else ():
        english = message.id if isinstance(message.id, str) else message.id[0]
        key = f"{message.context}{CONTEXT_MARK}{english}" if message.context else english
        if english and message.string and all(message.string):
            found[key] = message.string if isinstance(message.string, str) else list(message.string)
    return found
