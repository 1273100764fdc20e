"""Schema 3 kept unfinished games, rooms and lessons as JSON values. This turns them into rows."""

import json
import re
import time
from collections import defaultdict
from datetime import timedelta
from sqlite3 import Connection
from typing import Any

from msgspec.structs import replace

from phrasehang.files.packs import Puzzle
from phrasehang.language.languages import language_named
from phrasehang.puzzles.daily import FIRST_DAY, daily_in
from phrasehang.records.cards import card_of
from phrasehang.records.codes import CLASS_LENGTH, new_code
from phrasehang.records.games import FICTION, FIRST_RATING, Record
from phrasehang.records.transcripts import (
    Deal,
    Move,
    Opponent,
    Stage,
    Unranked,
    key_of_slot,
    new_key,
    packed,
    pupil_player,
    sealed_move,
)

Saved = dict[str, Any]


def convert_saved_values(database: Connection) -> None:
    upgrade = _Upgrade(database)
    for code, lesson in upgrade.saved["lesson"].items():
        upgrade.add_lesson(code, lesson)
    for code, room in upgrade.saved["room"].items():
        upgrade.add_room(code, room)
    for name, saved in upgrade.saved["round"].items():
        player, kind = name.split()
        upgrade.add_lone_round(player, kind, saved)
    for name, saved in upgrade.saved["fiction"].items():
        player, language = name.split()
        upgrade.add_fiction(player, language, saved)
    for paused in database.execute("SELECT * FROM paused_dailies").fetchall():
        upgrade.add_paused_daily(*paused)
    upgrade.add_browsers()


def _guesses(stored: list[str]) -> list[Move]:
    return [Move("answer", m[1:]) if m.startswith("=") else Move("letter", m) for m in stored]


def _hints(count: int, has_hidden_clue: bool) -> list[Move]:
    """When each was asked for was not kept."""
    return [Move("clue" if has_hidden_clue and n == 0 else "hint") for n in range(count)]


