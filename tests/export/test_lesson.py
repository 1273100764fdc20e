"""A lesson in one file, as a pupil plays it and as a teacher marks it."""

import base64
import csv
import io
import textwrap
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from browsing import MARKUP, PHONE, answer, board_text, control, double_tap, press, said, see
from playwright.sync_api import expect

from phrasehang.export import bundle
from phrasehang.export.results import tags_of
from phrasehang.puzzles.packs import MIXED, bundled_packs
from phrasehang.teaching.lessons import Entry
from phrasehang.web.catalogues import locales, messages_in

RUN_TIME = Path(__file__).parents[2] / ".ci/node_modules/scorm-again/dist/scorm12.min.js"
WORDS = "Word,Clue\nel niño,the boy\ncafé (m.),coffee\nel coche / el carro,the car\nrojo,red\n"
PLATFORM = """<!doctype html><script src="run-time.js"></script><script>
window.API = new Scorm12API({ logLevel: 5 });
API.loadFromJSON(JSON.parse(sessionStorage.cmi ?? "{}"));
window.errors = [];
const setValue = API.LMSSetValue.bind(API);
API.LMSSetValue = (...pair) => (setValue(...pair) === "true" ? "true" : errors.push(pair));
API.on("LMSFinish", () => (window.isFinished = true));
</script><iframe width="800" height="700" src="package/index.html"></iframe>"""


@pytest.fixture
def exported(cli, write, tmp_path):
    def exported(text=WORDS, *options, name="lesson.html"):
        output = tmp_path / name
        assert cli("export", write(text, "words.csv"), "--output", output, *options).status == 0
        return output

    return exported


def begin(page, name):
    page.locator("input").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".board")).to_be_visible()
    return page


def solve(page, *answers):
    for text in answers:
        answer(page, text), see(page, "Solved!"), page.keyboard.press("Enter")


def handed_in(page):
    press(page, said(page, "Hand in"))
    code = page.locator(".copyable input").input_value()
    page.keyboard.press("Escape")
    return code


def test_a_pupils_games_reach_the_table(exported, visit, cli, tmp_path):
    url = exported(WORDS, "--language", "es", "--accents", "strict", "--tries", "2").as_uri()
    page, words = begin(visit(url), "Zoë"), tmp_path / "words.csv"
    page.keyboard.type("n"), see(page, "N is there once."), page.reload(), see(page, "the boy")
    assert board_text(page) == "__ N___"
    solve(page, "eliño")
    first = handed_in(page)
    page.keyboard.type("e"), see(page, "There is no E."), answer(page, "cofé")
    see(page, "Not this time."), press(page, "Next puzzle"), see(page, "the car")
    page.keyboard.type("elcoh"), see(page, "2 of 4 solved")
    second = handed_in(page)
    assert page.asked == [url, url] and len(second) < 250

    mail = "\n".join(f"> {line}" for line in textwrap.wrap(second.upper(), 40))
    text = f"Hi! {first} and again {first}\n\n{mail}\nregards"
    assert cli("mark", words, "--json", input=first).json["games"] == 1
    marked = cli("mark", words, "--json", input=text).json
    assert [marked[name] for name in ("pupil", "puzzles", "solved", "games")] == ["Zoë", 4, 2, 3]
    assert marked["entries"][1]["moves"] == ["e", "cofé"]
    assert list(csv.reader(io.StringIO(cli("mark", words, "--csv", input=text).out)))[1:] == [
        ["el niño", "the boy", "Zoë", "1", "0", "0", "1"],
        ["café (m.)", "coffee", "Zoë", "1", "1", "2", "0"],
        ["el coche / el carro", "the car", "Zoë", "1", "0", "0", "1"],
        ["rojo", "red", "Zoë", "0", "0", "", ""],
    ]

    # A corrected file goes on from there: first what is new, and then what was missed.
    exported(WORDS.replace("rojo", "roja"), "--language=es", "--accents=strict", "--tries=2")
    page.reload(), see(page, "2 of 4 solved"), press(page, "Next puzzle"), solve(page, "roja")
    answer(page, "café"), see(page, "You have solved them all.")
    marked = cli("mark", words, "--json", input=f"{second} {handed_in(page)}").json
    assert [marked[name] for name in ("solved", "solved_first_time", "games")] == [4, 3, 5]


