"""Choose the next puzzle: by pack and level, and with no repeat until the pack is used up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.evil import families_of
from phrasehang.language.bundled import has_secrets
from phrasehang.language.letters import tidy
from phrasehang.play.seat import Seat
from phrasehang.puzzles.levels import LEVELS, letter_order, level_of
from phrasehang.puzzles.packs import (
    MIXED,
    SINGLE_WORD,
    WORDS,
    language_pack,
    pack_named,
    pack_names,
)
from phrasehang.solvers.catalogue import Solver

GENERATED = {
    "natural": "Machine-made text, which may not make sense",
    "random": "Machine-made: unrelated words",
}
SAMPLE_SIZE = 300  # generated phrases among which to look for a level
WORDS_TO_WATCH = 4  # in a language with no sentences; one short word is mostly luck
EVIL_FAMILY = 12  # phrases of one shape that give the evil host room to dodge


def generate(session: Seat, name: str | None, solver: Solver | None = None) -> tuple[str, Solver]:
    """A phrase, and the solver as it should be told about it."""
    from phrasehang.puzzles.generators import generator_named

    solver = solver or session.solver
    language = solver.letters.language
    if name is None and solver.has_language_words and has_secrets(language):
        puzzles = session.random.sample(language_pack(language), WORDS_TO_WATCH)
        return ", ".join(puzzle.secret for puzzle in puzzles), replace(solver, dealt=True)
    model = solver.language
    name = name or ("natural" if (solver.prior or model.default_prior) == "natural" else "random")
    phrase = generator_named(name, model)(session.random)
    return phrase, solver.for_generator(name)


class Dealer:
    def __init__(self, session: Seat) -> None:
        self.session = session
        self.has_own_words = bool(session.solver.model) or session.solver.has_language_words
        self.name = session.pack or (WORDS if self.has_own_words else MIXED)

    @property
    def is_bundled(self) -> bool:
        return self.name in pack_names()

    @cached_property
    def puzzles(self) -> list[Puzzle]:
        if self.name in GENERATED:
            raise InputError(f"this mode needs a pack, and {self.name} is a generator")
        model = self.session.solver.model
        if self.name == WORDS and model:
            if not model.ordinary_words:
                raise InputError("the model has no word to deal; give a pack")
            return [Puzzle(word, SINGLE_WORD) for word in model.ordinary_words]
        if self.name == WORDS and self.has_own_words:
            return language_pack(self.session.solver.letters.language)
        return pack_named(self.name, self.session.reading)

    @property
    def secrets(self) -> list[str]:
        """The list from which a puzzle comes. A generator has none."""
        return [] if self.name in GENERATED else [puzzle.secret for puzzle in self.puzzles]

    def endless(self) -> Iterator[Puzzle]:
        """For bots: a model's sentences will do, and nothing is marked as served."""
        model, name = self.session.solver.model, self.name
        if model and model.has_context and not self.session.pack:
            name = "natural"
        while True:
            if name in GENERATED:
                yield Puzzle(generate(self.session, name)[0], GENERATED[name])
            else:
                yield from self.session.random.sample(self.puzzles, len(self.puzzles))

    def deal(self) -> Puzzle:
        if self.name not in GENERATED:
            return self._unserved(self._of_level(self.puzzles))
        sample = islice(self.endless(), SAMPLE_SIZE if self.session.level else 1)
        return self._of_level(list(sample))[0]

    def deal_family(self) -> list[str]:
        """Secrets that all show the same blanks, for the evil host to choose among."""
        if self.name in GENERATED:
            return [self.deal().secret]
        secrets = (puzzle.secret for puzzle in self._of_level(self.puzzles))
        families = families_of(secrets, self.session.solver.letters)
        enough = min(EVIL_FAMILY, max(map(len, families)))
        roomy = [family for family in families if len(family) >= enough]
        return self.session.random.choices(roomy, weights=list(map(len, roomy)))[0]

    def _of_level(self, puzzles: list[Puzzle]) -> list[Puzzle]:
        level = self.session.level
        if level is None:
            return puzzles
        is_english = self.session.solver.letters.is_english
        order = letter_order((puzzle.secret for puzzle in puzzles), is_english)
        # A small pack may have no puzzle of that level, so the nearest level serves.
        ranks = {name: rank for rank, name in enumerate(LEVELS)}
        gaps = [abs(ranks[level_of(puzzle.secret, order)] - ranks[level]) for puzzle in puzzles]
        least = min(gaps)
        return [puzzle for puzzle, gap in zip(puzzles, gaps, strict=True) if gap == least]

    def _unserved(self, puzzles: list[Puzzle]) -> Puzzle:
        session = self.session
        # The bundled packs overlap, so they share one memory of what has been served.
        key = MIXED if self.is_bundled else tidy(str(Path(self.name).resolve()))
        served = session.served.setdefault(key, set())
        if not session.seeded:
            with session.tolerating_records():
                served |= session.records.served(key)
        fresh = [puzzle for puzzle in puzzles if puzzle.secret not in served]
        used_up: Iterable[str] = () if fresh else [puzzle.secret for puzzle in puzzles]
        puzzle = session.random.choice(fresh or puzzles)
        served.difference_update(used_up)
        served.add(puzzle.secret)
        with session.tolerating_records():
            session.records.serve(key, puzzle.secret, forget=used_up)
        return puzzle
