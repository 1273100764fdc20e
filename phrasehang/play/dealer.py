"""Set up a round of each mode."""

import zlib
from dataclasses import replace
from datetime import date
from random import Random

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.clues import without_answer
from phrasehang.hangman.evil import EvilGame
from phrasehang.hangman.game import Game, check_secret
from phrasehang.language.languages import ENGLISH
from phrasehang.play.codes import Dare, encode
from phrasehang.play.decks import Deck
from phrasehang.play.opponents import OPPONENTS, Opponent
from phrasehang.play.player import YOU, Player
from phrasehang.play.round import PLAYED_BEFORE, DailyRound, Deal, Round
from phrasehang.play.settings import MATCHED, Settings
from phrasehang.play.vocabulary import VocabularyGame
from phrasehang.puzzles.daily import FIRST_DAY, daily_from_pack, daily_puzzle, day_number
from phrasehang.puzzles.packs import MIXED
from phrasehang.records.store import PRACTICE
from phrasehang.solvers.catalogue import Solver

OWN_SECRET = "you chose the secret"
FRIEND = "your friend"  # a sender who gave no name


class Dealer:
    def __init__(self, settings: Settings, player: Player, random: Random) -> None:
        self.deck = Deck(settings, random)
        self.settings, self.player, self.random = self.deck.settings, player, random
        self.solver, self.rules = self.settings.solver, self.settings.person_rules
        player.catch_up()

    def from_pack(self, title: str = "You guess") -> Round:
        deck, player = self.deck, self.player
        puzzle = deck.draw(player.served(deck.key, in_earlier_runs=not self.settings.seeded))
        player.note_served(deck.key, puzzle.secret)
        deal = self._deal("play", title, puzzle, deck=deck.key)
        if player.has_played("play", puzzle.secret):
            deal = deal._replace(unranked_reason=PLAYED_BEFORE)
        game = Game(puzzle.secret, self.rules)
        return Round(deal, game, player, self._coach, self._opponent(), deck.secrets)

    def own_secret(self, secret: str) -> Round:
        game = Game(secret, self.rules)
        deal = Deal("play", "You guess", Puzzle(game.secret), is_private=True)
        deal = deal._replace(unranked_reason=OWN_SECRET)
        return Round(deal, game, self.player, self.solver, self._opponent(is_dealt=False))

    def typed_secret(self, title: str, secret: str, clue: str) -> Round:
        """Another person set it."""
        secret = check_secret(secret)
        puzzle = Puzzle(secret, hint=without_answer(clue, secret, self.rules.letters))
        deal = Deal("two players", title, puzzle, is_private=True)
        return Round(deal, Game(secret, self.rules), self.player, self.solver)

    def daily(self, day: date, today: date) -> Round:
        """It counts once, on its own day. Each language has its own, and its own streak."""
        if day < FIRST_DAY:
            raise InputError(f"{day} is before the first daily puzzle, that of {FIRST_DAY}")
        deck, player, number = self.deck, self.player, day_number(day)
        mode, title = "daily", f"Daily puzzle #{number}"
        if deck.language is not ENGLISH:
            mode, title = f"daily {deck.language.code}", f"{deck.language.name} daily #{number}"
        is_listed = deck.name == MIXED and deck.language is ENGLISH
        puzzle = daily_puzzle(day) if is_listed else daily_from_pack(deck.puzzles, day)
        reason = ""
        if deck.name != MIXED:
            reason = "it is from a pack of your choice"
        elif day != today:
            reason = "it is not today's"
        elif player.has_played_daily(mode, number, puzzle.secret):
            reason = PLAYED_BEFORE
        deal = self._deal(PRACTICE if reason else mode, title, puzzle)
        deal = deal._replace(unranked_reason=reason, day=number)
        # Its seed is the day's, so that leaving and coming back does not deal a new opponent.
        opponent = self._opponent(seed=number)
        if reason:
            game = Game(puzzle.secret, self.rules)
            return Round(deal, game, player, self._coach, opponent, deck.secrets)
        paused = player.paused_daily(mode, number)
        game = Game(
            puzzle.secret, replace(self.rules, tries=paused.tries) if paused else self.rules
        )
        deal = deal._replace(note="Resumed where you left it.") if paused else deal
        round_ = DailyRound(deal, game, player, self._coach, opponent, deck.secrets)
        round_.catch_up()
        return round_

    def evil(self, secret: str | None = None) -> Round:
        if secret is None:
            pool = self.deck.draw_family()
            reason = "a seed makes it repeat" if self.settings.seeded else ""
        else:
            pool, reason = [secret, *self.deck.evil_pool()], OWN_SECRET
        game = EvilGame(pool[0], self.rules, pool, self.random)
        puzzle = Puzzle(game.secret, "Any; the host keeps changing the secret")
        deal = Deal("evil", "Evil mode", puzzle, self.deck.source, "", reason, self.deck.note)
        deal = deal._replace(is_private=secret is not None)
        return Round(deal, game, self.player, self.solver, source_secrets=pool)

    def study(self, puzzle: Puzzle, title: str) -> Round:
        """An entry of the deck, with its clue on show."""
        deal = self._deal("study", title, puzzle)._replace(hides_clue=False)
        if self.player.has_played("study", puzzle.secret):
            deal = deal._replace(unranked_reason=PLAYED_BEFORE)
        game = VocabularyGame(puzzle.secret, self.rules)
        return Round(deal, game, self.player, self.solver, source_secrets=self.deck.secrets)

    def dare(self, dare: Dare) -> Round:
        """A friend's puzzle, under their rules. The records keep its checksum, not its phrase."""
        sender = FRIEND if dare.sender in ("", YOU) else dare.sender
        source = f"code {zlib.crc32(encode(dare).encode()):08x}"
        deal = Deal("dare", f"A dare from {sender}", dare.puzzle, source, is_private=True)
        if self.player.has_played("dare", "", source):
            deal = deal._replace(unranked_reason=PLAYED_BEFORE)
        solver = replace(self.solver, model=None, letters=dare.letters)
        theirs = dare.senders_game
        opponent = Opponent(sender, game=theirs) if theirs else None
        return Round(deal, Game(dare.puzzle.secret, dare.rules), self.player, solver, opponent)

    @property
    def _coach(self) -> Solver:
        return self.solver.for_generator(self.deck.name)

    def _deal(self, mode: str, title: str, puzzle: Puzzle, deck: str = "") -> Deal:
        puzzle, note = self.deck.with_clue(puzzle), self.deck.note
        return Deal(mode, title, puzzle, self.deck.source, deck, "", note, self.deck.is_bundled)

    def _opponent(self, is_dealt: bool = True, seed: int | None = None) -> Opponent | None:
        settings, name = self.settings, self.settings.opponent_name
        solver = self._coach if is_dealt else self.solver
        if name is None:
            return None
        if isinstance(chosen := settings.chosen_opponent, Solver):
            return Opponent(name, replace(solver, strategy=chosen.strategy))
        rating = self.player.rating if name == MATCHED else OPPONENTS[name][0]
        solver = replace(solver, seed=solver.seed if seed is None else seed)
        return Opponent(name, solver, rating, settings.allows_stand_in)
