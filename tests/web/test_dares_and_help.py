"""Dares both ways, codes, the helper and stumping the solver, in Chromium."""

import re

import pytest
from browsing import (
    MARKUP,
    PHONE,
    answer,
    assert_in_sight,
    control,
    double_tap,
    enter,
    key,
    press,
    see,
    see_board,
)
from playwright.sync_api import expect

from phrasehang.language.letters import PLAIN
from phrasehang.play import codes
from phrasehang.play.replay import rules_for


def link_in(page):
    press(page, "Make the link")
    return page.get_by_label("The link for your friend").input_value()


def code_for(phrase, clue="", sender=""):
    return codes.encode(codes.new_dare(phrase, "", clue, rules_for(PLAIN, 6), sender))


def test_a_dare_goes_out_and_its_result_comes_back(browse):
    ada = browse("dare", size=PHONE)
    ada.get_by_label("Your phrase").fill("жук и уж"), ada.get_by_label("A clue").fill(MARKUP)
    ada.get_by_label("Your name").fill("Ada"), ada.get_by_label("Language").select_option("ru")
    stale = link_in(ada)
    ada.get_by_label("Your phrase").fill("жук и ёж")
    expect(ada.get_by_label("The link for your friend")).to_have_count(0)
    link = link_in(ada)
    assert link != stale

    bo = browse(link, size=PHONE)
    see(bo, "A dare from Ada"), see(bo, MARKUP)
    key(bo, "я").tap(), key(bo, "ж").tap(), see_board(bo, "Ж__ _ _Ж"), press(bo, "Solve it")
    for letter in "укие":
        key(bo, letter).tap()
    press(bo, "Answer"), see(bo, "Solved!"), bo.reload()
    double_tap(control(bo, "Send your result back")), bo.get_by_label("Your name").fill("Bo")

    ada.goto(link_in(bo))
    see(ada, "Bo solved your dare"), see_board(ada, "ЖУК И ЁЖ"), see(ada, "1 miss · 3 moves")
    expect(ada.locator(".chips li")).to_have_text(["Я miss", "Ж hit", "✓ Answer hit"])
    press(ada, "Send another dare"), expect(ada.get_by_label("Your name")).to_have_value("Ada")


def test_a_replay_is_marked_and_has_no_result_to_send(browse):
    page = browse(f"dare/{code_for('big dog')}")
    press(page, "Give up"), press(page, "Give up"), see(page, "You gave up.")
    press(page, "Play it again"), see(page, "This game is practice")
    answer(page, "big dog"), see(page, "Solved!"), see(page, "Practice")
    expect(control(page, "Send your result back")).to_have_count(0)


def test_a_finished_game_is_a_dare_that_a_friend_duels(browse):
    ada = browse("duel")
    press(ada, "Give up"), press(ada, "Give up"), press(ada, "Dare a friend")
    ada.get_by_label("Your name").fill("expert")  # which is also what an opponent is called
    secret, bo = ada.locator(".tiles").get_attribute("aria-label"), browse(link_in(ada))
    answer(bo, secret), see(bo, "You take the duel"), see(bo, "Only one side solved it.")
    see(bo, "Against expert: won 1")


def test_a_long_dare_can_be_answered(browse, check_page):
    phrase = " ".join(["the quick brown fox"] * 12)
    page = browse(f"dare/{code_for(phrase)}", size=PHONE)
    press(page, "Solve it"), check_page(page, "long-dare")
    page.keyboard.insert_text(phrase), page.keyboard.press("Enter"), see(page, "Solved!")


def test_peoples_words_keep_their_direction_and_are_not_translated_or_corrected(browse):
    page = browse(f"dare/{code_for('dog', 'חיה נאמנה!', 'דנה')}")
    expect(page.locator(".clue")).to_have_css("direction", "rtl")
    expect(page.locator("h1")).to_have_css("direction", "ltr")
    for part in (".tile", ".key", ".clue"):
        assert page.locator(part).evaluate_all("all => all.every(each => !each.translate)")
    for screen in ("home", "dare", "stump", "help"):
        page.goto(f"{page.url.partition('#')[0]}#/{screen}")
        page.locator(f".{screen}-page input").first.wait_for()
        assert page.locator("input:not([autocorrect=off][spellcheck=false])").count() == 0


def test_a_code_is_found_in_what_is_pasted(browse, site):
    page, code = browse(), code_for("big dog", sender="Ada")
    enter(page, "Got a code?", "   "), see(page, "Type a code first.")
    enter(page, "Got a code?", "no such thing"), see(page, "Nothing has that code.")
    for text in (f"{code.upper()}.", f"Try this: {site.base}/#/dare/{code} and tell me!"):
        enter(page, "Got a code?", text), see(page, "A dare from Ada"), page.go_back()
    host = site.host()
    sheet = f"/classes/{host.ask('/classes', name='7b', pupils=['Imogen'])['code']}/sheet"
    ((_, _, pupils_code, *_),) = host.ask(sheet)["pupils"]
    enter(page, "Got a code?", f"{pupils_code.lower()}."), see(page, "Imogen")


