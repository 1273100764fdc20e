"""The wording and the levels of the bundled phrases in other languages."""

import re
import zlib
from datetime import timedelta

import pytest

from phrasehang.files.packs import Puzzle
from phrasehang.language.languages import LANGUAGES
from phrasehang.play.study import due_dates, missed_entries
from phrasehang.puzzles.daily import FIRST_DAY, daily_from_pack
from phrasehang.puzzles.packs import bundled_packs, first_wording
from phrasehang.records.games import Record

# A checksum of which line of the language's file each day deals, as first released.
DAILY_ORDERS = {
    "de": 2270575111,
    "es": 2570026885,
    "fr": 2951987232,
    "it": 3883123995,
    "pt": 3577085384,
    "ru": 2388209136,
}
EUROPEAN_PORTUGUESE = re.compile(
    r"\b(passar a ferro|fazer anos|ramo de flores|trabalho de grupo|mãos a medir|ao computador"
    r"|autocarro|comboio|telemóvel|pequeno-almoço|casa de banho|est(ou|á|amos|ão) a \w+[aei]r)\b"
)


def texts_of(code):
    puzzles = bundled_packs(LANGUAGES[code])["mixed"]
    return [text for puzzle in puzzles for text in (puzzle.secret, puzzle.hint)]


@pytest.mark.parametrize("code", DAILY_ORDERS)
def test_corrections_move_no_daily_puzzle(code):
    puzzles = bundled_packs(LANGUAGES[code])["mixed"]
    days = (FIRST_DAY + timedelta(number) for number in range(len(puzzles)))
    lines = [puzzles.index(daily_from_pack(puzzles, day)) for day in days]
    assert zlib.crc32(str(lines).encode()) == DAILY_ORDERS[code]


def test_a_corrected_phrase_keeps_the_games_that_were_stored_under_its_first_wording():
    puzzles = bundled_packs(LANGUAGES["fr"])["mixed"]
    lost = Record("study", "Ada", False, 6, phrase="Quel dommage!", finished="2026-01-05 10:00:00")
    assert [puzzle.secret for puzzle in missed_entries(puzzles, [lost])] == ["Quel dommage !"]
    assert list(due_dates(puzzles, [lost])) == ["Quel dommage !"]


def test_the_same_phrase_in_a_users_list_has_no_other_wording():
    assert first_wording(Puzzle("Quel dommage !")) == "Quel dommage !"


def test_french_has_a_plain_space_before_its_double_marks():
    assert "Comment ça va ?" in texts_of("fr")
    assert [text for text in texts_of("fr") if re.search("[^ ][?!:;]", text)] == []


def test_the_portuguese_is_brazils():
    assert list(filter(EUROPEAN_PORTUGUESE.search, texts_of("pt"))) == []


@pytest.mark.parametrize("code", DAILY_ORDERS)
def test_no_proverb_is_dealt_to_a_beginner(code):
    assert min(puzzle.level for puzzle in bundled_packs(LANGUAGES[code])["sayings"]) == "B1"
