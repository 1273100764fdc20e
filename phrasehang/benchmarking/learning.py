"""`bench --learn`: play in stages, each with a model that has learnt the stages before it.

The stages end at fixed game counts, so the totals cannot depend on the workers. Blending takes
seconds, so they grow geometrically at first.
"""

import ctypes
import platform
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from phrasehang.benchmarking.batches import Batch, Captioned, secrets_of
from phrasehang.cache import release_pages
from phrasehang.language.blending import blend_with_ids
from phrasehang.language.model import Model
from phrasehang.language.training import Counts
from phrasehang.solvers.catalogue import Solver

GROWTH = 4
LONGEST_STAGE = 640  # batches, which take several times as long to play as to blend
# The base's pairs that matter less than this make room for those that are learnt. At 3e-9 as many
# games are won as with all of them, and at 2e-8 0.06 points fewer.
FAINTEST_PAIR = 4e-9
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h


def _give_back_freed_arrays() -> None:
    """Left to itself, glibc would keep about 100 MB of a blend's scratch arrays for good."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_MMAP_THRESHOLD, 3 << 19)
        mallopt(M_TRIM_THRESHOLD, 1 << 23)


class Learner:
    def __init__(self, base: Model) -> None:
        _give_back_freed_arrays()
        self.base = base
        self.counts = Counts(letters=base.letters)

    def stages(self, batches: Iterator[Batch]) -> Iterator[Iterator[Batch]]:
        """Play each stage to its end before asking for the next."""
        done, size = 0, 1
        for first in batches:
            yield map(self._noted, chain([first], islice(batches, size - 1)))
            done += size
            size = min((GROWTH - 1) * done, LONGEST_STAGE)

    def taught(self, solvers: Sequence[Solver]) -> Sequence[Solver]:
        """The solvers for the next stage, which know every phrase of the stages before it."""
        if not self.counts.spellings:
            return solvers
        release_pages()  # those that the last stage read
        tables, new_id = blend_with_ids(
            self.base.word_tables(), self.counts, faintest=FAINTEST_PAIR
        )
        model = self.base.renumbered(tables, new_id)
        return [replace(solver, model=model) for solver in solvers]

    def _noted(self, batch: Batch) -> Batch:
        secrets = secrets_of(batch, self.base)
        for secret in secrets:
            self.counts.add(secret)
        return batch if isinstance(batch, Captioned) else secrets
