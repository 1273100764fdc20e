"""The solver plays a phrase while a person watches."""

from dataclasses import asdict

from phrasehang.hangman.board import Board
from phrasehang.hangman.game import Game, Turn, play_out, turns_of
from phrasehang.language.offensive import censored
from phrasehang.records.games import Record
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import Line, line_of, percent


def misses_of(board: Board) -> str:
    answers = [censored(answer, board.pattern, board.letters) for answer in board.wrong_answers]
    return ", ".join(filter(None, [" ".join(board.missed), *answers])) or "none"


def board_lines(board: Board) -> list[Line]:
    return [
        line_of("  ", ("board", board.pattern)),
        line_of(("faint", f"  Missed: {misses_of(board)}   Tries\xa0left:\xa0{board.tries_left}")),
    ]


def turn_line(turn: Turn) -> Line:
    chance = "" if turn.move.chance is None else f" ({percent(turn.move.chance)} chance)"
    verdict = ("good", "hit") if turn.hit else ("bad", "miss")
    guess = (
        turn.move.text
        if turn.hit
        else censored(turn.move.text, turn.board.pattern, turn.board.letters)
    )
    return line_of("Guess ", ("key", guess), f"{chance}: ", verdict)


def result_lines(game: Game) -> list[Line]:
    verdict = ("good", "WON: ") if game.won else ("bad", "LOST: ")
    score = f"   SCORE: {game.score}" if game.rules.keeps_score else ""
    return [
        line_of(verdict, ("board", game.secret)),
        line_of(f"TRIES LEFT: {game.board.tries_left} out of {game.rules.tries}{score}"),
    ]


def watch(session: Session, game: Game, solver: Solver) -> None:
    console = session.console
    if solver.has_beliefs:
        session.wait_for_solver()
    strategy = solver.build()
    if console.as_json:
        console.emit(asdict(play_out(game, strategy).outcome))
    else:
        console.show(board_lines(game.board))
        for turn in turns_of(game, strategy):
            console.pause(session.pace)
            console.show([turn_line(turn), *board_lines(game.board)])
        console.show(result_lines(game))
    session.ledger.add(Record("solve", solver.name, game.won, game.misses))
