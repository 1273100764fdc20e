"""The tournament, live or as a log."""

import threading
from contextlib import closing

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from phrasehang.contests.nerdery.tournament import Seat, Tournament
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.fullscreen import full_screen
from phrasehang.ui.terminal.text import Line, Span, key_help, line_of, padded, width_of, wrap

DELAYS = (2.0, 1.0, 0.5, 0.25, 0.1, 0.03, 0.0)
PAUSES_AFTER_A_PUZZLE = 4
NAME_WIDTH = 20


def _ranks(tournament: Tournament) -> list[tuple[str, Seat]]:
    standings = tournament.standings()
    ranks = [rank for rank, _ in standings]
    return [(f"={rank}" if ranks.count(rank) > 1 else str(rank), seat) for rank, seat in standings]


def _state(seat: Seat) -> Span:
    if not seat.game.over:
        return "", ""
    return (
        "good" if seat.game.won else "bad"
    ), f"+{seat.game.score} {seat.failure or ('solved' if seat.game.won else 'failed')}"


def run_tournament(console: Console, tournament: Tournament, headless: bool) -> None:
    try:
        if console.interactive and not headless and not console.as_json:
            LiveView(console, tournament).run()
        else:
            _log(console, tournament)
    finally:
        _show_standings(console, tournament)


def _log(console: Console, tournament: Tournament) -> None:
    with closing(tournament.steps()) as steps:
        for _ in filter(None, steps):
            word = tournament.words[tournament.puzzle - 1]
            console.say(("title", f"Puzzle {tournament.puzzle} of {len(tournament.words)}: "), word)
            rows = [
                (
                    f"  {seat.entrant.name}",
                    seat.game.board.pattern,
                    f"{seat.game.misses} x",
                    _state(seat),
                )
                for seat in tournament.seats
            ]
            console.table((), rows)


def _show_standings(console: Console, tournament: Tournament) -> None:
    if console.as_json:
        standings = [
            {
                "bot": seat.entrant.name,
                "points": seat.points,
                "solved": seat.solved,
                "rank": rank,
                "failures": seat.failures,
                "first_failure": seat.first_failure or None,
            }
            for rank, seat in tournament.standings()
        ]
        words = list(tournament.words[: tournament.puzzle])
        console.emit({"standings": standings, "words": words, "seed": tournament.seed})
        return
    console.say(("title", "Standings"))
    rows = [
        (rank, s.entrant.name, f"{s.points:,}", str(s.solved), str(s.failures))
        for rank, s in _ranks(tournament)
    ]
    console.table(("Rank", "Bot", "Points", "Solved", "Faults"), rows, "> >>>")
    for seat in tournament.seats:
        if seat.first_failure:
            console.say(("bad", f"First fault of {seat.entrant.name}: "), seat.first_failure)
    console.say(("faint", f"For the same words again: tournament --seed {tournament.seed}"))


class LiveView:
    """The bots play in a thread, so that a slow one never holds up a key."""

    def __init__(self, console: Console, tournament: Tournament) -> None:
        self.console, self.tournament = console, tournament
        self.speed = 3
        self.paused = self.leaving = self.finished = False
        self.scroll = 0
        self.nudge = threading.Event()
        keys = KeyBindings()
        for key in (" ", "p", "n", "right", "+", "=", "-", "up", "down", "q", "enter"):
            keys.add(key)(self._on_key)
        self.screen = full_screen(console, self._draw, keys)

    def run(self) -> None:
        playing = threading.Thread(target=self._play, daemon=True)
        try:
            self.console.wait_for(lambda: self.screen.run(pre_run=playing.start))
        finally:
            self.leaving = True
            self.nudge.set()
            playing.join(2)

    def _play(self) -> None:
        with closing(self.tournament.steps()) as steps:
            for scored in steps:
                self.screen.invalidate()
                self.nudge.wait(DELAYS[self.speed] * (PAUSES_AFTER_A_PUZZLE if scored else 1))
                if self.paused:
                    self.nudge.wait()
                self.nudge.clear()
                if self.leaving:
                    return
        self.finished = True
        self.screen.invalidate()

    def _on_key(self, event: KeyPressEvent) -> None:
        key = event.key_sequence[-1].key
        if key == "q" or (key == "c-m" and self.finished):
            event.app.exit()
        elif key in (" ", "p", "n", "right"):
            stepping = key in ("n", "right")
            self.paused = stepping or not self.paused
            if stepping or not self.paused:
                self.nudge.set()
        elif key in ("+", "=", "-"):
            self.speed = min(max(self.speed + (-1 if key == "-" else 1), 0), len(DELAYS) - 1)
        elif key in ("up", "down"):
            self.scroll += 1 if key == "down" else -1

    def _draw(self, width: int, height: int) -> list[Line]:
        tournament = self.tournament
        if not tournament.puzzle:
            return [line_of(("title", "Tournament"), "  Starting the bots...")]
        state = (
            "finished" if self.finished else "paused" if self.paused else f"speed {self.speed + 1}"
        )
        title = line_of(
            ("title", f"Puzzle {tournament.puzzle} of {len(tournament.words)}"),
            ("note", f"  {state}"),
        )
        if all(seat.game.over for seat in tournament.seats):
            title.append(("board", f"  {tournament.words[tournament.puzzle - 1]}"))
        footer = wrap(
            key_help(("Space", "pause"), ("n", "step"), ("+/-", "speed"), ("q", "leave")), width
        )
        names = min(
            max(width_of(line_of(seat.entrant.name)) for seat in tournament.seats),
            NAME_WIDTH,
            width // 4,
        )
        rows = [self._row(rank, seat, names, width > 60) for rank, seat in _ranks(tournament)]
        rows = [part for row in rows for part in wrap(row, width)]
        room = max(height - len(footer) - 2, 1)
        self.scroll = max(min(self.scroll, len(rows) - room), 0)
        rows = rows[self.scroll : self.scroll + room]
        return [title, [], *rows, *[[]] * (room - len(rows)), *footer]

    def _row(self, rank: str, seat: Seat, names: int, roomy: bool) -> Line:
        game = seat.game
        strikes = "x" * game.misses + "." * game.board.tries_left if roomy else f"{game.misses}x"
        return line_of(
            f"{rank:>2} ",
            *padded(line_of(seat.entrant.name[:names]), names),
            f" {seat.points:>4} ",
            ("bad", strikes),
            ("board", f" {game.board.pattern} "),
            _state(seat) if roomy else "",
        )
