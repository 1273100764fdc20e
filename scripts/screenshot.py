"""Play a real game in a pseudo-terminal, and draw its screen: python scripts/screenshot.py

It needs the `test` extra.
"""

import os
import sys
import tempfile
from pathlib import Path

import pexpect
import pyte
from matplotlib import font_manager
from PIL import Image, ImageDraw, ImageFont

ROWS, COLUMNS = 21, 66
CELL_WIDTH, CELL_HEIGHT, MARGIN, FONT_SIZE = 12, 24, 20, 20
FOREGROUND, BACKGROUND = "#e6e6e6", "#1d2026"
COLOURS = {
    "black": BACKGROUND,
    "cyan": "#5fd0e0",
    "green": "#8fdc7a",
    "red": "#ff7b7b",
    "brown": "#f0c96b",
    "brightblack": "#9098a4",
}


def screen_of_a_game() -> pyte.Screen:
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    with tempfile.TemporaryDirectory() as home:
        game = pexpect.spawn(
            sys.executable,
            ["-m", "phrasehang", "play", "--pack", "idioms", "--seed", "4"],
            env=os.environ | {"TERM": "xterm-256color", "PHRASEHANG_HOME": home},
            dimensions=(ROWS, COLUMNS),
        )
        for keys, awaited in (("", "matched  ·"), ("?", "Clue:"), ("etmos", "x s")):
            game.send(keys)
            while awaited not in "".join(screen.display):
                stream.feed(game.read_nonblocking(1 << 16, timeout=180))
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


if __name__ == "__main__":
    draw(screen_of_a_game()).save(Path(__file__).parents[1] / "docs" / "game.png", optimize=True)
