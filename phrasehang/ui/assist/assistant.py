"""The solver works on a secret that it never sees, with its own letters or with the player's."""

from phrasehang.coach.advice import advice_on
from phrasehang.errors import InputError
from phrasehang.hangman.board import Board
from phrasehang.hangman.reported import after_report, letter_places, opening_board
from phrasehang.language.letters import BLANK, check_alphabet, fold, is_letter
from phrasehang.records.store import Record
from phrasehang.ui.coaching import best_letters, reading_lines
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import Line, Span, key_help, line_of, padded, percent, width_of
from phrasehang.ui.watch.game import board_lines

READINGS = 3


def numbered(pattern: str, width: int) -> list[Line]:
    """The pattern with each blank's position beneath it, wrapped between words where it can be."""
    numbers = {place: str(number) for number, place in enumerate(letter_places(pattern), 1)}
    cell = len(str(len(numbers))) + 1
    lines: list[Line] = [[], []]
    for place, shown in enumerate(pattern):
        ahead = len(pattern[place:].split(" ")[0]) if pattern[place - 1] == " " else 1
        if lines[-2] and width_of(lines[-2]) + cell * ahead > width:
            lines += [[], []]
        if lines[-2] or shown != " ":
            under: Span = ("faint", numbers[place] if shown == BLANK else "")
            lines[-2] += padded([("board", shown)], cell)
            lines[-1] += padded([under], cell)
    return lines


class Assistant:
    def __init__(self, session: Session, solver_chooses: bool) -> None:
        self.session, self.solver_chooses = session, solver_chooses
        self.solver = session.solver if solver_chooses else session.coach
        self.boards: list[Board] = []

    def run(self) -> None:
        console = self.session.console
        self.session.warm_up()
        console.say(
            "Give the blanks, such as ",
            ("key", "___'_ __"),
            ", or the words' lengths, such as ",
            ("key", "5\xa02"),
            ".",
        )
        self.boards = [console.ask_until("Blanks: ", self._open)]
        example = (
            ("2\xa05", "its positions")
            if self.solver_chooses
            else ("e\xa02\xa05", "a letter's positions")
        )
        miss = "no" if self.solver_chooses else "e\xa0no"
        console.show(
            [key_help(example, (miss, "a miss"), ("undo", "take back"), ("stop", "leave"))]
        )
        self.session.wait_for_solver()
        try:
            while self._turn():
                pass
        finally:
            board = self.boards[-1]
            if self.solver_chooses and _is_over(board):
                self.session.record(
                    Record("think", self.solver.name, board.tries_left > 0, len(board.missed))
                )

    def _open(self, text: str) -> Board:
        board = opening_board(text, self.solver.rules.tries)
        check_alphabet(board.pattern, self.solver.language.alphabet)
        return board

    def _turn(self) -> bool:
        """Returns whether to go on."""
        console, board = self.session.console, self.boards[-1]
        if _is_over(board):
            verdict = ("good", "Solved: ") if board.tries_left else ("bad", "Out of tries: ")
            console.say(verdict, ("board", board.pattern))
            console.say(f"TRIES LEFT: {board.tries_left} out of {self.solver.rules.tries}")
            return (
                console.interactive
                and console.ask("Enter to finish, or undo: ").lower() == "undo"
                and self._undo()
            )
        console.show(
            [[], *numbered(board.pattern, min(console.width, 100) - 1), board_lines(board)[1]]
        )
        try:
            advice = advice_on(board, self.solver)
        except InputError as error:
            console.complain(error)
            return self._undo()
        console.show(
            reading_lines(advice, READINGS)
            or [line_of(("note", "No known word fits: a name, or a slip to undo?"))]
        )
        if not self.solver_chooses:
            console.say("Best letters: ", *best_letters(advice, 5))
            return console.ask_until(
                "Your letter, and where: ", lambda text: self._hear(None, text)
            )
        letter = advice.guess if advice.guess in advice.letters else next(iter(advice.letters))
        prompt = f"Where is {letter}? ({percent(advice.letters[letter])} chance) "
        return console.ask_until(prompt, lambda text: self._hear(letter, text))

    def _hear(self, letter: str | None, text: str) -> bool:
        if text.lower() in ("stop", "out"):
            return False
        if text.lower() == "undo":
            if not self._undo():
                raise InputError("there is nothing to undo")
            return True
        if letter is None:
            letter, text = fold(text[:1]), text[1:].strip()
            if not is_letter(letter) or not text:
                raise InputError("give the letter and then its positions, such as e 2 5, or e no")
        check_alphabet(letter, self.solver.language.alphabet)
        self.boards.append(after_report(self.boards[-1], letter, text))
        return True

    def _undo(self) -> bool:
        return len(self.boards) > 1 and bool(self.boards.pop())


def _is_over(board: Board) -> bool:
    return BLANK not in board.pattern or board.tries_left == 0
