"""The referee: it holds the secret, judges moves and hands out boards."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import partial
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import InputError, excerpt
from phrasehang.hangman.board import Board, Move, Strategy, as_move, board_under
from phrasehang.hangman.rules import PHRASE, Progress, Rules
from phrasehang.language.letters import (
    BLANK,
    LIGATURES,
    PLAIN,
    LetterRules,
    check_size,
    is_letter,
    tidy,
)

FREE_MOVES_BEFORE_FORFEIT = 100


class Verdict(Enum):
    HIT = "hit"
    MISS = "miss"
    REPEATED = "repeated"
    INVALID = "invalid"
    CANNOT_FIT = "cannot fit"


class Turn(NamedTuple):
    """A move that counted, and the board on which it was made."""

    board: Board
    move: Move
    hit: bool


@dataclass(frozen=True)
class Outcome:
    phrase: str
    won: bool
    misses: int
    guesses: list[str]
    tries_left: int
    score: int


def check_secret(text: str) -> str:
    """The secret as it will be played."""
    secret = text if len(text) > limits.LINE_BYTES else tidy(text)  # refuse before any work
    if not secret:
        raise InputError("the phrase is empty")
    check_size(secret, "phrase")
    if BLANK in secret:
        raise InputError(f"the phrase {excerpt(secret)} holds _, which stands for a blank")
    if not any(map(is_letter, secret)):
        raise InputError(f"the phrase {excerpt(secret)} has no letters to guess")
    return secret


def is_right_answer(answer: str, secret: str, letters: LetterRules = PLAIN) -> bool:
    return any(read(answer) == read(secret) for read in (letters.of, letters.spelled_out))


class Game:
    def __init__(
        self, secret: str, rules: Rules = PHRASE, category: str = "", clue: str = ""
    ) -> None:
        """Every board shows the `category` and the `clue`."""
        self.secret = check_secret(secret)
        self.rules = rules
        self.letters = letters = rules.letters
        self._new_board = partial(board_under(letters), category=category, clue=clue)
        self.turns: list[Turn] = []
        self._hidden = set(letters.of(self.secret))
        self._given_up = False
        self._free_moves = 0
        self.forfeited = False  # lost by making moves that do not count
        self.first_bad_move: str | None = None  # the `repr` of the first such reply
        self.board = self._new_board(
            letters.masked(self.secret, self._hidden), tries_left=rules.tries
        )

    @property
    def won(self) -> bool:
        return not self._hidden

    @property
    def over(self) -> bool:
        return self.won or self.forfeited or self._given_up or self.board.tries_left == 0

    @property
    def misses(self) -> int:
        return self.rules.tries - self.board.tries_left

    @property
    def progress(self) -> Progress:
        hits = sum(turn.hit and not turn.move.is_answer for turn in self.turns)
        revealed = len(self.letters.of(self.board.pattern))
        return Progress(self.won, self.over and not self.won, hits, self.misses, revealed)

    @property
    def score(self) -> int:
        return self.rules.score(self.progress)

    @property
    def outcome(self) -> Outcome:
        guesses = [turn.move.text for turn in self.turns]
        return Outcome(
            self.secret, self.won, self.misses, guesses, self.board.tries_left, self.score
        )

    def forfeit(self) -> None:
        self.forfeited = True

    def give_up(self) -> None:
        self._given_up = True

    def change_secret(self, secret: str) -> None:
        """For a host who cheats. The new secret must agree with every verdict so far."""
        if not self.board.fits(secret):
            raise ValueError("the new secret does not fit the board")
        self.secret = secret
        self._hidden = set(self.letters.of(secret)) - self.board.guessed

    def play(self, reply: Move | str) -> Verdict:
        if self.over:
            raise InputError("the game is over")
        move = as_move(reply)
        if not move.is_answer:
            move = move._replace(text=self.letters.fold(move.text))
        verdict = self._judge_answer(move.text) if move.is_answer else self._judge_letter(move.text)
        counts = verdict in (Verdict.HIT, Verdict.MISS)
        if not counts and self.first_bad_move is None:
            self.first_bad_move = repr(reply)
        if counts or self.rules.slips_cost_a_try:
            self._apply(move, verdict)
        return verdict

    def play_as_bot(self, reply: Move | str) -> Verdict:
        """Like `play`, but too many moves that do not count forfeit the game, so it always ends."""
        played = len(self.turns)
        verdict = self.play(reply)
        self._free_moves += len(self.turns) == played
        if self._free_moves >= FREE_MOVES_BEFORE_FORFEIT:
            self.forfeit()
        return verdict

    def as_meant(self, move: Move) -> Move:
        """A person's move. Their `e` stands for `œ` where the secret has no `e` of its own."""
        letters, key = self.letters, self.letters.fold(move.text)
        if not move.is_answer and key not in letters.of(self.secret):
            for ligature in letters.ligatures:
                if ligature in letters.lower(self.secret) and key == LIGATURES[ligature][1]:
                    return Move(ligature)
        return move

    def _judge_letter(self, letter: str) -> Verdict:
        if len(letter) != 1 or not is_letter(letter):
            return Verdict.INVALID
        if letter in self._hidden:
            return Verdict.HIT
        return Verdict.REPEATED if letter in self.board.guessed else Verdict.MISS

    def _judge_answer(self, answer: str) -> Verdict:
        letters = self.letters.of(answer)
        if not letters or not self.rules.allows_answers:
            return Verdict.INVALID
        if is_right_answer(answer, self.secret, self.letters):
            return Verdict.HIT
        if letters in map(self.letters.of, self.board.wrong_answers):
            return Verdict.REPEATED
        if self.rules.answers_must_fit and not self._could_be_right(answer):
            return Verdict.CANNOT_FIT
        return Verdict.MISS

    def _could_be_right(self, answer: str) -> bool:
        """Every spelling that can win must be able to miss too, or guessing would be free."""
        spellings = [answer, self.letters.spelled_out(answer)]
        if "&" in self.secret:
            spellings.append(re.sub(rf"(?i)\b{self.letters.language.conjunction}\b", "&", answer))
        if any(map(self.board.fits, spellings)):
            return True
        return self.letters is not PLAIN and self.board.fits_spelled_out(answer)

    def _apply(self, move: Move, verdict: Verdict) -> None:
        before = self.board
        hit = verdict is Verdict.HIT
        missed, wrong_answers = before.missed, before.wrong_answers
        if hit:
            self._hidden = set() if move.is_answer else self._hidden - {move.text}
        elif verdict is Verdict.MISS and move.is_answer:
            wrong_answers += (move.text,)
        elif verdict is Verdict.MISS:
            missed += move.text
        self.turns.append(Turn(before, move, hit))
        pattern = self.letters.masked(self.secret, self._hidden)
        self.board = self._new_board(pattern, missed, wrong_answers, before.tries_left - (not hit))


def replay(game: Game, moves: Iterable[Move], to_the_end: bool = False) -> Game:
    """The referee judges the moves again. With `to_the_end`, what they leave open is given up."""
    for move in moves:
        if not game.over:
            game.play(move)
    if to_the_end and not game.over:
        game.give_up()
    return game


def turns_of(game: Game, strategy: Strategy) -> Iterator[Turn]:
    """Let a strategy play to the end. One that keeps making free moves forfeits."""
    while not game.over:
        played = len(game.turns)
        game.play_as_bot(strategy(game.board))
        if len(game.turns) > played:
            yield game.turns[-1]


def play_out(game: Game, strategy: Strategy) -> Game:
    for _ in turns_of(game, strategy):
        pass
    return game
