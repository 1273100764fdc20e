"""The static site, as a player meets it under a path of a host, offline, and on a disk."""

import json
import subprocess
import sys
from datetime import date, datetime, timedelta

import pytest
from browsing import PHONE, answer, board_text, enter, press, said, see
from playwright.sync_api import expect

from phrasehang.export import opponents, site
from phrasehang.files.packs import read_pack
from phrasehang.language.languages import LANGUAGES
from phrasehang.language.letters import PLAIN
from phrasehang.play import codes
from phrasehang.play.opponents import played
from phrasehang.play.replay import rules_for
from phrasehang.puzzles.daily import daily_cycle, daily_from_pack, daily_in
from phrasehang.puzzles.packs import bundled_packs
from phrasehang.records.transcripts import Opponent
from phrasehang.solvers.catalogue import Solver

PACK = (
    "Word,Clue\ngood morning,a greeting\nthank you very much,gratitude\nsee you later,a parting\n"
)
ANSWERS = {clue: secret for secret, clue in (row.split(",") for row in PACK.splitlines())}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("host")
    (root / "pack.csv").write_text(PACK)
    command = ["export", "--pack", root / "pack.csv", "--output", root / "our" / "game"]
    subprocess.run([sys.executable, "-m", "phrasehang", *command], check=True)
    return root


@pytest.fixture
def url(folder, host):
    return f"{host(folder).url}/our/game/"


def solve(page):
    secret = ANSWERS[page.locator(".clue").inner_text()]
    answer(page, secret), see(page, "Solved!")
    return secret


def test_duels_are_rated_and_recorded(visit, url):
    page = visit(url)
    press(page, "Your records"), see(page, "No games yet."), press(page, "Play a duel")
    see(page, "Rating\xa01100"), page.keyboard.type("z"), see(page, "There is no Z.")
    page.goto(url), press(page, "Duel · English"), page.reload()
    expect(page.locator(".key.miss")).to_have_count(1)
    secrets = [solve(page)]
    expect(page.locator(".versus .chips").last.locator("li").first).to_be_visible()
    for _ in range(2):
        press(page, "Next puzzle"), see(page, "Pick a letter."), secrets.append(solve(page))
    assert len(set(secrets)) == 3
    press(page, "Next puzzle"), see(page, "This game is practice")
    press(page, "Your records"), see(page, "Rating")
    expect(page.locator(".graph")).to_be_visible()
    page.locator(".games a").last.click(), see(page, f"Solved! {secrets[0]}"), page.go_back()
    expect(page.locator(".games li")).to_have_count(3)
    assert all(each.startswith(url) for each in page.asked)


def test_it_can_be_installed_and_then_works_offline(visit, folder, host):
    server = host(folder)
    page = visit(f"{server.url}/our/game/index.html")
    page.wait_for_function("navigator.serviceWorker.controller")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and json.loads(manifest["data"])["display"] == "standalone"
    server.stop(), page.context.set_offline(True)
    (
        page.goto(f"{server.url}/our/game/?from=home#/daily"),
        solve(page),
        see(page, "1 solved in a row"),
    )
    page.reload(), see(page, "Next daily puzzle in")


def test_dares_go_between_the_terminal_and_the_site(visit, url, cli, monkeypatch):
    monkeypatch.setenv("PHRASEHANG_SITE", url.rstrip("/"))
    link = cli("dare", "Grüße aus Köln", "--language", "de", "--player", "Ada").out.strip()
    assert link.startswith(f"{url}#/dare/ph1")
    page = visit(link)
    see(page, "A dare from Ada"), page.keyboard.type("s"), see(page, "S is there 2 times.")
    answer(page, "grüe au köln"), press(page, "Send your result back")
    reply = enter(page, "Your name", "Bo").locator(".copyable input").input_value()
    assert "Bo" in cli("play", "--code", reply).out
    assert "Köln" not in page.evaluate("JSON.stringify(localStorage)")
    page.goto(reply), see(page, "Bo solved your dare"), press(page, "Send another dare")
    made = enter(page, "Your phrase", "Tea for two").locator(".copyable input").input_value()
    assert codes.decode(made).puzzle.secret == "Tea for two"
    page.goto(url), enter(page, "Got a code?", made[:-9]), see(page, "That code is damaged")
    assert cli("dare", "hello", "--site", "example.org").refused("https://")


