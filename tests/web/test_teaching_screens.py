"""Classes and lessons in Chromium: the teacher's screens, the pupil's, and what is printed."""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from browsing import (
    LAPTOP,
    MARKUP,
    PHONE,
    SIDEWAYS,
    answer,
    assert_in_sight,
    board_text,
    control,
    double_tap,
    enter,
    press,
    said,
    see,
    tap,
)
from playwright.sync_api import expect

from phrasehang import limits

CASES = Path(__file__).parents[1] / "files" / "cases"
WORDS = [("el perro", "the dog"), ("la cigüeña (f.)", "the stork"), ("la casa", "the house")]
LONG_NOTE = "ir (voy, vas, va, vamos, vais, van; irregular in nearly every tense)", "to go"
# A device's voices, of which the first would send the word to another host.
VOICES = """
window.spoken = [];
const voices = [
    {lang: "es-ES", name: "remote", localService: false, default: true},
    {lang: "es_MX", name: "local", localService: %s},
];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", {value: {
    getVoices: () => voices, cancel() {}, speak: ({text, voice}) => spoken.push([text, voice.name]),
}});
"""


@pytest.fixture(scope="module")
def teacher(site):
    return site.host()


def new_lesson(teacher, pairs=WORDS, **terms):
    entries = [{"phrase": phrase, "clue": clue} for phrase, clue in pairs]
    terms = {"title": "Animales", "language": "es"} | terms
    return teacher.ask("/lessons", entries=entries, **terms)["code"]


def new_class(teacher, *names):
    """Its code, and each pupil's."""
    code = teacher.ask("/classes", name="Spanish 7b", pupils=names)["code"]
    return code, {name: own for _, _, own, name in teacher.ask(f"/classes/{code}/sheet")["pupils"]}


def entries_of(teacher, code):
    return [(e["phrase"], e["clue"]) for e in teacher.ask(f"/lessons/{code}/sheet")["entries"]]


def code_in(page):
    return page.url.split("/#/")[1].split("/")[1]


def play(site, code, who, *games):
    pupil = site.guest()
    pupil.ask(f"/lessons/{code}/join", who)
    for guesses in games:
        pupil.play(pupil.ask(f"/lessons/{code}/next", {})["game"], *guesses)


def downloaded(page, target):
    with page.expect_download() as download:
        target.click()
    return download.value.path()


def test_from_a_class_and_a_list_to_the_marks(browse, check_page):
    host = browse("teach", host=True, timezone_id="Pacific/Auckland")
    see(host, "Paste a list of words"), check_page(host, "teach-empty")
    press(host, "New class")
    host.get_by_label("Name of the class").fill("Spanish 7b")
    host.get_by_label("The pupils' names").fill(f"Ada\tLovelace\n\nBo\n{MARKUP}\nbo")
    see(host, "bo is there twice"), check_page(host, "new-class")
    host.get_by_label("The pupils' names").fill(f"Ada\tLovelace\n\nBo\n{MARKUP}\n")
    press(host, "Make the class"), see(host, "3 pupils"), press(host, "Ada Lovelace")
    card = host.locator(".own-code code").text_content()
    check_page(host, "pupil-dialog"), host.keyboard.press("Escape"), press(host, "New lesson")
    host.get_by_label("Paste a list").fill("the dog, el perro\nthe stork, la cigüeña")
    see(host, "guess “the dog”"), press(host, "Swap the languages"), see(host, "guess “el perro”")
    host.get_by_label("Paste a list").press_sequentially("\nthe house, la casa")
    see(host, "3 entries. Pupils will see “the dog” and guess “el perro”")
    host.get_by_label("Title").fill("Animales")
    host.get_by_label("To be done by").fill("2999-01-05")
    host.reload(), see(host, "guess “el perro”")
    press(host, "Make the lesson"), see(host, "Choose the language")
    host.get_by_label("Language to guess in").select_option("es")
    check_page(host, "new-lesson")
    control(host, "Make the lesson").dblclick(), see(host, "Due by January 5, 2999")

    ada = browse(f"pupil/{card}", size=PHONE)
    see(ada, "3 puzzles for today"), check_page(ada, "class")
    assert card not in ada.url and "Bo" not in ada.locator("main").inner_text()
    expect(ada.locator(".lesson-door")).to_have_count(1)
    tap(control(ada, "Start")), see(ada, "the dog")
    assert_in_sight(ada.locator(".keyboard"), ada.locator(".titles")), check_page(ada, "lesson")
    tap(ada.locator(".key", has_text="Z")), see(ada, "There is no Z")
    answer(ada, "el pecho"), see(ada, "That is not it"), tap(control(ada, "Cancel"))
    ada.keyboard.type("elpro"), see(ada, "Solved!"), check_page(ada, "lesson-solved")
    ada.reload(), see(ada, "Solved!")
    double_tap(control(ada, "Next puzzle")), see(ada, "the stork")
    assert board_text(ada) == "__ _______" and ada.locator(".miss, .hit").count() == 0
    ada.go_back(), see(ada, "2 puzzles for today")

    expect(host.get_by_role("row", name="Ada Lovelace")).to_contain_text("Begun1/3")
    check_page(host, "results")
    press(host, "Hardest entries"), see(host, "Wrong answersel pecho"), see(host, "Wrong lettersZ")
    check_page(host, "hardest")
    press(host, "Every result"), host.reload(), see(host, "solved 2"), check_page(host, "grid")
    press(host, "Download"), check_page(host, "download")
    games = host.get_by_role("group", name="A row for each game").get_by_text("CSV")
    text = downloaded(host, games).read_text(encoding="utf-8-sig")
    assert "Ada Lovelace,el perro,the dog,forward,won,2,z,el pecho" in text
    host.keyboard.press("Escape"), press(host, "Spanish 7b"), see(host, "Begun 1/3")
    check_page(host, "roster"), press(host, "Lessons"), see(host, "Animales")
    check_page(host, "teach")


