"""Where puzzles come from: a pack, a file, a model's words or a generator."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from random import Random

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.evil import families_of
from phrasehang.language.bundled import has_secrets
from phrasehang.language.languages import ENGLISH
from phrasehang.language.letters import tidy
from phrasehang.play.settings import Settings
from phrasehang.puzzles.levels import of_level
from phrasehang.puzzles.packs import MIXED, SINGLE_WORD, WORDS, pack_named, pack_names
from phrasehang.solvers.catalogue import Solver

GENERATED = {
    "natural": "Machine-made text, which may not make sense",
    "random": "Machine-made: unrelated words",
}
SAMPLE_SIZE = 300  # generated phrases among which to look for a level
WORDS_TO_WATCH = 4  # in a language with no sentences; one short word is mostly luck
EVIL_SHARE = 0.5  # the evil host takes a family at least this large, beside the largest


def generate(solver: Solver, name: str | None, random: Random) -> tuple[str, Solver]:
    """A phrase, and the solver as it should be told about it."""
    from phrasehang.puzzles.generators import generator_named

    language = solver.letters.language
    if name is None and solver.has_language_words and has_secrets(language):
        words = pack_named(WORDS, language=language)
        phrase = ", ".join(word.secret for word in random.sample(words, WORDS_TO_WATCH))
        return phrase, replace(solver, dealt=True)
    model = solver.language
    name = name or ("natural" if (solver.prior or model.default_prior) == "natural" else "random")
    return generator_named(name, model)(random), solver.for_generator(name)


class Deck:
    """`settings` are those under which its puzzles are played, and `note` says if they changed."""

    def __init__(self, settings: Settings, random: Random) -> None:
        self.name = settings.pack or (WORDS if settings.solver.model else MIXED)
        self.random, self.note = random, ""
        language = settings.solver.letters.language
        is_english = self.name in set(pack_names()) - {MIXED, WORDS, *pack_names(language)}
        if settings.solver.model and self.name == MIXED:
            is_english = MIXED not in pack_names(language)
        if is_english:
            self.note = f"{language.name} has no pack called {self.name}, so this is in English."
            settings = replace(settings, solver=replace(settings.solver, model=None))
            settings = settings.in_language(ENGLISH.code)
        self.settings, self.language = settings, settings.solver.letters.language

    @property
    def is_bundled(self) -> bool:
        return self.name in (MIXED, WORDS, *pack_names(self.language))

    @property
    def source(self) -> str:
        """As the records name it."""
        if self.is_bundled and self.language is not ENGLISH:
            return f"{self.name} ({self.language.code})"
        return tidy(Path(self.name).name)

    @property
    def key(self) -> str:
        """Under which puzzles are marked as served. Bundled packs overlap, so they share one."""
        if self.name in GENERATED:
            return ""
        return MIXED if self.is_bundled else tidy(str(Path(self.name).resolve()))

    @cached_property
    def puzzles(self) -> list[Puzzle]:
        if self.name in GENERATED:
            raise InputError(f"this mode needs a pack, and {self.name} is a generator")
        model = self.settings.solver.model
        if self.name == WORDS and model:
            if not model.ordinary_words:
                raise InputError("the model has no word to deal; give a pack")
            return [Puzzle(word, SINGLE_WORD) for word in model.ordinary_words]
        return pack_named(self.name, self.settings.reading, self.language)

    @cached_property
    def secrets(self) -> list[str]:
        """A generator has none."""
        return [] if self.name in GENERATED else [puzzle.secret for puzzle in self.puzzles]

    def endless(self) -> Iterator[Puzzle]:
        """For bots: a model's sentences will do."""
        solver, name = self.settings.solver, self.name
        if solver.model and solver.model.has_context and not self.settings.pack:
            name = "natural"
        while True:
            if name in GENERATED:
                yield Puzzle(generate(solver, name, self.random)[0], GENERATED[name])
            else:
                yield from self.random.sample(self.puzzles, len(self.puzzles))

    def draw(self, served: Sequence[str] = ()) -> Puzzle:
        """One that is not among the secrets `served`; failing that, the one served longest ago."""
        if self.name in GENERATED:
            sample = islice(self.endless(), SAMPLE_SIZE if self.settings.level else 1)
            return self._of_level(list(sample))[0]
        puzzles = self._of_level(self.puzzles)
        turns = {secret: turn for turn, secret in enumerate(served)}
        fresh = [puzzle for puzzle in puzzles if puzzle.secret not in turns]
        return self.random.choice(fresh) if fresh else min(puzzles, key=lambda p: turns[p.secret])

    def evil_pool(self) -> list[str]:
        """What the evil host may choose among. Few phrases share a shape, but many words do."""
        if self.settings.pack or self.name == WORDS or not self.is_bundled:
            return self.secrets
        return [*self.secrets, *Deck(replace(self.settings, pack=WORDS), self.random).secrets]

    def draw_family(self) -> list[str]:
        """Secrets that all show the same blanks."""
        if self.name in GENERATED:
            return [self.draw().secret]
        puzzles = self._of_level([Puzzle(secret) for secret in self.evil_pool()])
        families = families_of((p.secret for p in puzzles), self.settings.solver.letters)
        enough = EVIL_SHARE * max(map(len, families))
        return self.random.choice([family for family in families if len(family) >= enough])

    def with_clue(self, puzzle: Puzzle) -> Puzzle:
        """Where a puzzle has a translation too, the player chooses which is the clue."""
        own, translation = puzzle.hint, puzzle.translation
        clues = {"own": own, "translation": translation, "both": f"{own} ({translation})"}
        return puzzle._replace(hint=clues[self.settings.clues]) if translation else puzzle

    def _of_level(self, puzzles: list[Puzzle]) -> list[Puzzle]:
        return of_level(puzzles, self.settings.level, self.language is ENGLISH)
