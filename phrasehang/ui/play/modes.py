"""The modes in which a person guesses, and the making of a dare."""

import re
from collections.abc import Callable
from datetime import date

from msgspec import to_builtins

from phrasehang.errors import InputError
from phrasehang.hangman.game import check_secret
from phrasehang.language.letters import letter_rules, tidy
from phrasehang.play.codes import decode, encode, link_to, new_dare
from phrasehang.play.dealer import Dealer
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.history import finished_game, opened
from phrasehang.play.match import Match
from phrasehang.play.player import Player
from phrasehang.ui.coaching import review_lines
from phrasehang.ui.play.ending import code_line, ending_lines, match_line, reply_lines
from phrasehang.ui.play.round_screen import Occasion, play_round, review_page
from phrasehang.ui.session import Session

PLAYERS = ("Player 1", "Player 2")


def play(session: Session) -> None:
    """A match, or else for as long as the player likes: once, on a pipe."""
    dealer, rounds = session.dealer(), session.settings.rounds
    if rounds is None:
        while play_round(
            session, dealer.from_pack(), Occasion(note=dealer.deck.note, then="again")
        ):
            pass
        return
    if session.settings.opponent_name is None:
        raise InputError("a match needs an opponent; choose one, or turn rounds off")
    match = Match((session.player.name, session.settings.opponent_name), rounds)
    _play_match(session, match, lambda: (dealer.from_pack(), match.title), dealer.deck.note)


def play_secret(session: Session, secret: str) -> None:
    play_round(session, session.dealer().own_secret(secret))


def play_daily(session: Session, day: date | None = None) -> None:
    dealer, today = session.dealer(), date.today()
    play_round(session, dealer.daily(day or today, today), Occasion(note=dealer.deck.note))


def play_evil(session: Session, secret: str | None = None) -> None:
    dealer, then = session.dealer(), "again" if secret is None else ""
    while play_round(session, dealer.evil(secret), Occasion(note=dealer.deck.note, then=then)):
        pass


def play_code(session: Session, code: str) -> None:
    console = session.console
    dare = decode(code or console.ask("Your friend's code: "))
    if not dare.is_reply:
        play_round(session, session.dealer().dare(dare))
    elif console.as_json:
        console.emit(to_builtins(session.dealer().reply(dare)))
    else:
        console.show(reply_lines(session.dealer().reply(dare), console.width))


def play_two(session: Session, names: tuple[str, str] | None = None) -> None:
    if session.settings.rounds is None:
        while play_round(session, _typed_round(session, session.player), Occasion(then="again")):
            pass
        return
    match = Match(_two_names(session, names), session.settings.rounds, is_between_people=True)

    def next_round() -> tuple[HangmanRound, str]:
        setter, guesser = match.setter_and_guesser
        session.console.say(("title", f"{match.title}: "), f"{setter} sets, {guesser} guesses")
        return _typed_round(session, Player(guesser, session.ledger)), f"{match.title}: {guesser}"

    _play_match(session, match, next_round)


def make_dare(session: Session, phrase: str, clue: str = "", category: str = "") -> None:
    console = session.console
    if not phrase:
        phrase, typed_clue = _ask_for_secret(session, asks_clue=not clue)
        clue = clue or typed_clue
    code = encode(new_dare(phrase, category, clue, session.person_rules, session.player.name))
    link = session.site and link_to(code, session.site)
    if console.as_json:
        console.emit({"code": code} | ({"link": link} if link else {}))
    elif console.is_terminal:
        console.show([code_line(code, session.site)], wrapped=False)
        console.say(("faint", "A glance cannot read the code, but it is not encrypted."))
    else:
        console.say(link or code)


def show_review(session: Session, number: int | None = None) -> None:
    """Of the game with that ID, or else of the last."""
    console = session.console
    session.ledger.catch_up()
    if number is None and session.last_game:
        session.wait_for_solver()
        console.show(review_page(session.last_game))
        return
    round_ = opened(finished_game(session.player, number), session.ledger, session.solver)
    if isinstance(round_, HangmanRound):
        session.wait_for_solver()
        view, review = round_.view(), round_.review()
        lines = [*ending_lines(view, console.width), [], *review_lines(review)]
        found = {"phrase": view.secret, "outcome": view.outcome} | to_builtins(review)
    else:
        from phrasehang.ui.fiction import tiles

        table = round_.view()
        lines = tiles.ending_lines(table, "fiction", letter_rules(table.language))
        found = {"phrase": table.secret, "outcome": table.outcome, "moves": to_builtins(table.rows)}
    console.emit(found) if console.as_json else console.show(lines)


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


def _typed_round(session: Session, guesser: Player) -> HangmanRound:
    dealer = Dealer(session.settings, guesser, session.random)
    return dealer.typed_secret(*_ask_for_secret(session))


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


def _play_match(
    session: Session,
    match: Match,
    next_round: Callable[[], tuple[HangmanRound, str]],
    note: str = "",
) -> None:
    """`next_round` gives each with its title."""
    for number in range(1, match.length + 1):
        round_, title = next_round()
        match.rounds.append(round_)
        then = "next round" if number < match.length else ""
        if not play_round(session, round_, Occasion(title, note, then, match, True)) and then:
            return
    if not match.is_decided:
        session.console.say(("faint", f"Waiting for {match.names[1]} to finish its games..."))
        for round_ in match.rounds:
            session.console.wait_for(round_.play_opponent)
        session.console.show([match_line(match)])