def test_editing_keeps_results_and_loses_nothing_to_a_reload_or_another_tab(
    browse, check_page, site, teacher
):
    code = new_lesson(teacher, [("el pero", "the dog"), *WORDS[1:]])
    play(site, code, {"name": "Ada"}, ["el pero"])
    host = browse(f"edit/{code}", host=True)
    other = host.context.new_page()
    other.goto(host.url), other.get_by_label("Title").fill("From the other tab")
    host.get_by_label("To guess 1").fill("el perro")
    press(host, "Move entry 1 down"), host.keyboard.press("Enter")
    press(host, "Remove entry 1"), press(host, "Undo the removal"), press(host, "Remove entry 2")
    press(host, "Paste more"), host.get_by_label("Paste a list").fill("el gato\tthe cat")
    see(host, "1 entry."), press(host, "Add")
    host.get_by_label("Clue 3").press("Enter"), host.keyboard.type("1984")
    host.locator(".handle").nth(2).drag_to(host.locator(".handle").first)
    host.reload(), see(host, "Your unsaved changes are back")
    press(host, "Save"), see(host, "There are no letters to guess"), check_page(host, "edit")
    expect(host.get_by_label("To guess 4")).to_be_focused()
    host.get_by_label("To guess 4").fill(""), press(host, "Save"), see(host, "1/3")
    assert entries_of(teacher, code) == [("el gato", "the cat"), WORDS[1], WORDS[0]]
    press(other, "Save"), see(other, "changed in another tab"), check_page(other, "conflict")
    press(other, "Keep the other version")
    expect(other.get_by_label("To guess 1")).to_have_value("el gato")

    press(host, "More"), press(host, "Paste result codes"), check_page(host, "result-codes")
    (
        host.keyboard.press("Escape"),
        press(host, "More"),
        press(host, "Make a copy"),
        press(host, "Make the lesson"),
    )
    see(host, "No pupil has joined yet"), check_page(host, "results-empty")
    assert code_in(host) != code and entries_of(teacher, code_in(host)) == entries_of(teacher, code)
    press(host, "More"), press(host, "Move to the archive"), see(host, "is in the archive")
    see(browse(f"lesson/{code_in(host)}"), "put this lesson away")


