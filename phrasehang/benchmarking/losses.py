"""Lost games as a CSV file that is safe to open in a spreadsheet."""

import codecs
import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from phrasehang.benchmarking.batches import Loss
from phrasehang.storage import as_text, atomic_write


@contextmanager
def losses_file(path: Path) -> Iterator[Callable[[list[Loss]], None]]:
    with atomic_write(path) as file:
        writer = csv.writer(codecs.getwriter("utf-8")(file))
        writer.writerow(Loss._fields)
        yield lambda losses: writer.writerows([as_text(cell) for cell in loss] for loss in losses)
