"""The solver plays a visitor's phrase, or helps with a puzzle from elsewhere. Nothing is stored."""

from phrasehang.coach.advice import advice_on
from phrasehang.errors import InputError
from phrasehang.hangman.board import Move, parse_board
from phrasehang.hangman.game import check_secret
from phrasehang.solvers.catalogue import Solver
from phrasehang.web.calls import Call, Json, route
from phrasehang.web.guards import Refusal
from phrasehang.web.replies import advice_json


def _solver_for(call: Call) -> Solver:
    """Only the host's questions draw on the phrases that the host has taught it."""
    memory = call.visitor.player.remembered() if call.visitor.is_host else None
    return Solver(letters=call.letters, memory=memory or ())


def _check_letters(solver: Solver, text: str) -> None:
    if solver.letters.of(text).strip(solver.language.alphabet):
        raise Refusal("Some of those letters belong to another language. Choose it first.")


async def solve(call: Call) -> Json:
    solver = _solver_for(call)
    try:
        phrase = check_secret(call.text("phrase"))
    except InputError as error:
        raise Refusal("Type a phrase with some letters in it, and no _.") from error

    def think_aloud() -> Json:
        _check_letters(solver, phrase)
        game, steps = solver.new_game(phrase), []
        while not game.over:
            board = game.board
            advice = advice_on(board, solver)
            game.play(Move(advice.guess))
            step = {"pattern": board.pattern, "guess": advice.guess, "hit": game.turns[-1].hit}
            steps.append(step | advice_json(advice, board))
        ending = {"pattern": game.board.pattern, "won": game.won, "tries": game.rules.tries}
        return ending | {"steps": steps}

    return await call.site.solver.ask(call.visitor.key, solver.letters, think_aloud)


async def advise(call: Call) -> Json:
    solver = _solver_for(call)
    pattern, missed = call.text("pattern"), call.text("missed")
    if set(solver.letters.of(pattern)) & set(solver.letters.of(missed)):
        raise Refusal("A letter cannot be both on the board and missed.")
    board = parse_board(pattern, solver.letters.of(missed), letters=solver.letters)

    def answer() -> Json:
        _check_letters(solver, pattern)
        return advice_json(advice_on(board, solver), board)

    return await call.site.solver.ask(call.visitor.key, solver.letters, answer)


ROUTES = [route("POST", "/solve", solve), route("POST", "/advice", advise)]
