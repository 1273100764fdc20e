"""A round of hangman: how its commands are judged, and what its player may see."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

from msgspec import json

from phrasehang import limits
from phrasehang.coach.advice import advice_on
from phrasehang.coach.judging import check_can_judge
from phrasehang.errors import Refusal
from phrasehang.files.packs import Puzzle
from phrasehang.hangman import board
from phrasehang.hangman.vocabulary import VocabularyGame
from phrasehang.language.letters import letters_of, tidy
from phrasehang.play.codes import Dare, encode
from phrasehang.play.keyboards import keyboard_for, script_of
from phrasehang.play.ledger import Ledger
from phrasehang.play.opponents import played as opponent_played
from phrasehang.play.replay import (
    branch,
    game_of,
    hints_in,
    is_stopped,
    others_side,
    rules_for,
    secret_of,
    side_of,
)
from phrasehang.play.review import review
from phrasehang.play.round import Judged, Round
from phrasehang.play.views import Chance, Command, Duel, Played, Review, Side, Verdict, View
from phrasehang.puzzles.packs import MIXED, bundled_packs
from phrasehang.records.games import DRAWN, Record
from phrasehang.records.transcripts import Move, Opponent, Transcript
from phrasehang.solvers.catalogue import Solver

LETTERS_ADVISED = 5


class HangmanRound(Round[View]):
    """`solver` gives the hints, and `rival` is an opponent that is a strategy.

    `source_secrets` are those that it was dealt from, by which the solver knows a foreign list.
    """

    def __init__(
        self,
        transcript: Transcript,
        ledger: Ledger,
        solver: Solver | None = None,
        source_secrets: Sequence[str] = (),
        rival: Solver | None = None,
        allows_stand_in: bool = True,
    ) -> None:
        super().__init__(transcript, ledger)
        self._chosen_solver, self._rival = solver, rival
        self._source_secrets, self._allows_stand_in = source_secrets, allows_stand_in
        self._opponents_turn = threading.Lock()
        deal, self._was_over = transcript.deal, game_of(transcript).over
        is_alone = deal.pupil is None and deal.room_round is None
        self._streak = ledger.records.streak(deal.player, deal.mode, deal.day) if is_alone else None
        self._rating = round(ledger.records.rating(deal.player)[0]) if is_alone else None

    @property
    def awaits_opponent(self) -> bool:
        opponent = self.transcript.deal.opponent
        return opponent is not None and opponent.is_pending

    def play_opponent(self) -> None:
        """Let it play its whole game, or wait while another thread does. It may score the duel."""
        with self._opponents_turn:
            deal = self.transcript.deal
            if deal.opponent and deal.opponent.is_pending:
                strategy = (self._rival or self._solver).strategy
                solver = self._told(replace(self._solver, strategy=strategy))
                secret, others = deal.puzzle.secret, self._others
                done = opponent_played(deal.opponent, secret, solver, others, self._allows_stand_in)
                self._keep(self.transcript.against(done))

    def review(self) -> Review:
        """Raises PhrasehangError if the solver cannot judge the puzzle."""
        self._check_shows_secret()
        check_can_judge(self._solver, game_of(self.transcript).secret, self._others)
        return review(self.transcript, self._told(self._solver.coach))

    def code(self, sender: str, is_reply: bool = False) -> str:
        """The finished game, for a friend. A clue that was not asked for is not sent."""
        self._check_shows_secret()
        deal, moves, game = self.transcript.deal, self.transcript.moves, game_of(self.transcript)
        if game.won and (deal.has_notes or game.turns[-1].move.is_answer):
            # The answer may have been spelt another way, or been one of several.
            last = max(number for number, move in enumerate(moves) if move.is_guess)
            moves = (*moves[: last + (moves[last].kind == "letter")], Move("answer", game.secret))
        clue = "" if _clue_is_next(self.transcript) else deal.puzzle.hint
        shown = (text[: limits.PHRASE_CHARACTERS] for text in (deal.puzzle.category, clue))
        puzzle = Puzzle(game.secret, *shown)
        return encode(Dare(puzzle, deal.letters, deal.tries, sender, moves, is_reply))

    def view(self, played: Played | None = None) -> View:
        transcript = self.transcript
        deal, game, you = transcript.deal, game_of(transcript), side_of(transcript, True)
        shows_secret, clue_is_next = self._shows_secret(transcript), _clue_is_next(transcript)
        record = self._record(transcript)
        next_hint: Literal["clue", "letters"] = "clue" if clue_is_next else "letters"
        return View(
            **self._facts(transcript, game.won, played),
            keyboard=deal.keyboard or keyboard_for(game.secret, game.letters),
            secret=secret_of(transcript) if shows_secret else None,
            pieces=pieces_of(transcript),
            found="".join(sorted(set(game.letters.of(game.board.pattern)))),
            missed=game.board.missed,
            wrong_answers=game.board.wrong_answers,
            tries=deal.tries,
            tries_left=game.board.tries_left,
            category=deal.puzzle.category,
            clue="" if clue_is_next and not game.over else deal.puzzle.hint,
            translation=deal.puzzle.translation if shows_secret else "",
            next_hint=next_hint if deal.allows_hints and not game.over else "",
            advice=_advice_in(transcript),
            you=you,
            duel=self._duel(transcript, deal.opponent, you, record) if deal.opponent else None,
            sender=deal.sender,
            day=deal.day,
            streak=self._streak_after(transcript),
            rating=round(record.rating) if record and record.rating else self._rating,
            rating_change=record.rating_change if record else 0,
        )

    def _judge(self, command: Command, before: Transcript) -> Judged:
        if command.kind == "hint" and before.deal.allows_hints:
            return Played(Verdict.DONE), self._hint(before)
        if command.kind not in ("letter", "answer"):
            return Played(Verdict.INVALID), None
        game = branch(game_of(before))
        guess = board.Move(tidy(command.text), command.kind == "answer")
        letter, shown = game.letters.of(guess.text)[:1], len(game.letters.of(game.board.pattern))
        scripts = set(map(script_of, set(game.letters.of(game.secret))))
        if letter and not guess.is_answer and script_of(letter) not in scripts:
            return Played(Verdict.OTHER_ALPHABET, guess.text), None
        verdict = Verdict(game.play(game.as_meant(guess)).value)
        if verdict not in (Verdict.HIT, Verdict.MISS):
            return Played(verdict, guess.text), None
        text, found = game.turns[-1].move.text, len(game.letters.of(game.board.pattern)) - shown
        is_near = guess.is_answer and letters_of(text) == letters_of(game.secret)
        is_misaccented = is_near and game.letters.strict and verdict is Verdict.MISS
        return Played(verdict, text, found, is_misaccented=is_misaccented), Move(command.kind, text)

    def _hint(self, before: Transcript) -> Move | None:
        """First the clue; then the solver's letters, which count once on each board.

        Raises PhrasehangError if the solver has none.
        """
        if _clue_is_next(before):
            return Move("clue")
        if _advice_in(before):
            return None
        game = game_of(before)
        check_can_judge(self._solver, game.secret, self._others)
        advice = advice_on(game.board, self._told(self._solver.coach))
        ranked = sorted(advice.letters, key=lambda letter: letter != advice.guess)
        chances = {letter: round(advice.letters[letter], 4) for letter in ranked[:LETTERS_ADVISED]}
        return Move("hint", json.encode(chances).decode())

    @cached_property
    def _solver(self) -> Solver:
        deal = self.transcript.deal
        solver = self._chosen_solver or Solver(dealt=not deal.is_private)
        if solver.letters is not deal.letters:
            solver = replace(solver, model=None, letters=deal.letters)
        return replace(solver, rules=rules_for(deal.letters, deal.tries), memory=())

    @property
    def _others(self) -> Sequence[str]:
        deal = self.transcript.deal
        if deal.is_bundled and not self._source_secrets:
            return [puzzle.secret for puzzle in bundled_packs(deal.letters.language)[MIXED]]
        return self._source_secrets

    def _told(self, solver: Solver) -> Solver:
        """One that reads is told what the player has seen; any other, only the board."""
        puzzle = self.transcript.deal.puzzle
        clue = "" if _clue_is_next(self.transcript) else puzzle.hint
        category, clue = (puzzle.category, clue) if solver.reads else ("", "")
        return replace(solver, category=category, clue=clue)

    def _shows_secret(self, transcript: Transcript) -> bool:
        """A game that is lost in a room keeps it while the others play on."""
        game, room_round = game_of(transcript), transcript.deal.room_round
        if room_round is None or game.won or not game.over:
            return game.over
        query = "SELECT 1 FROM room_rounds WHERE id = ? AND NOT has_ended"
        return not self.ledger.database.value(query, room_round)

    def _check_shows_secret(self) -> None:
        if not self._shows_secret(self.transcript):
            raise Refusal("Finish the game first.", 409)

    def _record(self, transcript: Transcript) -> Record | None:
        """Of a finished duel, once it is truly stored."""
        if transcript.deal.opponent and game_of(transcript).over and not self.ledger.fault:
            return self.ledger.records.record(transcript.deal.key)
        return None

    def _streak_after(self, transcript: Transcript) -> int | None:
        game = game_of(transcript)
        if self._streak is None or self._was_over or transcript.deal.unranked or not game.over:
            return self._streak
        return self._streak + 1 if game.won else 0

    def _duel(
        self, transcript: Transcript, opponent: Opponent, you: Side, record: Record | None
    ) -> Duel:
        deal, name, is_rated = transcript.deal, opponent.name, opponent.rating is not None
        if opponent.moves is None:
            return Duel(name, is_rated, None, opponent.error, "", "", None)
        side = others_side(deal, opponent.moves, None if you.over else len(you.hits), you.over)
        if not you.over or is_stopped(transcript):
            return Duel(name, is_rated, side, "", "", "", None)
        outcome, score = you.result().against(side.result()), None
        if record and record.counted:
            score = self.ledger.records.score(deal.player, record.mode, name)
        return Duel(
            name, is_rated, side, "", outcome, "" if outcome == DRAWN else _reason(you, side), score
        )


def pieces_of(transcript: Transcript) -> tuple[str, ...]:
    """The board's pattern, with any notes in their places: every second piece is one."""
    game = game_of(transcript)
    return tuple(game.shown_pieces) if isinstance(game, VocabularyGame) else (game.board.pattern,)


def _clue_is_next(transcript: Transcript) -> bool:
    deal = transcript.deal
    return bool(deal.puzzle.hint) and deal.hides_clue and not hints_in(transcript.moves)


def _advice_in(transcript: Transcript) -> tuple[Chance, ...]:
    last = transcript.moves[-1] if transcript.moves else None
    if not (last and last.kind == "hint" and last.text):
        return ()
    return tuple(Chance(*pair) for pair in json.decode(last.text).items())


def _reason(yours: Side, theirs: Side) -> Literal["solved", "misses", "moves", "letters"]:
    if yours.won != theirs.won:
        return "solved"
    if not yours.won:
        return "letters"
    return "moves" if yours.result().misses == theirs.result().misses else "misses"
