"""Every text of the pages, and every refusal of the server's, is in six more languages."""

import re
import runpy
from pathlib import Path

import pytest

from phrasehang.web.catalogues import catalogue_of, locales, messages_in

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "catalogues.py"))
each_locale = pytest.mark.parametrize("locale", ["de", "es", "fr", "it", "pt", "ru"])


@pytest.fixture(scope="module")
def texts():
    return SCRIPT["template"]()


def forms_of(text):
    return [text] if isinstance(text, str) else text


def values_in(text):
    return set(re.findall(r"\{\w+\}", text))


def test_the_texts_come_from_the_pages_the_server_and_the_packs(texts):
    assert len(locales()) == 7
    assert all(texts.get(text) for text in ("Give up", "There is no such game.", "Idiom"))
    assert texts.get("Answer", "verb") and texts.get("{count} miss").pluralizable
    with pytest.raises(ValueError):
        list(SCRIPT["python_texts"]('raise Refusal(f"No {thing}.")'))


@each_locale
def test_nothing_is_left_to_translate(texts, locale):
    assert SCRIPT["untranslated"](SCRIPT["updated"](locale, texts)) == []


@each_locale
def test_a_translation_has_each_form_and_the_same_values(locale):
    catalogue = catalogue_of(locale)
    for message in filter(lambda message: message.id, catalogue):
        english, forms = forms_of(message.id), forms_of(message.string)
        assert len(forms) == (catalogue.num_plurals if message.pluralizable else 1)
        assert values_in(forms[-1]) == values_in(english[-1]), message.id
        # Russian's first form serves 21 as well as 1.
        optional = {"{count}"} if locale != "ru" else set()
        assert values_in(forms[0]) | optional == values_in(english[-1]) | optional, message.id


def test_french_has_its_spaces_and_portuguese_is_brazilian():
    french, portuguese = (
        "\n".join(form for text in messages_in(locale).values() for form in forms_of(text))
        for locale in ("fr", "pt")
    )
    assert re.findall(r".*[^\u00a0\u202f?!][?!:;](?:\s|$)", french) == []
    european = r"\b(?:ecrã|ficheiro|telemóvel|utilizador|partilh\w+|equipa|registo|teu|tua|tu)\b"
    assert re.findall(european, portuguese) == []
