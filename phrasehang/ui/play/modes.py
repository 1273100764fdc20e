"""The modes in which a person guesses, and the making of a dare."""

import re
from collections.abc import Callable
from datetime import date

from phrasehang.errors import InputError
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import tidy
from phrasehang.play.codes import decode, encode, new_dare
from phrasehang.play.dealer import Dealer
from phrasehang.play.match import Match
from phrasehang.play.player import Player
from phrasehang.play.round import Round
from phrasehang.ui.play.ending import code_line, match_line
from phrasehang.ui.play.round_screen import play_round, review_page
from phrasehang.ui.session import Session

PLAYERS = ("Player 1", "Player 2")


def play(session: Session) -> None:
    """A match, or else for as long as the player likes: once, on a pipe."""
    dealer, rounds = session.dealer(), session.settings.rounds
    if rounds is None:
        while play_round(session, dealer.from_pack(), then="again"):
            pass
        return
    if session.settings.opponent_name is None:
        raise InputError("a match needs an opponent; choose one, or turn rounds off")
    match = Match((session.player.name, session.settings.opponent_name), rounds)
    _play_match(session, match, lambda: dealer.from_pack(match.title))


def play_secret(session: Session, secret: str) -> None:
    play_round(session, session.dealer().own_secret(secret))


def play_daily(session: Session, day: date | None = None) -> None:
    play_round(session, session.dealer().daily(day or date.today(), date.today()))


def play_evil(session: Session, secret: str | None = None) -> None:
    dealer = session.dealer()
    while play_round(session, dealer.evil(secret), then="again" if secret is None else ""):
        pass


def play_code(session: Session, code: str) -> None:
    dare = decode(code or session.console.ask("Your friend's code: "))
    play_round(session, session.dealer().dare(dare))


def play_two(session: Session, names: tuple[str, str] | None = None) -> None:
    if session.settings.rounds is None:
        while play_round(session, _typed_round(session, session.player), then="again"):
            pass
        return
    match = Match(_two_names(session, names), session.settings.rounds, is_between_people=True)

    def next_round() -> Round:
        setter, guesser = match.setter_and_guesser
        session.console.say(("title", f"{match.title}: "), f"{setter} sets, {guesser} guesses")
        player = Player(guesser, session.player.records)
        return _typed_round(session, player, f"{match.title}: {guesser}")

    _play_match(session, match, next_round)


def make_dare(session: Session, phrase: str, clue: str = "", category: str = "") -> None:
    console = session.console
    if not phrase:
        phrase, typed_clue = _ask_for_secret(session, asks_clue=not clue)
        clue = clue or typed_clue
    code = encode(new_dare(phrase, category, clue, session.person_rules, session.player.name))
    if console.as_json:
        console.emit({"code": code})
    elif console.is_terminal:
        console.show([code_line(code)], wrapped=False)
        console.say(("faint", "A glance cannot read the code, but it is not encrypted."))
    else:
        console.say(code)


def show_review(session: Session) -> None:
    if session.last_round is None:
        raise InputError("there is no game to review yet; play one first")
    session.wait_for_solver()
    session.console.show(review_page(session.last_round))


def _two_names(session: Session, given: tuple[str, str] | None) -> tuple[str, str]:
    console = session.console
    first, second = given or PLAYERS

    def other_than_first(name: str) -> str:
        name = tidy(name) or PLAYERS[1]
        if name == first:
            raise InputError("the two players need different names")
        return name

    if given is None and console.interactive:
        first = tidy(console.ask("First player's name: ")) or PLAYERS[0]
        return first, console.ask_until("Second player's name: ", other_than_first)
    first = tidy(first) or PLAYERS[0]
    return first, other_than_first(second)


def _typed_round(session: Session, guesser: Player, title: str = "Two players") -> Round:
    dealer = Dealer(session.settings, guesser, session.random)
    return dealer.typed_secret(title, *_ask_for_secret(session))


def _ask_for_secret(session: Session, asks_clue: bool = True) -> tuple[str, str]:
    console = session.console
    secret = console.ask_until("Secret (hidden as you type): ", _check_quietly, hidden=True)
    return secret, console.ask("A clue, if you like: ") if asks_clue and console.interactive else ""


def _check_quietly(text: str) -> str:
    """The other player is watching, so a refusal must not quote the secret."""
    try:
        return check_secret(text)
    except InputError as error:
        raise InputError(re.sub(r" (['\"]).*\1", "", str(error))) from error


def _play_match(session: Session, match: Match, next_round: Callable[[], Round]) -> None:
    for number in range(1, match.length + 1):
        round_ = next_round()
        match.rounds.append(round_)
        then = "next round" if number < match.length else ""
        if not play_round(session, round_, then, match, in_series=True) and then:
            return
    if not match.is_decided:
        session.console.say(("faint", f"Waiting for {match.names[1]} to finish its games..."))
        for round_ in match.rounds:
            session.console.wait_for(round_.wait_for_opponent)
        session.console.show([match_line(match)])
