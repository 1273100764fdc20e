"""`greedy` and `expert`: the Python face of the compiled kernels."""

import mmap
import threading
from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import NamedTuple

import numpy as np

from phrasehang import limits
from phrasehang.hangman.board import Board, Move
from phrasehang.hangman.rules import Progress
from phrasehang.language.letters import fold, words_of
from phrasehang.language.tables import RARE, Array
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.kernels import referee
from phrasehang.solvers.kernels.candidates import member_capacity
from phrasehang.solvers.kernels.jit import code_cache
from phrasehang.solvers.kernels.policy import cautious
from phrasehang.solvers.kernels.symbols import symbol_table
from phrasehang.solvers.kernels.workspace import ANSWER, Knowledge, workspace_type
from phrasehang.solvers.letters_left import letters_left
from phrasehang.solvers.tuning import TUNED, Tuning

WORKSPACE = workspace_type([field.name for field in fields(Tuning)] + ["unknown_chance"])

_compiling = threading.Lock()


class WordBelief(NamedTuple):
    candidates: int
    ids: Array
    chances: Array


class Belief(NamedTuple):
    move: Move
    letters: dict[str, float]  # likeliest first
    words: list[WordBelief]
    in_context: bool


def _private_pages(size: int) -> mmap.mmap:
    """Zeroed memory that costs nothing until it is used. A forked worker gets its own copy."""
    return mmap.mmap(-1, size, access=mmap.ACCESS_COPY)


class Engine:
    looks_ahead: bool

    def __init__(self, solver: Solver, tuning: Tuning = TUNED) -> None:
        model, rules = solver.language, solver.rules
        self.model = model
        self.rules = rules
        self._symbols = symbol_table(model.alphabet)
        self._lock = threading.Lock()
        members = _private_pages(4 * member_capacity(len(model.grade)))
        self._known = Knowledge(
            model.lexicon,
            model.ngrams,
            model.spelling,
            model.affixes,
            np.frombuffer(members, np.int32),
        )
        self._work = np.frombuffer(_private_pages(WORKSPACE.itemsize), WORKSPACE)[0]
        settings = {
            **asdict(tuning),
            **{f"{name}_cost": cost for name, cost in rules.costs(rules.tries)._asdict().items()},
            "letter_count": len(model.alphabet),
            "has_context": model.has_context,
            "uniform": solver.is_uniform,
            "unknown_chance": tuning.unknown_in_a_list
            if solver.is_uniform
            else model.frequency[RARE],
            "looks_ahead": self.looks_ahead,
            "hedges": self.looks_ahead and solver.is_uniform and not rules.keeps_score,
            "plays_answers": rules.solver_answers,
        }
        for name, value in settings.items():
            self._work[name] = value
        with _compiling:
            code_cache.fill(lambda: self(Board("_")))
            self(Board("_"))  # loads the machine code now, not during a timed move

    def __call__(self, board: Board) -> Move:
        with self._lock:
            return self._choose(board, careful=False)

    def believe(self, board: Board) -> Belief:
        work, alphabet = self._work, self.model.alphabet
        with self._lock:
            move = self._choose(board, careful=True)
            in_context = bool(work["has_context"] and not work["unrelated"])
            caution = float(work["caution"]) * in_context
            hit = [cautious(chance, caution) for chance in work["hit"][0].clip(0, 1).tolist()]
            letters = {
                letter: hit[alphabet.index(letter)] for letter in letters_left(board, alphabet)
            }
            starts = work["option_start"]
            words = [
                WordBelief(
                    int(work["set_size"][work["word_set"][word]]),
                    work["option_word"][starts[word] : starts[word + 1]].copy(),
                    work["option_chance"][starts[word] : starts[word + 1]].clip(0, 1),
                )
                for word in range(work["words"])
            ]
        return Belief(
            move, dict(sorted(letters.items(), key=lambda pair: -pair[1])), words, in_context
        )

    def play_all(self, secrets: Sequence[str]) -> tuple[list[Progress], Array]:
        """Referee checked secrets in compiled code. Also returns the calibration counts."""
        with self._lock:
            self._work["tries"] = self.rules.tries
            text = self._encode("\n".join(secrets) + "\n")
            outcomes, tenths = referee.play_games(self._work, self._known, text, len(secrets))
        return [Progress(bool(won), not won, *counts) for won, *counts in outcomes.tolist()], tenths

    def _encode(self, text: str) -> Array:
        return np.frombuffer(text.translate(self._symbols).encode("latin-1"), np.uint8)

    def _choose(self, board: Board, careful: bool) -> Move:
        work, model = self._work, self.model
        letters_left(board, model.alphabet)
        symbols = self._encode(board.pattern)
        work["board"][: len(symbols)] = symbols
        work["size"], work["tries"] = len(symbols), min(max(board.tries_left, 1), limits.TRIES)
        missed = sum(
            1 << place for place, letter in enumerate(model.alphabet) if letter in board.missed
        )
        work["missed"] = np.uint64(missed).astype(np.int64)
        wrong = self._wrong_words(board)
        work["wrong"][: len(wrong)], work["wrong_count"] = wrong, len(wrong)
        move = referee.choose_move(work, self._known, careful)
        if move < ANSWER:
            return Move(model.alphabet[move], chance=float(work["chance"]))
        return Move(board.filled_with([model.words[move - ANSWER]]), True, float(work["chance"]))

    def _wrong_words(self, board: Board) -> list[int]:
        """A wrong answer rules a word out only where it was the whole phrase."""
        if not board.wrong_answers or len(board.words) > 1:
            return []
        answers = ("".join(words_of(fold(answer))) for answer in board.wrong_answers)
        ids = self.model.word_ids
        return [ids[answer] for answer in answers if answer in ids][-limits.TRIES :]
