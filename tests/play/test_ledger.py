"""Moves arrive twice, out of order and from two tabs, with restarts between."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from phrasehang.files.packs import Puzzle
from phrasehang.language.letters import PLAIN
from phrasehang.play.dealer import deal_to
from phrasehang.play.hangman import HangmanRound
from phrasehang.play.ledger import IDLE_GAME_SECONDS, Ledger
from phrasehang.play.player import Player
from phrasehang.play.replay import rules_for
from phrasehang.play.views import Command
from phrasehang.records.database import ServerDatabase
from phrasehang.records.games import FIRST_RATING
from phrasehang.records.store import Records
from phrasehang.records.transcripts import Move, Opponent
from phrasehang.web.access import GUEST_SECONDS, Access

TRIES = 3
# It wins with one miss, in two moves.
OPPONENT = Opponent("fair", 1100.0, moves=(Move("letter", "z"), Move("answer", "cat")))
LETTERS = [("letter", each) for each in "catxyz"]
COMMANDS = st.sampled_from([*LETTERS, ("answer", "cat"), ("answer", "tat"), ("give up", "")])
TABS = st.sampled_from([0, 1])


@dataclass
class Model:
    """The rules for the secret "cat", written again as simply as they can be."""

    guesses: list = field(default_factory=list)
    gave_up: bool = False

    @property
    def number(self):
        return len(self.guesses) + self.gave_up

    @property
    def misses(self):
        return sum(guess not in ("c", "a", "t", "cat") for guess in self.guesses)

    @property
    def outcome(self):
        if "cat" in self.guesses or set("cat") <= set(self.guesses):
            return "won"
        return "lost" if self.gave_up or self.misses == TRIES else ""

    @property
    def duel(self):
        ours = (self.misses, len(self.guesses)) if self.outcome == "won" else (TRIES, 0)
        return "won" if ours < (1, 2) else "drawn" if ours == (1, 2) else "lost"

    def take(self, command):
        cannot_fit = command.text == "tat" and {"c", "t"} & set(self.guesses)
        if self.outcome or command.number != self.number or cannot_fit:
            return
        if command.kind == "give up":
            self.gave_up = True
        elif command.text not in self.guesses:
            self.guesses.append(command.text)


class TwoTabs(RuleBasedStateMachine):
    @initialize()
    def start(self):
        self.folder, self.ledger = tempfile.TemporaryDirectory(), None
        self.models, self.sent, self.seen = {}, [], {}
        self.restart()
        self.deal(0), self.reload(1)

    def teardown(self):
        self.ledger.database.close()
        self.folder.cleanup()

    @rule()
    def restart(self):
        if self.ledger:
            self.ledger.database.close()
        self.ledger = Ledger(Records(ServerDatabase(Path(self.folder.name, "guests.sqlite"))))
        self.rounds = {}

    @precondition(lambda self: sum(not model.outcome for model in self.models.values()) < 2)
    @rule(tab=TABS)
    def deal(self, tab):
        player, rules = Player("Ada", self.ledger), rules_for(PLAIN, TRIES)
        key = f"game {len(self.models)}"
        # Each has a mode of its own, since a phrase counts only once in a mode.
        deal_to(player, key, Puzzle("cat"), rules, key=key, slot=key, opponent=OPPONENT)
        self.models[key] = Model()
        self.reload(tab)

    @rule(tab=TABS)
    def reload(self, tab):
        self.seen[tab] = self.opened(list(self.models)[-1]).view()

    @rule(tab=TABS, command=COMMANDS, arrives=st.booleans())
    def press(self, tab, command, arrives):
        self.sent.append((tab, self.seen[tab].key, Command(*command, self.seen[tab].number)))
        if arrives:
            self.deliver(*self.sent[-1])

    @precondition(lambda self: self.sent)
    @rule(which=st.integers(0, 99))
    def deliver_late_or_again(self, which):
        self.deliver(*self.sent[which % len(self.sent)])

    def opened(self, key):
        return HangmanRound(self.ledger.records.transcript(key), self.ledger)

    def deliver(self, tab, key, command):
        """Tab 1 keeps its round in memory, as a terminal does. A server opens it afresh."""
        round_ = self.rounds.setdefault(key, self.opened(key)) if tab else self.opened(key)
        view, model = round_.act(command), self.models[key]
        before = model.number
        model.take(command)
        assert (view.played.verdict in ("hit", "miss", "done")) == (model.number > before)
        if view.played.verdict == "stale" or model.number > before:
            assert (view.number, list(view.you.guesses)) == (model.number, model.guesses)
        self.seen[tab] = view

    @invariant()
    def the_record_agrees_with_the_model(self):
        for key, model in self.models.items():
            view = self.opened(key).view()
            assert view.outcome == model.outcome
            assert (list(view.you.guesses), view.you.misses) == (model.guesses, model.misses)
        games = self.ledger.records.games()
        finished = [(key, m.outcome, m.duel) for key, m in self.models.items() if m.outcome]
        assert sorted((game.key, game.outcome, game.duel) for game in games) == sorted(finished)
        rating, duels = self.ledger.records.rating("Ada")
        assert round(rating) == FIRST_RATING + sum(game.rating_change for game in games)
        assert duels == len(finished)


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=40, stateful_step_count=40)


def test_what_is_abandoned_expires(tmp_path):
    now, database = [1e9], ServerDatabase(tmp_path / "guests.sqlite")
    ledger, access = Ledger(Records(database), lambda: now[0]), Access(database, lambda: now[0])
    cookies = dict([access.new_cookie("")])
    player = Player(access.visitor("", cookies).key, ledger)
    access.forget_absent_guests()
    dealt = deal_to(player, "dare", Puzzle("cat"), rules_for(PLAIN, 6), slot="a", is_private=True)
    HangmanRound(dealt, ledger).act(Command("letter", "z"))

    def left_after(seconds):
        now[0] = 1e9 + seconds
        ledger.expire(), access.forget_absent_guests()
        games = [(game.outcome, game.misses) for game in ledger.records.games()]
        return len(ledger.records.transcripts("1")), games

    assert left_after(IDLE_GAME_SECONDS - 1) == (1, [])
    assert left_after(IDLE_GAME_SECONDS + 1) == (0, [("unfinished", 1)])
    assert left_after(GUEST_SECONDS + 1) == (0, []) and access.visitor("", cookies) is None
    database.close()
