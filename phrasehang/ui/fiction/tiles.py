"""Guesses and clues as tiles, which read the same without colour."""

from phrasehang.fiction.clues import MARKS, Exchange, clue_text
from phrasehang.fiction.game import GUESSES, Table
from phrasehang.fiction.guesser import Advice
from phrasehang.fiction.words import Words
from phrasehang.language.letters import LetterRules
from phrasehang.language.offensive import censored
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
RARE_WORDS_LISTED = 8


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


def advice_lines(advice: Advice, words: Words) -> list[Line]:
    def listed(folded: list[str], most: int = WORDS_LISTED) -> str:
        text = censored(" ".join(map(words.spelled, folded[:most])), letters=words.letters)
        return f"{text} ..." if len(folded) > most else text

    first_rare = len(advice.candidates) - advice.rare
    known, rare = advice.candidates[:first_rare], advice.candidates[first_rare:]
    lines = []
    if known:
        lines.append(line_of(f"{counted(len(known), 'word')} left: {listed(known)}"))
    if rare and known:
        also = f"And {counted(len(rare), 'rare word')}: {listed(rare, RARE_WORDS_LISTED)}"
        lines.append(line_of(("faint", also)))
    elif rare:
        left = f"{counted(len(rare), 'rare word')} left: {listed(rare)}"
        lines.append(line_of(left))
    if advice.tile is not None:
        tile = f"tile {advice.tile + 1}"
        lines.append(line_of("Worth a token: ", ("key", tile), " of the last clue"))
    return [*lines, line_of("Best guess: ", ("key", listed([advice.guess])))]
