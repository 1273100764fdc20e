"""Guesses and clues as tiles, which read the same without colour."""

from phrasehang.fiction.clues import MARKS, PLACE_VALUES, SOLVED, Exchange, clue_text, true_clue
from phrasehang.fiction.game import GUESSES, Table
from phrasehang.language.letters import LetterRules
from phrasehang.play.views import FictionAdvice, FictionView
from phrasehang.ui.terminal.text import Line, counted, line_of

LOOKS = (("absent", " {} "), ("elsewhere", "({})"), ("in-place", "[{}]"))
LEGEND = line_of(
    ("in-place", "[A]"),
    "\xa0right\xa0place  ",
    ("elsewhere", "(A)"),
    "\xa0elsewhere  ",
    ("absent", "\xa0A\xa0"),
    "\xa0absent",
)


def tiles(guess: str, clue: int, notation: str, letters: LetterRules) -> Line:
    looks = [LOOKS[mark] for mark in MARKS[clue]]
    row = [
        (style, shape.format(letters.upper(letter)))
        for letter, (style, shape) in zip(guess, looks, strict=True)
    ]
    return [*row, ("faint", f" {clue_text(clue, notation)}")]


def exchange_line(number: int, exchange: Exchange, notation: str, letters: LetterRules) -> Line:
    token = (
        ""
        if exchange.tile is None
        else f" {exchange.tile + 1}={'fiction' if exchange.is_lie else 'fact'}"
    )
    return line_of(
        f"{number:>2} ", *tiles(exchange.guess, exchange.clue, notation, letters), ("note", token)
    )


def table_lines(table: Table, notation: str, letters: LetterRules) -> list[Line]:
    letter = f"The word holds {letters.upper(table.letter)}.  " if table.letter else ""
    left = f"Guesses\xa0left:\xa0{GUESSES - len(table.history)}  Tokens:\xa0{table.tokens_left}"
    rows = [
        exchange_line(number, e, notation, letters) for number, e in enumerate(table.history, 1)
    ]
    return [[], *rows, line_of(("note", letter), left)]


def advice_lines(advice: FictionAdvice) -> list[Line]:
    def listed(words: tuple[str, ...], count: int) -> str:
        return " ".join(words) + (" ..." if count > len(words) else "")

    known, rare = advice.left - advice.rare, listed(advice.rare_words, advice.rare)
    lines = []
    if known:
        lines.append(line_of(f"{counted(known, 'word')} left: {listed(advice.words, known)}"))
    if advice.rare and known:
        lines.append(line_of(("faint", f"And {counted(advice.rare, 'rare word')}: {rare}")))
    elif advice.rare:
        lines.append(line_of(f"{counted(advice.rare, 'rare word')} left: {rare}"))
    if advice.tile is not None:
        tile = f"tile {advice.tile + 1}"
        lines.append(line_of("Worth a token: ", ("key", tile), " of the last clue"))
    return [*lines, line_of("Best guess: ", ("key", advice.guess))]


def clues_in(view: FictionView, notation: str) -> list[str]:
    """Those that a finished game's wrong guesses were given."""
    clues = (int(PLACE_VALUES @ row.marks) for row in view.rows if row.lie is not None)
    return [clue_text(clue, notation) for clue in clues]


def ending_lines(view: FictionView, notation: str, letters: LetterRules) -> list[Line]:
    """Each guess with its lie, and then the secret."""
    lines, secret = [line_of()], view.secret or ""
    for number, row in enumerate(view.rows, 1):
        clue, note = SOLVED, ""
        if row.lie is not None:
            truth = clue_text(true_clue(row.word, letters.fold(secret)), notation)
            clue = int(PLACE_VALUES @ row.marks)
            note = f"  lie:\xa0tile\xa0{row.lie + 1},\xa0truly\xa0{truth}"
        shown = tiles(row.word, clue, notation, letters)
        lines.append(line_of(f"{number:>2} ", *shown, ("note", note)))
    found = "good", f"Found in {counted(len(view.rows), 'guess')}."
    verdict = found if view.outcome == "won" else ("bad", "Not found.")
    return [*lines, line_of(verdict, " The secret: ", ("board", secret))]
