"""Rooms in Chromium: a projector, and several phones."""

import re

from browsing import (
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


def open_room(site, names=(), **settings):
    """With players who need no browser."""
    host = site.host()
    code = host.ask("/rooms", **settings)["code"]
    guests = [site.guest() for _ in names]
    for guest, name in zip(guests, names, strict=True):
        guest.ask(f"/rooms/{code}/join", name=name)
    return code, host, guests


def play(guest, code, *guesses):
    guest.play(guest.until(f"/rooms/{code}", lambda room: room["game"])["game"], *guesses)


def join(browse, code, name, **options):
    page = browse(f"room/{code}", **{"size": PHONE} | options)
    page.get_by_label(said(page, "Your name")).fill(name)
    tap(control(page, said(page, "Join")))
    see(page, said(page, "You are in, {name}."))
    return page


def set_phrase(page, phrase, clue):
    page.get_by_label(said(page, "Your phrase")).fill(phrase)
    page.get_by_label(said(page, "A clue, if you like")).fill(clue)
    double_tap(control(page, said(page, "Send it in secret")))
    see(page, said(page, "Your phrase is in, for round {number}."))


def test_a_party_from_the_lobby_to_the_podium_and_a_rematch(site, browse, check_page):
    host = browse("host", host=True)
    see(host, "Each player sets a phrase"), check_page(host, "room-new")
    control(host, "Open the room").dblclick()
    code = host.locator(".join-code").inner_text()
    ada, bo = join(browse, code, "Ada"), join(browse, code, "Борис", locale="ru")
    cy = site.guest()
    cy.ask(f"/rooms/{code}/join", name=MARKUP)
    check_page(bo, "room-phrase")
    set_phrase(ada, "fuzzy yak", "It needs a comb"), set_phrase(bo, "quiz night", "At the pub")
    ada.reload(), see(ada, "for round 1"), check_page(ada, "room-lobby")
    expect(host.get_by_role("img", name="has set a phrase")).to_have_count(2)
    see(host, MARKUP), check_page(host, "projector-lobby")
    press(host, "Start"), see(host, "1 player has no phrase yet")
    host.get_by_role("dialog").get_by_role("button", name="Start").click()

    see(ada, "The others are guessing your phrase")
    tap(control(bo, re.compile("^Z"))), play(cy, code, "x", "f")
    expect(ada.locator(".racers .chips li")).to_have_count(3)
    expect(bo.locator(".racers li").last.get_by_role("img")).to_have_text("✕")
    assert (board_text(host), board_text(ada)) == ("_____ ___", "FUZZY YAK")
    assert board_text(bo) == "__ZZ_ ___"
    assert_in_sight(bo.locator(".racers"), bo.locator(".keyboard"))
    check_page(host, "projector-playing"), check_page(ada, "room-setter")
    check_page(bo, "room-playing")
    play(cy, code, "!"), bo.locator("h1").click(), answer(bo, "fuyyak")
    see(host, "Solved by 1 of 2"), see(ada, "+2 points Yours was solved by 1 of 2")
    see(host, "+2 this round"), see(bo, "+2 очка")
    assert board_text(host) == "FUZZY YAK" and "quiz" not in host.content().lower()
    check_page(host, "projector-results"), check_page(bo, "room-results")

    press(host, "Next round"), see(host, "This is the last round.")
    press(host, "Start"), see(ada, "At the pub")
    answer(ada, "quiznight"), see(ada, "Finished: 1 of 2"), check_page(ada, "room-done")
    play(cy, code, "q", "!")
    see(host, "Ada and Борис share first place!"), see(ada, "1 for solving it, 1 for beating")
    expect(host.locator(".podium > li")).to_have_count(1)
    see(bo, "делят первое место"), check_page(bo, "room-podium")
    check_page(host, "projector-podium")
    control(host, "Rematch").dblclick()
    see(ada, "Set a phrase for the others"), see(host, "3 players")
    assert len(site.host().ask("/rooms")["rooms"]) == 1


def test_typed_lines_are_phrases_and_a_double_click_skips_no_answer(browse, check_page):
    host = browse("host", host=True)
    host.get_by_role("radio", name="My own phrases").check()
    host.get_by_label("One phrase a line").fill("#1 fan\n\n1984\nDear Santa:; A letter")
    press(host, "Open the room")
    see(host, "Line 3 has no letters to guess: 1984"), check_page(host, "room-new-own")
    host.get_by_label("One phrase a line").fill("#1 fan\nDear Santa:; A letter")
    press(host, "Open the room")
    ada = join(browse, host.locator(".join-code").inner_text(), "Ada")
    control(host, "Start").dblclick(), see(host, "Round 1 of 2")
    ending = control(host, "End the round").bounding_box()
    control(host, "End the round").dblclick(delay=100)
    see(ada, "You made no move"), host.keyboard.press("Enter")
    assert control(host, "Next round").bounding_box()["y"] > ending["y"] + ending["height"]
    assert board_text(host) == board_text(ada) == "#1 FAN"
    press(host, "Next round"), see(ada, "A letter"), answer(ada, "dearsanta")
    see(ada, "You win!"), see(host, "Ada wins!")
    press(host, "Play again with new phrases"), see(host, "The same players stay")
    host.go_back(), press(host, "Play again with new phrases")
    phrases, invisible = host.get_by_label("One phrase a line"), "rgba(0, 0, 0, 0)"
    phrases.fill("encore; Once more"), expect(phrases).to_have_css("color", invisible)
    host.get_by_label("Blur them").uncheck(), expect(phrases).not_to_have_css("color", invisible)
    press(host, "Start"), see(ada, "Once more"), see(host, "Round 1 of 1")


def test_a_party_waits_for_a_person_whose_unfinished_phrase_is_no_guess(site, browse):
    code, boss, _ = open_room(site, isParty=True, solver="fair")
    host = browse(f"screen/{code}", host=True)
    see(host, "Waiting for players"), expect(control(host, "Start")).to_be_disabled()
    ada = join(browse, code, "Ada")
    expect(control(host, "Start")).to_be_enabled()
    ada.clock.set_fixed_time("2030-01-01T12:00:00")
    ada.get_by_label("Your phrase").press_sequentially("pop ")
    boss.ask(f"/rooms/{code}/control", action="start", number=1)
    see(ada, "Round 1 of 1"), ada.keyboard.type("quiz")
    ada.clock.set_fixed_time("2030-01-01T12:00:02")
    ada.keyboard.type("e")
    expect(ada.get_by_role("button", name=re.compile(", (hit|miss)$"))).to_have_text(["E"])


def test_the_host_renames_removes_lets_back_locks_and_closes(site, browse, check_page):
    code, _, _ = open_room(site, ["Bo"], phrases=["quiz"])
    host, ada = browse(f"screen/{code}", host=True), join(browse, code, "Ada")
    press(host, "Ada"), check_page(host, "projector-player"), enter(host, "Name", "Adele")
    see(ada, "You are in, Adele.")
    press(host, "Adele"), press(host, "Remove"), see(host, "Remove Adele?"), press(host, "Remove")
    see(ada, "has removed you"), check_page(ada, "room-removed")
    press(host, "Players"), press(host, "Lock the room"), see(host, "Unlock the room")
    check_page(host, "projector-players")
    stranger = browse(f"screen/{code}", size=PHONE)
    see(stranger, "has locked this room")
    press(host, "Let back in"), see(ada, "You are in, Adele.")
    press(host, "Unlock the room"), see(stranger, "Your name"), check_page(stranger, "room-join")
    host.keyboard.press("Escape"), press(host, "Start"), press(host, "End the round")
    see(ada, "Nobody scored."), enter(stranger, "Your name", "Late")
    see(stranger, "You are in the next one.")
    expect(host.locator(".standings li")).to_have_count(2)
    press(host, "More"), press(host, "Close the room"), see(host, "Close the room?")
    press(host, "Close the room"), see(host, "Host a room"), see(ada, "This room has closed")


def test_a_game_carries_on_after_a_lost_connection_a_reload_and_back(site, browse):
    code, host, _ = open_room(site, ["Bo"], phrases=["jazz quiz"], seconds=600)
    ada = join(browse, code, "Ada")
    host.ask(f"/rooms/{code}/control", action="start", number=1)
    double_tap(control(ada, re.compile("^X"))), see(ada, "5 tries")
    ada.context.set_offline(True), tap(control(ada, re.compile("^Z"))), see(ada, "No connection")
    ada.context.set_offline(False), see(ada, "Z is there 3 times")
    ada.reload(), press(ada, re.compile("^phrase ?hang")), see(ada, "Got a code?"), ada.go_back()
    see(ada, "5 tries"), expect(ada.get_by_role("timer")).to_have_text(re.compile(r"^9:\d\d"))
    assert board_text(ada) == "__ZZ ___Z"


def test_a_host_with_only_a_phone_plays_and_skips_a_phrase(site, browse, check_page):
    code, _, (bo,) = open_room(site, ["Bo"], isParty=True)
    bo.ask(f"/rooms/{code}/phrase", phrase="oh shit", clue="Oops")
    host, watcher = join(browse, code, "Ada", host=True), join(browse, code, "Cy")
    set_phrase(watcher, "quiz", "")
    set_phrase(host, "jazz", ""), see(host, "may offend"), check_page(host, "room-host")
    double_tap(control(host, "Start")), see(host, "Oops")
    tap(control(host, "Skip this phrase")), tap(control(host, "Skip it"))
    see(watcher, "has skipped that phrase"), see(host, "Next: a phrase by Cy")
    tap(control(host, "Skip this phrase")), tap(control(host, "Skip it"))
    see(watcher, "has skipped your phrase"), see(host, "Next: a phrase by Ada")
    assert "shit" not in host.content().lower()
    tap(control(host, "The room's screen")), see(host, "Scan it")
    code_box = host.locator(".join-code")
    assert code_box.evaluate("code => code.offsetWidth <= code.parentElement.clientWidth")
    check_page(host, "projector-lobby")


def test_the_host_reads_a_phrase_only_after_a_warning(site, browse, check_page):
    code, _, _ = open_room(site, isParty=True)
    host, ada = browse(f"screen/{code}", host=True), join(browse, code, "Ada")
    set_phrase(ada, "waltzing yak", "It dances")
    control(host, "Read it first").dblclick(), see(host, "It is spoiled for you")
    assert host.evaluate("getSelection().toString()") == ""
    assert "waltzing" not in host.content()
    press(host, "Show it here"), see(host, "waltzing yak"), see(host, "It dances")
    check_page(host, "room-read"), see(ada, "The host has read your phrase")
    press(host, "Keep it"), expect(host.get_by_text("waltzing")).to_have_count(0)
    press(host, re.compile("^Ada")), press(host, "Read their phrase"), press(host, "Show it here")
    press(host, "Skip it"), see(ada, "Set a phrase for the others")


def test_a_class_fits_the_projector_and_a_phone_on_its_side(site, browse, check_page):
    names = [
        f"{name} {number}" for number in range(7) for name in ("Maximiliane", "Li", "نور", "Zoë")
    ]
    phrases = ["the quick brown fox jumps over the lazy dog; It has every letter", "quiz"]
    code, boss, guests = open_room(site, names, phrases=phrases, seconds=600, solver="fair")
    host = browse(f"screen/{code}", host=True, locale="de")
    ada = join(browse, code, "W" * 40, size=SIDEWAYS)
    box = host.locator(".join-code").bounding_box()
    assert 70 < box["height"] < 130  # one line, and a tenth of the screen
    check_page(host, "projector-class-lobby"), press(host, said(host, "Start"))
    for number, guest in enumerate(guests):
        play(guest, code, *"etaoinshr"[: number % 9 + 1], *[phrases[0][:43]][: number % 5 == 0])
    see(ada, "and 25 more"), see(host, "6 von 30")
    assert_in_sight(ada.locator(".keyboard"), ada.locator(".tiles"), ada.locator(".racers"))
    assert_in_sight(host.locator(".racers"))
    check_page(host, "projector-class"), check_page(ada, "room-class")
    ada.set_viewport_size(PHONE), assert_in_sight(ada.locator(".keyboard"))
    check_page(ada, "room-class")
    boss.ask(f"/rooms/{code}/control", action="end", number=1)
    see(host, "Nächste Runde"), check_page(host, "projector-class-results")
    press(host, "Mehr"), press(host, "Partie jetzt beenden"), see(host, "Die Partie jetzt beenden?")
    press(host, "Partie jetzt beenden"), see(ada, "Final scores")
    assert_in_sight(host.locator(".podium"), host.locator(".next-step"))
    check_page(host, "projector-class-podium"), check_page(ada, "room-class-podium")


def test_a_pupil_joins_a_race_by_their_card_and_the_next_one_unasked(site, browse, check_page):
    teacher = site.host()
    its_class = teacher.ask("/classes", name="7B", pupils=["Ada"])["code"]
    entries = [{"phrase": "cheval (m.)", "clue": "horse"}]
    lesson = teacher.ask("/lessons", entries=entries, language="fr", classCode=its_class)["code"]
    (pupil,) = teacher.ask(f"/classes/{its_class}/sheet")["pupils"]
    host = browse(f"host/{lesson}", host=True)
    press(host, "Open the room")
    ada = browse(f"room/{host.locator('.join-code').inner_text()}", size=PHONE)
    see(ada, "Your own code"), check_page(ada, "room-join-lesson")
    enter(ada, "Your own code", pupil[2]), see(ada, "You are in, Ada.")
    press(host, "Start"), answer(ada, "cheval"), see(host, "Ada wins!"), see(host, "(m.)")
    other = teacher.ask("/rooms", lesson=lesson)["code"]
    ada.goto(f"{site.base}/#/room/{other}"), see(ada, "You are in, Ada.")


def test_a_race_on_a_pack_by_the_keyboard_alone_has_a_rematch_in_one_press(browse):
    host = browse("host", host=True)
    host.get_by_role("radio", name="A party").press("ArrowDown")
    host.get_by_label("Rounds").press("Home"), control(host, "Open the room").press("Enter")
    ada = browse(f"room/{host.locator('.join-code').inner_text()}")
    expect(ada.get_by_label("Your name")).to_be_focused()
    ada.keyboard.type("Ada\n"), see(host, "1 player"), control(host, "Start").press("Enter")
    expect(ada.locator("[role=status]").first).to_contain_text("Round 1 of 1")
    ada.keyboard.type("zqxjvkwfybgpmucdlhrsnioate"), see(host, "Final scores")
    expect(ada.locator(".finale h2")).to_be_focused()
    host.keyboard.press("Tab"), host.keyboard.press("Enter")
    see(host, "Round 1 of 1"), see(ada, "Pick a letter")
