"""What both environments share: dealing a puzzle, refereeing a move, and `info`."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from typing import Any, TypeVar

import gymnasium
import numpy as np

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.files.reading import Reading
from phrasehang.hangman.board import Move
from phrasehang.hangman.game import Game, Verdict, check_secret
from phrasehang.hangman.rules import PERSON_TRIES, PHRASE, rules_named
from phrasehang.language.letters import LetterRules, letter_rules
from phrasehang.puzzles.packs import MIXED, pack_named

Observation = TypeVar("Observation")
Action = TypeVar("Action")
Info = dict[str, Any]


class HangmanEnv(gymnasium.Env[Observation, Action], ABC):
    """An episode is one `Game`. The reward is 1 for the move that wins, and otherwise 0."""

    def __init__(
        self,
        phrases: Iterable[str] | None = None,
        *,
        pack: str | os.PathLike[str] | None = None,
        tries: int = PERSON_TRIES,
        language: str | None = None,
        accents: str | None = None,
        clues: bool = False,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise InputError('nothing is rendered; print info["board"] instead')
        letters = letter_rules(language, accents)
        rules = rules_named(PHRASE.name, int(tries) if isinstance(tries, Integral) else tries)
        self.rules = replace(rules, letters=letters)
        self._puzzles = [
            Puzzle(puzzle.secret, puzzle.category, puzzle.hint if clues else "")
            for puzzle in _puzzles_of(phrases, pack, letters)
        ]
        self.alphabet = letters.alphabet_of(puzzle.secret for puzzle in self._puzzles)
        self._make_spaces()

    @abstractmethod
    def _make_spaces(self) -> None: ...

    @abstractmethod
    def _move_for(self, action: Action) -> Move | str: ...

    @abstractmethod
    def _observe(self, verdict: Verdict | None) -> Observation:
        """`verdict` is that on the last move, if there was one."""

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        puzzle = self._puzzles[self.np_random.integers(len(self._puzzles))]
        self._game = Game(puzzle.secret, self.rules, puzzle.category, puzzle.hint)
        self._untried = np.ones(len(self.alphabet), np.int8)
        return self._observe(None), self._info()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Info]:
        """After the end, a step changes nothing and earns nothing."""
        game = self._game
        if game.over:
            return self._observe(None), 0.0, True, False, self._info()
        verdict = game.play_as_bot(self._move_for(action))
        if verdict in (Verdict.HIT, Verdict.MISS):
            move = game.turns[-1].move
            if not move.is_answer and move.text in self.alphabet:
                self._untried[self.alphabet.index(move.text)] = 0
        return self._observe(verdict), float(game.won), game.over, False, self._info()

    def _info(self) -> Info:
        game = self._game
        info = {"board": game.board, "action_mask": self._untried.copy()}
        if game.over:
            info |= {"secret": game.secret, "forfeited": game.forfeited}
        return info


def _puzzles_of(
    phrases: Iterable[str] | None, pack: str | os.PathLike[str] | None, letters: LetterRules
) -> list[Puzzle]:
    if phrases is None:
        name = MIXED if pack is None else os.fspath(pack)
        return pack_named(name, Reading(letters=letters), letters.language)
    if pack is not None:
        raise InputError("give phrases or a pack, not both")
    listed = [] if isinstance(phrases, str) else list(phrases)
    if not listed or not all(isinstance(phrase, str) for phrase in listed):
        raise InputError("phrases must be a list of strings, with at least one in it")
    return [Puzzle(check_secret(phrase)) for phrase in listed]
