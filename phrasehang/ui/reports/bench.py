"""A benchmark at the terminal: the offer of a corpus, the progress bar and the report."""

import os
import time
from collections import Counter
from collections.abc import Generator, Mapping
from contextlib import closing, nullcontext, suppress
from pathlib import Path

from phrasehang.benchmarking.corpora import (
    EVERYDAY,
    TATOEBA,
    TATOEBA_MEGABYTES,
    fetch_tatoeba,
    has_tatoeba,
)
from phrasehang.benchmarking.plot import plot
from phrasehang.benchmarking.results import LONGEST_BAND, Tally, paired_difference
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.errors import PhrasehangError, WriteError
from phrasehang.language.languages import ENGLISH, Language
from phrasehang.solvers.catalogue import Solver
from phrasehang.storage import cache_folder, make_private_file
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.progress import progress_bar
from phrasehang.ui.terminal.text import counted

KINDS = {
    EVERYDAY: "Real sentences (everyday)",
    TATOEBA: "Real sentences (Tatoeba)",
    "natural": "Generated sentences",
    "random": "Random phrases",
}


def offer_tatoeba(console: Console, language: Language) -> None:
    """Ask a person at a terminal, once, whether to download the English sentences."""
    asked = cache_folder() / "tatoeba-offered"
    can_ask = console.interactive and not console.as_json
    if not can_ask or language != ENGLISH or has_tatoeba(language) or os.path.exists(asked):  # noqa: PTH110
        return
    console.say(
        "Tatoeba (tatoeba.org) has over a million real English sentences to measure on. "
        "Without them, a smaller bundled set is played."
    )
    try:
        answer = console.ask(f"Download them now (about {TATOEBA_MEGABYTES} MB)? (y/N) ")
    except EOFError:
        return
    with suppress(OSError):  # it will then be asked again
        make_private_file(asked)
    if answer.lower() in ("y", "yes"):
        try:
            fetch_tatoeba(language, progress_bar)
        except PhrasehangError as error:
            console.complain(error)
    if not has_tatoeba(language):
        console.say(("faint", "To download them later, give --corpus tatoeba."))


class Series:
    """The benchmarks of one command, each reported as it ends. `stop` is what cut them short."""

    def __init__(self, console: Console, details: bool, learns: bool, has_files: bool) -> None:
        self.console, self.details, self.learns = console, details, learns
        self.stop: BaseException | None = None
        self._played: dict[str, Benchmark] = {}
        self._started = time.perf_counter()  # reading the words counts towards the first one
        # When the reader goes, as `head` does, the files that were asked for are still made.
        self._printing = suppress(BrokenPipeError) if has_files else nullcontext()

    def play(
        self, source: str, title: str, benchmark: Benchmark, run: Generator[None, None, None]
    ) -> None:
        benchmark.started, benchmark.learns = self._started, self.learns
        try:
            if title:
                with self._printing:
                    self.console.say(("note", title))
            run_with_progress(benchmark, run)
        except (KeyboardInterrupt, PhrasehangError, MemoryError) as error:
            self.stop = error
        try:
            with self._printing:
                report(self.console, benchmark, source, self.details, self.stop)
        except (KeyboardInterrupt, OSError) as error:  # such as a terminal that was closed
            self.stop = self.stop or error
        if isinstance(self.stop, WriteError):
            raise self.stop  # at once, so that no half-written file is kept
        if benchmark.done:
            self._played[source] = benchmark
        self._started = time.perf_counter()

    def finish(self, plot_path: Path | None) -> None:
        """Draw and sum up what was played, and then raise `stop`."""
        if plot_path and self._played:
            runs = [
                (f"{solver.name}, {Path(source).name}", tally)
                for source, benchmark in self._played.items()
                for solver, tally in zip(benchmark.solvers, benchmark.tallies, strict=True)
            ]
            plot(plot_path, runs, next(iter(self._played.values())).solvers[0].rules.tries)
        if len(self._played) > 1 and not self.console.as_json:
            with suppress(OSError) if self.stop else self._printing:
                summarise(self.console, self._played)
        if self.stop:
            raise self.stop


def run_with_progress(benchmark: Benchmark, run: Generator[None, None, None]) -> None:
    with progress_bar("Playing") as advance, closing(run):
        for _ in run:
            advance(
                benchmark.fraction_done,
                f"{counted(benchmark.done, 'game')}, {benchmark.tallies[0].win_rate:.2%} won",
            )


def report(
    console: Console, benchmark: Benchmark, source: str, details: bool, stop: BaseException | None
) -> None:
    """`stop` is what ended the run early, if anything did."""
    is_interrupted = isinstance(stop, KeyboardInterrupt)
    if stop and benchmark.done:
        ending = "Interrupted" if is_interrupted else "Stopped early"
        console.say(("note", f"{ending}; this is the result so far."))
    elif is_interrupted:
        console.say(("note", "Interrupted; no games finished."))
    if console.as_json and (benchmark.done or is_interrupted):
        _emit(console, benchmark, source, stop)
    elif benchmark.done:
        _show(console, benchmark, details, finished=stop is None)


