"""The records."""

from collections import Counter
from datetime import date
from pathlib import Path

from phrasehang.play.opponents import OPPONENTS
from phrasehang.puzzles.daily import day_number
from phrasehang.records.games import (
    PuzzleTally,
    Record,
    Standing,
    ratings_of,
    standings_of,
    tallies_of,
)
from phrasehang.storage import atomic_write, csv_text
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import bar, counted

GROUPINGS = ("mode", "puzzle", "game")
GAME_COLUMNS = ("date", "player", "list", "phrase", "won", "misses", "hints")
RATINGS = ", ".join(f"{name}\xa0{rating}" for name, (rating, _) in OPPONENTS.items())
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


def show_records(console: Console, games: list[Record], by: str | None) -> None:
    if by == "puzzle":
        _show_tallies(console, tallies_of(games))
    elif by == "game":
        _show_games(console, games)
    else:
        _show_standings(console, games)


def write_table(games: list[Record], by: str, path: Path) -> None:
    rows = (
        [GAME_COLUMNS, *map(_row_of, games)]
        if by == "game"
        else [PuzzleTally._fields, *tallies_of(games)]
    )
    with atomic_write(path) as file:
        file.write(csv_text(rows).encode())


def _show_standings(console: Console, games: list[Record]) -> None:
    standings, ratings = standings_of(games, day_number(date.today())), ratings_of(games)
    if console.as_json:
        wins = sum(game.won for game in games)
        console.emit(
            {
                "games": len(games),
                "wins": wins,
                "win_rate": wins / max(len(games), 1),
                "standings": [
                    _as_json(each) | {"rating": ratings.get(each.player)} for each in standings
                ],
                "ratings": ratings,
            }
        )
        return
    if not standings:
        console.say("No games recorded yet.")
    for player, rating in ratings.items():
        console.say(("title", "Rating: "), f"{player} {rating}", ("faint", f"  ({RATINGS})"))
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
    label, wins = "Misses", standing.wins_by_misses
    if standing.mode == "fiction":  # the guess that won is not among its misses
        label, wins = "Guesses", Counter({misses + 1: count for misses, count in wins.items()})
    show_spread(console, label, wins, standing.losses)
    console.say()


def _show_tallies(console: Console, tallies: list[PuzzleTally]) -> None:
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


def _row_of(game: Record) -> tuple[object, ...]:
    """Its date is local time, as a spreadsheet reads it."""
    when = f"{game.finished_at.astimezone():%Y-%m-%d %H:%M:%S}"
    return when, game.player, game.source, game.phrase, int(game.won), game.misses, game.hints


def _show_games(console: Console, games: list[Record]) -> None:
    if console.as_json:
        rows = (dict(zip(GAME_COLUMNS, _row_of(g), strict=True)) | {"won": g.won} for g in games)
        console.emit({"games": list(rows)})
    elif not games:
        console.say("No games recorded yet.")
    else:
        cells = [
            (
                f"{game.finished_at.astimezone():%Y-%m-%d}",
                game.player,
                game.source or game.mode,
                str(game.misses) if game.won else ("bad", "lost"),
                game.phrase,
            )
            for game in games
        ]
        console.table(("Date", "Player", "List", "Misses", "Puzzle"), cells, "   >")