@pytest.mark.parametrize("mover", [0, 1])
def test_two_tabs_keep_the_changes_of_both_unless_they_clash(browse, teacher, mover):
    code = new_lesson(teacher, [("el pero", "the dgo"), *WORDS[1:], ("el sol", "the sun")])
    ids = [entry["id"] for entry in teacher.ask(f"/lessons/{code}/sheet")["entries"]]
    first, second, third = tabs = [browse(f"edit/{code}", host=True) for _ in range(3)]
    first.get_by_label("To guess 1").fill("el perro"), press(first, "Remove entry 4")
    second.get_by_label("Clue 1").fill("the dog"), second.get_by_label("Title").fill("Both")
    third.get_by_label("Clue 4").fill("the sunshine")
    press(tabs[mover], "Move entry 3 up")
    for tab in (first, second):
        press(tab, "Paste more"), tab.get_by_label("Paste a list").fill("el gato\tthe cat")
        see(tab, "1 entry."), press(tab, "Add")
    press(first, "Save"), see(first, "No pupil has joined yet")
    second.reload(), press(second, "Save"), press(second, "Keep the changes of both")
    see(second, "No pupil has joined yet")
    sheet = teacher.ask(f"/lessons/{code}/sheet")
    assert entries_of(teacher, code) == [WORDS[0], WORDS[2], WORDS[1], ("el gato", "the cat")]
    assert [entry["id"] for entry in sheet["entries"][:3]] == [ids[0], ids[2], ids[1]]
    assert sheet["lesson"]["title"] == "Both"
    press(third, "Save"), see(third, "changed in another tab")
    expect(control(third, "Keep the changes of both")).to_have_count(0)


def test_a_pupil_is_told_the_language_and_whether_accents_count(browse, teacher):
    class_, codes = new_class(teacher, "Ada")
    code = new_lesson(teacher, WORDS[:1], classCode=class_, direction="both", accents="strict")
    ada = browse(f"lesson/{code}", size=PHONE)
    enter(ada, "Your own code", "WRONG"), see(ada, "No pupil here has that code")
    enter(ada, "Your own code", codes["Ada"]), see(ada, "Spanish · Strict accents")
    assert ada.locator(".notices").text_content() == ""
    answer(ada, "el perro"), tap(control(ada, "Next puzzle")), see(ada, "English · Pick a letter")


def test_an_answer_that_is_wrong_by_its_accents_alone_is_called_so(browse, teacher):
    class_, codes = new_class(teacher, "Ada")
    code = new_lesson(teacher, [("el árbol", "the tree")], classCode=class_, accents="strict")
    ada = browse(f"lesson/{code}", size=PHONE)
    enter(ada, "Your own code", codes["Ada"])
    answer(ada, "el arbol"), see(ada, "Check the accents"), see(ada, "5 tries left")
    press(ada, "Cancel"), ada.reload(), answer(ada, "el abeto"), see(ada, "That is not it")


def test_the_preview_names_an_entry_that_lacks_its_clue(browse):
    host = browse("new-lesson", host=True)
    host.get_by_label("Paste a list").fill("uno - one\ndos – two\ntres - three\ncuatro four")
    see(host, "1 entry has no clue"), see(host, "cuatro four")


def test_the_preview_offers_the_terminals_choices_in_its_own_words(browse, check_page):
    host = browse("new-lesson", host=True)
    paste, preview = host.get_by_label("Paste a list"), host.locator(".preview")
    paste.fill("Land,Hauptstadt\nFrankreich,Paris\n# mehr\nItalien,Rom\n1984,Jahr")
    see(host, "guess “Land”"), see(host, "Line 3: Left out as a comment")
    see(host, "Line 5: “1984” is left out")
    host.get_by_label("The first row is headings").check(), see(host, "guess “Frankreich”")
    host.get_by_label("Column 2").select_option("category"), see(host, "with no clue")
    paste.fill("uno=one|dos=two|tres=three"), see(host, "uno")
    host.get_by_text("More ways to read it").click()
    for label, mark in (("Between entries", "|"), ("Between a word and its clue", "=")):
        host.get_by_label(label).select_option("other")
        host.locator(".mark-input").first.fill(mark)
    see(host, "3 entries. Pupils will see “one” and guess “uno”"), check_page(host, "preview")
    press(host, "Undo my choices"), expect(host.locator(".mark-input")).to_have_count(0)
    paste.fill("\n".join(f"perro {n},dog" for n in range(limits.LESSON_ENTRIES + 1)))
    see(host, "at most 500 entries")
    host.get_by_label("Choose a file").set_input_files(CASES / "cards-of-three-lines.txt")
    expect(host.get_by_label("It can be read in several ways")).to_be_visible()
    check_page(host, "preview-doubt")
    host.get_by_label("Choose a file").set_input_files(CASES / "russian-clues-cp1251.csv")
    see(host, "собака"), see(host, "choose another encoding below")
    expect(preview).not_to_contain_text("--")
    (
        host.get_by_label("Encoding").select_option("cp1252"),
        expect(preview).not_to_contain_text("собака"),
    )


