"""What `play` and the coach give, as the pages take it."""

from dataclasses import asdict

import segno
from starlette.responses import Response

from phrasehang.coach.advice import Advice
from phrasehang.hangman.board import Board, Move
from phrasehang.hangman.game import Verdict
from phrasehang.language.offensive import censored, is_worth_showing
from phrasehang.play.round import Round
from phrasehang.play.views import Duel, Side
from phrasehang.play.vocabulary import pattern_of
from phrasehang.web.calls import Call, Json
from phrasehang.web.guards import Refusal

LETTERS_LISTED, PHRASES_LISTED = 5, 4
FAINTEST_PHRASE = 0.005


def side_json(side: Side) -> Json:
    return vars(side) | {"misses": side.misses}


def round_json(round_: Round, reveals: bool = True) -> Json:
    """Without `reveals`, a lost game keeps its secret: others are still playing it."""
    view = round_.view()
    letters, is_shown = view.board.letters, reveals or view.you.won
    return {
        "key": round_.key,
        "mode": view.mode,
        "day": view.day,
        "language": letters.language.code,
        "unranked": bool(view.unranked_reason),
        "pattern": view.pattern if is_shown else pattern_of(round_.game),
        "boardPattern": pattern_of(round_.game),
        "found": letters.of(view.board.pattern),
        "missed": view.board.missed,
        "wrongAnswers": view.board.wrong_answers,
        "keyboard": view.keyboard,
        "tries": view.tries,
        "triesLeft": view.board.tries_left,
        "category": view.category,
        "clue": view.clue,
        "clueIsNext": view.clue_is_next,
        "hints": view.hints,
        "you": side_json(view.you) | {"name": ""},
        "duel": view.duel and _duel_json(view.duel),
        "streak": view.streak,
        "rating": view.rating,
        "ratingChange": view.rating_change,
        "translation": view.translation if is_shown else "",
        "share": view.share,
        "isStored": not round_.player.fault,
    }


def _duel_json(duel: Duel) -> Json:
    return {
        "opponent": duel.opponent,
        "side": duel.side and side_json(duel.side),
        "isOff": bool(duel.error),
        "outcome": duel.outcome,
        "score": duel.score and asdict(duel.score),
    }


def play_move(call: Call, round_: Round | None) -> Json:
    """Play the call's move, or give up, in the round that the page was showing."""
    if round_ is None or round_.game.over or call.text("key") != round_.key:
        raise Refusal("That game is over.", 409)
    if call.body.get("giveUp") is True:
        round_.give_up()
        return {"verdict": "gave up", "text": "", "found": 0}
    move, verdict, found = round_.play(Move(call.text("text"), call.body.get("isAnswer") is True))
    return {"verdict": (verdict or Verdict.INVALID).value, "text": move.text, "found": found}


def advice_json(advice: Advice, board: Board) -> Json:
    """The solver's own choice comes first. No offensive word is shown."""
    shown, letters = board.pattern, board.letters
    ranked = sorted(advice.letters, key=lambda letter: letter != advice.guess)[:LETTERS_LISTED]
    phrases = [
        {"text": censored(each.text, shown, letters), "chance": each.chance}
        for each in advice.phrases
        if each.chance >= FAINTEST_PHRASE
        and is_worth_showing(each.text, each.chance, shown, letters)
    ]
    return {
        "letters": [{"text": letter, "chance": advice.letters[letter]} for letter in ranked],
        "phrases": phrases[:PHRASES_LISTED],
    }


def qr_code(link: str) -> Response:
    picture = segno.make_qr(link).svg_inline(border=3, light="#fff", omitsize=True)
    svg = picture.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" ', 1)
    return Response(svg, media_type="image/svg+xml")
