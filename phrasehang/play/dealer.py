"""Deal a round of each mode, or find the one that is under way. This decides what counts."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from random import Random
from typing import Any

from msgspec import structs

from phrasehang.errors import InputError
from phrasehang.files.packs import Puzzle
from phrasehang.hangman.clues import without_answer
from phrasehang.hangman.evil import family_of
from phrasehang.hangman.game import check_secret
from phrasehang.hangman.rules import Rules
from phrasehang.language.languages import ENGLISH
from phrasehang.play.codes import Dare, encode
from phrasehang.play.decks import Deck
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.keyboards import keyboard_for
from phrasehang.play.opponents import OPPONENTS
from phrasehang.play.player import YOU, Player
from phrasehang.play.replay import is_over, rules_for
from phrasehang.play.settings import MATCHED, Settings
from phrasehang.play.views import View
from phrasehang.puzzles.daily import FIRST_DAY, daily_from_pack, daily_puzzle, day_number
from phrasehang.puzzles.packs import MIXED
from phrasehang.records.games import PRACTICE
from phrasehang.records.transcripts import (
    Deal,
    Move,
    Opponent,
    Transcript,
    Unranked,
    key_of_slot,
    new_key,
)
from phrasehang.solvers.catalogue import Solver

FRIEND = "your friend"  # a sender who gave no name


def deal_to(
    player: Player,
    mode: str,
    puzzle: Puzzle,
    rules: Rules,
    others: Sequence[str] = (),
    **terms: Any,
) -> Transcript:
    """A new game, in the ledger. `others` are the secrets of its list, and `terms` a `Deal`'s.

    In every mode, a puzzle that the player has had before in that mode is unranked.
    """
    letters, ledger = rules.letters, player.ledger
    terms |= {"language": letters.language.code, "accents": letters.accents, "tries": rules.tries}
    terms |= {"keyboard": keyboard_for(puzzle.secret, letters, others), "dealt": ledger.clock()}
    deal = Deal(terms.pop("key", None) or new_key(), player.name, mode, puzzle, **terms)
    if not deal.unranked and _is_a_replay(player, deal):
        deal = structs.replace(deal, unranked=Unranked.PLAYED_BEFORE)
    return ledger.save(Transcript(deal))


def resumed(player: Player, slot: str) -> Transcript | None:
    """The game that the player has begun in the slot, and not finished."""
    under_way = player.ledger.records.under_way(player.name) if slot else ()
    return next((each for each in under_way if each.deal.slot == slot), None)


def _is_a_replay(player: Player, deal: Deal) -> bool:
    """The records know a typed puzzle only by its code's checksum, if it came in a code."""
    records = player.ledger.records
    if deal.is_private:
        return bool(deal.source) and records.has_played(player.name, deal.mode, "", deal.source)
    is_fixed = deal.day is None and not deal.family  # a daily counts by its day
    return is_fixed and records.has_played(player.name, deal.mode, deal.puzzle.secret)


