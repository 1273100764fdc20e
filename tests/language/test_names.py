import pytest
from hypothesis import given
from hypothesis import strategies as st

from phrasehang.language.letters import MOST_MARKS, letter_rules, tidy, visible_name
from phrasehang.language.offensive import is_offensive_name

UNSEEN = "\u00ad\u034f\u180e\u200b\u200d\u202e\u2060\ufe0f\ufeff\U000e0041\U000e0100"
BLANKS = " \t\xa0\u115f\u2800\u3000\u3164\uffa0"


@given(st.text(UNSEEN + BLANKS + "\u0301"))
def test_a_name_with_nothing_to_see_is_empty(text):
    assert visible_name(text) == ""


@given(st.text(UNSEEN), st.text(BLANKS, min_size=1), st.integers(0, 4))
def test_invisible_characters_make_no_twin(unseen, gap, place):
    first = "Zoe\u0308"
    assert visible_name(f"{first[:place]}{unseen}{first[place:]}{gap}Li{gap}") == "Zoë Li"


@pytest.mark.parametrize("name", ["O'Neil-Smith", "محمد", "प्रिया", "李雷", "민준", "🦊", "7"])
def test_real_names_are_kept(name):
    assert visible_name(name) == name


def test_a_letter_keeps_only_as_many_marks_as_unicode_allows():
    assert len(tidy("x" + "\u0316\u0301" * 10_000)) == 1 + MOST_MARKS
    assert tidy("★" * 99) == "★" * 99


@pytest.mark.parametrize(
    ("code", "people", "abuse"),
    [
        ("en", "Kike, Kike García, van Dyke, Dick Smith, Nigar", "dirty kike, Dyke, fat dyke"),
        ("en", "Sarah Hooker, de Cock, Shota, Ada", "Big Dick, dick_head, Dick Cock, Bob Shit"),
        ("en", "J. K., Cassie", "f u c k, shit_99, Kike the Jew, xXfuckXx, Hooker Ann"),
        ("es", "Jodi, Ana Verga", "puta, tu verga, Ana Puta, bitch"),
        ("fr", "Peter, Anne Gerber", "sale con, connard"),
        ("nl", "Kutay, Pike", "kut, kutwijf"),
        ("ru", "Иван Хохлов", "хохол, сука"),
    ],
)
def test_people_pass_and_abuse_does_not(code, people, abuse):
    names = f"{people}, {abuse}".split(", ")
    refused = [name for name in names if is_offensive_name(name, letter_rules(code))]
    assert refused == abuse.split(", ")
