"""The prompt."""

from contextlib import suppress
from difflib import get_close_matches

from prompt_toolkit.completion import NestedCompleter
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from phrasehang.errors import InputError, PhrasehangError, excerpt
from phrasehang.play.duel import OPPONENTS
from phrasehang.storage import data_folder
from phrasehang.ui.prompt.menu import GAMES, TOOLS
from phrasehang.ui.prompt.settings import SETTINGS, Setting, current_settings
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import key_help, printable

WAYS_OUT = ("out", "quit", "exit", "q")
COMMANDS = {name: c for c in (*GAMES, *TOOLS) for name in (c.name, c.number) if name}
SETTINGS_BY_NAME = {setting.name: setting for setting in SETTINGS}


class ForgivingHistory(FileHistory):
    """A full disk is no reason to stop playing."""

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)


def _history() -> History:
    path = data_folder() / "history"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("a+b").close()
    except OSError:
        return InMemoryHistory()
    return ForgivingHistory(path)


def repl(session: Session) -> None:
    console = session.console
    history = _history() if console.interactive else None
    words = {c.name: set(c.choices) or None for c in (*GAMES, *TOOLS)}
    words |= {setting.name: set(setting.choices) or None for setting in SETTINGS}
    completer = NestedCompleter.from_nested_dict(words | dict.fromkeys(("help", "settings", "out")))
    console.say(("title", "phrasehang"), ": hangman with whole phrases")
    console.table((), [(("key", f" {game.number}"), game.summary) for game in GAMES])
    console.say(("key", "opponent"), f" {', '.join(OPPONENTS)}")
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
            if name:
                _dispatch(session, name.lower(), argument.strip())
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
    elif name in SETTINGS_BY_NAME:
        _change_or_show(session, SETTINGS_BY_NAME[name], argument)
    else:
        matches = get_close_matches(name, [*COMMANDS, *SETTINGS_BY_NAME], 1)
        near = f"did you mean {matches[0]}? " if matches else ""
        raise InputError(
            f"{excerpt(name)} is not a command; {near}help lists them, and 2 takes a phrase"
        )


def _change_or_show(session: Session, setting: Setting, value: str) -> None:
    console, choices = session.console, ""
    if value:
        setting.change(session, value)
    elif setting.name == "opponent":
        rows = [(("key", name), *about) for name, about in OPPONENTS.items()]
        console.table((), [*rows, (("key", "none"), "", "no duel")])
    elif setting.choices:
        choices = f"  ({', '.join(setting.choices)})"
    shown = current_settings(session)[setting.name]
    console.say(f"{setting.name}: ", ("key", shown), ("faint", choices))


def _show_help(session: Session) -> None:
    console = session.console
    rows = [(("key", c.number), ("key", c.name), c.summary) for c in (*GAMES, *TOOLS)]
    console.table((), [*rows, ("", ("key", "out"), "leave")])
    console.say(
        ("title", "Settings"),
        ": a name and a value, such as ",
        ("key", "tries\xa05"),
        "; ",
        ("key", "settings"),
        " shows them all",
    )
    console.say(", ".join(SETTINGS_BY_NAME))


def _show_settings(session: Session) -> None:
    shown = current_settings(session)
    rows = [(("key", name), shown[name], ("faint", summary)) for name, summary, *_ in SETTINGS]
    session.console.table((), rows)
