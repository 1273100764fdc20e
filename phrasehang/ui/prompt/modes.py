"""The prompt's games and tools. Heavy modules are imported only when their mode is chosen."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from phrasehang.errors import CompileError, InputError, excerpt
from phrasehang.play.decks import generate
from phrasehang.solvers.catalogue import STAND_IN, Solver
from phrasehang.ui.assist.assistant import Assistant
from phrasehang.ui.memory import learn_at_prompt, offer_to_remember
from phrasehang.ui.play.modes import (
    make_dare,
    play,
    play_code,
    play_daily,
    play_evil,
    play_two,
    show_review,
)
from phrasehang.ui.play.study import study
from phrasehang.ui.prompt.settings import file_named
from phrasehang.ui.reports.languages import show_languages
from phrasehang.ui.reports.packs import show_pack, show_packs
from phrasehang.ui.reports.stats import GROUPINGS, show_records
from phrasehang.ui.session import Session
from phrasehang.ui.terminal.text import key_help
from phrasehang.ui.watch import watch

LEARN_FLAGS = ("--file", "--list", "--forget", "--forget-all")
STUDY_FLAGS = ("--missed", "--due", "--shuffle")
PLAY_AGAIN = [
    ("", "Play again? "),
    *key_help(("1", "generate"), ("2", "your phrase"), ("out", "leave")),
]
FICTION_SIDES = {
    "guess": ("you guess", "person", "random"),
    "hard": ("you guess, against the worst lies", "person", "adversarial"),
    "lie": ("you are the Librarian", "computer", "person"),
    "two": ("two players", "person", "person"),
    "watch": ("the computer on both sides", "computer", "adversarial"),
    "assist": ("advice for a game on a table", "", ""),
}


def _ready_now(session: Session, solver: Solver) -> Solver:
    """Nobody at a terminal should wait for the compiler, and a broken one should stop nobody."""
    if session.is_warming_up and solver.must_compile:
        reason = f"while {solver.name} compiles (only once)."
    else:
        try:
            if solver.has_beliefs:
                session.wait_for_solver()
                solver.build()
            return solver
        except CompileError as error:
            reason = f"instead: {error}"
    session.console.say(("note", f"{STAND_IN} plays {reason}"))
    return replace(solver, strategy=STAND_IN)


def solve_generated(session: Session, _: str) -> None:
    phrase, solver = generate(
        session.solver_with_memory, session.settings.generator, session.random
    )
    watch(session, solver.new_game(phrase), _ready_now(session, solver))
    session.console.show([PLAY_AGAIN])


def solve_typed(session: Session, phrase: str) -> None:
    console, solver = session.console, session.solver_with_memory
    game = (
        solver.new_game(phrase) if phrase else console.ask_until("Your phrase: ", solver.new_game)
    )
    if solver.unused_note:
        console.say(("note", solver.unused_note))
    watch(session, game, _ready_now(session, solver))
    if not game.won:
        offer_to_remember(session, game.secret)
    console.show([PLAY_AGAIN])


def study_list(session: Session, argument: str) -> None:
    """The list, or else the pack that is set. Flags may stand before or after it."""
    flag = re.compile(rf"(?<!\S)({'|'.join(STUDY_FLAGS)})(?!\S)")
    flags, name = flag.findall(argument), flag.sub("", argument).strip()
    chosen = name or session.settings.pack or session.console.ask("Which list? ")
    if not chosen:
        raise InputError("study needs a list, such as: study words.csv")
    missed, due, shuffle = (each in flags for each in STUDY_FLAGS)
    study(session, file_named(chosen), missed, due, shuffle)


def think(session: Session, _: str) -> None:
    Assistant(session, solver_chooses=True).run()


def assist(session: Session, _: str) -> None:
    Assistant(session, solver_chooses=False).run()


def stats(session: Session, grouping: str) -> None:
    if grouping.lower() not in ("", *GROUPINGS):
        raise InputError(f"the records go by {' or '.join(GROUPINGS)}, not {excerpt(grouping)}")
    session.ledger.catch_up()
    show_records(session.console, session.records, session.records.games(), grouping.lower())


def review(session: Session, game: str) -> None:
    if game and not (game.isdecimal() and len(game) < 16):
        raise InputError(f"a game's ID is a number, which stats game shows, not {excerpt(game)}")
    show_review(session, int(game) if game else None)


def list_packs(session: Session, argument: str) -> None:
    name, changes = re.subn(r"(?<!\S)--change(?!\S)", "", argument)
    if argument:
        show_pack(session, file_named(name.strip()), bool(changes))
    else:
        show_packs(session)


def list_languages(session: Session, _: str) -> None:
    show_languages(session.console)


def explain(session: Session, phrase: str) -> None:
    from phrasehang.ui.reports.explain import show_explanation

    phrase = phrase or session.console.ask_until("Your phrase: ", session.solver.new_game).secret
    session.wait_for_solver()
    show_explanation(session.console, phrase, session.solver)


def tournament(session: Session, _: str) -> None:
    from phrasehang.contests.nerdery.tournament import tournament_of
    from phrasehang.ui.tournament import run_tournament

    session.wait_for_solver()
    with tournament_of(session.solver.model, None, session.random.getrandbits(32)) as contest:
        run_tournament(session.console, contest, headless=False)


def fiction(session: Session, side: str) -> None:
    from phrasehang.fiction.words import words_for
    from phrasehang.ui.fiction import assistant
    from phrasehang.ui.fiction.screen import FictionScreen

    def read_side(text: str) -> str:
        if (text.lower() or "guess") not in FICTION_SIDES:
            raise InputError(f"choose {', '.join(FICTION_SIDES)}")
        return text.lower() or "guess"

    console, words = session.console, words_for(session.solver.model, session.solver.letters)
    if not side:
        console.table(
            (), [(("key", name), summary) for name, (summary, *_) in FICTION_SIDES.items()]
        )
    side = read_side(side) if side else console.ask_until("Which (Enter to guess)? ", read_side)
    if side == "assist":
        assistant.assist(console, words, "fiction")
    else:
        FictionScreen(session, words, FICTION_SIDES[side][1], FICTION_SIDES[side][2]).play()


class Command(NamedTuple):
    name: str
    summary: str
    run: Callable[[Session, str], object]
    number: str = ""
    choices: Sequence[str] = ()


GAMES = (
    Command("generate", "the solver plays a generated phrase", solve_generated, "1"),
    Command("solve", "the solver plays your phrase", solve_typed, "2"),
    Command("play", "you guess, in a duel", lambda session, _: play(session), "3"),
    Command("daily", "today's puzzle", lambda session, _: play_daily(session), "4"),
    Command("two", "two players", lambda session, _: play_two(session), "5"),
    Command("think", "the solver guesses your secret", think, "6"),
    Command("assist", "help with any puzzle", assist, "7"),
    Command("evil", "a host who cheats", lambda session, _: play_evil(session), "8"),
    Command("fiction", "Wordle with lies", fiction, "9", tuple(FICTION_SIDES)),
)
TOOLS = (
    Command("dare", "turn a phrase into a code for a friend", make_dare),
    Command("code", "play a friend's code", play_code),
    Command("study", "go through a vocabulary list", study_list, choices=STUDY_FLAGS),
    Command("learn", "teach the solver a phrase", learn_at_prompt, choices=LEARN_FLAGS),
    Command("review", "go over your last game, or one by its ID", review),
    Command("stats", "your records", stats, choices=GROUPINGS),
    Command("packs", "list the puzzle packs", list_packs, choices=("--change",)),
    Command("languages", "list the languages", list_languages),
    Command("explain", "why a phrase is easy or hard", explain),
    Command("tournament", "watch the bots compete", tournament),
)
COMMANDS = {name: each for each in (*GAMES, *TOOLS) for name in (each.name, each.number) if name}
