import pytest

from phrasehang.files.packs import Puzzle, read_pack
from phrasehang.hangman.clues import without_answer


@pytest.mark.parametrize(
    ("secret", "clue", "shown"),
    [
        ("der Zaun", "Der Zaun ist neu.", "___ ____ ist neu."),
        ("die Hecke", "Eine Hecke wächst.", "Eine _____ wächst."),
        ("le train", "train", "train"),
        ("café", "CAFE au lait", "____ au lait"),
        ("ice cream", "An ice-cream van", "An ___-_____ van"),
        ("borrow", "She borrowed it", "She ______ed it"),
        ("ring", "Rings are swapped during it", "____s are swapped during it"),
        ("cheval (m.)", "Un cheval", "Un ______"),
        ("der Garten, -ä", "Der Garten", "___ ______"),
        ("el coche / el carro", "o el carro", "o __ _____"),
        ("el/la dentista", "Voy a ver a la dentista", "Voy a ver a __ ________"),
        ("el/la dentista", "En el parque", "En el parque"),
        ("alto/a", "Es alta, a veces", "Es ____, a veces"),
        ("Hund {m}", "Ein Hund", "Ein ____"),
        ("der Hund, ¨-e", "Der Hund bellt", "___ ____ bellt"),
        ("there", "the rest", "the rest"),
        ("Great Barrier Reef", "A great sight", "A great sight"),
    ],
)
def test_the_answer_is_blanked_and_nothing_else(secret, clue, shown):
    assert without_answer(clue, secret) == shown


def test_a_file_is_safe_to_show(write):
    pack = write("Phrase,Category,Hint\nbird,Birds,A bird sings")
    assert read_pack(pack) == [Puzzle("bird", "____s", "A ____ sings")]
