"""What a screen sends, and what it gets back. A screen draws these, and decides nothing."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from phrasehang import limits
from phrasehang.records.games import Result, Score


class Message(Struct, frozen=True, rename="camel"):
    """A value that can go to a page, or come from one."""


class Command(Message, frozen=True):
    """`number` is that of the view on which it was made; None stands for the latest."""

    kind: Literal["letter", "answer", "hint", "token", "give up"]
    text: Annotated[str, Meta(max_length=limits.PHRASE_CHARACTERS)] = ""  # a token's tile, from 0
    number: int | None = None
    clue: int | None = None  # for an answer in Fiction, where a person is the librarian


class Verdict(StrEnum):
    """Only the first three are moves. The rest change nothing, and cost nothing."""

    HIT = "hit"
    MISS = "miss"
    DONE = "done"  # a hint, a token or giving up
    REPEATED = "repeated"
    INVALID = "invalid"
    CANNOT_FIT = "cannot fit"
    OTHER_ALPHABET = "other alphabet"
    NEEDS_CLUE = "needs clue"
    STALE = "stale"  # the game has moved on, or is over


class Played(Message, frozen=True):
    """What came of a command."""

    verdict: Verdict
    text: str = ""
    found: int = 0  # places that it filled
    cause: str = ""  # in English, why Fiction found it invalid
    is_misaccented: bool = False  # an answer that missed by strict accents alone


class Chance(Message, frozen=True):
    text: str
    chance: float


class Side(Message, frozen=True):
    """How far one side has got. `guesses` is empty while its letters are another's secret."""

    hits: tuple[bool, ...]  # one for each guess
    misses: int
    hints: int  # the clue is one, if it had to be asked for
    found: int  # letters on show
    letters: int  # in the phrase
    over: bool
    won: bool
    guesses: tuple[str, ...] = ()

    def result(self, name: str = "") -> Result:
        """As a duel judges it: each hint counts as a miss."""
        return Result(name, self.won, self.misses + self.hints, len(self.hits), self.found)


class Duel(Message, frozen=True):
    opponent: str  # `matched` or another of `OPPONENTS`, a strategy, or the view's `sender`
    is_rated: bool
    side: Side | None  # after as many guesses as the player has made; None until it is ready
    error: str  # in English, why there will be no side
    outcome: Literal["", "won", "lost", "drawn"]  # once both have finished
    reason: Literal["", "solved", "misses", "moves", "letters"]  # what settled it; none in a draw
    score: Score | None  # of all the player's duels with this opponent, once this one is stored


class GameView(Message, frozen=True, kw_only=True, tag_field="kind"):
    """A game at one position. It holds the secret only once the player may know it."""

    key: str
    number: int  # of the moves so far
    mode: str
    language: str
    outcome: Literal["", "won", "lost", "unfinished"]  # empty while it is being played
    unranked: str  # an `Unranked`, if it is no part of a streak, a rating or a score
    resumes: bool  # a player who leaves can come back to it
    keyboard: tuple[str, ...]
    hints: int
    secret: str | None
    played: Played | None  # in the view that `act` returns


class View(GameView, frozen=True, kw_only=True, tag="hangman"):
    pieces: tuple[str, ...]  # the board, with _ for each blank. Every second piece is a note
    found: str  # the keys that hit
    missed: str
    wrong_answers: tuple[str, ...]
    tries: int
    tries_left: int
    category: str
    clue: str
    translation: str  # into English, once the secret shows
    next_hint: Literal["", "clue", "letters"]
    advice: tuple[Chance, ...]  # the solver's letters, if they were asked for on this board
    you: Side
    duel: Duel | None
    sender: str  # of a dare, if they gave a name
    day: int | None  # the number of a daily puzzle
    streak: int | None  # None in a room or a lesson
    rating: int | None  # the player's; None in a room or a lesson
    rating_change: int  # that this game made

    @property
    def pattern(self) -> str:
        return "".join(self.pieces)


class FictionRow(Message, frozen=True):
    word: str
    marks: tuple[int, ...]  # for each tile: 0 absent, 1 elsewhere, 2 in place
    token: int | None = None  # the tile on which one was spent
    lie: int | None = None  # the false tile, once a token has found it or the game is over


class FictionAdvice(Message, frozen=True):
    guess: str
    tile: int | None  # worth a token
    left: int  # words that still fit
    rare: int  # how many of them
    words: tuple[str, ...]  # the likeliest few
    rare_words: tuple[str, ...]


class FictionView(GameView, frozen=True, kw_only=True, tag="fiction"):
    rows: tuple[FictionRow, ...]
    letter: str | None  # one that the secret holds
    guesses_left: int
    tokens: int
    can_spend: bool
    advice: FictionAdvice | None


class ReviewedMove(Message, frozen=True):
    kind: Literal["letter", "answer", "clue", "hint"]  # the last two have nothing else
    text: str = ""
    hit: bool = False
    chance: float | None = None  # None for an answer that the solver had not thought of
    best: str = ""  # a letter, or the whole answer where it was time to give it
    best_chance: float = 0.0
    is_costliest: bool = False


class Review(Message, frozen=True):
    """A finished game, move by move, beside what the solver would have done."""

    moves: tuple[ReviewedMove, ...]
    solver: Side  # its own game on the same puzzle
