"""Run a benchmark under a progress bar, and report it."""

from collections.abc import Callable
from contextlib import closing

from phrasehang.benchmarking.batches import Loss
from phrasehang.benchmarking.results import LONGEST_BAND, Tally, paired_difference
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.progress import progress_bar


def run_and_report(
    console: Console,
    benchmark: Benchmark,
    source: str,
    jobs: int | None,
    scheduler: str | None,
    keep_losses: Callable[[list[Loss]], None] | None,
    details: bool,
) -> bool:
    """Returns whether it ran to the end. After Ctrl-C it reports the games so far."""
    finished = True
    try:
        with (
            progress_bar("Playing") as advance,
            closing(benchmark.run(jobs, scheduler, keep_losses)) as run,
        ):
            for _ in run:
                advance(
                    benchmark.fraction_done,
                    f"{benchmark.done:,} games, {benchmark.tallies[0].win_rate:.2%} won",
                )
    except KeyboardInterrupt:
        finished = False
        console.say(("note", "Interrupted; this is the result so far."))
    seconds, done = benchmark.seconds, benchmark.done
    for solver, tally in zip(benchmark.solvers, benchmark.tallies, strict=True):
        if console.as_json:
            about = {
                "source": source,
                "strategy": solver.name,
                "rules": solver.rules.name,
                "tries": solver.rules.tries,
            }
            run_facts = {"skipped": benchmark.skipped, "seconds": seconds, "finished": finished}
            console.emit(about | run_facts | tally.as_json(solver.rules.tries))
            continue
        console.say(
            ("title", solver.name), f", {solver.rules.name} rules, {solver.rules.tries} tries"
        )
        if details:
            _show_details(console, solver, tally)
        console.say(f"Tests Done: {done}/{done if finished else benchmark.games or '?'}")
        _show_totals(console, solver, tally, benchmark.solvers[0].name)
    if not console.as_json:
        played = done * len(benchmark.solvers)
        skipped = f"; lines skipped: {benchmark.skipped:,}" * bool(benchmark.skipped)
        console.say(f"Speed: {played / seconds:,.0f} games a second ({seconds:.1f} s){skipped}")
    return finished


def _show_totals(console: Console, solver: Solver, tally: Tally, first: str) -> None:
    console.say("Average: ", ("board", f"{tally.win_rate:.4%}"))
    console.say("95% interval: {:.4%} to {:.4%}".format(*tally.interval))
    scored = solver.rules.keeps_score
    console.say(
        f"Mean misses: {tally.mean_misses:.4f}" + f"; mean score: {tally.mean_score:.4f}" * scored
    )
    if tally.win_gaps:
        points = (100 * value for value in paired_difference(tally.win_gaps))
        console.say(
            "Against {}: {:+.3f} points won (95% interval {:+.3f} to {:+.3f})".format(
                first, *points
            )
        )
    if tally.score_gaps and scored:
        gap = paired_difference(tally.score_gaps)
        console.say(
            "Against {}: {:+.3f} in score (95% interval {:+.3f} to {:+.3f})".format(first, *gap)
        )


def _show_details(console: Console, solver: Solver, tally: Tally) -> None:
    console.table(
        ("Words", "Games", "Won"),
        [
            (f"{n}{'+' * (n == LONGEST_BAND)}", f"{games:,}", f"{wins / games:.2%}")
            for n, games, wins in tally.by_length()
        ],
        ">>>",
    )
    console.table(
        ("Tries", "Won by the same guesses"),
        [
            (str(n), f"{wins / max(games, 1):.2%}")
            for n, games, wins in tally.by_tries(solver.rules.tries)
        ],
        ">>",
    )
    if tenths := tally.calibration():
        console.table(
            ("Chance", "Guesses", "Claimed", "Hit"),
            [
                (f"{t.low:.0%}+", f"{t.guesses:,}", f"{t.claimed:.1%}", f"{t.observed:.1%}")
                for t in tenths
            ],
            ">>>>",
        )
