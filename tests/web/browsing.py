"""What a player does in a page, and sees there."""

import time

from playwright.sync_api import expect

from phrasehang.web.catalogues import CONTEXT_MARK, messages_in

PHONE, SIDEWAYS = {"width": 320, "height": 568}, {"width": 568, "height": 320}
LAPTOP = {"width": 1280, "height": 720}
MARKUP = "<img src=x onerror=alert(1)>"
DOUBLE_TAP_SECONDS = 0.5  # a little more than the pages allow for one


def control(page, name):
    """The button or link of that name; a dialog's, if one is open."""
    named = {"name": name, "exact": isinstance(name, str)}
    return page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).last


def press(page, name):
    control(page, name).click()


def tap(target):
    """With a finger, and late enough not to be the second half of a double tap."""
    target.wait_for()
    time.sleep(DOUBLE_TAP_SECONDS)
    target.tap()


def double_tap(target):
    """Both halves land on one spot, whatever the first one brings there."""
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    time.sleep(DOUBLE_TAP_SECONDS)
    device = target.page.context.new_cdp_session(target.page)
    start = time.time()  # The touches carry their times, so a busy machine cannot part them.
    for delay in (0, 0.2):
        for kind, points, held in (("touchStart", [spot], 0), ("touchEnd", [], 0.02)):
            touch = {"type": kind, "touchPoints": points, "timestamp": start + delay + held}
            device.send("Input.dispatchTouchEvent", touch)
        time.sleep(0.2)


def see(page, text):
    expect(page.locator("#app")).to_contain_text(text)


def enter(page, label, text):
    page.get_by_label(label).fill(text)
    page.keyboard.press("Enter")
    return page


def answer(page, text):
    """By the keyboard alone."""
    expect(page.locator(".controls")).to_be_visible()
    page.keyboard.type(f"\n{text}\n")


def board_text(page):
    """The tiles as they are drawn, with _ for each empty one."""
    return page.locator("main .tiles").evaluate(
        """tiles => [...tiles.querySelectorAll(".word")]
            .map(word => [...word.children].map(cell => cell.textContent || "_").join(""))
            .join(" ")"""
    )


def assert_in_sight(*targets):
    """Whole, with no scrolling."""
    for target in targets:
        expect(target).to_be_in_viewport(ratio=0.99)


def latin_texts(page):
    """Of the page's own texts and labels, those that hold a word in Latin letters."""
    return page.evaluate(
        """() => [...document.querySelectorAll("#app *")]
            .filter(each => !each.closest("[translate=no], textarea, option"))
            .flatMap(each => [
                ...["aria-label", "title", "placeholder"].map(name => each.getAttribute(name)),
                ...[...each.childNodes].map(node => node.nodeValue),
            ])
            .filter(text => /[a-z]{2}/.test(text?.replaceAll("phrasehang", "") ?? ""))"""
    )


def said(page, text):
    """One of the pages' texts in the page's language, up to its first value."""
    page.locator("h1").wait_for()
    translation = messages_in(page.locator("html").get_attribute("lang")).get(text)
    return (translation or text.rpartition(CONTEXT_MARK)[2]).partition("{")[0].strip()


def key(page, letter):
    return page.locator(f"[data-key={letter}]")


def see_board(page, text):
    """Wait until the tiles read so, with _ for each empty one."""
    words = page.locator("main .tiles .word")
    expect(words).to_have_text([word.replace("_", "") for word in text.split()])
    assert board_text(page) == text
