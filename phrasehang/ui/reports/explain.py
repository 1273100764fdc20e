"""Why a phrase is easy or hard."""

from dataclasses import asdict, replace
from pathlib import Path

from phrasehang.coach.advice import advice_on
from phrasehang.coach.explain import Family, families_as_dot, families_in, family_graph
from phrasehang.graphs import write_graph
from phrasehang.hangman.game import Game
from phrasehang.language.offensive import censored, is_worth_showing
from phrasehang.solvers.catalogue import Solver
from phrasehang.ui.coaching import best_letters
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import counted, line_of, percent
from phrasehang.ui.watch import result_lines, turn_line

TOP_LETTERS = 4
RISKY = 0.9


def show_explanation(
    console: Console, phrase: str, solver: Solver, output: Path | None = None
) -> None:
    game = solver.play(phrase)
    families = families_in(game, solver)
    on_screen = [_censored(family, game) for family in families]
    on_screen = [family for family in on_screen if _has_rivals(family, game)]
    try:
        _show_game(console, game, solver, families if console.as_json else on_screen)
    finally:  # a closed pipe must not cost the file
        if output:
            write_graph(family_graph(on_screen, solver.letters), families_as_dot, output)
    if output:
        console.say(f"Wrote {output}")


def _censored(family: Family, game: Game) -> Family:
    members = [
        replace(member, word=censored(member.word, game.secret, game.letters))
        for member in family.members
        if is_worth_showing(member.word, member.chance, game.secret, game.letters)
    ]
    return family._replace(members=members)


def _has_rivals(family: Family, game: Game) -> bool:
    return any(game.letters.fold(member.word) != family.word for member in family.members)


def _show_game(console: Console, game: Game, solver: Solver, families: list[Family]) -> None:
    moves = [(turn, advice_on(turn.board, solver)) for turn in game.turns]
    if console.as_json:
        steps = [
            {
                "pattern": turn.board.pattern,
                "guess": turn.move.text,
                "hit": turn.hit,
                "candidates": advice.candidates,
                "letters": dict(list(advice.letters.items())[:TOP_LETTERS]),
            }
            for turn, advice in moves
        ]
        listed = [
            {"pattern": f.pattern, "word": f.word, "members": list(map(asdict, f.members))}
            for f in families
        ]
        console.emit(asdict(game.outcome) | {"moves": steps, "families": listed})
    else:
        for turn, advice in moves:
            counts = "  ".join(
                f"{word}:{count:,}"
                for word, count in zip(turn.board.words, advice.candidates, strict=True)
                if "_" in word
            )
            console.show([
                line_of(("board", turn.board.pattern)),
                line_of(("faint", "  Candidates: "), counts),
                line_of(("faint", "  Top letters: "), *best_letters(advice, TOP_LETTERS)),
                line_of("  ", *turn_line(turn)),
            ])  # fmt: skip
        console.show(result_lines(game))
        gambles = sum(advice.letters.get(turn.move.text, 1) < RISKY for turn, advice in moves)
        console.say(
            f"{gambles} of its {counted(len(moves), 'guess')} had less than a {RISKY:.0%} chance."
        )
        console.say(
            ("title", "Words that the rest of the phrase does not settle"),
            "" if families else ": none",
        )
        for family in families:
            members = ", ".join(f"{m.word}\xa0{percent(m.chance)}" for m in family.members)
            console.say(("board", f"  {family.pattern}"), f" ({family.word}): {members}")
