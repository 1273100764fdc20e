"""Choose the next puzzle: by pack and level, and with no repeat until the pack is used up."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.language.bundled import bundled_words
from phrasehang.language.letters import tidy
from phrasehang.puzzles.levels import level_of
from phrasehang.puzzles.packs import MIXED, WORDS, bundled_packs, pack_named
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.session import Session

# A level is looked for among this many puzzles, each of which takes a moment to rate.
MOST_RATED = 300
EVIL_WORDS = 2
GENERATED = {"natural": "A made-up sentence", "random": "Unrelated words"}


def generate(session: Session, name: str | None) -> tuple[str, Solver]:
    """A phrase, and the solver as it should be told about it."""
    from phrasehang.puzzles.generators import generator_named

    model = session.solver.language
    name = name or (
        "natural" if (session.solver.prior or model.default_prior) == "natural" else "random"
    )
    return generator_named(name, model)(session.random), session.solver.for_generator(name)


def word_pool(session: Session) -> list[str]:
    model = session.solver.model
    return model.ordinary_words if model else list(bundled_words("familiar.txt"))


def evil_puzzle(session: Session) -> Puzzle:
    return Puzzle(" ".join(session.random.choices(word_pool(session), k=EVIL_WORDS)))


class Dealer:
    def __init__(self, session: Session) -> None:
        self.session = session
        model = session.solver.model
        own_language = model and ("natural" if model.has_context else WORDS)
        self.name = session.pack or own_language or MIXED

    @cached_property
    def puzzles(self) -> list[Puzzle]:
        if self.name in GENERATED:
            raise InputError(f"the daily puzzle needs a pack, and {self.name} is a generator")
        if self.name == WORDS and self.session.solver.model:
            return [Puzzle(word, "A single word") for word in word_pool(self.session)]
        return pack_named(self.name, self.session.reading)

    def endless(self) -> Iterator[Puzzle]:
        """Shuffled again and again, without touching the memory of what a person has had."""
        category = GENERATED.get(self.name)
        while True:
            if category:
                yield Puzzle(generate(self.session, self.name)[0], category)
            else:
                yield from self.session.random.sample(self.puzzles, len(self.puzzles))

    def deal(self) -> Puzzle:
        puzzle = (
            self._first_of_level(self.endless()) if self.name in GENERATED else self._from_pack()
        )
        if puzzle is None:
            raise InputError(
                f"found no {self.session.level} puzzle in {self.name}; try another level"
            )
        return puzzle

    def _from_pack(self) -> Puzzle | None:
        session = self.session
        # The bundled packs overlap, so they share one memory of what has been served.
        key = MIXED if self.name in bundled_packs() else tidy(str(Path(self.name).resolve()))
        served = session.served.setdefault(key, set())
        shuffled = session.random.sample(self.puzzles, len(self.puzzles))
        if session.remembers:
            with session.tolerating_records():
                served |= session.records.served(key)
        used_up = set()
        puzzle = self._first_of_level(p for p in shuffled if p.secret not in served)
        if puzzle is None:
            used_up = {puzzle.secret for puzzle in shuffled}
            puzzle = self._first_of_level(iter(shuffled))
        if puzzle:
            served -= used_up
            served.add(puzzle.secret)
            with session.tolerating_records():
                session.records.serve(key, puzzle.secret, forget=used_up)
        return puzzle

    def _first_of_level(self, puzzles: Iterator[Puzzle]) -> Puzzle | None:
        level = self.session.level
        for puzzle in islice(puzzles, MOST_RATED):
            if level is None or level_of(puzzle.secret, self.session.solver) == level:
                return puzzle
        return None
