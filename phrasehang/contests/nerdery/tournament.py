"""The Nerdery tournament: every bot plays the same words, move for move."""

import shlex
import shutil
import sys
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from phrasehang.benchmarking.interrupts import uninterrupted
from phrasehang.contests.nerdery.entrant import BotFailure, Entrant
from phrasehang.errors import InputError, excerpt
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import NERDERY
from phrasehang.language.letters import PLAIN, LetterRules
from phrasehang.language.model import Model, english
from phrasehang.language.wordlist import model_of_words
from phrasehang.solvers.botfile import BotFile, words_for_bots
from phrasehang.solvers.catalogue import PLAIN_STRATEGIES, Solver

PUZZLES = 50
SHORTEST_BUNDLED_WORD = 6
# The bots' processes find this very copy of the package, installed or not.
LAUNCH = (
    f"import sys; sys.path.append({str(Path(__file__).parents[3])!r}); "
    "from phrasehang.contests.nerdery.host import main; main(*sys.argv[1:])"
)


@dataclass
class Seat:
    entrant: Entrant
    game: Game
    failure: str = ""  # in this puzzle
    first_failure: str = ""
    points: int = 0
    solved: int = 0
    failures: int = 0

    def fail(self, error: BotFailure) -> None:
        self.game.forfeit()
        self.failure = str(error)
        self.first_failure = self.first_failure or self.failure
        self.failures += 1

    def sit_down(self, word: str) -> None:
        self.game, self.failure = Game(word, self.game.rules), ""
        try:
            self.entrant.start()
        except BotFailure as error:
            self.fail(error)

    def move(self) -> None:
        assert NERDERY.seconds_a_move
        try:
            self.game.play(self.entrant.ask(self.game.board, NERDERY.seconds_a_move))
        except BotFailure as error:
            self.fail(error)


class Tournament:
    def __init__(
        self,
        words: Sequence[str],
        entrants: Sequence[Entrant],
        seed: int,
        letters: LetterRules = PLAIN,
    ) -> None:
        self.words = words
        self.seed = seed
        rules = replace(NERDERY, letters=letters)
        self.seats = [Seat(entrant, Game(words[0], rules)) for entrant in entrants]
        self.puzzle = 0

    def steps(self) -> Generator[bool, None, None]:
        """Yields before a puzzle's first move and after every round: True when it is scored."""
        with ThreadPoolExecutor(len(self.seats)) as threads:
            try:
                for number, word in enumerate(self.words, 1):
                    list(threads.map(Seat.sit_down, self.seats, [word] * len(self.seats)))
                    self.puzzle = number
                    while playing := [seat for seat in self.seats if not seat.game.over]:
                        yield False
                        for seat in playing:  # in turn, so that no bot runs on another's clock
                            seat.move()
                    for seat in self.seats:
                        seat.points += seat.game.score
                        seat.solved += seat.game.won
                    yield True
            finally:
                self.stop()

    def stop(self) -> None:
        with uninterrupted():
            for seat in self.seats:
                seat.entrant.retire()

    def standings(self) -> list[tuple[int, Seat]]:
        """Each seat with its rank. Equal points share a rank."""
        ordered = sorted(self.seats, key=lambda seat: -seat.points)
        return [(1 + sum(o.points > seat.points for o in ordered), seat) for seat in ordered]


@contextmanager
def tournament_of(
    model: Model | None,
    puzzles: int | None,
    seed: int,
    strategies: Sequence[str | BotFile] = PLAIN_STRATEGIES,
    folder: Path | None = None,
    commands: Sequence[str] = (),
) -> Iterator[Tournament]:
    outsiders = [(text, _program_of(text)) for text in commands]
    files = _bot_files(folder) if folder else []
    model = model or _long_english_words()
    words = _draw_words(model, puzzles, seed)
    if any(Solver(name).has_beliefs for name in strategies):
        Solver("expert", NERDERY, model).build()  # compiled once here, not in each process
    with TemporaryDirectory() as scratch:
        model_file, word_file = Path(scratch) / "words.model", Path(scratch) / "words.txt"
        model_file.write_bytes(model.file_bytes())
        word_file.write_bytes("".join(f"{word}\n" for word in words_for_bots(model)).encode())
        host = [sys.executable, "-P", "-c", LAUNCH, str(model_file), str(seed)]
        entrants = [
            Entrant(bot, [*host, bot])
            if isinstance(bot, str)
            else Entrant(bot.name, [*host, f"{bot.path}:{bot.function}"])
            for bot in dict.fromkeys(strategies)
        ]
        entrants += [Entrant(file.stem, [*host, str(file)]) for file in files]
        entrants += [
            Entrant(text, command, {"PHRASEHANG_WORDS": str(word_file)})
            for text, command in outsiders
        ]
        _tell_apart(entrants)
        tournament = Tournament(words, entrants, seed, model.letters)
        try:
            yield tournament
        finally:
            tournament.stop()


def _long_english_words() -> Model:
    words = (word for word in english().ordinary_words if len(word) >= SHORTEST_BUNDLED_WORD)
    return model_of_words(dict.fromkeys(words, 1.0))


def _draw_words(model: Model, puzzles: int | None, seed: int) -> list[str]:
    pool = model.ordinary_words
    if puzzles and puzzles > len(pool):
        raise InputError(f"{puzzles:,} puzzles need as many words, and the list has {len(pool):,}")
    return Random(seed).sample(pool, puzzles or min(PUZZLES, len(pool)))


def _bot_files(folder: Path) -> list[Path]:
    files = [file for file in sorted(folder.glob("*.py")) if not file.name.startswith(("_", "."))]
    if not files:
        raise InputError(f"{folder} is not a folder with Python bots in it")
    return files


def split_command(text: str) -> list[str]:
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # there, a backslash separates folders
    return list(words)


def _program_of(text: str) -> list[str]:
    try:
        command = split_command(text)
    except ValueError as error:
        raise InputError(f"cannot read the command {excerpt(text)}: {error}") from error
    program = shutil.which(command[0]) if command else None
    if program is None:
        raise InputError(f"cannot run {excerpt(text)}: no such program")
    return [program, *command[1:]]


def _tell_apart(entrants: Sequence[Entrant]) -> None:
    taken: set[str] = set()
    for entrant in entrants:
        name, copy = entrant.name, 1
        while entrant.name in taken:
            copy += 1
            entrant.name = f"{name} ({copy})"
        taken.add(entrant.name)
