"""One game in which a person guesses: its moves, its hints, its duel and its record."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from phrasehang.coach.advice import Advice, advice_on
from phrasehang.coach.judging import check_can_judge
from phrasehang.coach.review import Review, review
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.board import Move
from phrasehang.hangman.game import Game, Verdict, replay
from phrasehang.play.codes import dare_after, encode
from phrasehang.play.keyboards import keyboard_for, script_of
from phrasehang.play.opponents import Executor, Opponent
from phrasehang.play.player import Player
from phrasehang.play.views import Duel, View, side_of
from phrasehang.play.vocabulary import VocabularyGame, pattern_of
from phrasehang.records.games import PausedDaily, Record, Result, Score
from phrasehang.records.store import PRACTICE, new_key
from phrasehang.solvers.catalogue import Solver

ANSWER_MARK = "="  # before a stored move that is a whole answer
PLAYED_BEFORE = "you have played it before"


class Deal(NamedTuple):
    """All that is settled before the first move."""

    mode: str
    title: str
    puzzle: Puzzle
    source: str = ""  # the pack or list, as the records name it
    deck: str = ""  # where it is marked as served
    unranked_reason: str = ""  # it is then no part of a streak, a rating or the score of duels
    note: str = ""
    hides_clue: bool = False  # until the player asks for help
    is_private: bool = False  # the secret is never stored
    day: int | None = None


class Played(NamedTuple):
    """What came of a move. A letter of another alphabet has no verdict, and costs nothing."""

    move: Move
    verdict: Verdict | None
    found: int = 0  # places that it filled


def moves_of(game: Game) -> list[str]:
    return [ANSWER_MARK * move.is_answer + move.text for _, move, _ in game.turns]


def stored_moves(moves: Sequence[str]) -> list[Move]:
    """The reverse of `moves_of`."""
    return [Move(move.removeprefix(ANSWER_MARK), move.startswith(ANSWER_MARK)) for move in moves]


class Round:
    """`solver` gives the hints. `source_secrets` are those that the puzzle was dealt from."""

    resumes = False

    def __init__(
        self,
        deal: Deal,
        game: Game,
        player: Player,
        solver: Solver,
        opponent: Opponent | None = None,
        source_secrets: Sequence[str] = (),
    ) -> None:
        self.deal, self.game, self.player, self.opponent = deal, game, player, opponent
        self.solver = replace(solver, rules=game.rules, memory=())
        self.source_secrets = source_secrets
        self.name = player.name  # as others see it
        self.key = new_key()
        self.hints, self.hinted_turn = 0, -1
        self.streak_before = player.streak(deal.mode, deal.day)
        self.rating_before = player.rating
        self.stored: Record | None = None
        if opponent:
            opponent.solver = self._told(opponent.solver)
        self.keyboard = keyboard_for(game.secret, game.letters, source_secrets)
        self._score: Score | None = None
        self._saving = threading.RLock()

    @property
    def is_started(self) -> bool:
        return bool(self.game.turns or self.hints or self.game.over)

    @property
    def clue_is_next(self) -> bool:
        return bool(self.deal.puzzle.hint) and self.deal.hides_clue and not self.hints

    @property
    def results(self) -> list[Result]:
        """The player's, and the opponent's if it has finished."""
        sides = [side_of(self.name, self.game)]
        if self.opponent and self.opponent.game:
            sides.append(side_of(self.opponent.name, self.opponent.game))
        return [side.result for side in sides]

    def start_opponent(self, execute: Executor, then: Callable[[], object] = object) -> None:
        """`then` is called once it has played, and its result is stored."""

        def finish() -> None:
            self.save()
            then()

        if self.opponent:
            self.opponent.start(execute, self.game, self.source_secrets, finish)

    def wait_for_opponent(self) -> None:
        self.start_opponent(lambda play: play())
        if self.opponent:
            self.opponent.done.wait()

    def play(self, move: Move) -> Played:
        game = self.game
        letter, shown = game.letters.of(move.text), len(game.letters.of(game.board.pattern))
        scripts = set(map(script_of, set(game.letters.of(game.secret))))  # an evil host changes it
        if not move.is_answer and letter and script_of(letter[0]) not in scripts:
            return Played(move, None)
        with self._saving:
            verdict = game.play(game.as_meant(move))
            if verdict in (Verdict.HIT, Verdict.MISS):
                move = game.turns[-1].move
                self.save()
        return Played(move, verdict, len(game.letters.of(game.board.pattern)) - shown)

    def give_up(self) -> None:
        with self._saving:
            if not self.game.over:
                self.game.give_up()
                self.save()

    def hint(self) -> Advice | None:
        """First the clue, which the view then shows; after it, the solver's advice.

        Raises PhrasehangError if the solver has none. Advice that comes too late is dropped.
        """
        game, turn = self.game, len(self.game.turns)
        advice = None
        if not self.clue_is_next:
            check_can_judge(self.solver, game.secret, self.source_secrets)
            advice = advice_on(game.board, self._told(self.solver.coach))
        with self._saving:
            if turn != len(game.turns) or game.over:
                return None
            if turn != self.hinted_turn:
                self.hints, self.hinted_turn = self.hints + 1, turn if advice else -1
                self.save()
        return advice

    def review(self) -> Review:
        """Raises PhrasehangError if the solver cannot judge the puzzle."""
        check_can_judge(self.solver, self.game.secret, self.source_secrets)
        return review(self.game, self._told(self.solver.coach))

    def save(self) -> None:
        """Until it is over, a game stands as given up: closing a window saves no streak."""
        with self._saving:
            if not self.game.over:
                if self.is_started:
                    self._keep_unfinished()
            elif self.stored is None or (not self.stored.duel and len(self.results) > 1):
                self.stored = record = self._record()
                self.player.store(record, self.deal.deck)
                if record.duel and record.counted:
                    self._score = self.player.score(record.mode, record.opponent)

    def view(self) -> View:
        deal, game = self.deal, self.game
        rating = self.stored.rating if self.stored and self.stored.rating else self.rating_before
        view = View(
            deal.mode,
            deal.title,
            deal.note,
            deal.unranked_reason,
            game.board,
            pattern_of(game),
            self.keyboard,
            game.rules.tries,
            *self._shown(),
            clue_is_next=self.clue_is_next and not game.over,
            hints=self.hints,
            you=side_of(self.name, game, with_guesses=True),
            duel=self._duel(),
            streak=self._streak(),
            rating=round(rating) if self.opponent and self.opponent.rating else None,
            rating_change=round(rating) - round(self.rating_before),
            day=deal.day,
            resumes=self.resumes,
        )
        if not game.over:
            return view
        secret, translation = self.secret, deal.puzzle.translation
        return replace(view, pattern=secret, secret=secret, translation=translation)

    def code(self, sender: str | None = None) -> str:
        """For a friend; empty until the game is over. A clue that was not used is not sent."""
        if not self.game.over:
            return ""
        puzzle = self.deal.puzzle._replace(hint="") if self.clue_is_next else self.deal.puzzle
        return encode(dare_after(self.game, puzzle, self.name if sender is None else sender))

    @property
    def secret(self) -> str:
        """As its list wrote it, or as the evil host has left it."""
        return self.game.entry if isinstance(self.game, VocabularyGame) else self.game.secret

    def _shown(self) -> tuple[str, str]:
        """The category and the clue."""
        is_hidden = self.clue_is_next and not self.game.over
        return self.deal.puzzle.category, "" if is_hidden else self.deal.puzzle.hint

    def _told(self, solver: Solver) -> Solver:
        """One that reads is told what the player sees; any other, only the board."""
        category, clue = self._shown() if solver.reads else ("", "")
        return replace(solver, category=category, clue=clue)

    def _streak(self) -> int:
        if self.deal.unranked_reason or not self.game.over:
            return self.streak_before
        return self.streak_before + 1 if self.game.won else 0

    def _duel(self) -> Duel | None:
        opponent, game = self.opponent, self.game
        if opponent is None:
            return None
        side, outcome = None, ""
        if opponent.game:
            moves = None if game.over else len(game.turns)
            side = side_of(opponent.name, opponent.game, moves, with_guesses=game.over)
            outcome = self.results[0].against(side.result) if game.over else ""
        return Duel(opponent.name, side, opponent.error, outcome, self._score)

    def _record(self) -> Record:
        """A game that is not won has spent all its tries."""
        deal, tries, (yours, *others) = self.deal, self.game.rules.tries, self.results
        record = Record(
            deal.mode,
            self.player.name,
            yours.won,
            yours.misses if yours.won else tries,
            self.hints,
            "" if deal.is_private else self.secret,
            deal.day,
            counted=not deal.unranked_reason,
            source=deal.source,
            key=self.key,
        )
        if not (self.opponent and others):
            return record
        theirs, outcome, rating = others[0], yours.against(others[0]), None
        if record.counted and self.opponent.rating:
            rating = self.player.rating_after(self.opponent.rating, outcome)
        return record._replace(
            opponent=theirs.name,
            opponent_won=theirs.won,
            opponent_misses=theirs.misses,
            duel=outcome,
            rating=rating,
        )

    def _keep_unfinished(self) -> None:
        self.player.begin(self._record(), self.deal.deck)


class DailyRound(Round):
    """Today's puzzle. Its moves are in the records, so every window plays the same game."""

    resumes = True

    def play(self, move: Move) -> Played:
        self.catch_up()
        return Played(move, Verdict.REPEATED) if self.game.over else super().play(move)

    def give_up(self) -> None:
        self.catch_up()
        super().give_up()

    def catch_up(self) -> None:
        """Take in what has been played elsewhere."""
        deal = self.deal
        if deal.day is None or deal.unranked_reason or self.game.over:
            return
        if self.player.has_played_daily(deal.mode, deal.day, self.game.secret):
            self.deal = deal._replace(mode=PRACTICE, unranked_reason=PLAYED_BEFORE)
            self.resumes = False
        elif paused := self.player.paused_daily(deal.mode, deal.day):
            with self._saving:
                replay(self.game, stored_moves(paused.moves))
                self.hints = max(self.hints, paused.hints)

    def _keep_unfinished(self) -> None:
        deal = self.deal
        if deal.day is None or deal.unranked_reason:
            super()._keep_unfinished()
        else:
            paused = PausedDaily(self.game.rules.tries, moves_of(self.game), self.hints)
            self.resumes = self.player.pause_daily(deal.mode, deal.day, paused)
