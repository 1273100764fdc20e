"""Play each entry of a list once, sum up, and offer the missed ones again."""

from phrasehang.errors import InputError, excerpt
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.game import Game
from phrasehang.play.round import Round
from phrasehang.puzzles.packs import pack_named
from phrasehang.ui.play.playing import play_round
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import counted

CATEGORIES_NAMED = 12


def study(session: Session, name: str, only_missed: bool = False, shuffle: bool = False) -> None:
    console = session.console
    entries = pack_named(name, session.reading)
    puzzles = _in_category(entries, session.solver.category)
    if only_missed:
        last_won = {game.phrase: game.won for game in session.games_of(session.player)}
        puzzles = [puzzle for puzzle in puzzles if not last_won.get(puzzle.secret, True)]
    while True:
        if shuffle:
            puzzles = session.random.sample(puzzles, len(puzzles))
        puzzles = _go_through(session, puzzles, [entry.secret for entry in entries])
        if not (puzzles and console.interactive):
            return
        question = f"Try the {counted(len(puzzles), 'missed entry')} again? [Y/n] "
        if console.ask(question).lower() not in ("", "y", "yes"):
            return


def _in_category(puzzles: list[Puzzle], category: str) -> list[Puzzle]:
    if not category:
        return puzzles
    chosen = [puzzle for puzzle in puzzles if puzzle.category.casefold() == category.casefold()]
    if not chosen:
        names = list(dict.fromkeys(puzzle.category for puzzle in puzzles if puzzle.category))
        listed = ", ".join(map(excerpt, names[:CATEGORIES_NAMED])) or "none"
        raise InputError(f"no entry is in the category {excerpt(category)}; the list has {listed}")
    return chosen


def _go_through(session: Session, puzzles: list[Puzzle], its_list: list[str]) -> list[Puzzle]:
    """Returns the missed ones. A player who leaves early still gets the summary."""
    rounds = []
    try:
        for number, puzzle in enumerate(puzzles, 1):
            game, title = Game(puzzle.secret, session.person_rules), f"{number} of {len(puzzles)}"
            round_ = Round(session, "study", f"Study: {title}", game, puzzle, session.player)
            round_.its_list = its_list
            if round_.is_replay:
                round_.uncounted_because = "you have played it before"
            rounds.append(round_)
            if not play_round(
                round_, "next" if number < len(puzzles) else "sum up", in_series=True
            ):
                break
    finally:
        played = [round_ for round_ in rounds if round_.game.over]
        missed = [round_.puzzle for round_ in played if not round_.game.won]
        _sum_up(session, len(played), missed, len(puzzles))
    return missed


def _sum_up(session: Session, played: int, missed: list[Puzzle], entries: int) -> None:
    console, won = session.console, played - len(missed)
    if entries == 0:
        console.say("Nothing to go over: no entry's last game was lost.")
    else:
        left = f"; {entries - played} not played" if played < entries else ""
        console.say(("title", "Summary: "), f"{won} of {played} right{left}")
    if missed:
        console.table(("Missed", ""), [(("bad", p.secret), p.hint) for p in missed])
    if console.as_json:
        console.emit({"played": played, "won": won, "missed": [p.secret for p in missed]})
