"""Duels, the daily puzzle, Fiction and the records, as a player meets them in Chromium."""

import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from browsing import (
    PHONE,
    SIDEWAYS,
    answer,
    assert_in_sight,
    control,
    double_tap,
    key,
    press,
    see,
    see_board,
    tap,
)
from playwright.sync_api import expect

from phrasehang.puzzles.daily import daily_puzzle, day_number

SHARE_SHEET = "() => { navigator.share = async ({text}) => (window.shared = text) }"


@pytest.fixture
def puzzle(browse, site):
    """A page with a known phrase to guess."""

    def puzzle(phrase, language="en", **options):
        code = site.guest().ask("/dares", phrase=phrase, language=language)["code"]
        page = browse(f"dare/{code}", **options)
        expect(page.locator(".keyboard")).to_be_visible()
        return page

    return puzzle


def give_up(page):
    press(page, "Give up"), press(page, "Give up"), see(page, "Not this time.")


def test_the_rules_show_once(browse):
    page = browse("duel", size=PHONE, first_visit=True)
    expect(page.locator("dialog li")).to_have_count(3), see(page, "fewer misses win")
    double_tap(control(page, "Got it"))  # the keyboard comes under it
    page.reload(), see(page, "Pick a letter.")
    expect(page.locator("dialog")).to_have_count(0)


def test_an_answer_is_typed_into_the_tiles_and_mended_there(puzzle):
    page = puzzle("Don't look back", size=PHONE)
    key(page, "o").tap(), see_board(page, "_O_'_ _OO_ ____")
    tap(control(page, "Solve it"))
    for letter in "dntlkbuc":
        key(page, letter).tap()
    press(page, "Answer"), see(page, "Fill every tile first.")
    key(page, "k").tap(), double_tap(control(page, "Answer"))
    see(page, "That is not it."), see(page, "5 tries left"), see_board(page, "DON'T LOOK BUCK")
    expect(page.get_by_label("Wrong answers")).to_have_text("don't look buck", ignore_case=True)
    page.locator(".tile", has_text="U").tap(), key(page, "a").tap()
    tap(control(page, "Answer")), see(page, "Solved!"), see(page, "1 miss · 3 moves")


def test_a_game_by_the_keyboard_alone_is_spoken(puzzle):
    page = puzzle("big dog")
    expect(page.get_by_role("img", name="Word 1, 3 letters. Word 2, 3 letters")).to_be_visible()
    status = page.get_by_role("status")
    page.keyboard.type("g")
    expect(status).to_contain_text("G is there 2 times. Word 1, 3 letters: blank, blank, g.")
    for _ in range(3):  # Give up, Hint and Solve it; then the keys, by the arrows
        page.keyboard.press("Tab")
    for name in ("Tab", "ArrowRight", "Space"):
        page.keyboard.press(name)
    expect(status).to_have_text("There is no W. 5 tries left")
    page.keyboard.type("b"), see_board(page, "B_G __G")
    answer(page, "big dog")  # the letters on show may be typed too
    expect(page.get_by_role("heading", name="Solved! big dog")).to_be_focused()


def test_alt_with_a_letter_guesses_nothing_but_altgr_types(puzzle):
    page = puzzle("żółw", "pl")
    for shortcut in ("Alt+w", "Control+w", "Meta+w", "Control+Alt+w"):
        page.keyboard.press(shortcut)
    alt_gr = {"key": "ł", "ctrlKey": True, "altKey": True, "modifierAltGraph": True}
    page.locator("body").dispatch_event("keydown", alt_gr)
    see_board(page, "__Ł_")


def test_moves_made_with_no_connection_arrive_once_it_is_back(puzzle):
    page = puzzle("big dog", size=PHONE)
    page.context.set_offline(True)
    key(page, "g").tap(), key(page, "z").tap(), see(page, "No connection")
    page.context.set_offline(False)
    see(page, "There is no Z."), see_board(page, "__G __G")
    expect(page.locator(".delay")).to_have_count(0)


def test_a_move_whose_reply_is_lost_counts_once(browse):
    page = browse("fiction", size=PHONE)
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    see(page, "10 guesses left"), page.keyboard.type("crane")
    double_tap(control(page, "Guess")), see(page, "9 guesses left")
    double_tap(page.locator("button.cell").first), see(page, "The mark on C")
    page.reload(), see(page, "9 guesses left · 2 tokens")


