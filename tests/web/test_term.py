"""A whole term through a real server, on a clock that the test moves."""

import csv
import threading
from contextlib import ExitStack, closing
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from conftest import Visitor

from phrasehang.serving import listen, server_for
from phrasehang.web.application import application
from phrasehang.web.site import Site

ZONE = "America/New_York"  # its clocks go forward on 14 March, in the last week
FIRST_MONDAY = date(2027, 1, 11)
PUPILS, WEEKS = [f"Pupil {number:02}" for number in range(30)], 10
WORDS = "perro gato casa libro mesa silla agua leche calle playa luna nube flor campo tren barco"
WORDS += " mano dedo pan queso"


class School:
    """It listens on one port, through every restart."""

    def __init__(self):
        self.port, self.now = 0, 0.0
        self.set_clock(FIRST_MONDAY, 8)
        self.start()

    def set_clock(self, day, hour, minute=0):
        self.now = datetime.combine(day, time(hour, minute), ZoneInfo(ZONE)).timestamp()

    def start(self):
        self.running = ExitStack()
        listener = self.running.enter_context(listen("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.base = f"http://127.0.0.1:{self.port}"
        self.site = self.running.enter_context(closing(Site("you", self.base, 1, lambda: self.now)))
        server = server_for(application(self.site, {"localhost"}), 30)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        self.running.callback(thread.join)
        self.running.callback(setattr, server, "should_exit", True)


@pytest.fixture
def school():
    school = School()
    yield school
    school.running.close()


@pytest.fixture
def visit(school):
    with ExitStack() as visitors:

        def visit():
            visitor = visitors.enter_context(Visitor(school.base))
            visitor.ask("/hello")
            return visitor

        yield visit


def table(teacher, path):
    text = teacher.get(f"/api{path}").content.decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


class Term:
    """It keeps its own account of what the marks should be."""

    def __init__(self, school, visit):
        self.school, self.teacher, self.random = school, visit(), Random(1)
        key = self.teacher.ask("/host/sign-in", token=school.site.access.token)["key"]
        self.teacher.headers["x-host-key"] = key
        self.code = self.teacher.ask("/classes", name="7b", pupils=PUPILS)["code"]
        self.path, self.pupils = f"/classes/{self.code}", {name: visit() for name in PUPILS}
        for card in self.teacher.ask(f"{self.path}/cards"):
            *_, code, name = card["pupil"]
            assert self.pupils[name].ask("/pupils/sign-in", pupil=code)["page"]["code"] == self.code
        self.answers, self.lessons, self.expected, self.games = {}, [], {}, 0

    def set_lesson(self, week, due):
        """Its first entry has a typo."""
        first, second = WORDS.split()[2 * week : 2 * week + 2]
        answers = {f"{week} first": f"{first}x", f"{week} second": second}
        entries = [{"phrase": phrase, "clue": clue} for clue, phrase in answers.items()]
        terms = {"title": f"Week {week}", "language": "es", "due": str(due), "timeZone": ZONE}
        made = self.teacher.ask("/lessons", entries=entries, classCode=self.code, **terms)
        self.answers |= answers
        self.lessons.append(f"/lessons/{made['code']}")

    def mend_typo(self, lesson):
        sheet = self.teacher.ask(f"{lesson}/sheet")
        first, second = sheet["entries"]
        first["phrase"] = self.answers[first["clue"]] = first["phrase"].removesuffix("x")
        self.teacher.ask(f"{lesson}/edit", sheet["lesson"] | {"entries": [second, first]})

    def work(self, name, lesson):
        """Until nothing in the lesson is due today. One game in five is lost."""
        pupil = self.pupils[name]
        seen = pupil.ask(f"{lesson}/next", {})
        while seen["progress"]["due"]:
            is_lost = self.random.random() < 0.2
            ended = pupil.play(seen["game"], "!" if is_lost else self.answers[seen["game"]["clue"]])
            assert ended["outcome"] == ("lost" if is_lost else "won")
            self.games += 1
            seen = pupil.ask(f"{lesson}/next", {})

    def due_today(self, name):
        return [each["progress"]["due"] for each in self.pupils[name].ask(self.path)["lessons"]]

    def run_week(self, week):
        monday = FIRST_MONDAY + timedelta(weeks=week)
        friday, school = monday + timedelta(4), self.school
        school.set_clock(monday, 8)
        self.set_lesson(week, friday)
        lesson = self.lessons[-1]
        idle, late, last_minute, caught, early, *rest = self.random.sample(PUPILS, len(PUPILS))
        self.work(early, lesson)
        begun = self.pupils[caught].play(self.pupils[caught].ask(f"{lesson}/next", {})["game"], "x")
        with_typo = self.answers[begun["clue"]]
        self.mend_typo(lesson)
        if week == WEEKS // 2:
            school.running.close(), school.start()
        assert self.pupils[caught].play(begun, with_typo)["outcome"] == "won"
        self.games += 1
        for name in (caught, *rest):
            self.work(name, lesson)
        school.set_clock(friday, 23, 59), self.work(last_minute, lesson)
        assert not self.teacher.ask(f"{lesson}/results")["isOverdue"]
        school.set_clock(friday + timedelta(1), 0, 1), self.work(late, lesson)
        self.expected |= {(f"Week {week}", name): ("finished", "0") for name in PUPILS}
        self.expected[f"Week {week}", late] = "finished", "1"
        self.expected[f"Week {week}", idle] = "not begun", "1"
        return early, late


def test_a_term_of_thirty_pupils_and_ten_lessons(school, visit):
    term = Term(school, visit)
    for week in range(WEEKS):
        early, late = term.run_week(week)
        # Monday's words have fallen due by Saturday, and those of a minute ago have not.
        assert term.due_today(early)[-1] == 2 and term.due_today(late)[-1] == 0
        term.work(early, term.lessons[-1])
        assert term.due_today(early)[-1] == 0
    assert sum(map(bool, term.due_today(late))) >= WEEKS - 2
    marks = table(term.teacher, f"{term.path}/marks.csv")
    assert {(m["lesson"], m["pupil"]): (m["status"], m["late"]) for m in marks} == term.expected
    games = [game for path in term.lessons for game in table(term.teacher, f"{path}/games.csv")]
    assert len(games) == sum(int(mark["games"]) for mark in marks) == term.games
    assert {game["phrase"] for game in games} == set(WORDS.split())
    assert {"2027-01-15 23:59:00", "2027-03-20 00:01:00"} <= {game["finished"] for game in games}
    for name, pupil in term.pupils.items():
        assert [other for other in PUPILS if other in pupil.heard] == [name]
