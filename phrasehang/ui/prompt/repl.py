"""The prompt."""

from difflib import get_close_matches

from prompt_toolkit.completion import NestedCompleter

from phrasehang.errors import InputError, PhrasehangError, excerpt
from phrasehang.play.codes import START
from phrasehang.play.opponents import OPPONENTS
from phrasehang.ui.prompt.history import PromptHistory
from phrasehang.ui.prompt.modes import COMMANDS, GAMES, TOOLS
from phrasehang.ui.prompt.settings import SETTINGS, Setting, current_settings
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import key_help, printable

WAYS_OUT = ("out", "quit", "exit", "q")


def repl(session: Session) -> None:
    console = session.console
    history = PromptHistory()
    words = {c.name: set(c.choices) or None for c in (*GAMES, *TOOLS)}
    words |= {setting.name: set(setting.choices) or None for setting in SETTINGS.values()}
    completer = NestedCompleter.from_nested_dict(words | dict.fromkeys(("help", "settings", "out")))
    console.say(("title", "phrasehang"), ": hangman with whole phrases")
    console.table((), [(("key", f" {game.number}"), game.summary) for game in GAMES])
    console.show(
        [key_help(("dare", "a friend"), ("code", "from a friend"), ("opponent", "choose"))]
    )
    console.show([key_help(("stats", "records"), ("help", "settings and more"), ("out", "leave"))])
    while True:
        shown = current_settings(session)
        language = "" if shown["language"] == "en" else f" {shown['language']} |"
        toolbar = printable(
            f"{language} {shown['strategy']} | tries {shown['tries']} | pace {shown['pace']} | "
            f"pack {shown['pack']} | opponent {shown['opponent']}",
            console.encoding,
        )
        try:
            line = console.ask(
                "> ",
                history=history,
                completer=completer,
                toolbar=toolbar[: console.width - 1],
                meanwhile=session.warm_up,
            )
            name, _, argument = line.partition(" ")
            if name.lower() in WAYS_OUT:
                return
            if START.match(line.lower()):
                name, argument = "code", line
            if name:
                _dispatch(session, name.lower(), argument.strip())
                if console.interactive:
                    history.keep(line)
        except PhrasehangError as error:
            console.complain(error)
        session.report_records()


def _dispatch(session: Session, name: str, argument: str) -> None:
    if name in ("help", "?", "menu"):
        _show_help(session)
    elif name == "settings":
        _show_settings(session)
    elif name in COMMANDS:
        COMMANDS[name].run(session, argument)
    elif name in SETTINGS:
        _change_or_show(session, SETTINGS[name], argument)
    else:
        matches = get_close_matches(name, [*COMMANDS, *SETTINGS], 1)
        near = f"did you mean {matches[0]}? " if matches else ""
        raise InputError(
            f"{excerpt(name)} is not a command; {near}help lists them, and 2 takes a phrase"
        )


def _change_or_show(session: Session, setting: Setting, value: str) -> None:
    console, choices = session.console, ""
    if value:
        setting.change(session, value)
    elif setting.name == "opponent":
        matched = ("key", "matched"), f"{session.player.rating:.0f}", "as strong as you are"
        rows = [(("key", name), str(rating), about) for name, (rating, about) in OPPONENTS.items()]
        console.table((), [matched, *rows, (("key", "none"), "", "no duel")], " >")
    elif setting.choices:
        choices = f"  ({', '.join(setting.choices)})"
    shown = current_settings(session)[setting.name]
    console.say(f"{setting.name}: ", ("key", shown), ("faint", choices))


def _show_help(session: Session) -> None:
    console = session.console
    rows = [(("key", c.number), ("key", c.name), c.summary) for c in (*GAMES, *TOOLS)]
    console.table((), [*rows, ("", ("key", "out"), "leave")])
    console.say(("key", "settings"), " lists what you can change, as with ", ("key", "tries\xa05"))


def _show_settings(session: Session) -> None:
    """Few people have a site, and without its row the rest fit a standard terminal."""
    shown = current_settings(session)
    listed = (each for each in SETTINGS.values() if each.name != "site" or session.site)
    rows = [(("key", name), shown[name], ("faint", summary)) for name, summary, *_ in listed]
    session.console.table((), rows)
