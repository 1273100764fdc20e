"""From a command's options to the session in which its games are played."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from random import Random

import click

from phrasehang.cli.options import Options, solver_from
from phrasehang.language.letters import tidy
from phrasehang.play.codes import site_named
from phrasehang.play.player import YOU
from phrasehang.play.settings import Settings
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.console import Console


@contextmanager
def session_from(options: Options, prepares_language: bool = True) -> Iterator[Session]:
    console, random, solver = Console(options.as_json), Random(options.seed), solver_from(options)
    if options.seed is None:
        solver = replace(solver, seed=random.getrandbits(32))
    context = click.get_current_context(silent=True)
    source = context and context.get_parameter_source("strategy")
    settings = Settings(
        solver,
        options.tries,
        options.generate,
        options.pack,
        options.reading,
        names_strategy=source is click.core.ParameterSource.COMMANDLINE,
        seeded=options.seed is not None,
        uses_memory=not options.no_memory,
        allows_stand_in=console.interactive,
    )
    name, pace = tidy(options.player) or YOU, options.pace or 0.0
    session = Session(console, settings, name, random, pace, options.picture)
    session.site = site_named(options.site)
    session.use_language(prepares=prepares_language)
    try:
        yield session
    finally:
        session.report_records()