def test_it_plays_from_a_disk_on_a_phone(visit, folder, check_page):
    page = visit((folder / "our/game/index.html").as_uri(), PHONE, locale="de")
    page.locator(".door.daily").wait_for(), check_page(page, "site-home")
    expect(page.locator("select")).to_have_count(0)  # one language is no choice
    page.locator(".door.duel").click()
    answer(page, ANSWERS[page.locator(".clue").inner_text()])
    see(page, said(page, "Solved!")), check_page(page, "site-duel")
    press(page, said(page, "Your records")), see(page, said(page, "Past games"))
    check_page(page, "site-records")


def test_the_whole_site_starts_small_with_the_terminals_dailies(
    cli, tmp_path, host, visit, monkeypatch
):
    # To play every opponent's games would take minutes, so each puzzle gets as many moves as they.
    def of_usual_size(secrets, _):
        for secret in secrets:
            yield {r: ["".join({*secret[r % 7 :], *"etaoin"})] for r in opponents.RATINGS}

    monkeypatch.setattr(site, "opponents_games", of_usual_size)
    options = "--language", "en", "--language", "es"
    assert cli("export", "--output", tmp_path, *options).status == 0
    server = host(tmp_path)
    page = visit(f"{server.url}/#/duel", locale="ru", service_workers="block")
    expect(page.locator(".board")).to_be_visible()
    assert server.sent < 300_000

    page = visit(server.url, service_workers="block")
    for code, day in (("en", date.today()), ("es", date(2026, 3, 1)), ("en", date(2033, 1, 2))):
        page.clock.set_fixed_time(datetime(day.year, day.month, day.day, 12) + timedelta(1))
        page.goto(f"{server.url}/#/daily/{code}/{day}"), see(page, "This game is practice")
        secret = daily_in(LANGUAGES[code], day).secret
        answer(page, secret), see(page, f"Solved! {secret}"), page.goto(server.url)

    page.goto(f"{server.url}/#/duel/es"), press(page, "Options")
    for label, value in (("Pack", "food"), ("Level", "A1"), ("Clues", "translation")):
        page.get_by_label(label).select_option(value)
    press(page, "Next puzzle"), see(page, "Food and drink"), press(page, "Give up")
    press(page, "Give up"), see(page, "Not this time.")
    shown = page.locator(".clue").inner_text(), "A1", board_text(page).lower()
    food = bundled_packs(LANGUAGES["es"])["food"]
    assert shown in [(each.translation, each.level, each.secret.lower()) for each in food]
    page.goto(f"{server.url}/#/duel/de"), see(page, "no puzzles in that language")


def test_the_opponents_play_as_they_do_at_the_terminal():
    secrets = [puzzle.secret for puzzle in daily_cycle()[:3]]
    solver = Solver(rules=rules_for(PLAIN, 6), dealt=True)
    *every_games, foreign = opponents.opponents_games([*secrets, "the кошка"], PLAIN)
    for day, (secret, games) in enumerate(zip(secrets, every_games, strict=True), 1):
        assert list(games) == [600, 850, 1100, 1350, 1600]
        for rating, (marks, *wrong) in games.items():
            moves = played(Opponent("", rating, day), secret, solver).moves
            exported = codes.moves_marked(marks, wrong, secret)
            assert [m.text.lower() for m in exported] == [m.text.lower() for m in moves]
    assert "alphabet" in foreign


def test_a_packs_daily_is_the_terminals(visit, url, folder):
    wanted = daily_from_pack(read_pack(folder / "pack.csv"), date(2026, 2, 3))
    assert solve(visit(f"{url}#/daily/en/2026-02-03")) == wanted.secret


def test_it_replaces_only_its_own_files(cli, write, tmp_path):
    pack, output = write(PACK, "pack.csv"), tmp_path / "site"
    assert cli("export", "--pack", pack, "--output", tmp_path).refused("export did not make it")
    assert cli("export", "--pack", pack, "--output", pack / "site").refused("is a file")
    assert list(tmp_path.iterdir()) == [pack]
    assert cli("export", "--pack", pack, "--output", output).status == 0
    others = [write("mine", "site/CNAME"), write("mine", "site/data/mine.js")]
    worker = (output / "worker.js").read_text()
    again = cli("export", "--pack", write("кошка\n"), "--output", output)
    assert again.status == 0 and "No opponent plays 1 of 1 puzzles" in again.err
    assert [path.read_text() for path in others] == ["mine", "mine"]
    assert (output / "worker.js").read_text() != worker
