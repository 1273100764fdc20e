"""Clues as base-3 numbers, one digit a tile: their notation, the truth, and the ten lies."""

from typing import NamedTuple

import numpy as np

from phrasehang.errors import InputError, excerpt
from phrasehang.language.letters import PLAIN, LetterRules, tidy
from phrasehang.language.tables import Array

TILES = 5
ABSENT, ELSEWHERE, IN_PLACE = range(3)
CLUES = 3**TILES
SOLVED = CLUES - 1
PLACE_VALUES = 3 ** np.arange(TILES)
MARKS = np.arange(CLUES)[:, None] // PLACE_VALUES % 3  # [clue, tile]
# [clue, tile, 2]: the two clues that differ from a clue on that tile alone.
LIES: Array = np.arange(CLUES)[:, None, None] + PLACE_VALUES[:, None] * (
    (MARKS[:, :, None] + [1, 2]) % 3 - MARKS[:, :, None]
)

NOTATIONS = {"fiction": "X~Y", "wordle": "-YG"}
SQUARES = {
    **dict.fromkeys("⬛⬜", ABSENT),
    **dict.fromkeys("🟨🟦", ELSEWHERE),
    **dict.fromkeys("🟩🟧", IN_PLACE),
}
VERDICTS = {"fact": False, "fiction": True}


class Exchange(NamedTuple):
    """A wrong guess and its clue. If a token was spent, `tile` (from 0) was or was not the lie."""

    guess: str
    clue: int
    tile: int | None = None
    is_lie: bool = False


def true_clue(guess: str, secret: str) -> int:
    """Wordle's clue. Of repeated letters, those in place count first, then those on the left."""
    spare = [held for tried, held in zip(guess, secret, strict=True) if tried != held]
    clue = 0
    for tile, (tried, held) in enumerate(zip(guess, secret, strict=True)):
        if tried == held:
            clue += IN_PLACE * 3**tile
        elif tried in spare:
            spare.remove(tried)
            clue += ELSEWHERE * 3**tile
    return clue


def true_clues(guesses: Array, secrets: Array) -> Array:
    """`true_clue` for every [guess, secret]. Both are [word, tile] arrays of letter codes."""
    tried, held = guesses.T[:, :, None], secrets.T[:, None, :]
    wrong = tried != held
    clues = np.zeros((len(guesses), len(secrets)), np.uint8)
    for tile in range(TILES):
        spare = ((held == tried[tile]) & wrong).sum(axis=0, dtype=np.int8)
        spare -= ((tried[:tile] == tried[tile]) & wrong[:tile]).sum(axis=0, dtype=np.int8)
        clues += np.where(wrong[tile], spare > 0, np.uint8(IN_PLACE)) * np.uint8(3**tile)
    return clues


def false_tiles(clue: int, truth: int) -> list[int]:
    return [tile for tile in range(TILES) if MARKS[clue, tile] != MARKS[truth, tile]]


def truths_behind(exchange: Exchange) -> Array:
    """The true clues that agree with a clue and its token."""
    tiles = [
        tile
        for tile in range(TILES)
        if exchange.tile is None or (tile == exchange.tile) == exchange.is_lie
    ]
    truths: Array = LIES[exchange.clue, tiles].ravel()
    return np.setdiff1d(truths, [SOLVED])


def clue_text(clue: int, notation: str = "fiction") -> str:
    return "".join(NOTATIONS[notation][mark] for mark in MARKS[clue])


def parse_clue(text: str, notation: str = "fiction") -> int:
    symbols = NOTATIONS[notation]
    marks = SQUARES | {symbol: mark for mark, symbol in enumerate(symbols)}
    tiles = "".join(text.upper().replace("\ufe0f", "").split())
    if notation == "fiction" and {"G", "-"} & set(tiles):
        raise InputError(
            f"{excerpt(text)} looks like Wordle's G, Y and -, which need --notation wordle; "
            "here Y is the right place, ~ is elsewhere and X is absent"
        )
    if len(tiles) != TILES or not set(tiles) <= marks.keys():
        raise InputError(
            f"{excerpt(text)} is not a clue: write five of {symbols[IN_PLACE]} (right place), "
            f"{symbols[ELSEWHERE]} (elsewhere) and {symbols[ABSENT]} (absent)"
        )
    return sum(marks[symbol] * 3**tile for tile, symbol in enumerate(tiles))


def parse_word(text: str, letters: LetterRules = PLAIN) -> str:
    word = letters.fold(tidy(text))
    if len(word) != TILES or letters.of(word) != word:
        raise InputError(f"{excerpt(text)} is not a word of five letters")
    return word


def parse_letter(text: str, letters: LetterRules = PLAIN) -> str:
    letter = letters.fold(tidy(text))
    if len(letter) != 1 or letters.of(letter) != letter:
        raise InputError(f"{excerpt(text)} is not one letter")
    return letter


def parse_tile(text: str) -> int:
    if text.strip() not in [str(tile + 1) for tile in range(TILES)]:
        raise InputError(f"{excerpt(text)} is not a tile: they count from 1 to {TILES}")
    return int(text) - 1


def with_token(exchange: Exchange, text: str) -> Exchange:
    """`text` is TILE=fact or TILE=fiction."""
    tile, _, verdict = text.lower().partition("=")
    if verdict.strip() not in VERDICTS:
        raise InputError(f"{excerpt(text)} is not a token's answer, such as 2=fact or 2=fiction")
    return exchange._replace(tile=parse_tile(tile), is_lie=VERDICTS[verdict.strip()])


def parse_exchange(text: str, notation: str = "fiction", letters: LetterRules = PLAIN) -> Exchange:
    """GUESS:CLUE[:TILE=fact|fiction], with colons or spaces."""
    parts = text.replace(":", " ").split()
    if len(parts) not in (2, 3):
        raise InputError(f"{excerpt(text)} is not GUESS:CLUE or GUESS:CLUE:TILE=fact|fiction")
    exchange = Exchange(parse_word(parts[0], letters), parse_clue(parts[1], notation))
    return with_token(exchange, parts[2]) if len(parts) == 3 else exchange
