"""Start each mode from the prompt. Heavy modules are imported only when their mode is chosen."""

from dataclasses import replace
from datetime import date

from phrasehang.errors import InputError, excerpt
from phrasehang.play.dealer import generate
from phrasehang.records.games import tallies_of
from phrasehang.solvers.catalogue import STAND_IN, Solver
from phrasehang.ui.assist.assistant import Assistant
from phrasehang.ui.memory import offer_to_remember
from phrasehang.ui.play.modes import play, play_daily, play_evil, play_two
from phrasehang.ui.prompt.settings import file_named
from phrasehang.ui.reports.languages import show_languages
from phrasehang.ui.reports.packs import show_pack, show_packs
from phrasehang.ui.reports.stats import GROUPINGS, show_stats, show_tallies
from phrasehang.ui.session import Session
from phrasehang.ui.study import lesson
from phrasehang.ui.terminal.text import key_help
from phrasehang.ui.watch.game import watch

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
    """Nobody at a terminal should wait for the compiler before their first game."""
    if not (session.console.interactive and solver.must_compile):
        return solver
    session.console.say(("note", f"{STAND_IN} plays while {solver.name} compiles (only once)."))
    return replace(solver, strategy=STAND_IN)


def solve_generated(session: Session, _: str) -> None:
    phrase, solver = generate(session, session.generator, session.solver_with_memory)
    watch(session, solver.new_game(phrase), _ready_now(session, solver))
    session.console.show([PLAY_AGAIN])


def solve_typed(session: Session, phrase: str) -> None:
    console, solver = session.console, session.solver_with_memory
    game = (
        solver.new_game(phrase) if phrase else console.ask_until("Your phrase: ", solver.new_game)
    )
    watch(session, game, _ready_now(session, solver))
    if not game.won:
        offer_to_remember(session, game.secret)
    console.show([PLAY_AGAIN])


def play_pack(session: Session, _: str) -> None:
    play(session)


def play_today(session: Session, _: str) -> None:
    play_daily(session, date.today())


def play_together(session: Session, _: str) -> None:
    play_two(session)


def play_against_evil(session: Session, _: str) -> None:
    play_evil(session)


def study(session: Session, argument: str) -> None:
    """The list, or else the pack that is set; `--missed` may stand before or after it."""
    name = argument.removeprefix("--missed").removesuffix("--missed").strip()
    chosen = name or session.pack or session.console.ask("Which list? ")
    if not chosen:
        raise InputError("study needs a list, such as: study words.csv")
    lesson.study(session, file_named(chosen), only_missed=name != argument)


def think(session: Session, _: str) -> None:
    Assistant(session, solver_chooses=True).run()


def assist(session: Session, _: str) -> None:
    Assistant(session, solver_chooses=False).run()


def review(session: Session, _: str) -> None:
    if session.review_last is None:
        raise InputError("there is no game to review yet; play one first")
    session.wait_for_solver()
    session.console.show(session.review_last())


def stats(session: Session, grouping: str) -> None:
    if grouping.lower() not in ("", *GROUPINGS):
        raise InputError(f"the records go by {' or '.join(GROUPINGS)}, not {excerpt(grouping)}")
    games = session.records.games()
    if grouping.lower() == "puzzle":
        show_tallies(session.console, tallies_of(games))
    else:
        show_stats(session.console, games)


def list_packs(session: Session, name: str) -> None:
    if name:
        show_pack(session, file_named(name))
    else:
        show_packs(session.console)


def list_languages(session: Session, _: str) -> None:
    show_languages(session.console)


def explain(session: Session, phrase: str) -> None:
    from phrasehang.ui.reports.explain import show_explanation

    phrase = phrase or session.console.ask_until("Your phrase: ", session.solver.new_game).secret
    session.wait_for_solver()
    show_explanation(session.console, phrase, session.solver)


def tournament(session: Session, _: str) -> None:
    from phrasehang.contests.nerdery.tournament import tournament_of
    from phrasehang.ui.tournament.live import run_tournament

    session.wait_for_solver()
    with tournament_of(session.solver.model, None, session.random.getrandbits(32)) as contest:
        run_tournament(session.console, contest, headless=False)


def fiction(session: Session, side: str) -> None:
    from phrasehang.fiction.words import words_for
    from phrasehang.ui.fiction import assistant
    from phrasehang.ui.fiction.match import Match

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
        Match(session, words, FICTION_SIDES[side][1], FICTION_SIDES[side][2]).play()
