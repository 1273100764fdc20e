"""The records."""

from collections import Counter

from phrasehang.records.store import Records
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import bar, counted


def show_spread(console: Console, label: str, games: Counter[int]) -> None:
    rows = [
        (str(number), f"{games[number]:,}", ("title", bar(games[number], max(games.values()))))
        for number in range(min(games), max(games) + 1)
    ]
    console.table((label, "Games", ""), rows, ">>")


def show_stats(
    console: Console, records: Records, mode: str | None = None, player: str | None = None
) -> None:
    standings = [
        s for s in records.standings() if mode in (None, s.mode) and player in (None, s.player)
    ]
    if console.as_json:
        games, wins = sum(s.games for s in standings), sum(s.wins for s in standings)
        rows = [
            vars(s)
            | {
                "duels": {name: vars(score) for name, score in s.duels.items()},
                "win_rate": s.wins / s.games,
            }
            for s in standings
        ]
        console.emit(
            {"games": games, "wins": wins, "win_rate": wins / max(games, 1), "standings": rows}
        )
        return
    if not standings:
        console.say("No games recorded yet.")
    for s in standings:
        console.say(("title", f"{s.mode}: {s.player}"))
        console.say(
            f"{counted(s.games, 'game')}, {s.wins:,} won ({s.wins / s.games:.0%}), "
            f"{s.games - s.wins:,} lost; "
            f"streak\xa0{s.streak}, best\xa0{s.best_streak}"
            + f"; {counted(s.hints, 'hint')}"
            * bool(s.hints)
        )
        show_spread(console, "Misses", s.misses)
        console.say()
