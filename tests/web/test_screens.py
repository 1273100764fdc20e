"""Each screen for playing alone: on a small phone, on a phone on its side, and on a laptop."""

import pytest
from browsing import (
    LAPTOP,
    PHONE,
    SIDEWAYS,
    answer,
    assert_in_sight,
    control,
    key,
    press,
    said,
    see,
)
from playwright.sync_api import expect

devices = pytest.mark.parametrize(
    ("size", "locale"), [(PHONE, "ru"), (SIDEWAYS, "de"), (LAPTOP, "en")], ids=["ru", "de", "en"]
)
WORDS = {"ru": "слово", "de": "leben", "en": "crane"}
PHRASES = {"ru": "большое спасибо", "de": "Vielen Dank für alles", "en": "Thank you very much"}


def choose(page, *labels):
    for label in labels:
        press(page, said(page, label))


def open_door(page, screen):
    page.locator(".brand").click()
    page.locator(f".door.{screen}").click()
    expect(page.locator(".home-page")).to_have_count(0)


@devices
def test_a_duel_its_review_and_the_records(browse, check_page, size, locale):
    page = browse(size=size, locale=locale, first_visit=True)
    see(page, said(page, "Hangman with whole phrases")), check_page(page, "home")
    choose(page, "Settings"), check_page(page, "settings"), choose(page, "Close")
    open_door(page, "duel"), see(page, said(page, "How to play")), check_page(page, "rules")
    choose(page, "Got it", "Options"), check_page(page, "options"), choose(page, "Close")
    for letter in WORDS[locale][1:4]:
        key(page, letter).click()
    page.keyboard.type("?")
    expect(page.locator(".clue")).to_be_visible()
    expect(page.locator(".lanes")).not_to_contain_text(said(page, "getting ready…"))
    check_page(page, "duel")
    assert_in_sight(page.locator(".tiles"), page.locator(".keyboard"), page.locator(".actions"))
    choose(page, "Solve it"), key(page, WORDS[locale][0]).click(), check_page(page, "answering")
    choose(page, "Cancel", "Give up"), check_page(page, "giving-up"), choose(page, "Give up")
    expect(page.locator(".result.lost")).to_be_visible(), check_page(page, "duel-lost")
    choose(page, "Review")
    expect(page.locator(".moves")).to_be_visible(), check_page(page, "review")
    open_door(page, "daily"), choose(page, "Give up", "Give up")
    expect(page.locator(".result.lost")).to_be_visible(), check_page(page, "daily")
    open_door(page, "records")
    expect(page.locator(".graph")).to_be_visible(), check_page(page, "records")


@devices
def test_fiction(browse, check_page, size, locale):
    page = browse("fiction", size=size, locale=locale, first_visit=True)
    expect(page.locator("dialog")).to_be_visible(), check_page(page, "fiction-rules")
    choose(page, "Got it")
    for letter in WORDS[locale]:
        key(page, letter).click()
    choose(page, "verb\x04Guess"), page.locator("button.cell").first.click()
    expect(page.locator(".cell small")).to_have_count(1), check_page(page, "fiction")
    parts = (".titles", ".status", ".grid-row:last-child", ".message", ".keyboard")
    assert_in_sight(*map(page.locator, parts))
    choose(page, "Give up", "Give up")
    expect(page.locator(".grid small", has_text="✕")).to_have_count(1)
    check_page(page, "fiction-lost")


@devices
def test_the_solvers_screens(browse, check_page, size, locale):
    page, phrase = browse("stump", size=size, locale=locale), PHRASES[locale]
    page.get_by_label(said(page, "Your phrase")).fill(phrase), check_page(page, "stump-form")
    choose(page, "Start", "Pause", "Forward", "Forward"), check_page(page, "stump")
    open_door(page, "help")
    see(page, said(page, "Word lengths")), check_page(page, "help-empty")
    page.get_by_label(said(page, "Word lengths")).fill(
        " ".join(f"{len(w)}" for w in phrase.split())
    )
    page.locator(".tile").first.click(), page.keyboard.type(phrase[:3])
    expect(page.locator("[aria-busy=false] .chances")).to_be_visible(), check_page(page, "help")


@devices
def test_a_dare_and_its_reply(browse, check_page, size, locale):
    page, phrase = browse("dare", size=size, locale=locale), PHRASES[locale]
    page.get_by_label(said(page, "Your phrase")).fill(phrase)
    page.get_by_label(said(page, "Your name")).fill("Ада")
    choose(page, "Make the link")
    link = page.get_by_label(said(page, "The link for your friend"))
    expect(link).to_be_visible(), check_page(page, "dare")
    page.goto(link.input_value()), answer(page, phrase)
    see(page, said(page, "Solved!")), check_page(page, "dare-won")
    choose(page, "Send your result back", "Make the link")
    expect(link).to_be_visible(), check_page(page, "sending")
    page.goto(link.input_value())
    expect(control(page, said(page, "Send another dare"))).to_be_visible()
    check_page(page, "reply")
    page.goto(page.url[:-9])
    see(page, said(page, "That code is damaged or incomplete. Copy it again, whole."))
    check_page(page, "failure")
