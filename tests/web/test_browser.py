"""Each job, in Chromium, on a phone's screen and a laptop's."""

import csv
from datetime import date

import pytest
from playwright.sync_api import expect

from phrasehang.puzzles.daily import daily_puzzle

MARKUP = "<img src=x onerror=alert(1)>"
sizes = pytest.mark.parametrize("phone", [True, False], ids=["phone", "laptop"])


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def see(page, text):
    expect(page.locator("body")).to_contain_text(text)


def answer(page, text):
    """By the keyboard alone."""
    expect(page.locator(".controls")).to_be_visible()
    page.keyboard.press("Enter")
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def join(page, name, label="Your name"):
    page.get_by_label(label).fill(name)
    page.keyboard.press("Enter")
    return page


@sizes
def test_playing_alone(browse, check_page, phone):
    page = browse(phone=phone, host=not phone)
    see(page, "Hangman with whole phrases"), check_page(page, "home")
    page.get_by_role("link", name="Play a duel").click()
    press(page, "Options"), check_page(page, "options")
    page.get_by_role("combobox", name="Pack").select_option("food")
    page.get_by_role("combobox", name="Picture").select_option("gallows")
    press(page, "Next puzzle"), see(page, "Food and drink")
    press(page, "E"), page.keyboard.type("qa")
    expect(page.get_by_role("button", name="q, miss")).to_be_visible()
    expect(page.locator(".lanes")).not_to_contain_text("getting ready")
    press(page, "Clue"), press(page, "Hint"), see(page, "Best letters:"), check_page(page, "duel")
    page.reload()
    expect(page.get_by_role("button", name="q, miss")).to_be_visible()
    press(page, "Give up"), press(page, "Give up"), see(page, "takes the duel")
    check_page(page, "duel-lost")
    press(page, "Review"), see(page, "Its chance"), check_page(page, "review")
    page.goto(page.url.replace("duel", "daily"))
    see(page, "Daily puzzle"), answer(page, daily_puzzle(date.today()).secret)
    see(page, "You take the duel"), check_page(page, "daily-won")
    assert "0/6 misses" in page.get_by_label("Your result").input_value()
    page.goto(page.url.replace("daily", "records"))
    see(page, "Against Rival: won 1"), check_page(page, "records")


@sizes
def test_fiction(browse, check_page, phone):
    page = browse("fiction", phone=phone)
    (
        see(page, "Guesses left: 10"),
        page.keyboard.type("qqqqq\n"),
        see(page, "not a five-letter word"),
    )
    for _ in range(5):
        page.keyboard.press("Backspace")
    page.keyboard.type("crane\n"), see(page, "Guesses left: 9")
    page.locator("button.cell").first.click(), see(page, "Tokens: 2")
    press(page, "Hint"), see(page, "Words left"), check_page(page, "fiction")
    press(page, "Give up"), press(page, "Give up"), see(page, "The word was")
    expect(page.locator(".grid small", has_text="✕")).to_have_count(1)


@sizes
def test_stumping_the_solver_and_getting_help(browse, check_page, phone):
    page = browse("stump", phone=phone)
    join(page, "Don't count your chickens", "Your phrase"), press(page, "Pause")
    for _ in range(5):
        press(page, "Forward")
    see(page, "It will guess"), see(page, "Likeliest phrases"), check_page(page, "stump")
    press(page, "To the end"), see(page, "The solver got it")
    page.goto(page.url.replace("stump", "help"))
    page.get_by_label("Word lengths").fill("5 3")
    page.get_by_label("Letter 1").click(), page.keyboard.type("th nky")
    see(page, "thank you"), check_page(page, "help")
    page.get_by_label("Letters that missed").fill("a")
    expect(page.locator(".of-phrases")).not_to_contain_text("thank")


@sizes
def test_a_dare_goes_by_a_link_and_comes_back_as_a_duel(browse, check_page, phone):
    ada = browse("dare", phone=phone)
    ada.get_by_label("Your phrase").fill("жук и ёж"), ada.get_by_label("A clue").fill(MARKUP)
    ada.get_by_role("combobox", name="Language", exact=True).select_option("ru")
    press(ada, "Make the link"), see(ada, "not encrypted"), check_page(ada, "dare")
    bo = browse(ada.get_by_label("The link").input_value(), phone=phone)
    see(bo, MARKUP), press(bo, "Ж"), press(bo, "Я"), press(bo, "Solve it")
    for letter in "ЖУКИЕЖ":
        bo.locator(".key", has_text=letter).click()
    check_page(bo, "answering"), press(bo, "Answer"), see(bo, "Solved!")
    press(bo, "Dare a friend"), join(bo, MARKUP)
    cy = browse(phone=phone)
    join(cy, bo.get_by_label("The link").input_value(), "Got a code?")
    answer(cy, "жук и еж"), see(cy, "You take the duel"), see(cy, f"Against {MARKUP}")