class _Upgrade:
    def __init__(self, database: Connection) -> None:
        self.database, self.now = database, time.time()
        self.saved = defaultdict[str, dict[str, Saved]](dict)
        for kind, key, value in database.execute("SELECT kind, key, value FROM saved"):
            self.saved[kind][key] = json.loads(value)
        self.lessons: dict[str, int] = {}  # by code, as are the next
        self.pupils: dict[str, int] = {}
        self.entries = defaultdict[tuple[str, str], list[tuple[int, str]]](list)

    def add_lesson(self, code: str, saved: Saved) -> None:
        """Each lesson had pupils of its own, so each gets a class with no name."""
        class_ = self._insert("classes", code=new_code(CLASS_LENGTH), name="")
        about = {name: saved[name] for name in ("code", "title", "language")}
        self.lessons[code] = lesson = self._insert("lessons", class_=class_, **about)
        for position, (phrase, category, clue, *_) in enumerate(saved["puzzles"]):
            cells = {"phrase": phrase, "category": category, "clue": clue}
            entry = self._insert("entries", lesson=lesson, position=position, **cells)
            place = {"lesson": lesson, "position": position}
            self._insert("tasks", entry=entry, is_reversed=False, added=0, **place)
            self.entries[code, phrase].append((entry, clue))
        for key, name in saved["pupils"].items():
            self.pupils[key] = self._insert("pupils", class_=class_, code=key, name=name)
        for browser, key in saved["devices"].items():
            self._insert("sign_ins", browser=browser, class_=class_, pupil=self.pupils[key])
        self._add_results(code)
        for key, round_ in self.saved[f"lesson {code}"].items():
            if key in self.pupils:
                owner = self._owner(key, code, round_["deal"]["puzzle"])
                self._add_round(round_, slot=f"lesson {lesson}", allows_hints=False, **owner)

    def _add_results(self, code: str) -> None:
        """Games named only a phrase. Entries that shared one were dealt in turn."""
        query = "SELECT id, player, phrase, won, misses, finished FROM games WHERE source = ?"
        rows = self.database.execute(f"{query} ORDER BY id", (f"lesson {code}",)).fetchall()
        turns, cards = defaultdict[tuple[str, str], int](int), defaultdict(list)
        for game, key, phrase, won, misses, finished in rows:
            if key in self.pupils and (twins := self.entries[code, phrase]):
                pupil, (entry, _) = self.pupils[key], twins[turns[key, phrase] % len(twins)]
                turns[key, phrase] += 1
                cards[pupil, entry].append(Record("", "", bool(won), misses, finished=finished))
                update = "UPDATE games SET player = ?, pupil = ?, entry = ? WHERE id = ?"
                self.database.execute(update, (pupil_player(pupil), pupil, entry, game))
        for changed, ((pupil, entry), games) in enumerate(cards.items(), 1):
            place = {"pupil": pupil, "entry": entry, "lesson": self.lessons[code]}
            self._insert("cards", **place, is_reversed=False, changed=changed, **card_of(games))
        self.database.execute("UPDATE lessons SET changes = ? WHERE code = ?", (len(cards), code))

    def add_room(self, code: str, saved: Saved) -> None:
        same = ("code", "language", "opened", "seconds", "source", "phase", "number", "began")
        lesson, solver, number = saved["lesson"], saved["solver_name"], saved["number"]
        about = {name: saved[name] for name in same}
        room = self._insert("rooms", solver=solver, lesson=self.lessons.get(lesson), **about)
        names = dict.fromkeys(saved["removed"], "") | saved["names"]
        for key, name in (names | ({"solver": solver} if solver else {})).items():
            score = {column: saved[column].get(key, 0) for column in ("points", "gained")}
            seat = self._owner(key) | score | {"is_removed": key in saved["removed"]}
            self._insert("seats", room=room, name=name, **seat)
        for its_number, puzzle in enumerate(saved["puzzles"], 1):
            has_ended = its_number < number + (saved["phase"] != "playing")
            round_ = self._insert(
                "room_rounds",
                room=room,
                number=its_number,
                puzzle=packed(puzzle, is_sealed=True),
                entry=self._entry(lesson, puzzle),
                has_ended=has_ended,
            )
            for key, game in self.saved[f"room {code}"].items() if its_number == number else ():
                if key in saved["names"]:
                    place = {"slot": f"round {round_}", "room_round": round_, "allows_hints": False}
                    self._add_round(game, **place, **self._owner(key, lesson, puzzle))

    def add_lone_round(self, player: str, kind: str, saved: Saved) -> None:
        deal, language = saved["deal"], saved["letters"].get("language", "en")
        slots = {"duel": f"duel {language}", "dare": deal["source"]}
        sender = deal["title"].removeprefix("A dare from ") if kind == "dare" else ""
        slot = slots.get(kind, f"daily {language} {deal['day']}")
        sender = sender.removeprefix("your friend")
        self._add_round(saved, player=player, slot=slot, sender=sender)

    def add_fiction(self, player: str, language: str, saved: Saved) -> None:
        """A finished one is in `games` already, under no key that names it."""
        if saved["won"] or saved["gave_up"] or len(saved["history"]) == 10:
            return
        moves = _hints(saved["hints"], has_hidden_clue=False)
        for word, clue, tile, _ in saved["history"]:
            moves.append(Move("answer", f"{word} {clue}"))
            moves += [] if tile is None else [Move("token", str(tile))]
        deal = Deal(new_key(), player, FICTION, Puzzle(saved["secret"]), language)
        terms = {"letter": saved["letter"], "librarian": "random", "slot": f"fiction {language}"}
        self._add_game(replace(deal, **terms), moves)

    def add_paused_daily(
        self, player: str, day: int, tries: int, moves: str, hints: int, mode: str
    ) -> None:
        """Its row stayed after the game was over, and a guest's round was saved as well."""
        language = mode.partition(" ")[2] or "en"
        slot = f"daily {language} {day}"
        query = (
            "SELECT 1 FROM games WHERE (player, mode, day) = (?1, ?2, ?3) "
            "UNION SELECT 1 FROM deals WHERE (player, slot) = (?1, ?4)"
        )
        if self.database.execute(query, (player, mode, day, slot)).fetchone():
            return
        query = "SELECT rating FROM games WHERE player = ? AND rated ORDER BY rated DESC"
        (rating,) = self.database.execute(query, (player,)).fetchone() or (FIRST_RATING,)
        puzzle = daily_in(language_named(language), FIRST_DAY + timedelta(day - 1))
        deal = Deal(key_of_slot(player, slot), player, mode, puzzle, language, tries=tries, day=day)
        source = "mixed" if language == "en" else f"mixed ({language})"
        opponent = Opponent("matched", rating, seed=day)
        deal = replace(deal, slot=slot, source=source, opponent=opponent)
        deal = replace(deal, is_bundled=True, hides_clue=True)
        self._add_game(deal, _hints(hints, bool(puzzle.hint)) + _guesses(moves.splitlines()))

    def add_browsers(self) -> None:
        """Only a file that a server has used has any: a guest was named by a cookie's digest."""
        query = (
            "SELECT player FROM games UNION SELECT player FROM deals "
            "UNION SELECT player FROM seats UNION SELECT browser FROM sign_ins"
        )
        for (name,) in self.database.execute(query).fetchall():
            if re.fullmatch("[0-9a-f]{32}", str(name)):
                self._insert("browsers", key=name, seen=self.now)

    def _owner(self, key: str, lesson: str = "", puzzle: list[str] | None = None) -> Saved:
        pupil = self.pupils.get(key)
        owner = {"player": pupil_player(pupil) if pupil else key, "pupil": pupil}
        return owner | ({"entry": self._entry(lesson, puzzle)} if puzzle else {})

    def _entry(self, lesson: str, puzzle: list[str]) -> int | None:
        return next((n for n, clue in self.entries[lesson, puzzle[0]] if clue == puzzle[2]), None)

    def _add_round(self, saved: Saved, **terms: Any) -> None:
        old, theirs, opponent = saved["deal"], saved["opponent"], None
        if theirs:
            moves = None if theirs["moves"] is None else tuple(_guesses(theirs["moves"]))
            opponent = Opponent(theirs["name"], theirs["rating"], theirs["seed"], moves)
        same = ("mode", "source", "deck", "is_private", "hides_clue", "day")
        terms |= {name: old[name] for name in same} | saved["letters"]
        deal = Deal(
            saved["key"],
            puzzle=Puzzle(*old["puzzle"]),
            tries=saved["tries"],
            keyboard=tuple(saved["keyboard"]),
            has_notes=saved["has_notes"],
            is_bundled=old["hides_clue"],
            unranked=Unranked.PLAYED_BEFORE if old["unranked_reason"] else "",
            opponent=opponent,
            **terms,
        )
        hints = _hints(saved["hints"][0], deal.hides_clue and bool(deal.puzzle.hint))
        # Giving up changes nothing in a game that its guesses have ended.
        ending = [Move("give up")] if saved["over"] else []
        self._add_game(deal, hints + _guesses(saved["moves"]) + ending)

    def _add_game(self, deal: Deal, moves: list[Move]) -> None:
        stage = Stage.BEGUN if moves else Stage.DEALT
        if moves[-1:] == [Move("give up")]:
            stage = Stage.OVER if deal.opponent and deal.opponent.is_pending else Stage.SETTLED
        same = ("key", "player", "slot", "pupil", "entry", "room_round")
        columns = {name: getattr(deal, name) for name in same}
        terms = packed(replace(deal, dealt=self.now), deal.is_private)
        row = self._insert("deals", **columns, stage=stage, dealt=self.now, terms=terms)
        for number, move in enumerate(moves):
            text = sealed_move(deal, move).text
            self._insert("moves", deal=row, number=number, kind=move.kind, text=text, time=0)

    def _insert(self, table: str, **columns: object) -> int:
        names = ", ".join(name.rstrip("_") for name in columns)
        query = f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(columns))})"
        return self.database.execute(query, tuple(columns.values())).lastrowid or 0