def test_the_helpers_tiles_are_a_crosswords(browse):
    page = browse("help")
    page.get_by_label("Word lengths").fill("4 4")
    page.locator(".tile").first.click(), page.keyboard.type("don't l?ok")
    see_board(page, "DON'T L_OK"), expect(page.get_by_label("Word lengths")).to_have_value("3'1 4")
    page.locator(".tile", has_text="L").click(), page.keyboard.type("c")
    see_board(page, "DON'T C_OK")
    page.keyboard.press("ArrowLeft"), page.keyboard.insert_text("work")  # as a paste does
    see_board(page, "DON'T WORK")
    page.keyboard.press("Backspace"), page.keyboard.press("Backspace")
    see_board(page, "DON'T WO__")

    device = page.context.new_cdp_session(page)
    for text in ("´", "é"):
        span = {"selectionStart": 1, "selectionEnd": 1}
        device.send("Input.imeSetComposition", {"text": text, **span})
    device.send("Input.insertText", {"text": "é"}), see_board(page, "DON'T WOÉ_")

    page.get_by_label("Word lengths").press("End"), page.keyboard.press("Backspace")
    page.keyboard.type("5 2"), see_board(page, "DON'T WOÉ__ __")
    page.get_by_label("Letters that missed").fill("z")
    page.reload(), see_board(page, "DON'T WOÉ__ __")
    expect(page.get_by_label("Letters that missed")).to_have_value("z")


def test_the_helpers_answer_is_in_sight_and_says_what_does_not_fit(browse):
    page = browse("help", size=PHONE)
    page.get_by_label("Word lengths").fill("5 3")
    page.locator(".tile").first.tap(), page.keyboard.type("th?nk y")
    best = page.locator(".of-phrases li").first
    expect(best).to_contain_text("thank you"), assert_in_sight(page.locator(".tiles"), best)
    page.keyboard.type("q"), see(page, "No word that the solver knows fits word 2.")
    page.get_by_label("Letters that missed").fill("q"), see(page, "both on the board and missed")


def test_the_helper_takes_a_category_in_the_pages_language(browse):
    page = browse("help", locale="de")
    page.get_by_role("combobox", name="Sprache", exact=True).select_option("en")
    page.get_by_label("Wortlängen").fill("_a__")
    best, film = page.locator("[aria-busy=false] .of-phrases b").first, re.compile("cars|jaws")
    expect(best).to_be_visible(), expect(best).not_to_have_text(film)
    page.get_by_label("Kategorie").fill("Buch oder Film"), expect(best).to_have_text(film)
    see(page, "nur, wenn die Spielleitung ein Sprachmodell hat")


def test_the_helper_reads_a_clue_where_the_host_has_a_language_model(serve):
    guest = serve().guest()
    if not guest.ask("/hello")["readsClues"]:
        pytest.skip("the language model has not been downloaded")
    for clue, word in (("The capital of France", "paris"), ("A striped big cat", "tiger")):
        advice = guest.ask("/advice", pattern="__r__" if word == "paris" else "t___r", clue=clue)
        assert advice["phrases"][0]["text"].lower() == word


def test_the_solver_says_why_it_passes_over_the_likeliest_letter(browse, site):
    def looks_ahead(step):
        chosen, *others = (letter["chance"] for letter in step["advice"]["letters"])
        return max(others, default=0) > chosen + 0.02

    guest, phrases = site.guest(), ("jazz", "fox", "quiz", "big dog", "wavy", "hut", "puff", "jug")
    phrase, number = next(
        (phrase, number)
        for phrase in phrases
        for number, step in enumerate(guest.ask("/solve", phrase=phrase)["steps"])
        if looks_ahead(step)
    )
    page = browse("stump")
    enter(page, "Your phrase", "long " * 41), see(page, "That text is too long.")
    page.clock.install(), page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    enter(page, "Your phrase", phrase), press(page, "Pause")
    for _ in range(number):
        press(page, "Forward")
    see(page, "is likelier, but looking ahead")
    press(page, "To the end"), see(page, re.compile("You stumped it|The solver got it"))


def test_a_stumped_solver_shows_the_letters_that_it_never_found(browse):
    page = browse("stump", size=PHONE)
    enter(page, "Your phrase", " xqzj  vwkq"), press(page, "To the end")
    see(page, "You stumped it!"), see_board(page, "XQZJ VWKQ")
    expect(page.locator(".tile.unfound").first).to_be_visible()
    press(page, "Watch again"), see(page, "It will guess")


def test_a_complaint_goes_once_the_form_is_sent_again(browse):
    page = browse("dare", size=PHONE)
    page.clock.install(), page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    enter(page, "Your phrase", "123"), see(page, "with some letters in it")
    enter(page, "Your phrase", "big dog"), expect(control(page, "Copy")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_empty()
