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


def advice_on(board: Board, solver: Solver, phrases: int = PHRASES_LISTED) -> Advice:
    engine = solver.engine()  # before the imports, so that a broken numba fails in one line
    from phrasehang.coach.likeliest import likeliest_phrases
    from phrasehang.language.tables import RARE

    belief, spellings, patterns = engine.believe(board), engine.model.words, board.words
    by_words, options, words = 1 - belief.sources["phrases"], [], []
    for place, (pattern, word) in enumerate(zip(patterns, belief.words, strict=True)):
        best = (-word.chances).argsort(kind="stable")[: max(WORDS_LISTED, phrases)]
        listed = dict(zip(word.ids[best].tolist(), word.chances[best].tolist(), strict=True))
        chances = defaultdict(
            float, {number: by_words * chance for number, chance in listed.items()}
        )
        for phrase, chance in belief.known_phrases.items():
            chances[phrase[place]] += chance
        found = [WordChance(spellings[n], c) for n, c in _likeliest(chances, WORDS_LISTED) if c > 0]
        if BLANK not in pattern:
            listed = {next(iter(listed), RARE): 1.0}
            found = [WordChance(found[0].word if found else pattern, 1.0)]
        options.append(listed or {RARE: 1.0})
        words.append(found)

    ruled_out = {board.letters.of(answer) for answer in board.wrong_answers}
    texts = defaultdict[str, float](float)
    for phrase, chance in likeliest_phrases(
        belief, engine.model, options, phrases + len(ruled_out)
    ):
        pairs = zip(phrase, patterns, strict=True)
        text = board.filled_with(pattern if n == RARE else spellings[n] for n, pattern in pairs)
        if text != board.pattern and board.letters.of(text) not in ruled_out and chance > 0:
            texts[text] += chance
    return Advice(
        as_move(solver.build()(board)).text,
        belief.letters,
        words,
        [PhraseChance(*pair) for pair in _likeliest(texts, phrases)],
        [word.candidates for word in belief.words],
    )
