"""A class: its roster, and which of its pupils is at each browser."""

from collections.abc import Sequence
from typing import NamedTuple

from phrasehang import limits
from phrasehang.errors import Refusal
from phrasehang.language.letters import LetterRules
from phrasehang.play.names import checked_name
from phrasehang.play.views import Message
from phrasehang.records.cards import update_card
from phrasehang.records.codes import CLASS_LENGTH, PUPIL_LENGTH, new_code
from phrasehang.records.database import ServerDatabase
from phrasehang.records.store import Records
from phrasehang.records.transcripts import pupil_player


class Class(Message, frozen=True):
    id: int
    code: str
    name: str  # empty if it is only the pupils of one lesson, and goes when that does
    is_open: bool  # to anyone who has its link, and gives a name


class Pupil(NamedTuple):
    id: int
    class_id: int
    code: str  # with which they sign in
    name: str


class Classes:
    def __init__(self, records: Records, database: ServerDatabase) -> None:
        self.records, self.database = records, database

    def classes(self, where: str = "1", *values: object) -> list[Class]:
        query = f"SELECT id, code, name, is_open FROM classes WHERE {where} ORDER BY id"
        rows = self.database.rows(query, *values)
        return [Class(id_, code, name, bool(is_open)) for id_, code, name, is_open in rows]

    def with_id(self, class_id: int) -> Class:
        for found in self.classes("id = ?", class_id):
            return found
        raise Refusal("Nothing has that code. Check it, or ask the host.", 404)

    def pupils(self, where: str, *values: object) -> list[Pupil]:
        query = f"SELECT id, class, code, name FROM pupils WHERE {where} ORDER BY id"
        return [Pupil(*row) for row in self.database.rows(query, *values)]

    def roster(self, class_id: int) -> list[Pupil]:
        return self.pupils("class = ?", class_id)

    def create(self, name: str = "", pupils: Sequence[str] = ()) -> Class:
        """One that starts with a roster is closed to other names."""
        with self.database.writing():
            if name and len(self.classes("name != ''")) >= limits.CLASSES:
                raise Refusal("There are too many classes. Delete one first.", 409)
            about = {"code": new_code(CLASS_LENGTH), "name": name, "is_open": not pupils}
            class_id = self.database.insert("classes", **about)
            self.add_pupils(class_id, pupils)
            return self.with_id(class_id)

    def change(self, class_id: int, name: str, is_open: bool) -> None:
        query = "UPDATE classes SET name = ?, is_open = ? WHERE id = ?"
        self.database.run(query, name, is_open, class_id)

    def erase(self, class_id: int) -> None:
        """With its pupils, its lessons and their games."""
        self.database.erase("DELETE FROM classes WHERE id = ?", class_id)

    # The roster.

    def add_pupils(self, class_id: int, names: Sequence[str]) -> None:
        """The teacher's own list: all of it, or none."""
        with self.database.writing():
            taken = [pupil.name for pupil in self.roster(class_id)]
            for name in names:
                taken.append(checked_name(name, taken, is_trusted=True))
                self._add(class_id, taken[-1])

    def enrol(self, browser: str, class_id: int, name: str, letters: LetterRules) -> Pupil:
        """The pupil at this browser: the one who is signed in there, or else a new one."""
        with self.database.writing():
            if pupil := self.pupil_at(browser, class_id):
                return pupil
            if not self.with_id(class_id).is_open:
                raise Refusal("Sign in with the code on your card.", 403)
            from_here = self.pupils("class = ? AND enrolled_from = ?", class_id, browser)
            if len(from_here) >= limits.PUPILS_A_BROWSER:
                raise Refusal("Too many pupils have joined from this browser. Ask for a code.", 409)
            name = checked_name(name, (each.name for each in self.roster(class_id)), letters)
            pupil = self._add(class_id, name, browser)
            self.sign_in(browser, pupil)
            return pupil

    def rename(self, pupil: Pupil, name: str) -> None:
        with self.database.writing():
            others = (each.name for each in self.roster(pupil.class_id) if each.id != pupil.id)
            name = checked_name(name, others, is_trusted=True)
            self.database.run("UPDATE pupils SET name = ? WHERE id = ?", name, pupil.id)
            self.database.run("UPDATE seats SET name = ? WHERE pupil = ?", name, pupil.id)

    def merge(self, double: Pupil, kept: Pupil) -> None:
        """`kept` takes over the other's games and browsers, and the other is erased."""
        database, owner = self.database, (pupil_player(kept.id), kept.id, double.id)
        with database.writing():
            cards = database.rows("SELECT entry, is_reversed FROM cards WHERE pupil = ?", double.id)
            for table in ("deals", "games", "seats"):  # of two seats in one room, one is left
                query = f"UPDATE OR IGNORE {table} SET player = ?, pupil = ? WHERE pupil = ?"
                database.run(query, *owner)
            database.run("UPDATE sign_ins SET pupil = ? WHERE pupil = ?", kept.id, double.id)
            database.run("UPDATE seats SET name = ? WHERE pupil = ?", kept.name, kept.id)
            for entry, is_reversed in cards:
                update_card(self.records, kept.id, entry, is_reversed)
            self.erase_pupil(double)

    def renew_code(self, pupil: Pupil) -> None:
        """The old code stops working, and so does every browser that was signed in."""
        with self.database.writing():
            query = "UPDATE pupils SET code = ? WHERE id = ?"
            self.database.run(query, new_code(PUPIL_LENGTH), pupil.id)
            self.database.run("DELETE FROM sign_ins WHERE pupil = ?", pupil.id)

    def erase_pupil(self, pupil: Pupil) -> None:
        self.database.erase("DELETE FROM pupils WHERE id = ?", pupil.id)

    def _add(self, class_id: int, name: str, browser: str = "") -> Pupil:
        count = self.database.value("SELECT count(*) FROM pupils WHERE class = ?", class_id)
        if count >= limits.PLAYERS_A_ROOM:
            raise Refusal("This class is full.", 409)
        code = new_code(PUPIL_LENGTH)
        about = {"code": code, "name": name, "enrolled_from": browser}
        return Pupil(self.database.insert("pupils", class_=class_id, **about), class_id, code, name)

    # Who is at a browser.

    def pupil_at(self, browser: str, class_id: int) -> Pupil | None:
        signed_in = "id = (SELECT pupil FROM sign_ins WHERE browser = ? AND class = ?)"
        return next(iter(self.pupils(signed_in, browser, class_id)), None)

    def is_signed_in(self, browser: str, pupil: int) -> bool:
        query = "SELECT 1 FROM sign_ins WHERE browser = ? AND pupil = ?"
        return bool(self.database.value(query, browser, pupil))

    def was_removed(self, browser: str, class_id: int) -> bool:
        query = "SELECT 1 FROM sign_ins WHERE browser = ? AND class = ? AND pupil IS NULL"
        return bool(self.database.value(query, browser, class_id))

    def joined_at(self, browser: str) -> list[Class]:
        signed_in = "SELECT class FROM sign_ins WHERE browser = ? AND pupil IS NOT NULL"
        return self.classes(f"id IN ({signed_in})", browser)

    def sign_in(self, browser: str, pupil: Pupil) -> None:
        query = "REPLACE INTO sign_ins VALUES (?, ?, ?)"
        self.database.run(query, browser, pupil.class_id, pupil.id)

    def sign_out(self, browser: str, class_id: int) -> None:
        self.database.run("DELETE FROM sign_ins WHERE browser = ? AND class = ?", browser, class_id)
