"""A picture of one or more benchmarks: wins by length, wins by tries, and calibration."""

from collections.abc import Sequence
from pathlib import Path

from phrasehang.benchmarking.results import LONGEST_BAND, Tally
from phrasehang.errors import InputError
from phrasehang.extras import require_extra
from phrasehang.storage import atomic_write, check_writable

FORMATS = (".png", ".svg", ".pdf")
FEWEST_GUESSES = 30


def check_plot(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot plot to {path}: the name must end in {', '.join(FORMATS)}")
    check_writable(path)
    require_extra("plot")


def plot(path: Path, runs: Sequence[tuple[str, Tally]], tries: int) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure = Figure(figsize=(13, 4.2), layout="constrained")
    by_length, by_tries, calibration = figure.subplots(1, 3)
    calibration.plot([0, 1], [0, 1], color="0.75", linestyle="--")
    for name, tally in runs:
        # To matplotlib, $ starts maths.
        label = f"{name}: {tally.win_rate:.2%} of {tally.games:,}".replace("$", r"\$")
        for axes, shares in ((by_length, tally.by_length()), (by_tries, tally.by_tries(tries))):
            rates = [share.wins / max(share.games, 1) for share in shares]
            axes.plot([share.label for share in shares], rates, marker="o", label=label)
        tenths = [tenth for tenth in tally.calibration() if tenth.guesses >= FEWEST_GUESSES]
        calibration.plot([t.claimed for t in tenths], [t.observed for t in tenths], marker="o")
    by_length.set(title="Games won, by length", xlabel=f"Words ({LONGEST_BAND} includes longer)")
    by_tries.set(title="Games won, had there been fewer tries", xlabel="Tries allowed")
    calibration.set(title="Guesses that hit", xlabel="Chance claimed")
    figure.legend(*by_length.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    for axes in (by_length, by_tries):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    calibration.xaxis.set_major_formatter(PercentFormatter(1))
    for axes in figure.axes:
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
    with atomic_write(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower())
