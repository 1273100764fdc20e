"""Take the README's pictures from real games, in a pseudo-terminal and in Chromium.

    python scripts/screenshot.py

It needs the `test` extra.
"""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import sync_playwright

ROWS, COLUMNS = 21, 66
CELL_WIDTH, CELL_HEIGHT, MARGIN, FONT_SIZE = 12, 24, 20, 20
FOREGROUND, BACKGROUND = "#e6e6e6", "#1d2026"
GUESSES = ("etaos", "eiu", "aeontrh", "st")  # of each phone in the room
COLOURS = {
    "black": BACKGROUND,
    "cyan": "#5fd0e0",
    "green": "#8fdc7a",
    "red": "#ff7b7b",
    "brown": "#f0c96b",
    "brightblack": "#9098a4",
}


def screen_of_a_game(environment: dict[str, str]) -> pyte.Screen:
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    game = pexpect.spawn(
        sys.executable,
        ["-m", "phrasehang", "play", "--pack", "idioms", "--seed", "4"],
        env=environment | {"TERM": "xterm-256color"},
        dimensions=(ROWS, COLUMNS),
    )
    for keys, awaited in (("", "matched  ·"), ("?", "Clue:"), ("etaos", "s ")):
        game.send(keys)
        while awaited not in "".join(screen.display):
            stream.feed(game.read_nonblocking(1 << 16, timeout=180))
        with suppress(pexpect.TIMEOUT):
            while True:
                stream.feed(game.read_nonblocking(1 << 16, timeout=1))
    game.close(force=True)
    return screen


def draw(screen: pyte.Screen) -> Image.Image:
    """Every cell as the terminal holds it: colours, weight, reverse video and underline."""
    size = (screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN)
    picture = Image.new("RGB", size, BACKGROUND)
    pen = ImageDraw.Draw(picture)
    fonts = [
        ImageFont.truetype(font_manager.findfont(f"DejaVu Sans Mono:{weight}"), FONT_SIZE)
        for weight in ("normal", "bold")
    ]
    for row in range(screen.lines):
        for column, cell in screen.buffer[row].items():
            corner = (MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT)
            ink, paper = COLOURS.get(cell.fg, FOREGROUND), COLOURS.get(cell.bg, BACKGROUND)
            if cell.reverse:
                ink, paper = paper, ink
            right, bottom = corner[0] + CELL_WIDTH, corner[1] + CELL_HEIGHT
            pen.rectangle((*corner, right, bottom), paper)
            pen.text(corner, cell.data, ink, fonts[cell.bold])
            if cell.underscore:
                pen.line((corner[0], bottom - 2, right, bottom - 2), ink)
    return picture


def picture_of_a_room(url: str) -> Image.Image:
    """The projector's screen, and beside it the first player's phone."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        host = browser.new_page(viewport={"width": 1040, "height": 680})
        phones = [browser.new_page(viewport={"width": 360, "height": 680}) for _ in GUESSES]
        for page in (host, *phones):
            page.set_default_timeout(180_000)
        host.goto(url)
        host.get_by_role("link", name="Host a room").click()
        host.get_by_role("radio", name="A race").check()
        host.get_by_role("combobox", name="Pack").select_option("idioms")
        host.get_by_role("combobox", name="The solver plays too").select_option("fair")
        host.get_by_role("button", name="Open the room").click()
        link = f"{url.partition('#')[0]}#/room/{host.locator('.join-code').inner_text()}"
        for number, phone in enumerate(phones, 1):
            phone.add_init_script("localStorage['phrasehang knows the rules'] = 'yes'")
            phone.goto(link)
            phone.get_by_label("Your name").fill(f"Table {number}")
            phone.keyboard.press("Enter")
            host.get_by_text(f"Table {number}").wait_for()
        host.get_by_role("button", name="Start").click()
        for phone, letters in zip(phones, GUESSES, strict=True):
            phone.locator(".keyboard").wait_for()
            phone.keyboard.type(letters)
        host.wait_for_timeout(9000)  # for the solver to make a few moves
        picture = Image.new("RGB", (1040 + MARGIN + 360, 680), BACKGROUND)
        for left, page in ((0, host), (1040 + MARGIN, phones[0])):
            picture.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
    return picture


def main() -> None:
    docs = Path(__file__).parents[1] / "docs"
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"PHRASEHANG_HOME": home}
        draw(screen_of_a_game(environment)).save(docs / "game.png", optimize=True)
        web = [sys.executable, "-m", "phrasehang", "web", "--no-open", "--json", "--seed=2"]
        web += ["--port=0", "--public-url=https://games.example.org"]  # which the projector shows
        with subprocess.Popen(web, env=environment, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                url = json.loads(server.stdout.readline())["url"]
                picture_of_a_room(url).save(docs / "room.png", optimize=True)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
