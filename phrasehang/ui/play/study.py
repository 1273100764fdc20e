"""Play each entry of a list once, sum up, and offer the missed ones again."""

from dataclasses import replace
from datetime import UTC, datetime

from phrasehang.files.packs import Puzzle
from phrasehang.play.dealer import Dealer
from phrasehang.play.study import due_dates, due_entries, in_category, missed_entries
from phrasehang.ui.play.round_screen import Occasion, play_round
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import counted

NO_CLUES = (
    "This list has no clues. If each word has its translation on the next line, give "
    "--separator newline."
)


def study(
    session: Session, name: str, missed: bool = False, due: bool = False, shuffle: bool = False
) -> None:
    console = session.console
    session.ledger.catch_up()
    dealer = Dealer(replace(session.settings, pack=name), session.player, session.random)
    entries = in_category(dealer.deck.puzzles, session.solver.category)
    if not dealer.deck.is_bundled and not any(entry.hint for entry in entries):
        console.say(("note", NO_CLUES))
    puzzles = _chosen(session, entries, missed, due)
    while True:
        if shuffle:
            puzzles = session.random.sample(puzzles, len(puzzles))
        puzzles = _go_through(session, dealer, puzzles)
        if not (puzzles and console.interactive):
            return
        question = f"Try the {counted(len(puzzles), 'missed entry')} again? [Y/n] "
        if console.ask(question).lower() not in ("", "y", "yes"):
            return


def _chosen(session: Session, entries: list[Puzzle], missed: bool, due: bool) -> list[Puzzle]:
    """If that is none of them, it says why."""
    console, puzzles = session.console, entries
    games = session.ledger.records.games(session.player.name) if missed or due else []
    if missed:
        puzzles = missed_entries(puzzles, games)
    if due:
        puzzles = due_entries(puzzles, games, datetime.now(UTC))
    if due and not missed and not puzzles:
        soonest = min(due_dates(entries, games).values()).astimezone()
        console.say(f"Nothing is due. The next entry is due on {soonest:%Y-%m-%d}.")
    elif not puzzles:
        console.say("Nothing to go over: no entry's last game was lost.")
    return puzzles


def _go_through(session: Session, dealer: Dealer, puzzles: list[Puzzle]) -> list[Puzzle]:
    """Returns the missed ones. A player who leaves early still gets the summary."""
    rounds = []
    try:
        for number, puzzle in enumerate(puzzles, 1):
            rounds.append(dealer.study(puzzle))
            title, then = (
                f"Study: {number} of {len(puzzles)}",
                "next" if number < len(puzzles) else "sum up",
            )
            if not play_round(
                session, rounds[-1], Occasion(title, dealer.deck.note, then, None, True)
            ):
                break
    finally:
        outcomes = [outcome for round_ in rounds if (outcome := round_.view().outcome)]
        missed = [puzzle for puzzle, each in zip(puzzles, outcomes, strict=False) if each != "won"]
        _sum_up(session, len(outcomes), missed, len(puzzles))
    return missed


def _sum_up(session: Session, played: int, missed: list[Puzzle], entries: int) -> None:
    console, won = session.console, played - len(missed)
    if entries:
        left = f"; {entries - played} not played" if played < entries else ""
        console.say(("title", "Summary: "), f"{won} of {played} right{left}")
    if missed:
        console.table(("Missed", ""), [(("bad", p.secret), p.hint) for p in missed])
    if console.as_json:
        console.emit({"played": played, "won": won, "missed": [p.secret for p in missed]})
