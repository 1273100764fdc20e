"""Guesses and clues as tiles, which read the same without colour."""

from phrasehang.fiction.clues import MARKS, Exchange, clue_text
from phrasehang.fiction.game import GUESSES, Table
from phrasehang.fiction.guesser import Advice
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
WORDS_LISTED = 30


def tiles(guess: str, clue: int, notation: str) -> Line:
    looks = [LOOKS[mark] for mark in MARKS[clue]]
    row = [
        (style, shape.format(letter.upper()))
        for letter, (style, shape) in zip(guess, looks, strict=True)
    ]
    return [*row, ("faint", f" {clue_text(clue, notation)}")]


def exchange_line(number: int, exchange: Exchange, notation: str) -> Line:
    token = (
        ""
        if exchange.tile is None
        else f" {exchange.tile + 1}={'fiction' if exchange.is_lie else 'fact'}"
    )
    return line_of(
        f"{number:>2} ", *tiles(exchange.guess, exchange.clue, notation), ("note", token)
    )


def table_lines(table: Table, notation: str) -> list[Line]:
    letter = f"The word holds {table.letter.upper()}.  " if table.letter else ""
    left = f"Guesses\xa0left:\xa0{GUESSES - len(table.history)}  Tokens:\xa0{table.tokens_left}"
    rows = [exchange_line(number, e, notation) for number, e in enumerate(table.history, 1)]
    return [[], *rows, line_of(("note", letter), left)]


def advice_lines(advice: Advice) -> list[Line]:
    candidates, guess, tile = advice
    more = " ..." * (len(candidates) > WORDS_LISTED)
    lines = [
        line_of(
            f"{counted(len(candidates), 'word')} left: {' '.join(candidates[:WORDS_LISTED])}{more}"
        )
    ]
    if tile is not None:
        lines.append(line_of("Worth a token: ", ("key", f"tile {tile + 1}"), " of the last clue"))
    return [*lines, line_of("Best guess: ", ("key", guess))]
