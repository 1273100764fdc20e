"""Fiction, with the visitor as the guesser."""

from phrasehang.errors import InputError
from phrasehang.fiction.clues import MARKS, SOLVED, TILES
from phrasehang.fiction.game import GUESSES
from phrasehang.fiction.words import words_for
from phrasehang.language.letters import LetterRules
from phrasehang.language.offensive import censored
from phrasehang.play.fiction import FictionRound, record_of
from phrasehang.web.calls import Call, Json, route
from phrasehang.web.guards import Refusal

ACTIONS = ("show", "new", "guess", "token", "hint", "give up")
WORDS_LISTED = 12


async def act(call: Call) -> Json:
    """Its words and its guesser are heavy, so all of it goes through the solver's queue."""
    letters, action = call.letters, call.choice("action", ACTIONS, ACTIONS[0])
    return await call.site.solver.ask(
        call.visitor.key, letters, lambda: _act(call, action, letters), needs_engine=False
    )


def _act(call: Call, action: str, letters: LetterRules) -> Json:
    site, player, words = call.site, call.visitor.player, words_for(None, letters)
    key = f"{call.visitor.key} {letters.language.code}"
    saved = site.shelf.get("fiction", key)
    round_ = FictionRound(words, saved) if saved else None
    if round_ is None or (round_.over and action == "new"):
        round_ = FictionRound.dealt(words, site.random)
    was_over, advice = round_.over, None
    if was_over and action != "show":
        raise Refusal("That game is over.", 409)
    if action == "guess":
        try:
            round_.guess(call.text("text"), site.random)
        except InputError as error:
            raise Refusal("That is not a five-letter word that I know.") from error
    elif action == "token":
        round_.game.spend_token(call.number("tile", range(TILES)) or 0)
    elif action == "hint":
        advice = _advice_json(round_)
    elif action == "give up":
        round_.gave_up = True
    site.shelf.put("fiction", key, round_.saved)
    if round_.over and not was_over:
        player.store(record_of(round_.game, player.name, round_.hints))
    return _table_json(round_) | {"advice": advice}


def _advice_json(round_: FictionRound) -> Json:
    advice, words = round_.hint(), round_.game.words
    guess, *some = (
        censored(words.spelled(word), letters=words.letters)
        for word in (advice.guess, *advice.candidates[:WORDS_LISTED])
    )
    return {"guess": guess, "words": some, "left": len(advice.candidates), "tile": advice.tile}


def _table_json(round_: FictionRound) -> Json:
    """Which tiles lied shows only where a token was spent, until the game is over."""
    game, rows = round_.game, list[Json]()
    for each in game.table.history:
        lie = game.lie_in(each) if round_.over else each.tile if each.is_lie else None
        marks = MARKS[each.clue].tolist()
        rows.append({"word": each.guess, "marks": marks, "token": each.tile, "lie": lie})
    if game.won:
        rows.append({"word": game.secret, "marks": MARKS[SOLVED].tolist()})
    return {
        "rows": rows,
        "letter": game.table.letter,
        "guessesLeft": GUESSES - game.guesses,
        "tokens": game.table.tokens_left,
        "canSpend": game.table.can_spend and not round_.over,
        "keyboard": game.words.letters.keyboard,
        "won": game.won,
        "secret": game.words.spelled(game.secret) if round_.over else None,
    }


ROUTES = [route("POST", "/fiction", act)]