class Dealer:
    def __init__(self, settings: Settings, player: Player, random: Random) -> None:
        self.deck = Deck(settings, random)
        self.settings, self.player, self.random = self.deck.settings, player, random
        self.solver, self.rules = self.settings.solver, self.settings.person_rules
        self.records = player.ledger.records

    def from_pack(self) -> HangmanRound:
        deck, player, slot = self.deck, self.player, self._slot(f"duel {self.deck.language.code}")
        if under_way := resumed(player, slot):
            return self._round(under_way)
        dealt = player.dealt.setdefault(deck.key, [])
        earlier = [] if self.settings.seeded else self.records.served(deck.key, player.name)
        puzzle = deck.draw(earlier + dealt)
        dealt.append(puzzle.secret)
        return self._from_deck("play", puzzle, slot=slot, deck=deck.key, opponent=self._opponent())

    def own_secret(self, secret: str) -> HangmanRound:
        terms = {"unranked": Unranked.OWN_SECRET, "opponent": self._opponent()}
        return self._typed("play", Puzzle(check_secret(secret)), **terms)

    def typed_secret(self, secret: str, clue: str) -> HangmanRound:
        """Another person set it."""
        secret = check_secret(secret)
        clue = without_answer(clue, secret, self.rules.letters)
        return self._typed("two players", Puzzle(secret, hint=clue))

    def daily(self, day: date, today: date, again: bool = True) -> HangmanRound:
        """It counts once, on its own day. Without `again`, a finished one is opened as it ended."""
        if day < FIRST_DAY:
            raise InputError(f"{day} is before the first daily puzzle, that of {FIRST_DAY}")
        deck, number, language = self.deck, day_number(day), self.deck.language
        is_listed = deck.name == MIXED and language is ENGLISH
        puzzle = daily_puzzle(day) if is_listed else daily_from_pack(deck.puzzles, day)
        mode = "daily" if language is ENGLISH else f"daily {language.code}"
        slot = f"daily {language.code} {number}" if deck.name == MIXED else ""
        old = self.records.latest(self.player.name, slot) if slot else None
        if old and not (again and is_over(old)):
            return self._round(old)
        # Its seed is the day's, so that everyone of one rating meets the same opponent.
        terms = {"day": number, "opponent": self._opponent(seed=number)}
        if not slot or day != today:
            unranked = Unranked.OTHER_DAY if slot else Unranked.OTHER_PACK
        elif old or self.records.has_played_daily(self.player.name, mode, number, puzzle.secret):
            unranked = Unranked.PLAYED_BEFORE
        else:
            key = key_of_slot(self.player.name, slot)
            return self._from_deck(mode, puzzle, key=key, slot=slot, **terms)
        return self._from_deck(PRACTICE, puzzle, slot=self._slot(slot), unranked=unranked, **terms)

    def evil(self, secret: str | None = None) -> HangmanRound:
        if secret is None:
            pool = self.deck.draw_family()
            unranked = Unranked.SEEDED if self.settings.seeded else ""
        else:
            pool, unranked = [check_secret(secret), *self.deck.evil_pool()], Unranked.OWN_SECRET
        family = family_of(pool[0], pool, self.rules.letters)
        puzzle = Puzzle(family[0], "Any; the host keeps changing the secret")
        self.random.shuffle(family)
        terms = {"family": tuple(family), "unranked": unranked, "is_private": secret is not None}
        dealt = deal_to(
            self.player, "evil", puzzle, self.rules, pool, source=self.deck.source, **terms
        )
        return self._round(dealt, self.solver, pool)

    def study(self, puzzle: Puzzle) -> HangmanRound:
        """An entry of the deck, with its clue on show."""
        return self._from_deck("study", puzzle, hides_clue=False, has_notes=True)

    def dare(self, dare: Dare, again: bool = True) -> HangmanRound:
        """A friend's puzzle, under their rules. The records keep its checksum, not its phrase."""
        source = f"code {zlib.crc32(encode(dare).encode()):08x}"
        slot, sender, theirs = self._slot(source), _sender_of(dare), dare.moves
        dealt = self.records.latest(self.player.name, slot) if slot else None
        if not dealt or (again and is_over(dealt)):
            dealt = deal_to(
                self.player,
                "dare",
                dare.puzzle,
                rules_for(dare.letters, dare.tries),
                slot=slot,
                source=source,
                sender=sender,
                is_private=True,
                hides_clue=Move("clue") in (theirs or ()),  # it costs what it cost the sender
                opponent=None if theirs is None else Opponent(sender or FRIEND, moves=theirs),
            )
        return self._round(dealt, replace(self.solver, model=None))

    def reply(self, dare: Dare) -> View:
        """The finished game that a code holds. Nothing is stored."""
        language = dare.letters.language.code, dare.letters.accents
        deal = Deal("", "", "dare", dare.puzzle, *language, dare.tries, sender=_sender_of(dare))
        game = Transcript(deal, dare.moves or ()).then(Move("give up"))
        return HangmanRound(game, self.player.ledger).view()

    def _slot(self, name: str) -> str:
        return name if self.player.ledger.resumes else ""

    def _typed(self, mode: str, puzzle: Puzzle, **terms: Any) -> HangmanRound:
        dealt = deal_to(self.player, mode, puzzle, self.rules, is_private=True, **terms)
        return self._round(dealt, self.solver)

    def _from_deck(self, mode: str, puzzle: Puzzle, **terms: Any) -> HangmanRound:
        deck = self.deck
        usual = {
            "source": deck.source,
            "is_bundled": deck.is_bundled,
            "hides_clue": deck.is_bundled,
        }
        puzzle, others = deck.with_clue(puzzle), deck.secrets
        dealt = deal_to(self.player, mode, puzzle, self.rules, others, **usual | terms)
        return self._round(dealt, others=others)

    def _round(
        self, transcript: Transcript, solver: Solver | None = None, others: Sequence[str] = ()
    ) -> HangmanRound:
        chosen, settings = self.settings.chosen_opponent, self.settings
        solver = solver or self.solver.for_generator(self.deck.name)
        rival = chosen if isinstance(chosen, Solver) else None
        ledger = self.player.ledger
        return HangmanRound(transcript, ledger, solver, others, rival, settings.allows_stand_in)

    def _opponent(self, seed: int | None = None) -> Opponent | None:
        name = self.settings.opponent_name
        if name is None:
            return None
        if isinstance(self.settings.chosen_opponent, Solver):
            return Opponent(name, seed=self.solver.seed)
        rating = self.player.rating if name == MATCHED else OPPONENTS[name][0]
        return Opponent(name, float(rating), self.solver.seed if seed is None else seed)


def _sender_of(dare: Dare) -> str:
    return "" if dare.sender == YOU else dare.sender
