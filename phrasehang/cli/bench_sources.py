"""What `bench` plays: the phrases that its options name, and the solvers that guess them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from phrasehang.benchmarking.corpora import (
    EVERYDAY,
    TATOEBA,
    everyday_path,
    fetch_tatoeba,
    has_tatoeba,
)
from phrasehang.benchmarking.holdout import HOLD_OUT_TRIES, split_words
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.cli.options import Options, at_most_one, solver_from
from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.files.reading import WHOLE_LINES, Reading
from phrasehang.files.wordlist import read_word_counts
from phrasehang.hangman.rules import PHRASE
from phrasehang.language.languages import ENGLISH
from phrasehang.puzzles.packs import pack_named
from phrasehang.solvers.botfile import BotFile
from phrasehang.solvers.catalogue import STRONGEST, Solver
from phrasehang.ui.terminal.progress import progress_bar

MILLION = 1_000_000
TITLES = {
    EVERYDAY: "Real sentences of chat, spell-checked (the BYU PCC lab's Chit-Chat Dataset, MIT)",
    TATOEBA: "Real sentences from Tatoeba (tatoeba.org, CC BY 2.0 FR)",
    "natural": "Generated sentences. They are drawn from the solver's own model, which flatters it",
    "random": "Random phrases of 1 to 10 words",
}

Strategies = Sequence[str | BotFile]
Named = tuple[str, str, Benchmark]  # with its source's name, and a title if it has one


@dataclass(frozen=True)
class Source:
    """The options that choose the phrases."""

    corpus: str | None
    generate: str | None
    pack: str | None
    clues: bool
    hold_out: float | None

    @property
    def is_chosen(self) -> bool:
        choices = (self.corpus, self.generate, self.pack, self.hold_out)
        return any(choice is not None for choice in choices)

    def check(self, options: Options, strategies: Strategies) -> None:
        at_most_one(
            corpus=self.corpus, generate=self.generate, pack=self.pack, hold_out=self.hold_out
        )
        if self.clues and self.pack is None:
            raise InputError("--clues needs --pack, whose puzzles have them")
        if self.hold_out is None:
            return
        if options.dictionary is None:
            raise InputError("--hold-out needs --dictionary, the word list to split")
        at_most_one(model=options.model, dictionary=options.dictionary)
        if any(Solver(strategy).reads for strategy in strategies):
            raise InputError("neural cannot play --hold-out: its language model has seen the words")

    def benchmarks(
        self, options: Options, strategies: Strategies, games: int | None
    ) -> Iterator[Named]:
        if self.hold_out is not None:
            yield _held_out(self.hold_out, options, strategies, games)
            return
        solver = solver_from(options)
        if self.corpus == EVERYDAY and solver.letters.language != ENGLISH:
            raise InputError("the everyday sentences are English; give --corpus tatoeba, or a file")
        solvers = _rivals(solver, strategies)
        if self.pack is not None:
            reading = replace(options.reading, letters=solver.letters)
            puzzles = pack_named(self.pack, reading, solver.letters.language)
            yield self.pack, "", Benchmark.of_puzzles(solvers, puzzles, games, self.clues)
        elif self.corpus is not None and self.corpus not in (EVERYDAY, TATOEBA):
            yield self.corpus, "", Benchmark.of_corpus(solvers, self.corpus, games, options.reading)
        elif name := self.corpus or self.generate:
            yield _bundled(name, solvers, games)
        else:
            for name in _default_names(solver):
                yield _bundled(name, solvers, games or MILLION)


def _held_out(share: float, options: Options, strategies: Strategies, games: int | None) -> Named:
    assert options.dictionary is not None
    counts = read_word_counts(options.dictionary, options.reading)
    model, unseen = split_words(counts, share, options.seed or 0, options.reading.letters)
    tries = options.tries or (HOLD_OUT_TRIES if options.rules == PHRASE.name else None)
    solver = solver_from(replace(options, dictionary=None, tries=tries))
    solvers = _rivals(replace(solver, model=model, held_out=True), strategies)
    title = f"Unseen words: {len(unseen):,} are held out, and {len(counts) - len(unseen):,} known"
    return options.dictionary, title, Benchmark.of_puzzles(solvers, [*map(Puzzle, unseen)], games)


def _rivals(solver: Solver, strategies: Strategies) -> list[Solver]:
    if solver.has_language_words:
        solver = replace(solver, model=solver.language)  # so that no worker needs wordfreq
    return [replace(solver, strategy=each) for each in _told_apart(strategies or [STRONGEST])]


def _told_apart(strategies: Strategies) -> Strategies:
    """Two files of one name, such as old/bot.py and new/bot.py, go by their folders too."""
    names = Counter(bot.name for bot in set(strategies) if isinstance(bot, BotFile))
    return [
        replace(bot, name=f"{bot.path.parent.name}/{bot.name}")
        if isinstance(bot, BotFile) and names[bot.name] > 1
        else bot
        for bot in strategies
    ]


def _default_names(solver: Solver) -> list[str]:
    """Real sentences if there are any for these words, and then each generator."""
    language = solver.letters.language
    generators = ["natural", "random"] if solver.language.default_prior == "natural" else ["random"]
    if solver.model:  # the user's own words
        return generators
    if has_tatoeba(language):
        return [TATOEBA, *generators]
    return [EVERYDAY, *generators] if language == ENGLISH else generators


def _bundled(name: str, solvers: Sequence[Solver], games: int | None) -> Named:
    language = solvers[0].letters.language
    if name == TATOEBA:
        benchmark = Benchmark.of_corpus(solvers, fetch_tatoeba(language, progress_bar), games)
    elif name != EVERYDAY:
        benchmark = Benchmark.of_generator(solvers, name, games or MILLION)
    else:
        reading = Reading(separator=WHOLE_LINES)
        benchmark = Benchmark.of_corpus(solvers, everyday_path(), games, reading)
    return name, TITLES[name], benchmark
