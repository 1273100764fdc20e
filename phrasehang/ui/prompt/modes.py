"""Start each mode from the prompt. Heavy modules are imported only when their mode is chosen."""

from datetime import date

from phrasehang.errors import InputError
from phrasehang.puzzles.packs import MIXED, bundled_packs
from phrasehang.ui.assist.assistant import Assistant
from phrasehang.ui.play.dealer import GENERATED, generate
from phrasehang.ui.play.modes import play, play_daily, play_two
from phrasehang.ui.reports.stats import show_stats
from phrasehang.ui.session import Session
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


def solve_generated(session: Session, _: str) -> None:
    session.wait_for_solver()
    phrase, solver = generate(session, session.generator)
    watch(session, solver.new_game(phrase), solver)
    session.console.show([PLAY_AGAIN])


def solve_typed(session: Session, phrase: str) -> None:
    solver = session.solver
    game = (
        solver.new_game(phrase)
        if phrase
        else session.console.ask_until("Your phrase: ", solver.new_game)
    )
    watch(session, game, solver)
    session.console.show([PLAY_AGAIN])


def play_pack(session: Session, _: str) -> None:
    session.review_last = play(session).review


def play_today(session: Session, _: str) -> None:
    session.review_last = play_daily(session, date.today()).review


def play_together(session: Session, _: str) -> None:
    session.review_last = play_two(session).review


def play_evil(session: Session, _: str) -> None:
    session.review_last = play(session, evil=True).review


def think(session: Session, _: str) -> None:
    Assistant(session, solver_chooses=True).run()


def assist(session: Session, _: str) -> None:
    Assistant(session, solver_chooses=False).run()


def review(session: Session, _: str) -> None:
    if session.review_last is None:
        raise InputError("there is no game to review yet; play one first")
    session.wait_for_solver()
    session.console.show(session.review_last())


def stats(session: Session, _: str) -> None:
    show_stats(session.console, session.records)


def list_packs(session: Session, _: str = "") -> None:
    rows = [
        (("key", name), f"{len(pack):,}", "All the phrases" if name == MIXED else pack[0].category)
        for name, pack in bundled_packs().items()
    ]
    rows += [(("key", name), "", category) for name, category in GENERATED.items()]
    session.console.table(("Pack", "Size", "Holds"), rows, " >")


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

    console, words = session.console, words_for(session.solver.model)
    if not side:
        console.table(
            (), [(("key", name), summary) for name, (summary, *_) in FICTION_SIDES.items()]
        )
    side = read_side(side) if side else console.ask_until("Which (Enter to guess)? ", read_side)
    if side == "assist":
        assistant.assist(console, words, "fiction")
    else:
        Match(session, words, FICTION_SIDES[side][1], FICTION_SIDES[side][2]).play()