def test_a_pupil_who_leaves_is_given_the_code_again_and_a_removed_one_is_told(
    browse, check_page, site, teacher
):
    code = new_lesson(teacher, [LONG_NOTE, *WORDS])
    play(site, code, {"name": "Ada L"}, ["ir"])
    ada, host = browse(f"lesson/{code}", size=PHONE), browse(f"results/{code}", host=True)
    see(ada, "Your name"), check_page(ada, "join"), enter(ada, "Your name", "Ada")
    see(ada, "to go"), check_page(ada, "long-note")
    note, tile = (ada.locator(each).first.bounding_box() for each in (".note", ".tile"))
    assert tile["height"] > 30 and note["height"] < 2 * tile["height"]
    (
        ada.set_viewport_size(SIDEWAYS),
        assert_in_sight(ada.locator(".keyboard"), ada.locator(".tiles")),
    )
    check_page(ada, "lesson"), ada.set_viewport_size(PHONE)
    tap(control(ada, "Ada")), tap(control(ada, "Not you?")), see(ada, "you need the code")
    tap(control(ada, "Sign out"))
    press(host, "Ada L"), press(host, "Merge with another pupil")
    host.get_by_label("The pupil to keep").select_option(label="Ada"), press(host, "Merge")
    expect(host.locator("tbody tr")).to_have_count(1), see(host, "1/4")
    press(host, "Ada"), enter(host, "Name", "Adalind"), press(host, "Adalind")
    tap(ada.get_by_text("I have a code of my own"))
    enter(ada, "Your own code", host.locator(".own-code code").text_content().lower())
    see(ada, "the dog"), see(ada, "Adalind")
    with closing(
        sqlite3.connect(Path(site.environment["PHRASEHANG_HOME"], "guests.sqlite"))
    ) as reader:
        reader.execute("BEGIN"), reader.execute("SELECT * FROM pupils").fetchall()
        press(host, "Delete"), see(host, "Delete Adalind?"), press(host, "Delete")
        see(host, "not off the disk yet")
    tap(ada.locator(".key").first), see(ada, "Your teacher has removed you")
    expect(host.locator("main")).not_to_contain_text("not off the disk yet")


@pytest.mark.parametrize("has_local_voice", [True, False])
def test_the_word_is_said_only_by_a_local_voice(browse, teacher, has_local_voice):
    code = new_lesson(teacher, [WORDS[1]], direction="both")
    page = browse(f"lesson/{code}")
    page.add_init_script(VOICES % str(has_local_voice).lower()), page.reload()
    enter(page, "Your name", "Ada")
    for secret, after in (
        ("la cigüeña", "1 puzzle for today"),
        ("the stork", "done for today"),
    ):
        answer(page, secret), see(page, after)
        expect(control(page, "Listen")).to_have_count(int(has_local_voice))
        if has_local_voice:
            press(page, "Listen"), page.locator(".ending h2").first.focus()
            assert page.evaluate("spoken.pop()") == ["la cigüeña", "local"]
        page.keyboard.press("Enter")


