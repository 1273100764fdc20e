"""A card: what one person's games on one entry come to, and when it is next due for review."""

from collections.abc import Sequence
from datetime import datetime

from phrasehang.records.games import LOST, Record
from phrasehang.records.store import Records

HARD_MISSES = 3  # a win with this many, or with a hint, was a hard one


def due_after(games: Sequence[Record]) -> datetime:
    """By FSRS, from games that were won or lost. After a loss it is due at once."""
    from fsrs import Card, Rating, Scheduler

    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, games = Card(card_id=0), sorted(games, key=lambda game: game.finished)
    for game in games:
        was_hard = game.hints or game.misses >= HARD_MISSES
        grade = (Rating.Hard if was_hard else Rating.Good) if game.won else Rating.Again
        card = scheduler.review_card(card, grade, game.finished_at)[0]
    return card.due if games[-1].won else games[-1].finished_at


def card_of(games: Sequence[Record]) -> dict[str, object]:
    """Its columns, from its games in their order. One that was stopped is no review."""
    decided = [game for game in games if not game.stopped]
    return {
        "games": len(games),
        "lost": sum(game.outcome == LOST for game in games),
        "misses": games[-1].misses,
        "outcome": games[-1].outcome,
        "is_known": bool(decided) and decided[-1].won,
        "won_first": bool(decided) and decided[0].won,
        "solved": next((game.finished_at.timestamp() for game in games if game.won), None),
        "played": games[-1].finished_at.timestamp(),
        "due": due_after(decided).timestamp() if decided else None,
    }


def update_card(records: Records, pupil: int, entry: int, is_reversed: bool = False) -> None:
    """Work it out again from the pupil's games."""
    database, its = records.database, "pupil = ? AND entry = ? AND is_reversed = ?"
    games = records.records(f"{its} ORDER BY finished, id", pupil, entry, is_reversed)
    lesson = database.value("SELECT lesson FROM entries WHERE id = ?", entry)
    database.run("UPDATE lessons SET changes = changes + 1 WHERE id = ?", lesson)
    changed = database.value("SELECT changes FROM lessons WHERE id = ?", lesson)
    database.run(f"DELETE FROM cards WHERE {its}", pupil, entry, is_reversed)
    place = {"pupil": pupil, "entry": entry, "is_reversed": is_reversed, "lesson": lesson}
    database.insert("cards", **place, **card_of(games), changed=changed)
