"""A lesson that leaves the server as a file, and comes back as codes."""

import csv
import io
import zipfile

from browsing import PHONE, answer, enter, press, see

from tests.export.handed_in import ELSEWHERE, FIRST, LATER, WORDS

ENTRIES = [
    dict(zip(("phrase", "clue"), line.split(","), strict=True)) for line in WORDS.splitlines()[1:]
]


def table(host, code):
    rows = csv.DictReader(io.StringIO(host.attempt(f"/lessons/{code}/results.csv").text[1:]))
    return {
        (row["pupil"], row["clue"]): (row["games"], row["lost"])
        for row in rows
        if row["games"] != "0"
    }


def test_pasted_codes_reach_the_table_once(server):
    host = server.host()
    code, twin = (host.ask("/lessons", entries=ENTRIES, language="es")["code"] for _ in range(2))
    server.guest().ask(f"/lessons/{code}/join", name="zoë")
    path = f"/lessons/{code}/codes"
    assert server.guest().attempt(path, text=FIRST).status_code == 403
    marked = host.ask(path, text=f"{FIRST} {FIRST} {LATER[:-5]}")
    assert marked["pupils"] == [{"name": "Zoë", "isNew": False, "games": 2, "leftOut": 0}]
    assert [(each["cause"], each["name"]) for each in marked["skipped"]] == [("damaged", "Zoë")]
    assert [host.ask(path, text=LATER + ELSEWHERE)["pupils"][0]["games"] for _ in "ab"] == [3, 0]
    assert table(host, code) == {
        ("zoë", "the boy"): ("2", "1"),
        ("zoë", "bank"): ("1", "0"),
        ("zoë", "bench"): ("2", "1"),
    }
    assert host.ask(f"/lessons/{twin}/codes", text=FIRST)["pupils"][0]["isNew"]
    assert set(table(host, twin)) == {("Zoë", "the boy"), ("Zoë", "bank")}
    package = zipfile.ZipFile(io.BytesIO(host.attempt(f"/lessons/{code}/lesson.zip").content))
    assert package.namelist() == ["imsmanifest.xml", "index.html"]
    assert server.guest().attempt(f"/lessons/{code}/lesson.html").status_code == 403


def test_a_game_that_the_table_keeps_is_not_said_to_be_left_out(server):
    host = server.host()
    early, late = (host.ask("/lessons", entries=ENTRIES, language="es")["code"] for _ in range(2))
    host.ask(f"/lessons/{early}/codes", text=FIRST)
    for code, left_out in ((early, 0), (late, 1)):
        sheet = host.ask(f"/lessons/{code}/sheet")
        sheet["entries"][0]["phrase"] = "un niño"
        host.ask(f"/lessons/{code}/edit", sheet["lesson"] | {"entries": sheet["entries"]})
        assert host.ask(f"/lessons/{code}/codes", text=FIRST)["pupils"][0]["leftOut"] == left_out
        assert (("Zoë", "the boy") in table(host, code)) == (not left_out)


def test_the_teachers_file_comes_back_to_their_page(site, browse, chromium, check_page, tmp_path):
    rules = {"title": "Unit 3", "language": "es", "direction": "reverse", "tries": 3}
    code = site.host().ask("/lessons", entries=ENTRIES, **rules)["code"]
    teacher = browse(f"results/{code}", host=True, size=PHONE)
    press(teacher, "More"), press(teacher, "Save as a file"), check_page(teacher, "homework-file")
    with teacher.expect_download() as saving:
        press(teacher, "Save the file")
    assert saving.value.suggested_filename == "Unit 3.html"
    saving.value.save_as(tmp_path / "lesson.html")

    with chromium.new_page() as pupil:
        pupil.goto((tmp_path / "lesson.html").as_uri()), enter(pupil, "Your name", "Ada")
        press(pupil, "Got it"), see(pupil, "3 tries left"), answer(pupil, "the boy")
        see(pupil, "Solved!"), press(pupil, "Hand in")
        result = pupil.get_by_label("Your result code").input_value()

    press(teacher, "Close"), press(teacher, "More"), press(teacher, "Paste result codes")
    teacher.get_by_label("The pupils' codes").fill(f"Hello! {result}\n{FIRST[:-9]}")
    press(teacher, "Add to the table"), see(teacher, "Ada · 1 new game · added to the class")
    see(teacher, "That code is damaged"), check_page(teacher, "homework-codes")
    press(teacher, "Close"), see(teacher, "Ada"), check_page(teacher, "homework-table")
    assert table(site.host(), code) == {("Ada", "the boy"): ("1", "0")}
