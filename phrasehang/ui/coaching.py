"""The solver's advice and reviews, in words."""

from collections.abc import Sequence
from typing import TypeVar

from phrasehang.coach.advice import Advice, PhraseChance, WordChance
from phrasehang.hangman.board import Board
from phrasehang.hangman.reported import overlooked_word
from phrasehang.language.letters import BLANK, fold
from phrasehang.language.offensive import censored, is_worth_showing
from phrasehang.play.views import Chance, Review, ReviewedMove
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.terminal.text import Line, counted, line_of, percent

Option = TypeVar("Option", WordChance, PhraseChance)

FAINTEST_LISTED = 0.002  # of the likeliest
LETTERS_LISTED = 8
OPTIONS_LISTED = 5
VOWELS = frozenset("aeiou" + "αεηιουω" + "аеёиоуыэюяєії")


def _worth_listing(options: Sequence[Option], count: int) -> list[Option]:
    return [o for o in options[:count] if o.chance >= FAINTEST_LISTED * options[0].chance]


def _ranked_letters(advice: Advice) -> list[str]:
    """The solver's own choice comes first, though looking ahead may not pick the likeliest."""
    return sorted(advice.letters, key=lambda letter: letter != advice.guess)


def chances_line(chances: Sequence[Chance]) -> Line:
    spans = ((("key", each.text), ("", f"\xa0{percent(each.chance)}  ")) for each in chances)
    return [span for pair in spans for span in pair]


def _letter_chance(advice: Advice, letter: str) -> Line:
    return chances_line([Chance(letter, advice.letters[letter])])


def best_letters(advice: Advice, count: int) -> Line:
    return chances_line(
        [Chance(each, advice.letters[each]) for each in _ranked_letters(advice)[:count]]
    )


def vowel_and_consonant(advice: Advice) -> Line:
    """For games in which a vowel has to be bought."""
    line: Line = []
    for kind, is_vowel in (("vowel", True), ("consonant", False)):
        letters = [
            letter for letter in _ranked_letters(advice) if (fold(letter) in VOWELS) == is_vowel
        ]
        if letters:
            line += line_of(f"Best\xa0{kind}:\xa0", *_letter_chance(advice, letters[0]))
    return line


def phrase_text(board: Board, phrase: PhraseChance) -> str:
    """A phrase as it is shown: censored, and not in small letters around a typed capital."""
    text = phrase.text
    capitals = {shown for shown in board.pattern if shown.isupper()} - {"I"}
    if capitals and board.pattern.isupper() and text[0].islower():
        text = board.letters.upper(text)
    return censored(text, board.pattern, board.letters)


def phrase_lines(board: Board, advice: Advice, top: int | None, usual: int) -> list[Line]:
    """The `top` phrases if a number was asked for, or else up to `usual` that have a chance."""
    phrases = _worth_listing(advice.phrases, usual) if top is None else advice.phrases[:top]
    return [
        line_of(("faint", f"{percent(phrase.chance):>6}  "), phrase_text(board, phrase))
        for phrase in phrases
        if is_worth_showing(phrase.text, phrase.chance, board.pattern, board.letters)
    ]


def _shows_accents(board: Board) -> bool:
    return any(shown.isalpha() and not shown.isascii() for shown in board.pattern)


def no_word_line(board: Board, pattern: str, solver: Solver) -> Line:
    """For a word of the board that nothing fits. It names the likely slip, if there is one."""
    model = solver.language
    numbers = sorted(model.ids_of_length(len(pattern)), key=lambda n: -model.frequency[n])
    said = "no word in the dictionary fits"
    words = (model.folded_words[n] for n in numbers if model.may_deal(n))
    if found := overlooked_word(board, pattern, words):
        word, letters = found
        said += (
            f". If it were {word}, {' and '.join(map(repr, letters))} would show in "
            "every place: a guessed letter is filled in throughout."
        )
    elif solver.model is None and solver.letters.is_english and _shows_accents(board):
        said += "; if it is not English, name its language with --language"
    return line_of(("board", pattern), ": ", ("note", said))


def advice_lines(board: Board, advice: Advice, solver: Solver, top: int | None) -> list[Line]:
    lines = [
        line_of("Best guess: ", ("key", censored(advice.guess, board.pattern, board.letters))),
        vowel_and_consonant(advice),
        line_of("Letters: ", *best_letters(advice, LETTERS_LISTED)),
    ]
    for pattern, options in zip(board.words, advice.words, strict=True):
        if BLANK in pattern and options:
            listed = ", ".join(
                f"{censored(option.word, board.pattern, board.letters)}\xa0{percent(option.chance)}"
                for option in _worth_listing(options, OPTIONS_LISTED)
                if is_worth_showing(option.word, option.chance, board.pattern, board.letters)
            )
            lines.append(line_of(("board", pattern), f": {listed}"))
        elif BLANK in pattern:
            lines.append(no_word_line(board, pattern, solver))
    if readings := phrase_lines(board, advice, top, OPTIONS_LISTED):
        lines += [line_of("Likeliest readings:"), *readings]
    return lines


def review_lines(review: Review) -> list[Line]:
    lines, costliest = [line_of(("title", "Review"))], None
    for number, move in enumerate(review.moves, 1):
        lines.append(line_of(f"{number:>2}. ", *_reviewed(move)))
        if move.is_costliest:
            costliest = line_of(
                ("note", "Costliest mistake: "),
                f"{move.text} on move {number} had a {percent(move.chance or 0)} chance, "
                f"where {move.best} had {percent(move.best_chance)}.",
            )
    lines.append(
        costliest or line_of("No costly mistake: no miss had a much likelier letter beside it.")
    )
    solver = review.solver
    outcome = f"{'wins' if solver.won else 'loses'} this one with {counted(solver.misses, 'miss')}"
    return [*lines, line_of(f"The solver {outcome}: {' '.join(solver.guesses)}")]


def _reviewed(move: ReviewedMove) -> Line:
    if move.kind in ("clue", "hint"):
        return line_of(("note", "the clue" if move.kind == "clue" else "a hint"))
    best = f"answer {move.best}" if move.best[1:] else move.best
    return line_of(
        ("key", move.text),
        " " if move.chance is None else f" {percent(move.chance):>4} ",
        ("good", "hit ") if move.hit else ("bad", "miss"),
        ("faint", "   the best move" if move.best == move.text else "   best: "),
        "" if move.best == move.text else f"{best} {percent(move.best_chance):>4}",
    )
