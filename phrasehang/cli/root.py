"""`phrasehang` by itself, which is the REPL, and the list of its commands."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import click

from phrasehang import __version__
from phrasehang.cli.options import FILE, SOLVER, Options, refuse_early_options, shared
from phrasehang.cli.session import session_from

COMMANDS = (
    "play", "dare", "web", "study", "export", "mark", "solve", "hint", "assist", "learn", "fiction",
    "stats", "review", "packs", "languages", "bench", "train", "profile", "explain", "bot",
    "challenge", "tournament", "run", "serve",
)  # fmt: skip


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"phrasehang.cli.{cmd_name}"), cmd_name)
        return command


@click.group(
    cls=LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@shared(*SOLVER, "generate", "category", "clue", "no_memory", "pace", "picture", "player", "site")
@click.option(
    "--profile",
    type=FILE,
    metavar="FILE",
    help="Trace the whole run, and write its call graph on leaving.",
)
@click.version_option(__version__)
@click.pass_context
def root(context: click.Context, /, profile: Path | None, options: Options) -> None:
    """Hangman with whole phrases. With no command, it opens the prompt."""
    if context.invoked_subcommand:
        refuse_early_options(context)
        return
    from phrasehang.ui.prompt.repl import repl
    from phrasehang.ui.prompt.settings import PACES

    if options.pace is None:
        options = replace(options, pace=PACES["normal"])
    with session_from(options) as session:
        if profile is None:
            repl(session)
        else:
            from phrasehang.cli.profile import profile_prompt

            profile_prompt(session, profile)
