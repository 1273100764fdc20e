"""What the solver would tell a person about a board."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TypeVar

from phrasehang.hangman.board import Board, as_move
from phrasehang.language.letters import BLANK
from phrasehang.solvers.catalogue import Solver

Key = TypeVar("Key")

WORDS_LISTED = 10
PHRASES_LISTED = 5


@dataclass(frozen=True)
class WordChance:
    word: str
    chance: float


@dataclass(frozen=True)
class PhraseChance:
    text: str
    chance: float


@dataclass(frozen=True)
class Advice:
    """Every list runs from likeliest to least likely. `candidates` counts each word's."""

    guess: str
    letters: dict[str, float]
    words: list[list[WordChance]]
    phrases: list[PhraseChance]
    candidates: list[int]


def _likeliest(chances: dict[Key, float], count: int) -> list[tuple[Key, float]]:
    return sorted(chances.items(), key=lambda pair: -pair[1])[:count]


def _finished_word(pattern: str, found: list[WordChance]) -> WordChance:
    """A word with no blank is certain, whether or not the solver knows it."""
    return WordChance(found[0].word if found else pattern, 1.0)


def advice_on(board: Board, solver: Solver, phrases: int = PHRASES_LISTED) -> Advice:
    # Before the imports, so that a broken installation fails in one line.
    engine, strategy = solver.engine(), solver.build()
    from phrasehang.language.tables import RARE
    from phrasehang.solvers.likeliest import likeliest_phrases, likeliest_words

    belief, patterns = engine.believe(board), board.words
    spellings = [*engine.model.words, *belief.new_words]
    options, words = likeliest_words(belief, board, max(WORDS_LISTED, phrases)), []
    for place, pattern in enumerate(patterns):
        chances = belief.word_chances(place, options[place])
        chances.pop(RARE, None)
        listed = _likeliest(chances, WORDS_LISTED)
        found = [WordChance(board.spelled_at(place, spellings[n]), c) for n, c in listed if c > 0]
        words.append(found if BLANK in pattern else [_finished_word(pattern, found)])

    ruled_out = {board.letters.of(answer) for answer in board.wrong_answers}
    texts = defaultdict[str, float](float)
    for phrase, chance in likeliest_phrases(
        belief, engine.model, options, phrases + len(ruled_out)
    ):
        pairs = zip(phrase, patterns, strict=True)
        text = board.filled_with(pattern if n == RARE else spellings[n] for n, pattern in pairs)
        if text != board.pattern and board.letters.of(text) not in ruled_out and chance > 0:
            texts[text] += chance
    # In play, `neural` revises its belief only where the game is at stake. Here it has done so.
    move = engine.move_under(board, belief) if belief.revised_phrases else strategy(board)
    return Advice(
        as_move(move).text,
        belief.letters,
        words,
        [PhraseChance(*pair) for pair in _likeliest(texts, phrases)],
        [word.candidates for word in belief.words],
    )
