"""The solver's advice and reviews, in words."""

from collections.abc import Sequence
from typing import TypeVar

from phrasehang.coach.advice import Advice, PhraseChance, WordChance
from phrasehang.coach.review import Review
from phrasehang.hangman.board import Board
from phrasehang.ui.terminal.text import Line, counted, line_of, percent

Option = TypeVar("Option", WordChance, PhraseChance)

FAINTEST_LISTED = 0.002  # of the likeliest


def _worth_listing(options: Sequence[Option], count: int) -> list[Option]:
    return [o for o in options[:count] if o.chance >= FAINTEST_LISTED * options[0].chance]


def best_letters(advice: Advice, count: int) -> Line:
    """The solver's own choice comes first, though looking ahead may not pick the likeliest."""
    letters = sorted(advice.letters, key=lambda letter: letter != advice.guess)[:count]
    return [
        span
        for letter in letters
        for span in line_of(("key", letter), f"\xa0{percent(advice.letters[letter])}  ")
    ]


def reading_lines(advice: Advice, count: int) -> list[Line]:
    return [
        line_of(("faint", f"{percent(phrase.chance):>6}  "), phrase.text)
        for phrase in _worth_listing(advice.phrases, count)
    ]


def advice_lines(board: Board, advice: Advice) -> list[Line]:
    lines = [
        line_of("Best guess: ", ("key", advice.guess)),
        line_of("Letters: ", *best_letters(advice, 8)),
    ]
    for pattern, options in zip(board.words, advice.words, strict=True):
        if "_" in pattern:
            listed = ", ".join(
                f"{o.word}\xa0{percent(o.chance)}" for o in _worth_listing(options, 5)
            )
            lines.append(
                line_of(("board", pattern), f": {listed or 'no word in the dictionary fits'}")
            )
    return (
        lines + [line_of("Likeliest readings:")] * bool(advice.phrases) + reading_lines(advice, 5)
    )


def review_lines(review: Review) -> list[Line]:
    lines = [line_of(("title", "Review"))]
    for number, (turn, chance, best, best_chance) in enumerate(review.turns, 1):
        lines.append(
            line_of(
                f"{number:>2}. ",
                ("key", turn.move.text),
                f" {percent(chance):>4} ",
                ("good", "hit ") if turn.hit else ("bad", "miss"),
                ("faint", "   best: "),
                f"{best} {percent(best_chance):>4}",
            )
        )
    if worst := review.costliest:
        lines.append(
            line_of(
                ("note", "Costliest mistake: "),
                f"{worst.turn.move.text} on move {review.turns.index(worst) + 1} had a "
                f"{percent(worst.chance)} chance, "
                f"where {worst.best} had {percent(worst.best_chance)}.",
            )
        )
    else:
        lines.append(line_of("No costly mistake: no miss had a much likelier letter beside it."))
    game = review.solver_game
    guesses = " ".join(turn.move.text for turn in game.turns)
    outcome = (
        f"The solver {'wins' if game.won else 'loses'} this one with {counted(game.misses, 'miss')}"
    )
    return [*lines, line_of(f"{outcome}: {guesses}")]
