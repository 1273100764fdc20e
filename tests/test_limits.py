"""The work that a visitor's text causes grows no faster than the text, and stops at its limit.

Steps of Python and bytes are counted, since they repeat exactly. The time that is spent inside a
regular expression is measured by scripts/limits.py, whose inputs these are.
"""

import runpy
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from phrasehang import limits
from phrasehang.errors import InputError, LimitError
from phrasehang.files.packs import read_list
from phrasehang.files.reading import Reading
from phrasehang.play.codes import decode

script = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "scripts/limits.py")))
MIB = 1 << 20


def steps_of(work):
    steps, before = 0, sys.gettrace()

    def count(*_):
        nonlocal steps
        steps += 1
        return count

    sys.settrace(count)
    try:
        with suppress(InputError):
            work()
    finally:
        sys.settrace(before)
    return steps


@pytest.mark.parametrize(
    ("name", "size"),
    [("phrase", 500), ("clue", 500), ("name", 500), ("code", 1900), ("upload", 500)],
)
def test_four_times_the_text_is_at_most_five_times_the_work(name, size):
    kind = script.KINDS[name]
    shapes = kind.shapes + script.random_shapes(3)
    for shape in shapes[:: 4 if name == "upload" else 1]:  # it has ten ways for each
        small, large = kind.work(shape, size), kind.work(shape, 4 * size)
        list(map(script.seconds_of, small + large))  # fill the caches
        worst = [max(map(steps_of, each)) for each in (small, large)]
        assert worst[1] <= 5 * worst[0] + 1000, shape


@pytest.mark.parametrize("name", ["phrase", "clue", "name"])
def test_far_past_its_limit_a_text_is_not_worked_on(name):
    for work in script.KINDS[name].work("aя ", MIB):
        with pytest.raises(Exception, match=r"too long|the limit is"):
            work()
        assert steps_of(work) < 100


def test_a_short_code_with_a_long_clue_is_refused_at_once():
    code = script.forged(["a " * 900 + "a/b " * 5 + "z", "", "z b " + "a " * 15_000, "", "6", ""])
    with pytest.raises(LimitError, match="the clue has 30,003 characters"):
        decode(code)
    assert len(code) < 200 and steps_of(lambda: decode(code)) < 500


def test_the_measured_codes_really_open():
    dare, challenge, _ = script.code("a ", 2000)
    dare(), challenge()  # neither is refused
    assert steps_of(challenge) > steps_of(dare)


@pytest.mark.parametrize(
    ("row", "reading"),
    [
        (b"a,b\n", Reading()),
        (b"a\n\n", Reading(separator="newline", row_separator="blank")),
        (b"a:b;", Reading(row_separator=";")),
        (b"[1],", Reading()),
    ],
)
def test_an_upload_of_short_rows_is_refused_in_little_memory(row, reading):
    data = b"[" * row.startswith(b"[") + row * (limits.UPLOAD_BYTES // len(row) - 1)
    with pytest.raises(LimitError, match="the limit is 500 entries"):
        read_list(data, "list", reading)
    assert script.bytes_of(lambda: read_list(data, "list", reading)) < 8 * limits.UPLOAD_BYTES
