import importlib.util

import pytest

from phrasehang import extras


@pytest.fixture(autouse=True)
def prepared_languages(home):
    """They are kept between tests and runs, as English is."""
    shared = (home / "cache" / "models").resolve().with_name("languages")
    shared.mkdir(exist_ok=True)
    (home / "cache" / "languages").symlink_to(shared)


@pytest.fixture
def without_wordfreq(monkeypatch, home):
    (home / "cache" / "languages").unlink()

    def find_spec(name):
        return None if name == "wordfreq" else importlib.util.find_spec(name)

    monkeypatch.setattr(extras, "find_spec", find_spec)
