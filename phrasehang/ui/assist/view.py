"""What the helper draws: the numbered board, the likeliest phrases, and what may be typed."""

from phrasehang.coach.advice import Advice
from phrasehang.hangman.board import Board
from phrasehang.hangman.typed import letter_places
from phrasehang.language.letters import BLANK
from phrasehang.language.offensive import censored
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.coaching import no_word_line, phrase_lines
from phrasehang.ui.terminal.text import Line, key_help, line_of, padded, width_of

USUAL_PHRASES = 3
MOST_PHRASES = 200
WIDEST_BOARD = 100

OPENING = line_of(
    "Give the blanks, such as ",
    ("key", "___'_\xa0__"),
    ", or the words' lengths, such as ",
    ("key", "5\xa02"),
    ".",
)


def _keys(*keys: tuple[str, str]) -> Line:
    return key_help(*((key.replace(" ", "\xa0"), meaning) for key, meaning in keys))


_COMMANDS = (
    ("fix e 2 5", "correct a letter"),
    ("undo", "take back"),
    ("more", "phrases"),
    ("category film", "favour a kind"),
    ("clue TEXT", "give its clue"),
    ("stop", "leave"),
)
ANSWERING_KEYS = _keys(("2 5", "its positions"), ("no", "a miss"), *_COMMANDS)
CHOOSING_KEYS = _keys(("e 2 5", "a letter's positions"), ("s,l,n no", "misses"), *_COMMANDS)


def numbered(pattern: str, width: int) -> list[Line]:
    """The pattern with each letter's position beneath it, wrapped between words where it can be."""
    numbers = {place: str(number) for number, place in enumerate(letter_places(pattern), 1)}
    cell = len(str(len(numbers))) + 1
    lines: list[Line] = [[], []]
    for place, shown in enumerate(pattern):
        ahead = len(pattern[place:].split(" ")[0]) if pattern[place - 1] == " " else 1
        if lines[-2] and width_of(lines[-2]) + cell * ahead > width:
            lines += [[], []]
        if lines[-2] or shown != " ":
            lines[-2] += padded([("board", shown)], cell)
            lines[-1] += padded([("faint", numbers.get(place, ""))], cell)
    return lines


def board_lines(board: Board, width: int) -> list[Line]:
    answers = [censored(answer, board.pattern, board.letters) for answer in board.wrong_answers]
    missed = ", ".join(filter(None, [" ".join(board.missed), *answers])) or "none"
    return [
        [],
        *numbered(board.pattern, min(width, WIDEST_BOARD) - 1),
        line_of(("faint", f"  Missed: {missed}   Tries\xa0left:\xa0{max(board.tries_left, 0)}")),
    ]


def belief_lines(board: Board, advice: Advice, solver: Solver, top: int | None) -> list[Line]:
    lines = phrase_lines(board, advice, top, USUAL_PHRASES)
    for pattern, options in zip(board.words, advice.words, strict=True):
        if BLANK in pattern and not options:
            lines.append(no_word_line(board, pattern, solver))
    return lines
