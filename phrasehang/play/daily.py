"""A round of the daily puzzle: it counts once, on its own day, and waits for one who leaves."""

from dataclasses import replace
from datetime import date

from phrasehang.hangman.board import Move
from phrasehang.hangman.game import Game
from phrasehang.play.dealer import Dealer
from phrasehang.play.duel import Duel
from phrasehang.play.round import Round
from phrasehang.play.seat import Seat
from phrasehang.puzzles.daily import daily_from_pack, daily_puzzle, day_number
from phrasehang.puzzles.packs import MIXED
from phrasehang.records.games import PausedDaily

ANSWER_MARK = "="  # before a stored move that is a whole answer


class TodaysRound(Round):
    @property
    def resumes(self) -> bool:
        return not self.session.records_fault

    def save(self) -> None:
        if self.game.over:
            super().save()
        elif self.is_started and self.day is not None:
            moves = [
                ANSWER_MARK + move.text if move.is_answer else move.text
                for _, move, _ in self.game.turns
            ]
            paused = PausedDaily(self.game.rules.tries, moves, self.hints)
            with self._saving, self.session.tolerating_records():
                self.session.records.pause_daily(self.player, self.day, paused)


def daily_round(session: Seat, day: date) -> Round:
    dealer, number = Dealer(session), day_number(day)
    is_official = dealer.name == MIXED
    puzzle = daily_puzzle(day) if is_official else daily_from_pack(dealer.puzzles, day)
    earlier = [old for old in session.games_of(session.player) if old.day == number]
    if not is_official:
        objection = "it is from a pack of your choice"
    elif day != date.today():
        objection = "it is not today's"
    elif any(old.counted or old.phrase == puzzle.secret for old in earlier):
        objection = "you have played it before"
    else:
        objection = ""
    paused = None
    if not objection:
        with session.tolerating_records():
            paused = session.records.paused_daily(session.player, number)
    game = _resumed(puzzle.secret, session, paused)
    opponent = session.opponent_on(dealer.name)
    return (Round if objection else TodaysRound)(
        session,
        "practice" if objection else "daily",
        f"Daily puzzle #{number}",
        game,
        puzzle,
        session.player,
        duel=Duel(opponent, game, dealer.secrets) if opponent else None,
        its_list=dealer.secrets,
        uncounted_because=objection,
        hides_clue=dealer.is_bundled,
        day=number,
        hints=paused.hints if paused else 0,
        greeting="Resumed where you left it." if paused else "",
    )


def _resumed(secret: str, session: Seat, paused: PausedDaily | None) -> Game:
    """It keeps the tries with which it began."""
    if paused is None:
        return Game(secret, session.person_rules)
    game = Game(secret, replace(session.person_rules, tries=paused.tries))
    for move in paused.moves:
        if not game.over:
            game.play(Move(move.removeprefix(ANSWER_MARK), move.startswith(ANSWER_MARK)))
    return game