def test_a_room_with_three_guests_and_a_restart(browse, check_page, server):
    host = browse("host", host=True)
    host.get_by_text("Use my own phrases").click()
    host.get_by_label("One phrase a line").fill("Thank you very much; Gratitude\nJazz band; Music")
    host.get_by_role("combobox", name="The solver plays too").select_option("gentle")
    host.get_by_role("combobox", name="Clock").select_option("300")
    check_page(host, "new-room"), press(host, "Open the room")
    code = host.locator(".code").inner_text()
    ada, bo = (browse(f"room/{code}", phone=phone) for phone in (True, False))
    see(ada, "Your name"), check_page(ada, "joining")
    join(ada, "Ada"), join(bo, MARKUP), see(ada, "You are in"), see(host, MARKUP)
    check_page(host, "lobby")
    host.locator("#next").dblclick(delay=100), see(ada, "Gratitude")
    press(ada, "H"), see(ada, "Yes: 2"), check_page(ada, "racing")
    cy = browse(phone=True)
    join(cy, code.lower(), "Got a code?"), join(cy, "Cy"), see(cy, "Gratitude")
    server.stop(), press(ada, "U"), see(ada, "not answering"), server.start()
    see(ada, "Yes: 2 × U")
    answer(bo, "thank you very much"), see(bo, "Solved!"), see(host, "solved")
    assert host.locator(".tile.filled").count() == 0
    check_page(host, "projector"), press(host, "Remove Cy"), press(host, "Remove")
    see(cy, "has removed you"), press(host, "End the round"), see(ada, "Your place")
    expect(host.get_by_role("img", name="Thank you very much")).to_be_visible()
    check_page(ada, "round-over"), press(host, "Next round"), see(ada, "Music"), see(bo, "Music")
    answer(ada, "jazz band"), answer(bo, "jazz band")
    see(host, "Final scores"), check_page(host, "final")
    expect(host.locator(".scoreboard li").first).to_contain_text(MARKUP)


def test_a_lesson_from_paste_to_results(browse, check_page, tmp_path):
    host = browse("teach", host=True)
    words = "the dog, el perro\nthe stork, la cigüeña\nthe car, el coche / el carro\n"
    host.get_by_label("Paste a list").fill(words + "the year, el año (m.)")
    see(host, "guess “the dog”"), press(host, "⇄ Swap the languages"), see(host, "guess “el perro”")
    host.get_by_label("The first row is headings").check(), see(host, "Entries: 3")
    host.get_by_label("The first row is headings").uncheck(), see(host, "Entries: 4")
    host.get_by_label("Title").fill("Unidad 1")
    host.get_by_role("combobox", name="Language to guess in").select_option("es")
    expect(host.get_by_role("button", name="Make the lesson")).to_be_enabled()
    check_page(host, "new-lesson"), press(host, "Make the lesson")
    link = host.get_by_label("The link for your pupils").input_value()
    ada, bo = join(browse(link), "Ada"), join(browse(link), "=Bo")
    for pupil in (ada, bo):
        see(pupil, "the dog"), answer(pupil, "el perro"), press(pupil, "Next puzzle")
        see(pupil, "the stork"), pupil.keyboard.type("qwxzkj"), see(pupil, "Not this time")
    cy = browse(link, phone=True, locale="es-MX")
    join(cy, "Cy", "Tu nombre"), see(cy, "the dog")
    for letter in "ELÑ":
        cy.get_by_role("button", name=letter, exact=True).tap()
    expect(cy.locator(".key.miss")).to_have_text("Ñ"), check_page(cy, "lesson-es")
    cy.keyboard.type("pro"), see(cy, "¡Resuelto!")
    expect(host.locator("tbody tr").first).to_contain_text("la cigüeñathe stork2✕✕–")
    expect(host.locator("tbody tr").nth(1)).to_contain_text("el perrothe dog0✓✓✓ 1")
    check_page(host, "results")
    with host.expect_download() as download:
        host.get_by_role("link", name="Download CSV").click()
    rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == 13 and {row[2] for row in rows[1:]} == {"Ada", "'=Bo", "Cy"}
    host.get_by_role("link", name="Show the code alone").click()
    expect(host.locator(".invite-page .code")).to_be_visible()
    assert "perro" not in host.content()
    check_page(host, "invite"), host.go_back()
    host.get_by_role("link", name="Worksheet").click(), see(host, "Answers")
    assert "perro" not in host.locator(".sheet").first.inner_html()
    check_page(host, "worksheet")
    assert b"/Count 2" in host.pdf(path=tmp_path / "worksheet.pdf")


def test_a_question_about_a_list_is_asked_in_the_pages_language(browse, check_page):
    host = browse("teach", host=True, phone=True, locale="es")
    host.locator("textarea").fill("word,mot\ncat,chat\ndog,chien")
    see(host, "Cada columna es una categoría"), check_page(host, "list-question")
    press(host, "La primera fila es una entrada"), see(host, "«word»")


def test_the_first_page_does_not_wait_for_the_compiler(browse, server, home):
    server.stop(), (home / "cache" / "kernels").unlink(), server.start()
    page = browse("duel")
    see(page, "Pick a letter"), page.keyboard.type("e")
    expect(page.locator(".lanes")).not_to_contain_text("getting ready")
    press(page, "Clue"), press(page, "Hint"), see(page, "The solver is getting ready")
