"""A class's table, from the result codes of a lesson in a file."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from phrasehang.export.marking import Homework, Marking, PupilsGame
from phrasehang.storage import FileKind
from phrasehang.teaching.lessons import Entry, tasks_of
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import counted

HEADINGS = ("phrase", "clue", "pupil", "games", "lost", "misses", "won")  # as the teacher's page
HARDEST_LISTED = 10
CAUSES = {
    "damaged": "is damaged or incomplete",
    "newer": "comes from a newer version of phrasehang",
    "other list": "is for another list",
}

log = logging.getLogger(__name__)


def _is_table(path: Path) -> bool:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline(100).strip() == ",".join(HEADINGS)


A_TABLE = FileKind("a table that mark wrote", _is_table)


def report_skipped(marking: Marking) -> None:
    for code in marking.skipped:
        whose = f" from {code.name}" if code.name else ""
        what = f"{code.start}...{whose} {CAUSES[code.cause]}"
        log.warning("line %d: skipped: the code %s", code.line, what)
    for homework in marking.homework:
        if homework.left_out:
            games = counted(len(homework.left_out), "game")
            log.warning(
                "%s: left out %s whose answer is no longer in the list", homework.name, games
            )


def entries_table(entries: Sequence[Entry], marking: Marking) -> Iterator[Sequence[object]]:
    """A row for each entry and pupil. The misses and the outcome are the latest game's."""
    yield HEADINGS
    played = [(homework.name, _by_entry(homework)) for homework in marking.homework]
    for entry in entries:
        for name, games in played:
            numbers = _numbers(games[entry]).values() if games[entry] else (0, 0, "", "")
            cells = (int(each) if isinstance(each, bool) else each for each in numbers)
            yield entry.phrase, entry.clue, name, *cells


def show_marks(console: Console, entries: Sequence[Entry], marking: Marking) -> None:
    rows = []
    for homework in marking.homework:
        totals = _totals(entries, homework)
        times = [datetime.fromtimestamp(game.time, UTC) for game in homework.games]
        last = times[-1].astimezone() if times else None
        solved = f"{totals['solved']} of {totals['puzzles']}"
        counts = (str(totals[name]) for name in ("solved_first_time", "games", "lost"))
        rows.append((homework.name, solved, *counts, f"{last:%Y-%m-%d %H:%M}" if last else ""))
        if console.as_json:
            about = {"pupil": homework.name, **totals, "last_played": last and last.isoformat()}
            console.emit(about | {"entries": _entries_of(homework)})
    if not console.as_json:
        heading = "Pupil", "Solved", "First time", "Games", "Lost", "Last played"
        console.table(heading, rows, " >>>>")
        _show_hardest(console, marking)


def _show_hardest(console: Console, marking: Marking) -> None:
    missed_by = Counter(
        entry
        for homework in marking.homework
        for entry, games in _by_entry(homework).items()
        if not all(game.won for game in games)
    )
    if hardest := missed_by.most_common(HARDEST_LISTED):
        rows = [(entry.phrase, str(pupils), entry.clue) for entry, pupils in hardest]
        console.say("")
        console.table(("Most often missed", "Pupils", "Clue"), rows, " >")


def _by_entry(homework: Homework) -> defaultdict[Entry, list[PupilsGame]]:
    found = defaultdict(list)
    for game in homework.games:
        found[game.task.entry].append(game)
    return found


def _numbers(games: Sequence[PupilsGame]) -> dict[str, int]:
    lost = sum(not game.won for game in games)
    return {"games": len(games), "lost": lost, "misses": games[-1].misses, "won": games[-1].won}


def _entries_of(homework: Homework) -> list[dict[str, object]]:
    return [
        {"phrase": entry.phrase, "clue": entry.clue, **_numbers(games)}
        | {"moves": [move.text for move in games[-1].moves if move.is_guess]}
        for entry, games in _by_entry(homework).items()
    ]


def _totals(entries: Sequence[Entry], homework: Homework) -> dict[str, int]:
    games = homework.games
    first = {game.task[:2]: game for game in reversed(games)}
    return {
        "puzzles": len({task[:2] for task in tasks_of(homework.terms, entries)} | first.keys()),
        "solved": len({game.task[:2] for game in games if game.won}),
        "solved_first_time": sum(game.won for game in first.values()),
        "games": len(games),
        "lost": sum(not game.won for game in games),
    }
