"""Draw a round at any size. As the window shrinks, decoration goes first and the phrase last."""

from itertools import zip_longest

from phrasehang.hangman.board import Board
from phrasehang.language.letters import BLANK, letters_of
from phrasehang.ui.play.pictures import picture_of
from phrasehang.ui.play.round import Round
from phrasehang.ui.terminal.text import Line, line_of, padded, width_of, wrap
from phrasehang.ui.watch.game import misses_of

KEYBOARDS = {
    "LATIN": ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    "GREEK": ("αβγδεζηθ", "ικλμνξοπ", "ρστυφχψω"),
    "CYRILLIC": ("абвгдеёжзий", "клмнопрстуф", "хцчшщъыьэюя"),
}
MOST_SPACED_LINES = 3
TITLES = {
    "play": "You guess",
    "daily": "Daily puzzle",
    "evil": "Evil mode",
    "two players": "Two players",
}


def keyboard(board: Board, scripts: set[str]) -> list[Line]:
    """Without colour too: a hit is in brackets, and a miss is struck off with a dot."""
    rows = next((rows for script, rows in KEYBOARDS.items() if script in scripts), ())
    found = letters_of(board.pattern)
    return [
        [
            ("good", f"[{key}]")
            if key in found
            else ("bad", " . ")
            if key in board.missed
            else ("", f" {key} ")
            for key in row
        ]
        for row in rows
    ]


def phrase_lines(pattern: str, width: int, spaced: bool) -> list[Line]:
    if spaced:
        pattern = "   ".join("\xa0".join(word) for word in pattern.split(" "))
    return wrap([("board" if shown != BLANK else "", shown) for shown in pattern], width)


def _status(round_: Round) -> list[Line]:
    board, tries = round_.game.board, round_.game.rules.tries
    style = "bad" if board.tries_left <= 1 else "good"
    return [
        line_of("Tries left: ", (style, str(board.tries_left)), f" of {tries}"),
        line_of("Missed: ", ("bad" if round_.game.misses else "faint", misses_of(board))),
    ]


def _dashboard(round_: Round, width: int, with_picture: bool) -> list[Line]:
    game = round_.game
    art = picture_of(round_.session.picture, game.misses, game.rules.tries) if with_picture else []
    margin = (len(art[0]) + (4 if width > 50 else 1)) if art else 0
    keys = keyboard(game.board, round_.scripts)
    if keys and width_of(keys[0]) > width - margin:
        keys = []
    beside = [part for line in _status(round_) for part in wrap(line, max(width - margin, 1))]
    beside += [[]] * (len(art) - len(beside) - len(keys)) + keys
    return [
        padded(line_of(row or ""), margin) + (line or []) for row, line in zip_longest(art, beside)
    ]


def draw_round(round_: Round, message: list[Line], width: int, height: int) -> list[Line]:
    """The richest layout that fits; failing all, the barest, for the caller to scroll."""
    pattern = round_.game.board.pattern
    title = line_of(("title", TITLES[round_.mode]), ("faint", f"   Streak: {round_.streak}"))
    about = [line_of(("faint", f"{label}: "), text) for label, text in round_.about]
    about, message = (
        [part for line in lines for part in wrap(line, width)] for lines in (about, message)
    )
    can_space = 2 * max(width_of(line_of(word)) for word in pattern.split(" ")) <= width
    gap: list[Line] = [[]]
    full, plain = (_dashboard(round_, width, picture and width >= 24) for picture in (True, False))
    wide, tight = (phrase_lines(pattern, width, spaced) for spaced in (can_space, False))
    if len(wide) > MOST_SPACED_LINES:
        wide = tight
    status = [part for line in _status(round_) for part in wrap(line, width)]
    airy = [part for line in wide for part in (line, [])]
    message = message or gap
    layouts = (
        [title, *gap, *full, *gap, *about, *gap, *airy, *message],
        [title, *full, *about, *gap, *wide, *gap, *message],
        [title, *full, *about, *wide, *message],
        [title, *full, *about, *tight, *message],
        [title, *plain, *about, *tight, *message],
        [*status, *about, *tight, *message],
    )
    return next(
        (lines for lines in layouts if len(lines) <= height), [*message, *status, *about, *tight]
    )
