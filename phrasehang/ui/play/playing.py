"""Take one round from its first board to its ending, at a terminal or on a pipe."""

from phrasehang.hangman.board import as_move
from phrasehang.play.match import Match
from phrasehang.play.round import Round
from phrasehang.ui.play.ending import as_json, ending_lines
from phrasehang.ui.play.round_screen import RoundScreen
from phrasehang.ui.play.round_view import (
    about_lines,
    hint_lines,
    move_line,
    opening_lines,
    review_page,
)
from phrasehang.ui.terminal.text import line_of
from phrasehang.ui.watch.game import board_lines

PIPE_HELP = "One move a line: a letter or the whole answer. ? is a hint, and ! gives up."


def play_round(
    round_: Round, then: str = "", match: Match | None = None, in_series: bool = False
) -> bool:
    """`then` names what Enter offers afterwards. Returns whether the player goes on to it."""
    console = round_.session.console
    try:
        if console.interactive:
            return RoundScreen(round_, then, match).run()
        _play_by_lines(round_)
        return in_series
    except KeyboardInterrupt:
        if round_.duel and round_.duel.is_pending:
            round_.duel = None  # nobody who presses Ctrl-C wants to wait for it
        raise
    finally:
        # A lone game's JSON always names the phrase, and to be shown the phrase is to lose.
        if round_.is_started or (console.as_json and not in_series):
            _end(round_, match)


def _end(round_: Round, match: Match | None) -> None:
    session, console = round_.session, round_.session.console
    if round_.resumes and not round_.game.over:
        console.say("Paused. Today's puzzle will go on from here when you come back.")
    else:
        if not round_.game.over:
            round_.give_up()
        if round_.duel and (console.as_json or not console.interactive):
            round_.duel.finish()
            round_.save()
        round_.close()
        session.review_last = lambda: review_page(round_)
        console.show(ending_lines(round_, match))
    if console.as_json:
        console.emit(as_json(round_, match))


def _play_by_lines(round_: Round) -> None:
    console, game = round_.session.console, round_.game
    console.say(("title", round_.title))
    console.say(("faint", PIPE_HELP))
    console.show([*opening_lines(round_), *about_lines(round_), *board_lines(game.board)])
    while not game.over:
        text = console.ask_until("Guess: ", str)
        if text == "?":
            if round_.clue_is_next:
                console.show([line_of(f"Clue: {round_.puzzle.hint}")])
            console.show(hint_lines(round_))
        elif text == "!":
            round_.give_up()
        elif text:
            said = move_line(round_, as_move(text))
            if not game.over:
                console.show([said])
            console.show(board_lines(game.board))
