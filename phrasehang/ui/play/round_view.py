"""Draw a round at any size. As the window shrinks, decoration goes first and the phrase last."""

from collections.abc import Sequence
from itertools import zip_longest

from phrasehang.errors import PhrasehangError
from phrasehang.hangman.board import Board, Move
from phrasehang.hangman.game import Verdict
from phrasehang.language.letters import BLANK
from phrasehang.play.round import Round
from phrasehang.ui.coaching import best_letters, review_lines
from phrasehang.ui.play.pictures import picture_of
from phrasehang.ui.terminal.text import Line, Span, line_of, padded, width_of, wrap
from phrasehang.ui.watch.game import misses_of

KEYBOARDS = {
    "LATIN": ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    "GREEK": ("αβγδεζηθ", "ικλμνξοπ", "ρστυφχψω"),
    "CYRILLIC": ("абвгдеёжзий", "клмнопрстуф", "хцчшщъыьэюя"),
}


def keyboard(board: Board, scripts: set[str]) -> list[Line]:
    """Without colour too: a hit is in brackets, and a miss is struck off with a dot."""
    rows: Sequence[str] = next(
        (rows for script, rows in KEYBOARDS.items() if script in scripts), ()
    )
    if not board.letters.is_english:
        rows = board.letters.keyboard
    found = board.letters.of(board.pattern)

    def cap(key: str) -> Span:
        if key in found:
            return "good", f"[{key}]"
        return ("bad", " . ") if key in board.missed else ("", f" {key} ")

    return [[cap(key) for key in row] for row in rows]


def about_lines(round_: Round) -> list[Line]:
    return [line_of(("faint", f"{label}: "), text) for label, text in round_.about]


def opening_lines(round_: Round) -> list[Line]:
    if round_.uncounted_because:
        return [line_of(("faint", f"Not counted in your streak: {round_.uncounted_because}."))]
    return [line_of(("note", round_.greeting))] if round_.greeting else []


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
    if keys and max(map(width_of, keys)) > width - margin:
        keys = []
    beside = [part for line in _status(round_) for part in wrap(line, max(width - margin, 1))]
    beside += [[]] * (len(art) - len(beside) - len(keys)) + keys
    return [
        padded(line_of(row or ""), margin) + (line or []) for row, line in zip_longest(art, beside)
    ]


def _heading(round_: Round, width: int) -> Line:
    """The facts after the title are dropped, last first, where they do not fit."""
    line = line_of(("title", round_.title))
    facts = [f"Streak: {round_.standing.streak}"] if not round_.uncounted_because else []
    if round_.duel and not round_.duel.excuse:
        facts.append(f"Opponent: {round_.duel.solver.name}")
    for fact in facts:
        if width_of(line) + len(fact) + 3 <= width:
            line.append(("faint", f"   {fact}"))
    return line


def draw_round(round_: Round, message: list[Line], width: int, height: int) -> list[Line]:
    """The richest layout that fits; failing all, the barest, for the caller to scroll."""

    def wrapped(lines: list[Line]) -> list[Line]:
        return [part for line in lines for part in wrap(line, width)]

    game, title = round_.game, _heading(round_, width)
    pattern = game.secret if game.over else game.board.pattern
    gap: list[Line] = [[]]
    about, status = wrapped(about_lines(round_)), wrapped(_status(round_))
    message = wrapped(message) or gap
    full, plain = (_dashboard(round_, width, picture and width >= 24) for picture in (True, False))
    # Blanks with no space between them run into one line, so their numbers are given.
    lengths = " ".join(str(len(word.replace("'", ""))) for word in game.board.words)
    tight = phrase_lines(pattern, width, spaced=False)
    if not game.over:
        tight += wrapped([line_of(("faint", f"Letters: {lengths}"))])
    can_space = 2 * max(width_of(line_of(word)) for word in pattern.split(" ")) - 1 <= width
    phrase = phrase_lines(pattern, width, spaced=True) if can_space else tight
    airy = [part for line in phrase for part in (line, [])]
    layouts = [
        [title, *gap, *full, *gap, *about, *gap, *airy, *message],
        [title, *full, *about, *gap, *phrase, *gap, *message],
        [title, *full, *about, *phrase, *message],
        [title, *plain, *about, *phrase, *message],
        [title, *status, *about, *phrase, *message],
        [*status, *about, *phrase, *message],
    ]
    if game.over:  # the message holds the phrase
        layouts += [[title, *about, *gap, *message], message]
    layouts += [[title, *status, *about, *tight, *message], [*status, *about, *tight, *message]]
    return next(
        (lines for lines in layouts if len(lines) <= height), [*message, *status, *about, *tight]
    )


def move_line(round_: Round, move: Move) -> Line:
    """Play a move, and say what came of it."""
    verdict, game = round_.play(move), round_.game
    text, letter = move.text, game.letters.of(move.text)
    if verdict is Verdict.HIT:
        count = game.letters.of(game.board.pattern).count(letter)
        return line_of(("good", "Yes: "), f"{count} x {letter}")
    if verdict is Verdict.MISS:
        return line_of(
            ("bad", "No: "), f"it is not {text}" if move.is_answer else f"there is no {letter}"
        )
    remark = {
        None: f"{text} is from another alphabet.",
        Verdict.REPEATED: f"You have tried {text} already.",
        Verdict.CANNOT_FIT: f"{text} cannot fit the board.",
        Verdict.INVALID: "That is not a letter.",
    }[verdict]
    return line_of(("note", f"{remark} No try lost."))


def hint_lines(round_: Round) -> list[Line]:
    is_clue = round_.clue_is_next
    try:
        advice = round_.hint()
    except PhrasehangError as error:
        return [line_of(("note", f"No hint: {error}"))]
    if is_clue:
        return [line_of(("faint", "? again shows the solver's letters."))]
    return [line_of(("note", "Hint: "), *best_letters(advice, 3))] if advice else []


def review_page(round_: Round) -> list[Line]:
    try:
        return review_lines(round_.review())
    except PhrasehangError as error:
        return [line_of(("note", f"No review: {error}"))]