def test_pupils_and_lessons_share_a_browser(exported, visit):
    one, other = exported(), exported(WORDS, "--title", "Other", name="other.html")
    page = begin(visit(one.as_uri()), "Ada")
    solve(page, "el nino"), press(page, "Hand in"), press(page, "I am someone else")
    begin(page, "Bo"), see(page, "0 of 4 solved")
    page.goto(other.as_uri()), begin(page, "Ada"), see(page, "0 of 4 solved"), page.go_back()
    press(page, "Hand in"), see(page, "Finish a puzzle first."), press(page, "I am someone else")
    begin(page, "ada"), see(page, "1 of 4 solved")


def test_it_plays_with_no_storage(exported, visit, cli, tmp_path):
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})"
    page = visit(exported(WORDS, "--direction", "reverse").as_uri(), script=blocked)
    see(page, "cannot keep your progress"), begin(page, "Ada"), see(page, "Each miss costs a try.")
    expect(page.locator("dialog")).not_to_contain_text("duel")
    press(page, "Got it")
    see(page, "el niño"), solve(page, "the boy"), press(page, "Settings")
    page.get_by_label("Language of the pages").select_option("de")
    see(page, "1 von 4 gelöst"), page.keyboard.press("Escape")
    assert cli("mark", tmp_path / "words.csv", "--json", input=handed_in(page)).json["solved"] == 1


def test_a_phone_shows_each_screen_and_text_stays_text(exported, visit, check_page):
    markup = f"</script><!--<script>{MARKUP}"
    text = f"Word,Clue\nда,{markup}\nнет,b\n"
    lesson = exported(text, "--language", "ru", "--title", f"</title>{markup}")
    page = visit(lesson.as_uri(), PHONE, locale="ru")
    see(page, markup), check_page(page, "file-welcome"), begin(page, MARKUP)
    expect(page.locator(".clue")).to_have_text(markup)
    check_page(page, "file-playing")
    for letter in "ДА":
        double_tap(page.locator(".key", has_text=letter))
    check_page(page, "file-solved")
    double_tap(control(page, said(page, "Next puzzle")))
    expect(page.locator(".clue")).to_have_text("b")
    expect(page.locator(".key.miss, .key.hit, dialog, img")).to_have_count(0)
    press(page, said(page, "Hand in")), check_page(page, "file-hand-in")


def test_a_hundred_entries_are_small_and_masked(exported):
    puzzles = bundled_packs()[MIXED][::20][:100]
    data = exported("".join(f"{p.secret}\t{p.hint}\n" for p in puzzles)).read_bytes()
    assert len(data) < 300_000
    assert not [puzzle for puzzle in puzzles if f'"{puzzle.secret}"'.encode() in data]


def test_the_catalogues_read_as_the_server_reads_them():
    every = "\n".join(messages_in("de"))
    assert bundle.texts_in(every) == {locale: messages_in(locale) for locale in locales()}


def test_export_refuses_what_would_lose_a_file_or_a_flag(cli, write, exported, tmp_path):
    words, mine = write(WORDS, "words.csv"), write("<p>Mine", "mine.html")
    assert cli("export", words, "--output", mine).refused("not a lesson that export made")
    assert mine.read_text() == "<p>Mine"
    assert cli("export", words, "--output", tmp_path / "a").refused(".html or .zip")
    assert cli("export", "--output", mine).refused("give the list")
    assert cli("export", "--output", tmp_path / "a", "--tries", 3).refused("not for a site")
    long = write("Word\n" + "".join(f"word {n}\n" for n in range(501)))
    assert cli("export", long, "--output", tmp_path / "a.zip").refused("500")
    assert exported(name="a.zip") == exported(name="a.zip")


def test_export_says_whose_letters_the_pupils_get(cli, write, tmp_path):
    command = "export", write(WORDS, "words.csv"), "--output", tmp_path / "a.html"
    assert "guess in English." in cli(*command).out
    assert "guess in Spanish and English." in cli(*command, "--language=es", "--direction=both").out


