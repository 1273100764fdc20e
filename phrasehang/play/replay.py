"""What a transcript comes to. Its moves are judged again, so no result is taken on trust."""

from copy import copy
from dataclasses import replace
from functools import cache, lru_cache

from phrasehang.hangman import board
from phrasehang.hangman.evil import EvilGame
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import PHRASE, Rules
from phrasehang.hangman.vocabulary import VocabularyGame
from phrasehang.language.letters import BLANK, LetterRules
from phrasehang.language.offensive import censored
from phrasehang.play.views import Side
from phrasehang.records.games import FICTION, Record, timestamp
from phrasehang.records.transcripts import Deal, Move, Transcript

POSITIONS_KEPT = 4096
ENDINGS = ("give up", "stopped")


@cache
def rules_for(letters: LetterRules, tries: int) -> Rules:
    return replace(PHRASE, tries=tries, letters=letters)


@lru_cache(POSITIONS_KEPT)
def game_of(transcript: Transcript) -> Game:
    """Others share the result: to play on, take a `branch` of it."""
    deal, moves = transcript.deal, transcript.moves
    if not moves:
        rules = rules_for(deal.letters, deal.tries)
        if deal.family:
            return EvilGame(deal.family, rules)
        return (VocabularyGame if deal.has_notes else Game)(deal.puzzle.secret, rules)
    game, last = branch(game_of(Transcript(deal, moves[:-1]))), moves[-1]
    if last.is_guess and not game.over:
        game.play(board.Move(last.text, last.kind == "answer"))
    elif last.kind in ENDINGS:
        game.give_up()
    return game


def branch(game: Game) -> Game:
    other = copy(game)
    other.turns = list(game.turns)
    return other


def moves_of(game: Game) -> tuple[Move, ...]:
    return tuple(Move("answer" if m.is_answer else "letter", m.text) for _, m, _ in game.turns)


def hints_in(moves: tuple[Move, ...]) -> int:
    return sum(move.kind in ("clue", "hint") for move in moves)


def guesses_in(transcript: Transcript) -> list[str]:
    guesses = [move.text for move in transcript.moves if move.is_guess]
    return [text.split()[0] for text in guesses] if transcript.deal.mode == FICTION else guesses


def side_of(transcript: Transcript, with_guesses: bool = False) -> Side:
    game = game_of(transcript)
    pattern, hits = game.board.pattern, tuple(turn.hit for turn in game.turns)
    found = len(game.letters.of(pattern))
    guesses = (
        censored(move.text, game.secret, game.letters) if move.is_answer else move.text
        for _, move, _ in (game.turns if with_guesses else ())
    )
    hints, letters = hints_in(transcript.moves), found + pattern.count(BLANK)
    return Side(hits, game.misses, hints, found, letters, game.over, game.won, tuple(guesses))


def others_side(
    deal: Deal, moves: tuple[Move, ...], guesses: int | None = None, with_guesses: bool = False
) -> Side:
    """Another's whole game on the same deal, as it stood after so many `guesses` or at its end."""
    ends = [number + 1 for number, move in enumerate(moves) if move.is_guess]
    if guesses is not None and guesses < len(ends):
        return side_of(Transcript(deal, moves[: [0, *ends][guesses]]))
    return side_of(Transcript(deal, moves).then(Move("give up")), with_guesses)


def is_over(transcript: Transcript) -> bool:
    if transcript.deal.mode != FICTION:
        return game_of(transcript).over
    from phrasehang.fiction.game import GUESSES

    guesses = guesses_in(transcript)
    has_ended = any(move.kind in ENDINGS for move in transcript.moves)
    return has_ended or _has_found(transcript.deal, guesses) or len(guesses) >= GUESSES


def _has_found(deal: Deal, guesses: list[str]) -> bool:
    return deal.letters.fold(deal.puzzle.secret) in guesses


def is_stopped(transcript: Transcript) -> bool:
    return bool(transcript.moves) and transcript.moves[-1].kind == "stopped"


def secret_of(transcript: Transcript) -> str:
    """As its list wrote it, or as the evil host has left it."""
    return game_of(transcript).secret if transcript.deal.family else transcript.deal.puzzle.secret


def _mistakes_in(transcript: Transcript) -> str:
    side = side_of(transcript, with_guesses=True)
    return "\n".join(text for text, hit in zip(side.guesses, side.hits, strict=True) if not hit)


def summary_of(transcript: Transcript) -> Record:
    """Of a game that is over, but for its rating. One that was lost has spent all its tries."""
    deal, stopped, opponent, duel = transcript.deal, is_stopped(transcript), "", ""
    if deal.mode == FICTION:
        guesses = guesses_in(transcript)
        won = _has_found(deal, guesses)
        misses = len(guesses) - won
    else:
        side = side_of(transcript)
        won, misses = side.won, side.misses if side.won or stopped else deal.tries
        if deal.opponent and deal.opponent.moves is not None and not stopped:
            theirs = others_side(deal, deal.opponent.moves)
            opponent, duel = deal.opponent.name, side.result().against(theirs.result())
    return Record(
        deal.mode,
        deal.player,
        won,
        misses,
        hints_in(transcript.moves),
        phrase="" if deal.is_private else secret_of(transcript),
        day=deal.day,
        counted=not (deal.unranked or stopped),
        opponent=opponent,
        duel=duel,
        source=deal.source,
        stopped=stopped,
        pupil=deal.pupil,
        entry=deal.entry,
        is_reversed=deal.is_reversed,
        mistakes=_mistakes_in(transcript) if deal.entry else "",
        finished=timestamp(transcript.moves[-1].time or deal.dealt),
        key=deal.key,
    )
