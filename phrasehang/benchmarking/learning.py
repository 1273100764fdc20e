"""`bench --learn`: play in stages, each with a model that has learnt the stages before it.

The stages end at fixed game counts, so the totals cannot depend on the workers. Blending takes
seconds, so they grow geometrically.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from phrasehang.benchmarking.batches import Batch, secrets_of
from phrasehang.language import modelfile
from phrasehang.language.blending import blend
from phrasehang.language.model import Model
from phrasehang.language.training import Counts
from phrasehang.solvers.catalogue import Solver

GROWTH = 4
LONGEST_STAGE = 4000  # batches; a stage's phrases are held until it ends


class Learner:
    def __init__(self, base: Model) -> None:
        self.base = base
        self.counts = Counts(letters=base.letters)
        self.unlearnt: list[list[str]] = []

    def stages(self, batches: Iterator[Batch]) -> Iterator[Iterator[Batch]]:
        """Play each stage to its end before asking for the next."""
        done, size = 0, 1
        for first in batches:
            yield map(self._noted, chain([first], islice(batches, size - 1)))
            done += size
            size = min((GROWTH - 1) * done, LONGEST_STAGE)

    def taught(self, solvers: Sequence[Solver]) -> Sequence[Solver]:
        """The solvers for the next stage, which know every phrase of the stages before it."""
        if not self.unlearnt:
            return solvers
        for secret in chain.from_iterable(self.unlearnt):
            self.counts.add(secret)
        self.unlearnt.clear()
        tables = blend(self.base.tables(), self.counts)
        model = Model(modelfile.encode(tables, compressed=False), keeps=False)
        return [replace(solver, model=model) for solver in solvers]

    def _noted(self, batch: Batch) -> Batch:
        self.unlearnt.append(secrets_of(batch, self.base))
        return self.unlearnt[-1]
