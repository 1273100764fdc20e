"""From any text with result codes in it to the pupils' games, which the referee judges again."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from phrasehang.export.results import (
    FORMAT_VERSION,
    Found,
    MarkedGame,
    Result,
    Skipped,
    codes_in,
    hashes_of,
    tags_of,
)
from phrasehang.hangman import board
from phrasehang.hangman.game import replay
from phrasehang.hangman.vocabulary import VocabularyGame
from phrasehang.play.codes import moves_marked
from phrasehang.play.replay import moves_of, rules_for
from phrasehang.records.transcripts import Move
from phrasehang.teaching.lessons import Entry, Task, Terms, can_be_guessed


class PupilsGame(NamedTuple):
    key: str  # the same in every code that holds this game
    task: Task
    tries: int
    time: float
    moves: tuple[Move, ...]  # those that counted, to its end
    won: bool
    misses: int  # a lost game has spent all its tries


@dataclass
class Homework:
    """All that one pupil has handed in."""

    name: str
    terms: Terms
    code: Found  # the first
    by_key: dict[str, PupilsGame] = field(default_factory=dict)
    left_out: set[str] = field(default_factory=set)  # the keys of games whose entry has changed

    @property
    def games(self) -> list[PupilsGame]:
        return sorted(self.by_key.values(), key=lambda game: game.time)


class Marking:
    """`now` is the latest that a game can have been played."""

    def __init__(self, entries: Sequence[Entry], text: str, now: float) -> None:
        self.skipped: list[Skipped] = []
        self._by_name: dict[str, Homework] = {}
        self._hashes, self._now = set(hashes_of(entries)), now
        self._by_tag = {
            tag: (entry, is_reversed)
            for (entry, is_reversed), tag in tags_of(entries).items()
            if not is_reversed or can_be_guessed(entry.clue)
        }
        for code in codes_in(text):
            if code.version > FORMAT_VERSION:
                self.skipped.append(code.skipped("newer"))
            elif not (result := code.result()):
                self.skipped.append(code.skipped("damaged"))
            elif not self._is_for_this_list(result):
                self.skipped.append(code.skipped("other list"))
            else:
                self._add(result, code)

    @property
    def homework(self) -> list[Homework]:
        """By name. Case makes no difference to one."""
        return [self._by_name[name] for name in sorted(self._by_name)]

    def _is_for_this_list(self, result: Result) -> bool:
        """Two lists may share a few entries, and a teacher may have corrected many."""
        known = [game.tag in self._by_tag for game in result.games]
        kept = sum(each in self._hashes for each in result.sample)
        return 2 * kept >= len(result.sample) or (kept > 0 and any(known) and all(known))

    def _add(self, result: Result, code: Found) -> None:
        new = Homework(result.name, result.terms, code)
        homework = self._by_name.setdefault(result.name.casefold(), new)
        for key, game in _with_keys(result):
            if game.tag not in self._by_tag:
                homework.left_out.add(key)
            elif key not in homework.by_key:
                homework.by_key[key] = self._replayed(key, game, result.terms)

    def _replayed(self, key: str, marked: MarkedGame, terms: Terms) -> PupilsGame:
        entry, is_reversed = self._by_tag[marked.tag]
        task = Task(entry, is_reversed, terms.letters(is_reversed))
        secret = entry.clue if is_reversed else entry.phrase
        game = VocabularyGame(secret, rules_for(task.letters, terms.tries))
        claimed = moves_marked(marked.marks, marked.wrong_answers, game.secret)
        replay(game, (board.Move(m.text, m.kind == "answer") for m in claimed if m.is_guess))
        moves = moves_of(game) if game.over else (*moves_of(game), Move("give up"))
        time, misses = min(marked.time, self._now), game.misses if game.won else terms.tries
        return PupilsGame(key, task, terms.tries, time, moves, game.won, misses)


def _with_keys(result: Result) -> Iterator[tuple[str, MarkedGame]]:
    """A game is known by its pupil, their device, its entry, and how many came before it there."""
    earlier = Counter[int]()
    for game in result.games:
        earlier[game.tag] += 1
        identity = f"{result.name.casefold()}\n{result.run} {game.tag} {earlier[game.tag]}"
        yield hashlib.sha256(identity.encode()).hexdigest()[:16], game
