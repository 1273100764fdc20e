"""The solver works on a secret that it never sees, with its own letters or with the player's."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from phrasehang.coach.advice import PHRASES_LISTED, Advice, PhraseChance, advice_on
from phrasehang.errors import InputError
from phrasehang.hangman import reported
from phrasehang.hangman.board import Board
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import BLANK, tidy
from phrasehang.records.games import Record
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.assist import view
from phrasehang.ui.assist.questions import next_letter, sure_phrase, without_refused
from phrasehang.ui.coaching import best_letters, phrase_text, vowel_and_consonant
from phrasehang.ui.memory import YES, ask_to_remember
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import line_of, percent

LETTERS_LISTED = 5
MORE_PHRASES = 10
# "fix e 2 5" and "fix e no" are commands; "fix a flat" may be somebody's secret.
CORRECTION = re.compile(r"fix\s+(\w\s*(?:\d.*|no)|\w\s.*_.*)", re.IGNORECASE)


class Finished(Exception):
    """The player has nothing more to say."""


class Assistant:
    def __init__(self, session: Session, solver_chooses: bool) -> None:
        self.session, self.console, self.solver_chooses = session, session.console, solver_chooses
        self.solver = session.solver_with_memory
        if not solver_chooses:
            self.solver = replace(self.solver, rules=session.person_rules)
        self.boards: list[Board] = []  # each report or correction adds one
        self.top: int | None = None
        self.was_misled = False

    @property
    def board(self) -> Board:
        return self.boards[-1]

    @property
    def is_solved(self) -> bool:
        return BLANK not in self.board.pattern

    @property
    def is_lost(self) -> bool:
        """A game held elsewhere may allow any number of misses, so help with it never ends."""
        return self.solver_chooses and self.board.tries_left <= 0

    def run(self) -> None:
        self.session.warm_up()
        self.console.show([view.OPENING])
        self.console.ask_until(
            "Blanks: ",
            lambda text: self._add(
                reported.opening_board(text, self.solver.rules.tries, self.solver.letters)
            ),
        )
        self.console.show([view.ANSWERING_KEYS if self.solver_chooses else view.CHOOSING_KEYS])
        try:
            with suppress(Finished):
                if self.board.guessed and not self.solver_chooses:
                    self._ask("Missed so far (Enter for none): ", self._hear_misses)
                self.session.wait_for_solver()
                self._use(self.solver)
                while True:
                    self._turn()
        finally:
            self._record()

    def _use(self, solver: Solver) -> None:
        solver.engine().prepare()
        self.solver = solver
        if note := solver.unused_note:
            self.console.say(("note", note))

    def _turn(self) -> None:
        if self.is_lost:
            self._show_result("bad", "Out of tries: ")
            self._ask("What was it? (Enter to skip) ", self._hear_secret, only_corrections=True)
        elif self.is_solved:
            self._show_result("good", "Solved: ")
            if not self.console.interactive:
                raise Finished
            self._ask("Enter to finish, or undo: ", _finish, only_corrections=True)
        elif advice := self._show_advice():
            if self.solver_chooses:
                self._ask_a_question(advice)
            else:
                letters = line_of("Best letters: ", *best_letters(advice, LETTERS_LISTED))
                self.console.show([letters, vowel_and_consonant(advice)])
                self._ask("Your letter, and where: ", self._hear_move)

    def _show_advice(self) -> Advice | None:
        """None if the last report left a board that cannot be, and has been taken back."""
        board, top = self.board, self.top
        self.console.show(view.board_lines(board, self.console.width))
        try:
            wanted = view.MOST_PHRASES if board.wrong_answers else top or PHRASES_LISTED
            advice = without_refused(advice_on(board, self.solver, wanted), board)
        except InputError as error:
            self.console.complain(error)
            if len(self.boards) == 1:
                raise Finished from error
            self.boards.pop()
            return None
        self.console.show(view.belief_lines(board, advice, self.solver, top))
        return advice

    def _show_result(self, style: str, verdict: str) -> None:
        self.console.say((style, verdict), ("board", self.board.pattern))
        tries_left = max(self.board.tries_left, 0)
        self.console.say(f"TRIES LEFT: {tries_left} out of {self.solver.rules.tries}")

    def _ask_a_question(self, advice: Advice) -> None:
        board = self.board
        just_refused = len(self.boards) > 1 and board.wrong_answers != self.boards[-2].wrong_answers
        # The simpler strategies have no beliefs of their own to be sure of.
        if self.solver.has_beliefs and not just_refused and (phrase := sure_phrase(advice, board)):
            prompt = f'Is it "{phrase_text(board, phrase)}"? (y/n) '
            self._ask(prompt, lambda text: self._hear_verdict(phrase, text))
        else:
            letter = next_letter(advice)
            prompt = f"Where is {letter}? ({percent(advice.letters[letter])} chance) "
            self._ask(prompt, lambda text: self._add(reported.after_report(board, letter, text)))

    def _ask(
        self, prompt: str, hear: Callable[[str], None], only_corrections: bool = False
    ) -> None:
        """Any question may be answered with a command instead."""

        def obey_or_hear(text: str) -> None:
            command, _, argument = text.partition(" ")
            if text.lower() in ("stop", "out"):
                raise Finished
            if text.lower() == "undo":
                self._undo()
            elif CORRECTION.fullmatch(text) or (command.lower() == "fix" and not only_corrections):
                self._add(reported.corrected(self.board, argument.strip()))
            elif text.lower() == "more" and not only_corrections:
                self.top = min((self.top or 0) + MORE_PHRASES, view.MOST_PHRASES)
            elif command.lower() == "category" and not only_corrections:
                self._use(replace(self.solver, category=tidy(argument)))
            elif command.lower() == "clue" and not only_corrections:
                self._use(replace(self.solver, clue=tidy(argument)))
            else:
                hear(text)

        self.console.ask_until(prompt, obey_or_hear)

    def _add(self, board: Board) -> None:
        board.letters.check_alphabet(board.pattern + board.missed, self.solver.language.alphabet)
        self.boards.append(board)
        self.top = None

    def _undo(self) -> None:
        if len(self.boards) == 1:
            raise InputError("there is nothing to undo")
        self.boards.pop()

    def _hear_move(self, text: str) -> None:
        self._add(reported.after_move(self.board, text))

    def _hear_misses(self, text: str) -> None:
        """A player who goes straight on to a move is understood too."""
        if re.search(r"[1-9_]|\sno$", text.lower()):
            self._hear_move(text)
        elif text.lower() not in ("", "no", "none", "0", "-"):
            self._add(reported.after_misses(self.board, text))

    def _hear_verdict(self, phrase: PhraseChance, text: str) -> None:
        if text.lower() in YES:
            self._add(replace(self.board, pattern=phrase.text))
            self._show_result("good", "Solved: ")
            raise Finished
        if text.lower() not in reported.NOWHERE:
            raise InputError("answer yes or no")
        self._add(reported.after_wrong_answer(self.board, phrase.text))

    def _hear_secret(self, text: str) -> None:
        if text:
            secret = check_secret(text)
            slips = reported.contradictions(self.board, secret)
            self.was_misled = bool(slips)
            if slips:
                self.console.show(line_of(("note", slip)) for slip in slips)
                self.console.say("So this game does not count.")
            else:
                self.console.say(("good", "You win. "), "Every answer of yours was right.")
            ask_to_remember(self.session, secret)
        raise Finished

    def _record(self) -> None:
        if self.solver_chooses and (self.is_solved or self.is_lost) and not self.was_misled:
            misses = len(self.board.missed) + len(self.board.wrong_answers)
            self.session.ledger.add(Record("think", self.solver.name, not self.is_lost, misses))


def _finish(_: str) -> None:
    raise Finished