def test_the_manifest_is_scorm_1_2(exported):
    package = zipfile.ZipFile(exported(WORDS, "--title", "<A & B>\x01", name="lesson.zip"))
    root = ElementTree.fromstring(package.read("imsmanifest.xml"))
    names = {"": "http://www.imsproject.org/xsd/imscp_rootv1p1p2"}
    assert root.tag == f"{{{names['']}}}manifest" and root.get("identifier")
    metadata, organizations, resources = root
    assert [each.text for each in metadata] == ["ADL SCORM", "1.2"]
    ((title, item),), (resource,) = organizations, resources
    assert organizations.get("default") == organizations[0].get("identifier")
    assert title.text == item.findtext("title", namespaces=names) == "<A & B>"
    assert item.get("identifierref") == resource.get("identifier")
    assert resource.get("type") == "webcontent"
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    listed = [file.get("href") for file in resource.findall("file", names)]
    assert package.namelist() == ["imsmanifest.xml", *listed] and resource.get("href") in listed


@pytest.fixture
def platform(tmp_path, host, visit):
    """A page with scorm-again's run-time, and the package in its frame."""
    if not RUN_TIME.exists():
        pytest.skip("scorm-again is not installed; run npm install in .ci")

    def platform(package):
        zipfile.ZipFile(package).extractall(tmp_path / "package")
        (tmp_path / "run-time.js").write_bytes(RUN_TIME.read_bytes())
        (tmp_path / "index.html").write_text(PLATFORM)
        return visit(host(tmp_path).url)

    return platform


def left(page, **changes):
    """What the platform has once the pupil has left. They then come back."""
    page.evaluate("document.querySelector('iframe').src = 'about:blank'")
    page.wait_for_function("window.isFinished")
    assert page.evaluate("errors") == []
    cmi = page.evaluate("JSON.parse(JSON.stringify(API.cmi))")
    core = {name: cmi["core"][name] for name in ("lesson_status", "score")} | {"entry": "resume"}
    stored = {"core": core, "suspend_data": cmi["suspend_data"]} | changes
    page.evaluate("cmi => sessionStorage.cmi = JSON.stringify(cmi)", stored)
    page.reload()
    return cmi


def type_in(page, keys):
    page.frames[1].locator("h1").click()
    page.keyboard.type(keys)


def test_a_platform_records_the_score_and_resumes(exported, platform):
    page = platform(exported(WORDS, name="lesson.zip"))
    type_in(page, "elnio"), see(page.frames[1], "1 of 4 solved"), type_in(page, "\ncx")
    see(page.frames[1], "There is no X.")
    core = left(page)["core"]
    assert (core["lesson_status"], core["exit"]) == ("incomplete", "suspend")
    assert [core["score"][name] for name in ("raw", "min", "max")] == ["25", "0", "100"]
    see(page.frames[1], "1 of 4 solved")
    expect(page.frames[1].locator(".key.miss")).to_have_count(1)
    for solved, keys in enumerate(("afe", "\nelcoh", "\nroj"), 2):
        type_in(page, keys), see(page.frames[1], f"{solved} of 4 solved")
    core = left(page)["core"]
    assert (core["lesson_status"], core["score"]["raw"]) == ("completed", "100")
    assert page.evaluate("Object.keys(localStorage)") == ["phrasehang knows the rules"]


def test_a_platform_has_room_for_500_entries_both_ways(exported, platform):
    text = "Word,Clue\n" + "".join(f"a {n},{n} a\n" for n in range(500))
    page = platform(exported(text, "--direction", "both", name="lesson.zip"))
    page.frames[1].locator(".board").wait_for()
    # All but the last are solved already, as three bytes each: the tag, and a set bit.
    tags = tags_of([Entry(f"a {n}", f"{n} a") for n in range(500)]).values()
    tried = b"".join((2 * tag + 1).to_bytes(3) for tag in list(tags)[:-1])
    left(page, suspend_data=f"1 {base64.b64encode(tried).decode()} null")
    see(page.frames[1], "999 of 1000 solved"), type_in(page, "a")
    see(page.frames[1], "You have solved them all.")
    assert len(left(page)["suspend_data"]) <= 4096
    see(page.frames[1], "1000 of 1000 solved")