def test_the_worksheet_its_answers_and_the_cards_print_apart_and_fit(browse, check_page, teacher):
    class_, _ = new_class(teacher, "W" * 40, *(f"Pupil {n}" for n in range(15)))
    long = ("Donaudampfschifffahrtsgesellschaftskapitän und sein Schiff", "a long clue " * 8)
    code = new_lesson(teacher, [LONG_NOTE, long, *WORDS * 4], classCode=class_)
    host = browse(f"worksheet/{code}", host=True, color_scheme="dark")

    def pages_printed(name):
        """On A4 and on Letter. Nothing is wider than the narrower, and no control is printed."""
        check_page(host, name), host.emulate_media(media="print", color_scheme="dark")
        host.set_viewport_size({"width": 680, "height": 900})
        assert host.evaluate("document.documentElement.scrollWidth <= innerWidth")
        expect(host.locator("button:visible, a:visible")).to_have_count(0)
        folder, counts = os.environ.get("PHRASEHANG_SCREENSHOTS"), []
        for paper in ("A4", "Letter"):
            pdf = host.pdf(format=paper, path=folder and f"{folder}/{name}-{paper}.pdf")
            counts.append(len(re.findall(rb"/Type /Page\b", pdf)))
        host.emulate_media(media="screen"), host.set_viewport_size(LAPTOP)
        return counts

    see(host, "the stork")
    assert pages_printed("worksheet") == [1, 1] and "perro" not in host.content()
    press(host, "Answers"), see(host, "el perro – the dog")
    assert pages_printed("answers") == [1, 1] and host.locator(".box").count() == 0
    press(host, "Swap the languages"), see(host, "the dog – el perro")
    host.goto(host.url.split("#")[0] + f"#/cards/{class_}"), see(host, "Pupil 14")
    assert pages_printed("cards") == [2, 2]


def test_every_screen_fits_a_phone_and_is_translated(browse, check_page, site, teacher):
    class_, codes = new_class(teacher, "Ada", "Bo", "Maximiliana Featherstonehaugh")
    code = new_lesson(teacher, classCode=class_, due="2026-01-05", direction="both")
    play(site, code, {"pupil": codes["Ada"]}, ["z", "el pecho", "!"], ["la cigüeña"])
    host = browse(host=True, size=PHONE, locale="ru")
    screens = ["teach", f"roster/{class_}", f"cards/{class_}", f"invite/{class_}/class"]
    screens += [f"results/{code}{tab}" for tab in ("", "/hardest", "/grid")]
    for screen in (*screens, f"edit/{code}", f"worksheet/{code}", f"class/{class_}", "new-lesson"):
        (
            host.goto(f"{site.base}/#/{screen}"),
            host.locator(f".{screen.split('/')[0]}-page h1").wait_for(),
        )
        check_page(host, "ru-" + re.sub("/[A-Z0-9]+", "", screen).replace("/", "-"))
    host.get_by_label(
        said(host, "Paste a list: a word or phrase and its translation on each line")
    ).fill("кот;кошка")
    see(host, said(host, "How it was read")), check_page(host, "ru-preview")
    ada = browse(f"pupil/{codes['Ada']}", size=PHONE, locale="ru")
    see(ada, said(ada, "homework\x04Late")), check_page(ada, "ru-own-class")
    guest = browse(f"results/{code}")
    see(guest, "Only the host")


def test_the_largest_table_shows_a_page_at_a_time_and_polls_for_changes_alone(
    browse, site, teacher
):
    class_, codes = new_class(teacher, *(f"Pupil {n}" for n in range(limits.PLAYERS_A_ROOM)))
    code = new_lesson(
        teacher, [(f"word {n}", "") for n in range(limits.LESSON_ENTRIES)], classCode=class_
    )
    file = Path(site.environment["PHRASEHANG_HOME"], "guests.sqlite")
    with closing(sqlite3.connect(file, timeout=30)) as database, database:
        (lesson,) = database.execute("SELECT id FROM lessons WHERE code = ?", [code]).fetchone()
        count = database.execute(
            "INSERT INTO cards SELECT pupils.id, entry, 0, lesson, 1, 0, 1, 'won', 1, 1, 1, 1, 1, "
            "row_number() OVER () FROM tasks JOIN lessons ON lessons.id = lesson "
            "JOIN pupils USING (class) WHERE lesson = ?",
            [lesson],
        ).rowcount
        database.execute("UPDATE lessons SET changes = ? WHERE id = ?", [count, lesson])
    host = browse(f"results/{code}/grid", host=True)
    with host.expect_response(lambda reply: f"since={count}" in reply.url, timeout=120_000) as idle:
        see(host, "Entries 1–25 / 500")
    assert count == 125_000 and len(idle.value.body()) < 200 and host.locator("td").count() < 1000
    play(site, code, {"pupil": codes["Pupil 0"]}, ["!"])
    expect(host.locator("tbody td").first).to_have_class("lost")
    host.get_by_role("group", name="Pupils").get_by_label("Next page").click()
    see(host, "Pupil 35")
