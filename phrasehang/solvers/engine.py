"""The Python face of the compiled kernels, which `greedy`, `expert` and `neural` share."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import Protocol

import numpy as np

from phrasehang import limits
from phrasehang.cache import release_pages
from phrasehang.hangman.board import Board, Move
from phrasehang.hangman.rules import Progress, Rules
from phrasehang.language.letters import BLANK, words_of
from phrasehang.language.lexicon import COMMON_FREQUENCY
from phrasehang.language.memory import phrases_for, with_words_of
from phrasehang.language.model import Model
from phrasehang.language.tables import FIRST_WORD, RARE, Int64s
from phrasehang.solvers.beliefs import Belief, read_belief
from phrasehang.solvers.codecache import loaded_kernels
from phrasehang.solvers.kernels import referee
from phrasehang.solvers.kernels.decision import ANSWER
from phrasehang.solvers.kernels.hypotheses import GIVEN_WORDS
from phrasehang.solvers.kernels.jit import packed
from phrasehang.solvers.kernels.knowledge import knowledge_of
from phrasehang.solvers.kernels.sources import PHRASES, TEXT, TRICK, UNRELATED
from phrasehang.solvers.kernels.structs import allocate, as_field, prefer_large_pages
from phrasehang.solvers.kernels.symbols import encode, symbol_table
from phrasehang.solvers.kernels.tuning import NEVER, TUNED, Prior, Tuning
from phrasehang.solvers.letters_left import letters_left


class Setup(Protocol):
    """What an engine reads of a `catalogue.Solver`."""

    @property
    def language(self) -> Model: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def is_uniform(self) -> bool: ...
    @property
    def dealt(self) -> bool: ...
    @property
    def held_out(self) -> bool: ...
    @property
    def memory(self) -> Sequence[str]: ...
    @property
    def category(self) -> str: ...


def priors_of(solver: Setup, tuning: Tuning) -> dict[int, Prior]:
    """Only a person picks a word for being hard, and a model of a bare list is given as a list."""
    phrases = tuning.phrase_prior
    if solver.rules.solver_answers:
        phrases = replace(phrases, one_word=0)  # the search lists each answer once, as a word
    if solver.is_uniform:
        return {TEXT: NEVER, UNRELATED: Prior(), TRICK: NEVER, PHRASES: phrases}
    if not solver.language.has_context:
        return {TEXT: Prior(), UNRELATED: NEVER, TRICK: NEVER, PHRASES: phrases}
    trick = NEVER if solver.dealt else tuning.trick_prior
    return {TEXT: Prior(), UNRELATED: tuning.unrelated_prior, TRICK: trick, PHRASES: phrases}


def unknown_weight(solver: Setup, model: Model, tuning: Tuning) -> float:
    """Of the words that the model lacks, where all of its own weigh 1."""
    if solver.held_out:
        return 1e4  # the test's premise is that no secret is a known word
    return tuning.unknown_in_a_list if solver.is_uniform else float(model.frequency[RARE])


class Engine:
    looks_ahead: bool

    def __init__(self, solver: Setup, tuning: Tuning = TUNED) -> None:
        self._kernels = loaded_kernels()
        self.model: Model = with_words_of(solver.language, solver.memory)
        self.rules = solver.rules
        self._symbols = symbol_table(self.model)
        self._lock = threading.Lock()
        phrases = phrases_for(self.model, not solver.is_uniform, solver.memory, solver.category)
        if solver.memory:
            release_pages()  # of the phrases, which were copied
        self._known = knowledge_of(self.model, phrases)
        self._work, self._record = allocate(referee.Workspace)
        self._kernels.check(self._record, self._known, False, *referee.NO_GAMES)
        self._state = packed(self._record, self._known)
        self._configure(solver, tuning)

    def _configure(self, solver: Setup, tuning: Tuning) -> None:
        work, model, rules = self._work, self.model, self.rules
        work.tuning = as_field(tuning)
        work.board.letter_count = len(model.alphabet)

        belief, frequency = work.belief, model.frequency[FIRST_WORD:]
        belief.has_context = model.has_context
        for letter, chance in enumerate(model.lexicon.symbol_chance[: len(model.alphabet)]):
            belief.unknown.symbol_chance[letter] = chance
        belief.lattice.layout.and_word = model.id_of(
            model.letters.fold(model.letters.language.conjunction)
        )
        for kind, prior in priors_of(solver, tuning).items():
            belief.priors[kind] = as_field(prior)
            belief.sources[kind].unknown_rate = unknown_weight(solver, model, tuning)
        belief.sources[TEXT].rare_rate = float(frequency[frequency < COMMON_FREQUENCY].sum())

        decision, costs = work.decision, rules.costs(rules.tries)
        decision.looks_ahead, decision.may_answer = self.looks_ahead, rules.solver_answers
        decision.hedges = self.looks_ahead and solver.is_uniform and not rules.keeps_score
        search = decision.search
        search.hit_cost, search.miss_cost, search.loss_cost = costs
        search.width = tuning.search_width

    def prepare(self) -> None:
        """Load whatever may be slow or may fail in view of the user, before the first move."""

    def __call__(self, board: Board) -> Move:
        with self._lock:
            self._set_board(board)
            referee.choose_move(self._kernels, self._state)
            move, chance = self._work.decision.choice.move, self._work.decision.choice.chance
        return self._move(board, move, chance)

    def believe(self, board: Board) -> Belief:
        with self._lock:
            self._set_board(board)
            referee.work_out_belief(self._kernels, self._state)
            return read_belief(self._work, self._known, self.model.alphabet)

    def move_under(self, board: Board, belief: Belief) -> Move:
        """The best move under a belief from `Belief.revised`, whose phrases the search takes."""
        places = [place for place, word in enumerate(board.words) if BLANK in word]
        likeliest = islice(belief.revised_phrases, GIVEN_WORDS // len(places))
        # The kernels know no new word, and must not search past a phrase that they cannot see.
        phrases = list(takewhile(lambda phrase: max(phrase) < len(self.model.words), likeliest))
        if not phrases:
            letter, chance = next(iter(belief.letters.items()))
            return Move(letter, chance=chance)
        chances = [belief.revised_phrases[phrase] for phrase in phrases]
        words = [phrase[place] for phrase in phrases for place in places]
        with self._lock:
            self._set_board(board)
            given = self._work.decision.given
            given.count = len(phrases)
            np.asarray(given.chances)[: len(chances)] = chances
            np.asarray(given.words)[: len(words)] = words
            for number, letter in enumerate(self.model.alphabet):
                given.hit[number] = belief.hits.get(letter, 0.0)
            referee.work_out_belief(self._kernels, self._state)
            move = self._work.decision.choice.move
        if move < ANSWER:
            return self._move(board, move, belief.letters[self.model.alphabet[move]])
        return self._move(board, move, belief.revised_phrases[move - ANSWER,])

    def play_all(self, secrets: Sequence[str]) -> tuple[list[Progress], Int64s]:
        """Referee checked secrets in compiled code. Also returns the calibration counts."""
        text = encode("\n".join(secrets) + "\n", self._symbols)
        with self._lock:
            self._expect_many_games()
            self._work.board.tries = self.rules.tries
            outcomes, calibration = referee.play_games(
                self._kernels, self._state, text, len(secrets)
            )
        ends = [Progress(bool(won), not won, *counts) for won, *counts in outcomes.tolist()]
        return ends, calibration

    def _expect_many_games(self) -> None:
        """They will fill the memos, of which one game touches little."""
        belief, decision = self._work.belief, self._work.decision
        for memo in (belief.candidates, decision.memo, decision.search.memo):
            prefer_large_pages(self._record, memo)
        prefer_large_pages(self._known.members, self._known.members)

    def _move(self, board: Board, move: int, chance: float) -> Move:
        if move < ANSWER:
            return Move(self.model.alphabet[move], chance=chance)
        return Move(board.filled_with([self.model.words[move - ANSWER]]), True, chance)

    def _set_board(self, board: Board) -> None:
        given, alphabet = self._work.board, self.model.alphabet
        letters_left(board, alphabet)
        self._work.decision.given.count = 0
        symbols = encode(board.pattern, self._symbols)
        np.asarray(given.cells)[: len(symbols)] = symbols
        given.size, given.tries = len(symbols), min(max(board.tries_left, 1), limits.TRIES)
        given.missed = sum(1 << n for n, letter in enumerate(alphabet) if letter in board.missed)
        wrong = self._wrong_words(board)
        given.wrong_count = len(wrong)
        for number, word in enumerate(wrong):
            given.wrong_answers[number] = word

    def _wrong_words(self, board: Board) -> list[int]:
        """A wrong answer rules a word out only where it was the whole phrase."""
        if not board.wrong_answers or len(board.words) > 1:
            return []
        answers = ("".join(words_of(board.letters.fold(answer))) for answer in board.wrong_answers)
        return [word for word in map(self.model.id_of, answers) if word >= 0][-limits.TRIES :]
