"""The records."""

from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from phrasehang.extras import require_extra
from phrasehang.play.history import Daily, dailies_in, guesses_by_key
from phrasehang.play.opponents import OPPONENTS
from phrasehang.puzzles.daily import day_number
from phrasehang.records.games import PuzzleTally, Record, Standing, standings_of, tallies_of
from phrasehang.records.store import Records
from phrasehang.storage import atomic_write, csv_text, workbook_bytes
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import bar, counted, line_of

GROUPINGS = ("mode", "puzzle", "game")
GAME_COLUMNS = ("date", "player", "list", "phrase", "won", "misses", "hints")
RATINGS = ", ".join(f"{name}\xa0{rating}" for name, (rating, _) in OPPONENTS.items())
WIDEST_BAR, BESIDE_A_BAR = 24, 18  # columns
TREND_DUELS, TREND_LEVELS, CALENDAR_WEEKS = 30, "▁▂▃▄▅▆▇█", 5
DAY_LOOKS = {"won": ("good", "[{:>2}]"), "lost": ("bad", " {:>2}x"), "late": ("note", "({:>2})")}


def show_spread(console: Console, label: str, games: Counter[int], lost: int = 0) -> None:
    numbers = range(min(games), max(games) + 1) if games else range(0)
    counts = [(str(number), games[number], "title") for number in numbers]
    if lost:
        counts.append(("lost", lost, "bad"))
    most = max((count for _, count, _ in counts), default=0)
    width = max(min(WIDEST_BAR, console.width - BESIDE_A_BAR), 1)
    rows = [(name, f"{count:,}", (style, bar(count, most, width))) for name, count, style in counts]
    console.table((label, "Games", ""), rows, ">>")


def show_records(console: Console, records: Records, games: list[Record], by: str | None) -> None:
    if by == "puzzle":
        _show_tallies(console, tallies_of(games))
    elif by == "game":
        _show_games(console, records, games)
    else:
        _show_standings(console, records, games)


def write_table(games: list[Record], by: str, path: Path) -> None:
    rows = (
        [GAME_COLUMNS, *map(_row_of, games)]
        if by == "game"
        else [PuzzleTally._fields, *tallies_of(games)]
    )
    if is_workbook := path.suffix.lower() == ".xlsx":
        require_extra("web")
    with atomic_write(path) as file:
        file.write(workbook_bytes(rows) if is_workbook else csv_text(rows).encode())


def _show_standings(console: Console, records: Records, games: list[Record]) -> None:
    games = [game for game in games if not game.stopped]
    standings = standings_of(games, day_number(date.today()))
    rated = dict.fromkeys(game.player for game in games if game.rating is not None)
    trends = {name: [round(g.rating or 0) for g in records.rated_games(name)] for name in rated}
    ratings = {player: trend[-1] for player, trend in trends.items()}
    if console.as_json:
        console.emit(_totals(games, standings, ratings))
        return
    if not standings:
        console.say("No games recorded yet.")
    for player, rating in ratings.items():
        console.say(("title", "Rating: "), f"{player} {rating}", ("faint", f"  ({RATINGS})"))
        _show_trend(console, trends[player][-TREND_DUELS:])
    for standing in standings:
        _show_standing(console, standing)
        if standing.last_day is not None:
            _show_calendar(console, _dailies_of(standing, games))


def _dailies_of(standing: Standing, games: list[Record]) -> list[Daily]:
    dailies = dailies_in(game for game in games if game.player == standing.player)
    language = standing.mode.partition(" ")[2] or "en"
    return [each for each in dailies if each.language == language]


def _show_trend(console: Console, ratings: list[int]) -> None:
    low, high, top = min(ratings), max(ratings), len(TREND_LEVELS) - 1
    if high > low:
        line = "".join(TREND_LEVELS[(rating - low) * top // (high - low)] for rating in ratings)
        change = f"from {ratings[0]} to {ratings[-1]} in the last {counted(len(ratings), 'duel')}"
        console.say("Trend: ", ("title", line), ("faint", f"  {change}"))


def _show_calendar(console: Console, dailies: list[Daily]) -> None:
    """The last few weeks. Each state has a shape of its own, so that it needs no colour."""
    today = date.today()
    looks = {each.date: DAY_LOOKS[each.outcome if each.counted else "late"] for each in dailies}
    lines = [line_of(("faint", f"{'':7} Mo  Tu  We  Th  Fr  Sa  Su"))]
    for weeks_ago in reversed(range(CALENDAR_WEEKS)):
        monday = today - timedelta(today.weekday(), weeks=weeks_ago)
        lines.append(line_of(("faint", f"{monday:%b %d} ")))
        for day in (monday + timedelta(n) for n in range(7) if monday + timedelta(n) <= today):
            style, shape = looks.get(day, ("faint", " {:>2} "))
            lines[-1].append((style, shape.format(day.day)))
    console.show(lines, wrapped=False)
    console.say(("faint", "[won], lost x, (played late). play --date plays one that you missed."))
    console.say()


def _totals(
    games: list[Record], standings: list[Standing], ratings: dict[str, int]
) -> dict[str, object]:
    wins = sum(game.won for game in games)
    return {
        "games": len(games),
        "wins": wins,
        "win_rate": wins / max(len(games), 1),
        "standings": [_as_json(each) | {"rating": ratings.get(each.player)} for each in standings],
        "ratings": ratings,
    }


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


def _show_games(console: Console, records: Records, games: list[Record]) -> None:
    if console.as_json:
        moves = guesses_by_key(records)
        rows = [
            dict(zip(GAME_COLUMNS, _row_of(game), strict=True))
            | {"won": game.won, "id": game.id, "outcome": game.outcome}
            | {"moves": moves.get(game.key, [])}
            for game in games
        ]
        console.emit({"games": rows})
    elif not games:
        console.say("No games recorded yet.")
    else:
        cells = [
            (
                str(game.id),
                f"{game.finished_at.astimezone():%Y-%m-%d}",
                game.player,
                game.source or game.mode,
                str(game.misses) if game.won else ("bad", game.outcome),
                game.phrase,
            )
            for game in games
        ]
        console.table(("ID", "Date", "Player", "List", "Misses", "Puzzle"), cells, ">   >")
