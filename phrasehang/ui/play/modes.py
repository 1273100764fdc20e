"""The modes in which a person guesses."""

import re
from collections.abc import Callable
from dataclasses import asdict
from datetime import date

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.board import as_move
from phrasehang.hangman.evil import EvilGame
from phrasehang.hangman.game import Game, check_secret
from phrasehang.puzzles.packs import daily_puzzle
from phrasehang.ui.play.dealer import Dealer, evil_puzzle, word_pool
from phrasehang.ui.play.round import Round
from phrasehang.ui.play.round_screen import RoundScreen
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import line_of
from phrasehang.ui.watch.game import board_lines

PIPE_HELP = "One move a line: a letter or the whole answer. ? is a hint, and ! gives up."


def play(session: Session, secret: str | None = None, evil: bool = False) -> Round:
    """Play for as long as the player likes, or once on a pipe. Returns the last round."""
    mode = "evil" if evil else "play"
    if secret is not None:
        return play_rounds(session, mode, lambda: Puzzle(secret), again=False)
    if evil and not session.pack:
        return play_rounds(session, mode, lambda: evil_puzzle(session))
    return play_rounds(session, mode, Dealer(session).deal)


def play_daily(session: Session, day: date) -> Round:
    return play_rounds(
        session, "daily", lambda: daily_puzzle(Dealer(session).puzzles, day), again=False
    )


def play_two(session: Session) -> Round:
    def ask_secret() -> Puzzle:
        console = session.console
        secret = console.ask_until("Secret (hidden as you type): ", _check_quietly, hidden=True)
        return Puzzle(
            secret, hint=console.ask("A clue, if you like: ") if console.interactive else ""
        )

    return play_rounds(session, "two players", ask_secret)


def _check_quietly(text: str) -> str:
    """The other player is watching, so a refusal must not quote the secret."""
    try:
        return check_secret(text)
    except InputError as error:
        raise InputError(re.sub(r" (['\"]).*\1", "", str(error))) from error


def play_rounds(
    session: Session, mode: str, deal: Callable[[], Puzzle], again: bool = True
) -> Round:
    console = session.console
    while True:
        puzzle = deal()
        game = Game(puzzle.secret, session.person_rules)
        if mode == "evil":
            game = EvilGame(game.secret, game.rules, word_pool(session), session.random)
            puzzle = Puzzle(game.secret, "Any words; the host changes them")
        round_, another = Round(session, mode, game, puzzle), False
        try:
            if console.interactive:
                another = RoundScreen(round_, again).run()
            else:
                _play_by_lines(round_)
        finally:
            console.show([round_.verdict()])
            if console.as_json:
                console.emit(asdict(game.outcome) | {"hints": round_.hints})
        if not another:
            return round_


def _play_by_lines(round_: Round) -> None:
    console, game = round_.session.console, round_.game
    console.say(("faint", PIPE_HELP))
    console.show(
        [line_of(f"{label}: {text}") for label, text in round_.about] + board_lines(game.board)
    )
    while not game.over:
        text = console.ask_until("Guess: ", str)
        if text == "?":
            console.show(round_.hint())
        elif text == "!":
            round_.give_up()
        elif text:
            said = round_.play(as_move(text))
            console.show([said] * (not game.over) + board_lines(game.board))
