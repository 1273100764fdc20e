"""Single games, written as a benchmark plays them: `--losses` and `--results`."""

import codecs
import csv
import json
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from phrasehang.benchmarking.batches import Loss, Played
from phrasehang.storage import as_text, atomic_write


class GameFiles(ExitStack):
    """The files appear when the `with` block ends. If no game was added, none is touched."""

    def __init__(self, losses: Path | None = None, results: Path | None = None) -> None:
        super().__init__()
        self.losses, self.results = losses, results

    def add(self, played: Played) -> None:
        if self.losses:
            rows = ([as_text(cell) for cell in loss] for loss in played.losses)
            csv.writer(self._losses_file).writerows(rows)
        if self.results:
            lines = (json.dumps(result._asdict()) + "\n" for result in played.results)
            self._results_file.write("".join(lines).encode())

    @cached_property
    def _losses_file(self) -> codecs.StreamWriter:
        assert self.losses
        file = codecs.getwriter("utf-8")(self.enter_context(atomic_write(self.losses)))
        csv.writer(file).writerow(Loss._fields)
        return file

    @cached_property
    def _results_file(self) -> BinaryIO:
        assert self.results
        return self.enter_context(atomic_write(self.results))
