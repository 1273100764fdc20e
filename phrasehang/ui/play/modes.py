"""The modes in which a person guesses."""

import re
from collections.abc import Callable
from datetime import date

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.evil import EvilGame
from phrasehang.hangman.game import Game, check_secret
from phrasehang.language.letters import tidy
from phrasehang.play.daily import daily_round
from phrasehang.play.dealer import Dealer
from phrasehang.play.duel import Duel
from phrasehang.play.match import Match
from phrasehang.play.round import Round
from phrasehang.puzzles.packs import MIXED, WORDS, bundled_packs
from phrasehang.ui.play.ending import match_line
from phrasehang.ui.play.playing import play_round
from phrasehang.ui.session import Session

OWN_SECRET = "you chose the secret"
PLAYERS = ("Player 1", "Player 2")


def play(session: Session) -> None:
    """A match, or else for as long as the player likes: once, on a pipe."""
    dealer = Dealer(session)
    if session.rounds is None:
        while play_round(_dealt_round(dealer, "You guess"), then="again"):
            pass
        return
    opponent = session.opponent_on(dealer.name)
    if opponent is None:
        raise InputError("a match needs an opponent; choose one, or turn rounds off")
    match = Match((session.player, opponent.name), session.rounds)
    _play_match(session, match, lambda: _dealt_round(dealer, match.title))


def _dealt_round(dealer: Dealer, title: str) -> Round:
    session, puzzle = dealer.session, dealer.deal()
    game, opponent = Game(puzzle.secret, session.person_rules), session.opponent_on(dealer.name)
    round_ = Round(session, "play", title, game, puzzle, session.player)
    round_.its_list = dealer.secrets
    round_.duel = Duel(opponent, game, round_.its_list) if opponent else None
    round_.hides_clue = dealer.is_bundled
    if round_.is_replay:
        round_.uncounted_because = "you have played it before"
    return round_


def play_secret(session: Session, secret: str) -> None:
    game = Game(secret, session.person_rules)
    round_ = Round(session, "play", "You guess", game, Puzzle(game.secret), session.player)
    round_.duel, round_.uncounted_because = Duel(session.solver, game), OWN_SECRET
    play_round(round_)


def play_daily(session: Session, day: date) -> None:
    play_round(daily_round(session, day))


def play_evil(session: Session, secret: str | None = None) -> None:
    dealer = Dealer(session)
    if secret is not None:
        packs = bundled_packs()
        puzzles = dealer.puzzles if dealer.has_own_words else packs[MIXED] + packs[WORDS]
        play_round(_evil_round(session, [secret, *(p.secret for p in puzzles)], OWN_SECRET))
        return
    objection = "a seed makes it repeat" if session.seeded else ""
    while play_round(_evil_round(session, dealer.deal_family(), objection), then="again"):
        pass


def _evil_round(session: Session, pool: list[str], objection: str) -> Round:
    game = EvilGame(pool[0], session.person_rules, pool, session.random)
    puzzle = Puzzle(game.secret, "Any; the host keeps changing the secret")
    return Round(
        session,
        "evil",
        "Evil mode",
        game,
        puzzle,
        session.player,
        uncounted_because=objection,
        its_list=pool,
    )


def play_two(session: Session, names: tuple[str, str] | None = None) -> None:
    if session.rounds is None:
        while play_round(_typed_round(session, "Two players", session.player), then="again"):
            pass
        return
    match = Match(_two_names(session, names), session.rounds, is_between_people=True)

    def next_round() -> Round:
        setter, guesser = match.names if len(match.rounds) % 2 == 0 else match.names[::-1]
        session.console.say(("title", f"{match.title}: "), f"{setter} sets, {guesser} guesses")
        return _typed_round(session, f"{match.title}: {guesser}", guesser)

    _play_match(session, match, next_round)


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


def _typed_round(session: Session, title: str, guesser: str) -> Round:
    console = session.console
    secret = console.ask_until("Secret (hidden as you type): ", _check_quietly, hidden=True)
    clue = console.ask("A clue, if you like: ") if console.interactive else ""
    game = Game(secret, session.person_rules)
    puzzle = Puzzle(secret, hint=clue)
    return Round(session, "two players", title, game, puzzle, guesser, is_private=True)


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
        if not play_round(round_, then, match, in_series=True) and then:
            return
    if not match.is_decided:
        session.console.say(("faint", f"Waiting for {match.names[1]} to finish its games..."))
        for round_ in match.rounds:
            if round_.duel:
                session.console.wait_for(round_.duel.finish)
        session.console.show([match_line(match)])