def test_fiction_keeps_a_refused_word_and_all_that_matters_in_sight(browse):
    page = browse("fiction", size=PHONE)
    see(page, "10 guesses left"), page.keyboard.type("qqqqq\n"), see(page, "not a five-letter word")
    expect(page.locator(".grid-row").last).to_have_text("QQQQQ")
    for _ in range(5):
        page.keyboard.press("Backspace")
    for left, word in enumerate(["fuzzy", "jiffy", "mummy", "vivid", "puppy", "kayak", "queue"]):
        page.keyboard.type(f"{word}\n"), see(page, f"{9 - left} guesses left")
    tap(page.locator("button.cell").last), see(page, "The mark on E")
    for size in (PHONE, SIDEWAYS):
        page.set_viewport_size(size)
        parts = (".titles", ".status", ".cell small", ".grid-row:last-child", ".message")
        assert_in_sight(*map(page.locator, parts), page.locator(".keyboard"))


def test_fiction_is_shared_as_its_marks_and_no_letter(browse):
    page = browse("fiction", size=PHONE)
    see(page, "10 guesses left"), page.keyboard.type("crane\n"), see(page, "9 guesses left")
    press(page, "Hint"), see(page, "Try "), give_up(page)
    emoji = {"cell absent": "⬜", "cell elsewhere": "🟡", "cell in-place": "🟩"}
    marks = [emoji[cell.get_attribute("class")] for cell in page.locator(".grid .cell").all()]
    page.evaluate(SHARE_SHEET), press(page, "Share")
    assert page.evaluate("shared") == f"phrasehang · Fiction X/10 + 1 hint\n{''.join(marks)}"


def test_a_shared_daily_links_to_a_server_that_others_can_reach(browse):
    def with_public_address(route):
        route.fulfill(json=route.fetch().json() | {"joinUrl": "https://games.example.org"})

    page = browse("daily")
    give_up(page), page.route("**/hello*", with_public_address), page.reload()
    page.evaluate(SHARE_SHEET), press(page, "Share")
    assert page.evaluate("shared").endswith("\nhttps://games.example.org/#/daily/en")


def test_a_second_tab_catches_up_and_spends_nothing(puzzle):
    page = puzzle("big dog")
    other = page.context.new_page()
    other.goto(page.url), see(other, "Pick a letter.")
    page.keyboard.type("g"), see_board(page, "__G __G")
    other.keyboard.type("z"), see_board(other, "__G __G"), see(other, "6 tries left")
    see(other, "The game had moved on")


@pytest.mark.parametrize(("mode", "move"), [("duel", "e"), ("fiction", "crane\n")])
def test_a_tab_that_comes_back_into_view_shows_the_moves_made_in_another(browse, mode, move):
    page = browse(mode)
    expect(page.locator(".keyboard")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url), expect(other.locator(".keyboard")).to_be_visible()
    used = ".keyboard :is(.hit, .miss, .tried)"
    page.keyboard.type(move), expect(page.locator(used).first).to_be_visible()
    other.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(other.locator(used).first).to_be_visible()


def test_a_duel_outlasts_double_taps_a_reload_and_back(browse):
    page = browse(size=PHONE)
    double_tap(control(page, re.compile("Play a duel"))), see(page, "Pick a letter.")
    clue = control(page, "Clue counts as a miss")
    double_tap(clue), expect(page.locator(".clue")).to_be_visible()
    double_tap(key(page, "q")), page.reload()
    expect(control(page, re.compile("q, (hit|miss)"))).to_be_visible()
    tap(control(page, "Give up")), double_tap(control(page, "Give up"))
    see(page, "Rival takes the duel"), see(page, "1 hint · 1 move")
    see(page, "A new rating moves fast")
    reason = "Only one side solved it.|Nobody solved it, so more letters found win."
    expect(page.locator(".result")).to_contain_text(re.compile(reason))
    page.reload(), press(page, "Review"), see(page, "You asked for the clue.")
    page.go_back(), see(page, "Rival takes the duel")
    assert_in_sight(control(page, "Next puzzle"))
    double_tap(control(page, "Next puzzle")), see(page, "Pick a letter.")
    page.go_back(), see(page, "Hangman with whole phrases")


def test_a_change_of_language_leaves_the_open_duel_to_carry_on(browse):
    page = browse("duel")
    see(page, "Pick a letter."), page.keyboard.type("e"), see(page, re.compile("there|There"))
    press(page, "phrase hang")
    page.get_by_label("Language of the puzzles").select_option("es")
    press(page, re.compile("Play a duel")), see(page, "Spanish")
    page.go_back(), press(page, "Duel · English")
    expect(control(page, re.compile("e, (hit|miss)"))).to_be_visible()


