"""What a player may see of a round. A screen draws these, and decides nothing."""

from dataclasses import dataclass

from phrasehang.hangman.board import Board
from phrasehang.hangman.game import Game
from phrasehang.language.letters import BLANK
from phrasehang.language.offensive import censored
from phrasehang.records.games import Result, Score

HIT_TILE, MISS_TILE = "🟩", "❌"
TILES_A_ROW = 12


@dataclass(frozen=True)
class Side:
    """How far one side has got. It holds no letter, unless `guesses` was asked for."""

    name: str
    hits: tuple[bool, ...]  # one for each move
    found: int  # letters on show
    letters: int  # in the phrase
    over: bool
    won: bool
    guesses: tuple[str, ...] = ()

    @property
    def misses(self) -> int:
        return self.hits.count(False)

    @property
    def result(self) -> Result:
        return Result(self.name, self.won, self.misses, len(self.hits), self.found)


def side_of(name: str, game: Game, moves: int | None = None, with_guesses: bool = False) -> Side:
    """The game as it stood after so many `moves`, or as it stands."""
    turns = game.turns[:moves]
    is_latest = len(turns) == len(game.turns)
    pattern = (game.board if is_latest else game.turns[len(turns)].board).pattern
    found = len(game.letters.of(pattern))
    guesses = (censored(turn.move.text, game.secret, game.letters) for turn in turns)
    return Side(
        name,
        tuple(turn.hit for turn in turns),
        found,
        found + pattern.count(BLANK),
        over=is_latest and game.over,
        won=is_latest and game.won,
        guesses=tuple(guesses) if with_guesses else (),
    )


@dataclass(frozen=True)
class Duel:
    opponent: str
    side: Side | None  # after as many moves as the player has made; None until it is ready
    error: str  # why there will be no side
    outcome: str  # WON, LOST or DRAWN, once both have finished
    score: Score | None  # of all the player's duels with this opponent, once this one is over


@dataclass(frozen=True)
class View:
    """It holds the secret, and the opponent's letters, only once the player's game is over."""

    mode: str
    title: str
    note: str
    unranked_reason: str
    board: Board
    pattern: str  # the board's with any notes in place; the secret once the game is over
    keyboard: tuple[str, ...]
    tries: int
    category: str
    clue: str
    clue_is_next: bool  # the next hint is the clue
    hints: int
    you: Side
    duel: Duel | None
    streak: int
    rating: int | None  # the player's, where there is a duel
    rating_change: int
    day: int | None
    resumes: bool  # a player who leaves can come back to it
    secret: str | None = None
    translation: str = ""

    @property
    def share(self) -> str:
        """Of a finished daily puzzle: whether each move hit, and nothing of the phrase."""
        if self.day is None or not self.you.over:
            return ""
        tiles = "".join(HIT_TILE if hit else MISS_TILE for hit in self.you.hits)
        rows = [tiles[start : start + TILES_A_ROW] for start in range(0, len(tiles), TILES_A_ROW)]
        result = f"{self.you.misses}/{self.tries} misses" if self.you.won else "lost"
        if self.hints:
            result += f", {self.hints} hint{'s' * (self.hints != 1)}"
        notes = ["Practice" if self.unranked_reason else f"Streak {self.streak}"]
        if self.duel and (side := self.duel.side):
            misses = f"{side.misses} miss{'es' * (side.misses != 1)}"
            notes.append(f"{side.name}: {misses if side.won else 'lost'}")
        letters = self.board.letters
        language = "" if letters.is_english else f" {letters.language.name}"
        return "\n".join([f"phrasehang{language} #{self.day}: {result}", *rows, " | ".join(notes)])
