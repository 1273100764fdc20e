"""What the solver asks about a secret that it cannot see."""

from collections import defaultdict
from dataclasses import replace

from phrasehang.coach.advice import Advice, PhraseChance
from phrasehang.hangman.board import Board

# A wrong answer costs a try, so it names a phrase only when it is this sure.
SURE = 0.9
SURE_ON_THE_LAST_TRY = 0.99


def without_refused(advice: Advice, board: Board) -> Advice:
    """`advice`, given that the board's wrong answers are not the secret.

    The solver's own belief rules out only lone words. Left at that, it would go on to spell out
    a refused phrase, and lose a second try on it.
    """
    wrong = [replace(board, pattern=answer).words for answer in board.wrong_answers]
    kept = [
        phrase
        for phrase in advice.phrases
        if replace(board, pattern=phrase.text).words not in wrong
    ]
    refused = sum(phrase.chance for phrase in advice.phrases if phrase not in kept)
    listed = sum(phrase.chance for phrase in kept)
    if not refused or not listed:
        return replace(advice, phrases=kept)
    phrases = [PhraseChance(p.text, p.chance / max(1 - refused, listed)) for p in kept]
    holding = defaultdict[str, float](float)
    for phrase in phrases:
        for letter in set(board.letters.of(phrase.text)):
            holding[letter] += phrase.chance
    ranked = sorted(advice.letters, key=lambda letter: -holding[letter])
    letters = {letter: min(holding[letter], 1.0) for letter in ranked}
    return replace(advice, guess=ranked[0], letters=letters, phrases=phrases)


def sure_phrase(advice: Advice, board: Board) -> PhraseChance | None:
    needed = SURE if board.tries_left > 1 else SURE_ON_THE_LAST_TRY
    if advice.phrases and advice.phrases[0].chance >= needed:
        best = advice.phrases[0]
        return best if board.fits(best.text) else None
    return None


def next_letter(advice: Advice) -> str:
    return advice.guess if advice.guess in advice.letters else next(iter(advice.letters))
