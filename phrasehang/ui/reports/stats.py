"""The records."""

import csv
import io
from collections import Counter
from datetime import date
from pathlib import Path

from phrasehang.puzzles.daily import day_number
from phrasehang.records.games import PuzzleTally, Record, Standing, standings_of
from phrasehang.storage import as_text, atomic_write
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import bar, counted

GROUPINGS = ("mode", "puzzle")
WIDEST_BAR, BESIDE_A_BAR = 24, 18  # columns


def show_spread(console: Console, label: str, games: Counter[int], lost: int = 0) -> None:
    numbers = range(min(games), max(games) + 1) if games else range(0)
    counts = [(str(number), games[number], "title") for number in numbers]
    if lost:
        counts.append(("lost", lost, "bad"))
    most = max((count for _, count, _ in counts), default=0)
    width = max(min(WIDEST_BAR, console.width - BESIDE_A_BAR), 1)
    rows = [(name, f"{count:,}", (style, bar(count, most, width))) for name, count, style in counts]
    console.table((label, "Games", ""), rows, ">>")


def show_stats(console: Console, games: list[Record]) -> None:
    standings = standings_of(games, day_number(date.today()))
    if console.as_json:
        wins = sum(game.won for game in games)
        console.emit(
            {
                "games": len(games),
                "wins": wins,
                "win_rate": wins / max(len(games), 1),
                "standings": [_as_json(standing) for standing in standings],
            }
        )
        return
    if not standings:
        console.say("No games recorded yet.")
    for standing in standings:
        _show_standing(console, standing)


def _as_json(standing: Standing) -> dict[str, object]:
    return vars(standing) | {
        "duels": {name: vars(score) for name, score in standing.duels.items()},
        "losses": standing.losses,
        "win_rate": standing.wins / standing.games,
    }


def _show_standing(console: Console, standing: Standing) -> None:
    facts = [
        f"{counted(standing.games, 'game')}, {standing.wins:,} won "
        f"({standing.wins / standing.games:.0%}), {standing.losses:,} lost",
        f"streak\xa0{standing.streak}, best\xa0{standing.best_streak}",
    ]
    if standing.hints:
        facts.append(counted(standing.hints, "hint"))
    console.say(("title", f"{standing.mode}: {standing.player}"))
    console.say("; ".join(facts))
    for opponent, score in standing.duels.items():
        console.say(f"Against {opponent}: {score}")
    # A game of Fiction has no misses, and records its guesses in their place.
    label = "Guesses" if standing.mode == "fiction" else "Misses"
    show_spread(console, label, standing.wins_by_misses, standing.losses)
    console.say()


def show_tallies(console: Console, tallies: list[PuzzleTally]) -> None:
    if console.as_json:
        console.emit({"puzzles": [tally._asdict() for tally in tallies]})
    elif not tallies:
        console.say("No puzzles recorded yet.")
    else:
        rows = [
            (player, str(games), ("bad" if wins < games else "", str(games - wins)), phrase)
            for phrase, player, games, wins in tallies
        ]
        console.table(("Player", "Games", "Lost", "Puzzle"), rows, " >>")


def write_tallies(tallies: list[PuzzleTally], path: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(PuzzleTally._fields)
    for phrase, player, games, wins in tallies:
        writer.writerow((as_text(phrase), as_text(player), games, wins))
    with atomic_write(path) as file:
        file.write(text.getvalue().encode())