def summarise(console: Console, benchmarks: Mapping[str, Benchmark]) -> None:
    """One table of the runs on named sources, in the order given."""
    rules = next(iter(benchmarks.values())).solvers[0].rules
    console.say()
    console.say(("title", "Summary"), f", {rules.name} rules, {rules.tries} tries")
    rows = [
        (
            KINDS[source],
            solver.name,
            f"{tally.games:,}",
            ("board", f"{tally.win_rate:.2%}"),
            "{:.2%} to {:.2%}".format(*tally.interval),
        )
        for source, benchmark in benchmarks.items()
        for solver, tally in zip(benchmark.solvers, benchmark.tallies, strict=True)
    ]
    console.table(("Phrases", "Strategy", "Games", "Won", "95% interval"), rows, "  >>>")


def _emit(console: Console, benchmark: Benchmark, source: str, stop: BaseException | None) -> None:
    names, seconds = [solver.name for solver in benchmark.solvers], benchmark.seconds
    for solver, tally in zip(benchmark.solvers, benchmark.tallies, strict=True):
        about = {
            "source": source,
            "strategy": solver.name,
            "rules": solver.rules.name,
            "tries": solver.rules.tries,
            "skipped": benchmark.skipped,
            "seconds": seconds,
            "finished": stop is None,
            "learning": benchmark.learns,
        }
        console.emit(about | tally.as_json(solver.rules.tries, names))


def _show(console: Console, benchmark: Benchmark, details: bool, finished: bool) -> None:
    seconds, done = benchmark.seconds, benchmark.done
    for solver, tally in zip(benchmark.solvers, benchmark.tallies, strict=True):
        console.say(
            ("title", solver.name), f", {solver.rules.name} rules, {solver.rules.tries} tries"
        )
        if benchmark.learns:
            _show_learning_curve(console, tally)
        if details:
            _show_details(console, solver, tally)
        console.say(f"Tests Done: {done}/{done if finished else benchmark.games or '?'}")
        _show_totals(console, solver, tally)
    if len(benchmark.solvers) > 1:
        console.say(("title", "Paired differences"), ", on the same puzzles")
        names = [solver.name for solver in benchmark.solvers]
        win_gaps = [tally.win_gaps for tally in benchmark.tallies]
        _show_pairs(console, "Win rate, points", names, win_gaps, scale=100)
        if benchmark.solvers[0].rules.keeps_score:
            score_gaps = [tally.score_gaps for tally in benchmark.tallies]
            _show_pairs(console, "Mean score", names, score_gaps, scale=1)
    rate = done * len(benchmark.solvers) / seconds
    speed = f"Speed: {rate:,.{0 if rate >= 10 else 2}f} games a second ({seconds:.1f} s)"
    console.say(speed, f"; lines skipped: {benchmark.skipped:,}" if benchmark.skipped else "")


def _show_learning_curve(console: Console, tally: Tally) -> None:
    rows, learnt = [], 0
    for games, wins in tally.by_stage():
        rows.append((f"{learnt:,}", f"{games:,}", f"{wins / games:.2%}"))
        learnt += games
    console.table(("Phrases learnt", "Games", "Won"), rows, ">>>")


def _show_totals(console: Console, solver: Solver, tally: Tally) -> None:
    console.say("Average: ", ("board", f"{tally.win_rate:.4%}"))
    console.say("95% interval: {:.4%} to {:.4%}".format(*tally.interval))
    score = f"; mean score: {tally.mean_score:.4f}" if solver.rules.keeps_score else ""
    console.say(f"Mean misses: {tally.mean_misses:.4f}{score}")
    if tally.forfeits:
        console.say(
            ("bad", f"Forfeits: {counted(tally.forfeits, 'game')}"),
            f" lost by invalid or repeated moves. The first was {tally.first_bad_move}.",
        )


def _show_pairs(
    console: Console,
    measure: str,
    names: list[str],
    gaps: list[dict[int, Counter[int]]],
    scale: int,
) -> None:
    rows = []
    for name, by_rival in zip(names, gaps, strict=True):
        for rival, counts in by_rival.items():
            mean, low, high = (scale * value for value in paired_difference(counts))
            verdict = ("faint", "too close to call") if low <= 0 <= high else ""
            rows.append((name, names[rival], f"{mean:+.3f}", f"{low:+.3f} to {high:+.3f}", verdict))
    console.table(("Strategy", "Against", measure, "95% interval", ""), rows, "  >>")


def _show_details(console: Console, solver: Solver, tally: Tally) -> None:
    console.table(
        ("Words", "Games", "Won"),
        [
            (f"{n}+" if n == LONGEST_BAND else str(n), f"{games:,}", f"{wins / games:.2%}")
            for n, games, wins in tally.by_length()
        ],
        ">>>",
    )
    console.table(
        ("Tries", "Won by the same guesses"),
        [(str(n), f"{wins / games:.2%}") for n, games, wins in tally.by_tries(solver.rules.tries)],
        ">>",
    )
    if bins := tally.calibration():
        console.table(
            ("Chance", "Guesses", "Claimed", "Hit"),
            [
                (f"{row.low:.0%}+", f"{row.guesses:,}", f"{row.claimed:.1%}", f"{row.observed:.1%}")
                for row in bins
            ],
            ">>>>",
        )
