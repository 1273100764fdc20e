"""One game in which a person guesses, apart from how it is shown."""

import unicodedata

from phrasehang.coach.advice import advice_on
from phrasehang.coach.review import review
from phrasehang.errors import PhrasehangError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.board import Move
from phrasehang.hangman.game import Game, Verdict
from phrasehang.language.letters import check_alphabet, letters_of
from phrasehang.records.store import Record
from phrasehang.ui.coaching import best_letters, review_lines
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import Line, counted, line_of

HINT_LETTERS = 3


def script_of(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]


class Round:
    def __init__(self, session: Session, mode: str, game: Game, puzzle: Puzzle) -> None:
        self.session, self.mode, self.game, self.puzzle = session, mode, game, puzzle
        self.scripts = set(map(script_of, letters_of(game.secret)))
        self.hints = 0
        self._hinted_turn = -1
        session.streak(mode, session.player)

    @property
    def streak(self) -> int:
        return self.session.streak(self.mode, self.session.player)

    @property
    def about(self) -> list[tuple[str, str]]:
        labelled = ("Category", self.puzzle.category), ("Clue", self.puzzle.hint)
        return [(label, text) for label, text in labelled if text]

    def play(self, move: Move) -> Line:
        """Play a move, and say what came of it."""
        text, letter = move.text, letters_of(move.text)
        if not move.is_answer and letter and script_of(letter) not in self.scripts:
            return line_of(("note", f"{text} is from another alphabet. No try lost."))
        verdict = self.game.play(move)
        if self.game.over:
            return self._finish()
        if verdict is Verdict.HIT:
            return line_of(
                ("good", "Yes: "), f"{letters_of(self.game.board.pattern).count(letter)} x {letter}"
            )
        if verdict is Verdict.MISS:
            return line_of(
                ("bad", "No: "), f"it is not {text}" if move.is_answer else f"there is no {letter}"
            )
        remark = {
            Verdict.REPEATED: f"You have tried {text} already.",
            Verdict.CANNOT_FIT: f"{text} cannot fit the board.",
            Verdict.INVALID: "That is not a letter.",
        }[verdict]
        return line_of(("note", f"{remark} No try lost."))

    def give_up(self) -> Line:
        self.game.give_up()
        return self._finish()

    def _finish(self) -> Line:
        game = self.game
        self.session.record(
            Record(self.mode, self.session.player, game.won, game.misses, self.hints)
        )
        return self.verdict()

    def verdict(self) -> Line:
        game = self.game
        if game.won:
            hints = f" and {counted(self.hints, 'hint')}" * bool(self.hints)
            return line_of(
                ("good", "You won"),
                f" with {counted(game.misses, 'miss')}{hints}: ",
                ("board", game.secret),
            )
        return line_of(
            ("bad", "You lost." if game.over else "Unfinished."),
            " The answer: ",
            ("board", game.secret),
        )

    def hint(self) -> list[Line]:
        """This may wait for the solver to load. A hint that comes too late is dropped."""
        game, turn = self.game, len(self.game.turns)
        try:
            check_alphabet(game.secret, self.session.coach.language.alphabet)
            advice = advice_on(game.board, self.session.coach)
        except PhrasehangError:
            return [
                line_of(
                    ("note", "No hint: the solver does not know this alphabet; see --dictionary.")
                )
            ]
        if turn != len(game.turns) or game.over:
            return []
        self.hints += turn != self._hinted_turn
        self._hinted_turn = turn
        return [line_of(("note", "Hint: "), *best_letters(advice, HINT_LETTERS))]

    def review(self) -> list[Line]:
        try:
            return review_lines(review(self.game, self.session.coach))
        except PhrasehangError as error:
            return [line_of(("note", f"No review: {error}"))]
