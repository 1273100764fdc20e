"""From a command's options to the session in which its games are played."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from phrasehang.cli.options import Options, solver_from
from phrasehang.language.letters import tidy
from phrasehang.play.seat import YOU
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.console import Console


@contextmanager
def session_from(options: Options) -> Iterator[Session]:
    session = Session(
        solver_from(options),
        Random(options.seed),
        console=Console(options.as_json),
        tries=options.tries,
        pace=options.pace or 0.0,
        generator=options.generate,
        pack=options.pack,
        reading=options.reading,
        picture=options.picture,
        player=tidy(options.player) or YOU,
        seeded=options.seed is not None,
        uses_memory=not options.no_memory,
    )
    if options.seed is None:
        session.solver = replace(session.solver, seed=session.random.getrandbits(32))
    session.use_language()
    try:
        yield session
    finally:
        session.report_records()
