"""A picture of benchmarks: wins in all, by length and by tries; calibration; learning."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from phrasehang.benchmarking.results import LONGEST_BAND, Share, Tally, wilson_interval
from phrasehang.errors import InputError
from phrasehang.extras import require_extra
from phrasehang.storage import atomic_write

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = (".png", ".svg", ".pdf")
FEWEST_GUESSES = 30
MARKERS = "osD^vPX"
LINES = ("-", "--", ":", "-.", (0, (5, 5)), (0, (1, 4)), (0, (6, 2, 1, 2, 1, 2)))
# The runs stand side by side within this much of a step, so that equal results hide nothing.
SPREAD = 0.5
LONGEST_NAME = 60


def check_can_plot(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot plot to {path}: the name must end in {', '.join(FORMATS)}")
    require_extra("plot")


def plot(path: Path, runs: Sequence[tuple[str, Tally]], tries: int) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    learns = any(tally.stage_starts for _, tally in runs)
    widths = (2, 6, 4, 4, 5) if learns else (2, 6, 4, 4)
    figure = Figure(figsize=(sum(widths) - 2, 4.2 + 0.1 * len(runs)), layout="constrained")
    in_all, by_length, by_tries, calibration, *more = figure.subplots(
        1, len(widths), width_ratios=widths
    )
    if learns:
        _draw_learning(more[0], [tally for _, tally in runs])
    calibration.plot([0, 1], [0, 1], color="0.75", linewidth=1)
    for number, (_, tally) in enumerate(runs):
        shift = SPREAD * ((number + 0.5) / len(runs) - 0.5)
        _draw_rates(in_all, [Share(0, tally.games, tally.wins)], number, shift)
        _draw_rates(by_length, tally.by_length(), number, shift)
        _draw_rates(by_tries, tally.by_tries(tries), number, shift)
        bins = [row for row in tally.calibration() if row.guesses >= FEWEST_GUESSES]
        hits = [(row.claimed, round(row.observed * row.guesses), row.guesses) for row in bins]
        _draw(calibration, hits, number)
    in_all.set(title="Games won", xticks=[], xlim=(-SPREAD, SPREAD), xlabel="Bars: 95% intervals")
    by_length.set(title="Games won, by length", xlabel=f"Words ({LONGEST_BAND} includes longer)")
    by_tries.set(title="Games won, had there been fewer tries", xlabel="Tries allowed")
    calibration.set(title="Guesses that hit", xlabel="Chance claimed")
    legend = figure.legend(
        by_length.containers,
        ["run"] * len(runs),
        loc="outside lower center",
        ncols=2,
        handlelength=4,
    )
    for label, (name, tally) in zip(legend.get_texts(), runs, strict=True):
        label.set(text=f"{_drawable(name)}: {tally.win_rate:.2%} of {tally.games:,}")
        label.set_parse_math(False)
    for axes in (by_length, by_tries):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    calibration.xaxis.set_major_formatter(PercentFormatter(1))
    for axes in figure.axes:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
    with atomic_write(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower())


def _draw_learning(axes: Axes, tallies: Sequence[Tally]) -> None:
    for number, tally in enumerate(tallies):
        points, played = [], 0
        for games, wins in tally.by_stage():
            played += games
            points.append((played * 1.08**number, wins, games))  # side by side, as elsewhere
        _draw(axes, points, number)
    axes.set(title="Learning curve", xlabel="Games played when the stage ended", xscale="log")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.tick_params(which="minor", labelbottom=False)


def _draw_rates(axes: Axes, shares: Sequence[Share], run: int, shift: float) -> None:
    _draw(axes, [(label + shift, wins, games) for label, games, wins in shares], run)


def _draw(axes: Axes, points: Sequence[tuple[float, int, int]], run: int) -> None:
    """Each point is a place, a number of successes and a number of trials."""
    rates, below, above = [], [], []
    for _, successes, trials in points:
        rate, (low, high) = successes / trials, wilson_interval(successes, trials)
        rates.append(rate)
        below.append(max(rate - low, 0))
        above.append(max(high - rate, 0))
    axes.errorbar(
        [place for place, _, _ in points],
        rates,
        (below, above),
        color=f"C{run}",
        marker=MARKERS[run % len(MARKERS)],
        markerfacecolor="none",
        linestyle=LINES[run % len(LINES)],
        elinewidth=1,
        capsize=2,
    )


def _drawable(name: str) -> str:
    """A control character would break an SVG, and one that the font lacks would be a box."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    glyphs = get_font(findfont(FontProperties())).get_charmap()
    return "".join(
        character
        if character.isprintable() and ord(character) in glyphs
        else ascii(character)[1:-1]
        for character in name[:LONGEST_NAME]
    )
