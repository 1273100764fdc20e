"""The solver's advice and reviews, in words."""

from collections.abc import Sequence
from typing import TypeVar

from phrasehang.coach.advice import Advice, PhraseChance, WordChance
from phrasehang.coach.review import Review
from phrasehang.hangman.board import Board
from phrasehang.hangman.reported import overlooked_word
from phrasehang.language.letters import BLANK, fold
from phrasehang.language.offensive import censored, is_worth_showing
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


def _letter_chance(advice: Advice, letter: str) -> Line:
    return line_of(("key", letter), f"\xa0{percent(advice.letters[letter])}  ")


def best_letters(advice: Advice, count: int) -> Line:
    letters = _ranked_letters(advice)[:count]
    return [span for letter in letters for span in _letter_chance(advice, letter)]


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
    game = review.solver_game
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
    guesses = " ".join(turn.move.text for turn in game.turns)
    outcome = (
        f"The solver {'wins' if game.won else 'loses'} this one with {counted(game.misses, 'miss')}"
    )
    lines.append(line_of(f"{outcome}: {guesses}"))
    return [
        [(style, censored(text, game.secret, game.letters)) for style, text in line]
        for line in lines
    ]
