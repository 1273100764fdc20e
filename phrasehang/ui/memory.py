"""The phrases that a user has taught the solver. Nothing is remembered unasked."""

from collections.abc import Iterable
from pathlib import Path

from phrasehang.errors import InputError, PhrasehangError, excerpt
from phrasehang.files.packs import read_pack
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import tidy
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import counted, line_of

YES = ("y", "yes")
# More new phrases than this are counted, not listed.
MOST_ECHOED = 5
PROMPT_USAGE = "learn takes a phrase, --file FILE, --list, --forget PHRASE or --forget-all"


def remember(session: Session, texts: Iterable[str]) -> None:
    """If any of `texts` cannot be played, none is remembered."""
    console, records = session.console, session.records
    phrases = [check_secret(text) for text in texts]
    before = set(records.remembered())
    records.remember(phrases)
    after = records.remembered()
    new = [phrase for phrase in after if phrase not in before]
    if console.as_json:
        console.emit({"learned": len(new), "remembered": len(after)})
    elif not new:
        console.say("The solver remembers that already.")
    elif len(new) > MOST_ECHOED:
        console.say(("good", "Remembered "), f"{counted(len(new), 'new phrase')}.")
    else:
        console.show(line_of(("good", "Remembered: "), phrase) for phrase in new)


def phrases_in(session: Session, file: Path) -> list[str]:
    return [puzzle.secret for puzzle in read_pack(file, session.settings.reading)]


def show_memory(session: Session) -> None:
    console, phrases = session.console, session.records.remembered()
    if console.as_json:
        for phrase in phrases:
            console.emit({"phrase": phrase})
    elif phrases:
        console.show(line_of(phrase) for phrase in phrases)
    else:
        console.say("Nothing is remembered yet. Teach it with ", ("key", "learn\xa0PHRASE"), ".")


def forget(session: Session, phrase: str) -> None:
    if not session.records.forget(tidy(phrase)):
        raise InputError(f"{excerpt(phrase)} is not remembered; learn --list shows what is")
    _report_forgotten(session, 1)


def forget_all(session: Session) -> None:
    _report_forgotten(session, session.records.forget())


def _report_forgotten(session: Session, count: int) -> None:
    if session.console.as_json:
        session.console.emit({"forgotten": count, "remembered": len(session.records.remembered())})
    else:
        session.console.say(f"Forgot {counted(count, 'phrase')}.")


def learn_at_prompt(session: Session, argument: str) -> None:
    """As the command, but the rest of the line is one phrase or one file, and needs no quotes."""
    flag, _, value = argument.strip().partition(" ")
    match flag, _unquoted(value):
        case "" | "--list", "":
            show_memory(session)
        case "--forget-all", "":
            forget_all(session)
        case "--forget", phrase if phrase:
            forget(session, phrase)
        case "--file", name if name:
            remember(session, phrases_in(session, Path(name).expanduser()))
        case _ if flag.startswith("--"):
            raise InputError(PROMPT_USAGE)
        case _:
            remember(session, [_unquoted(argument)])


def _unquoted(text: str) -> str:
    text = text.strip()
    if text.startswith('"') and text.endswith('"') and text.count('"') == 2:
        return text[1:-1]
    return text


def offer_to_remember(session: Session, phrase: str) -> None:
    """After a loss. A script's next line is no answer, so on a pipe this only says how."""
    if session.console.interactive:
        ask_to_remember(session, phrase)
    elif not session.console.as_json and _is_worth_offering(session, phrase):
        session.console.say("To have it remember this phrase: ", ("key", f"learn {phrase}"))


def ask_to_remember(session: Session, phrase: str) -> None:
    console = session.console
    if not _is_worth_offering(session, phrase):
        return
    if console.ask("Remember it for next time? (y/N) ").lower() in YES:
        try:
            remember(session, [phrase])
        except PhrasehangError as error:
            console.complain(error)


def _is_worth_offering(session: Session, phrase: str) -> bool:
    """Not if it is known, if the memory is turned off, or if the records cannot be read."""
    fold = session.solver.letters.fold
    is_known = fold(phrase) in map(fold, session.solver_with_memory.memory)
    return session.settings.uses_memory and not (is_known or session.ledger.fault)
