"""What the solver would tell a person about a board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from phrasehang.hangman.board import Board, as_move
from phrasehang.language.letters import BLANK
from phrasehang.solvers.catalogue import Solver

if TYPE_CHECKING:
    from phrasehang.language.model import Model

WORDS_LISTED = 10
PHRASES_LISTED = 5
# Shared among a phrase's words, so that a long phrase costs no more than a short one.
BEAM_ROOM = 400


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


class _Option(NamedTuple):
    word_id: int
    word: str
    chance: float


def advice_on(board: Board, solver: Solver, phrases: int = PHRASES_LISTED) -> Advice:
    from phrasehang.language.tables import RARE

    model, belief = solver.language, solver.engine().believe(board)
    columns, words = [], []
    for pattern, word in zip(board.words, belief.words, strict=True):
        best = (-word.chances).argsort(kind="stable")[: max(WORDS_LISTED, phrases)]
        options = [
            _Option(number, model.words[number], chance)
            for number, chance in zip(
                word.ids[best].tolist(), word.chances[best].tolist(), strict=True
            )
            if chance > 0
        ]
        if BLANK not in pattern:
            options = [(options or [_Option(RARE, pattern, 1.0)])[0]._replace(chance=1.0)]
        words.append([WordChance(option.word, option.chance) for option in options[:WORDS_LISTED]])
        columns.append(options or [_Option(RARE, pattern, 1.0)])
    readings = [
        PhraseChance(board.filled_with(option.word for option in reading), chance)
        for chance, reading in _readings(columns, model if belief.in_context else None, phrases)
    ]
    readings = [phrase for phrase in readings if phrase.text != board.pattern]
    guess = as_move(solver.build()(board)).text
    counts = [word.candidates for word in belief.words]
    return Advice(guess, belief.letters, words, readings[:phrases], counts)


def _readings(
    columns: Sequence[Sequence[_Option]], context: "Model | None", fewest: int
) -> list[tuple[float, tuple[_Option, ...]]]:
    """A beam search. Each word keeps its own chance, shared out by how well it follows."""
    chance_after = lru_cache(None)(context.chance_after) if context else lambda *_: 1.0
    width = max(BEAM_ROOM // len(columns), fewest)
    beam: list[tuple[float, tuple[_Option, ...]]] = [(o.chance, (o,)) for o in columns[0]]
    for options in columns[1:]:
        fits = [
            [
                chance_after(path[-2].word_id if len(path) > 1 else -1, path[-1].word_id, o.word_id)
                for o in options
            ]
            for _, path in beam
        ]
        usual = [
            sum((chance + 1e-200) * row[index] for (chance, _), row in zip(beam, fits, strict=True))
            for index in range(len(options))
        ]
        listed, longer = sum(option.chance for option in options), []
        for (chance, path), row in zip(beam, fits, strict=True):
            shares = [
                o.chance * fit / mean for o, fit, mean in zip(options, row, usual, strict=True)
            ]
            scale = chance * min(listed, 1.0) / sum(shares)
            longer += [
                (scale * share, (*path, o)) for o, share in zip(options, shares, strict=True)
            ]
        beam = sorted(longer, key=lambda reading: -reading[0])[:width]
    return beam