def test_the_daily_is_the_players_own_day_with_a_share_sheet_and_a_countdown(browse):
    # At any hour, one of these two has another date than the server.
    for zone in ("Pacific/Kiritimati", "Etc/GMT+12"):
        today = datetime.now(ZoneInfo(zone)).date()
        page = browse("daily", timezone_id=zone)
        see(page, f"Daily puzzle #{day_number(today)}")
    page.evaluate(SHARE_SHEET)
    answer(page, daily_puzzle(today).secret), see(page, "You take the duel")
    shown = page.locator(".game-of small").last.inner_text().replace("\xa0", " ")
    press(page, "Share")
    title, squares, mine, theirs, streak = page.evaluate("shared").splitlines()
    assert (title, squares, streak) == (f"phrasehang #{day_number(today)}", "🟩", "Streak 1")
    assert mine == "Me: 0 misses" and theirs in (
        f"Rival: {shown.partition(' ·')[0]}",
        "Rival: not solved",
    )

    midnight = datetime.combine(today + timedelta(1), datetime.min.time(), ZoneInfo(zone))
    page.clock.set_fixed_time(midnight.astimezone(UTC) - timedelta(seconds=3725))
    expect(page.get_by_role("timer")).to_have_text("01:02:05")
    page.clock.set_fixed_time(midnight), see(page, "Play today's puzzle")


def test_with_no_share_sheet_the_result_is_copied_in_the_pages_language(browse):
    page = browse("daily/en", locale="ru", permissions=["clipboard-read"])
    page.evaluate("delete Navigator.prototype.share")
    answer(page, daily_puzzle(date.today()).secret), see(page, "Ты побеждаешь")
    press(page, "Поделиться"), see(page, "Скопировано")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "Я: 0 промахов" in copied and re.findall("[a-z]+", copied) == ["phrasehang"]


def test_a_single_words_clue_is_labelled_in_the_pages_language(browse):
    page, wanted = browse("", locale="de"), {"mode": "duel", "language": "de", "pack": "words"}
    expect(page.locator("main a").first).to_be_visible()  # so it has its cookie
    site = page.url.partition("/#")[0]
    deals = (page.request.post(f"{site}/api/games", data=wanted).json() for _ in range(9))
    # A word that is the same in English has no clue.
    game = next(each for each in deals if each["nextHint"] == "clue")
    page.goto(f"{site}/#/game/{game['key']}"), press(page, re.compile("^Hinweis"))
    expect(page.locator(".clue")).to_have_text(re.compile("Auf Englisch: ."))


def test_the_review_is_in_order_and_says_when_to_answer(puzzle, check_page):
    page = puzzle("Thank you very much", size=PHONE)
    page.keyboard.type("thanky"), see_board(page, "THANK Y__ ___Y ___H")
    press(page, "Hint"), see(page, "Best letters:")
    page.keyboard.type("z"), see(page, "There is no Z.")
    answer(page, "thank you very much"), press(page, "Review")
    see(page, "Each bar is the chance")
    *_, hint, miss, last = page.locator(".moves li").all()
    expect(hint).to_contain_text("You asked for a hint.")
    expect(miss).to_contain_text(
        "Your costliest move. It was time to answer: “Thank you very much”"
    )
    expect(last.locator(".chance")).to_have_text(re.compile(r"^(9\d|100)%"))
    check_page(page, "long-review")


def test_the_records_open_past_games_and_missed_dailies(browse):
    page, yesterday = browse("duel"), date.today() - timedelta(1)
    give_up(page), see(page, "takes the duel")
    secret = page.locator(".tiles").get_attribute("aria-label")
    press(page, "Your records")
    expect(page.get_by_role("img", name="Your rating went from 1100 to")).to_be_visible()
    page.locator(".games a", has_text=secret).click(), see(page, "The solver")
    press(page, "Back")

    def yesterdays(state):
        if yesterday.month != date.today().month:
            press(page, "The month before")
        return control(page, f"{yesterday:%B} {yesterday.day}. {state}")

    yesterdays("Not played yet.").click(), see(page, "This game is practice")
    answer(page, daily_puzzle(yesterday).secret), see(page, "Solved!")
    page.go_back(), yesterdays("Solved!").click(), see(page, "Solved!")
    press(page, "Play today's puzzle"), see(page, f"Daily puzzle #{day_number(date.today())}")


def test_the_host_signs_one_browser_out_and_then_all(browse, serve, check_page):
    server = serve()
    first, second = (browse("browsers", host=True, server=server, size=PHONE) for _ in range(2))
    assert "token" not in first.url
    expect(second.locator("main li")).to_have_count(2), check_page(second, "browsers")
    second.locator("main li", has_not_text="this one").get_by_role("button").click()
    press(second, "Sign out"), expect(second.locator("main li")).to_have_count(1)
    first.reload(), see(first, "Only the host can do that.")
    press(second, "Sign out all"), press(second, "Sign out"), see(second, "Play a duel")
    expect(second.locator(".door.host")).to_have_count(0)
    second.goto(f"{server.base}/#token=old"), see(second, "That link is out of date.")
