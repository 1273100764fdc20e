"""The game for one player as a folder of files, for any static host."""

import hashlib
import json
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from phrasehang import limits
from phrasehang.errors import InputError, LimitError
from phrasehang.export import bundle
from phrasehang.export.opponents import opponents_games
from phrasehang.export.puzzles import Compiled, compiled, letter_tables
from phrasehang.files.packs import Puzzle
from phrasehang.language.languages import ENGLISH, TABLE
from phrasehang.language.letters import ACCENTS, letter_rules
from phrasehang.play.decks import Deck
from phrasehang.play.opponents import OPPONENTS
from phrasehang.puzzles.daily import daily_cycle
from phrasehang.puzzles.levels import ALL_LEVELS, of_level
from phrasehang.puzzles.packs import MIXED, WORDS, bundled_packs
from phrasehang.storage import atomic_write

Files = dict[str, bytes]  # by their paths in the folder

FORMAT_VERSION = 1
INVENTORY = "phrasehang-site.json"  # lists the files that export made, and so may replace
PUZZLES_A_FILE = 100
MOST_WORDS = 320  # of a language's single words; English has too many to play them all at export
SOURCE = bundle.PLAYER / "site"
ICON_SIZES = (192, 512)
HEAD = """<meta name="theme-color" content="#0b6b62">
<link rel="icon" href="icon.svg">
<link rel="apple-touch-icon" href="icon-192.png">
<link rel="manifest" href="app.webmanifest">
<link rel="stylesheet" href="styles.css">
<script src="player.js"></script>"""

log = logging.getLogger(__name__)


def site_files(decks: Sequence[Deck], title: str, advance: Callable[[float], None]) -> Files:
    """A deck for each language. `advance` is told what share of the work is done."""
    contents = [_Contents(deck) for deck in decks]
    values: dict[str, object] = {}
    done, total = 0, sum(len(each.puzzles) for each in contents)
    for each in contents:
        puzzles, code = [], each.deck.language.code
        for puzzle in each.compiled():
            puzzles.append(puzzle)
            advance((done + len(puzzles)) / total)
        done += len(puzzles)
        values[code] = each.index
        for number, start in enumerate(range(0, len(puzzles), PUZZLES_A_FILE)):
            values[f"{code}-{number}"] = puzzles[start : start + PUZZLES_A_FILE]
    script = bundle.script(SOURCE / "main.js")
    categories = {puzzle.category for each in contents for puzzle in each.puzzles}
    texts = bundle.texts_in(script, categories)
    values |= {f"texts-{locale}": its for locale, its in texts.items() if its}
    values["site"] = _about(contents, list(texts))
    written = {
        "index.html": bundle.page("site", title, HEAD),
        "player.js": script,
        "styles.css": bundle.styles(),
        "app.webmanifest": _manifest(title),
    }
    for name, value in values.items():
        text = f'document.currentScript.dataset.value = "{bundle.packed(value)}";\n'
        written[f"data/{name}.js"] = text
    files = {name: text.encode() for name, text in written.items()}
    for icon in (bundle.PAGES / "icon.svg", *(SOURCE / f"icon-{n}.png" for n in ICON_SIZES)):
        files[icon.name] = icon.read_bytes()
    return files | {"worker.js": _worker(files).encode()}


class _Contents:
    """What a site holds in one language. Its first puzzles are the daily ones, in their order."""

    def __init__(self, deck: Deck) -> None:
        self.deck, self.packs = deck, {MIXED: deck.puzzles}
        if deck.name == MIXED:
            self.packs = dict(bundled_packs(deck.language))
            words = self.packs[WORDS]
            self.packs[WORDS] = words[:: (len(words) - 1) // MOST_WORDS + 1]
        if len(deck.puzzles) > limits.EXPORTED_ENTRIES:
            raise LimitError(
                f"the pack has {len(deck.puzzles):,} puzzles; the limit for a site is "
                f"{limits.EXPORTED_ENTRIES:,}"
            )
        is_listed = deck.name == MIXED and deck.language is ENGLISH
        self.dailies = daily_cycle(None if is_listed else deck.puzzles)
        listed = set(self.dailies)
        rest = (puzzle for pack in self.packs.values() for puzzle in pack if puzzle not in listed)
        self.puzzles = [*self.dailies, *dict.fromkeys(rest)]

    @property
    def index(self) -> Compiled:
        place_of = {puzzle: place for place, puzzle in enumerate(self.puzzles)}

        def steps_to(puzzles: list[Puzzle]) -> list[int]:
            places = sorted({place_of[puzzle] for puzzle in puzzles})
            return [later - earlier for earlier, later in pairwise([0, *places])]

        places = {name: {"": steps_to(pack)} for name, pack in self.packs.items()}
        for name, pack in self.packs.items():
            for level in ALL_LEVELS:
                with suppress(InputError):  # it has no learner's levels
                    of_it = of_level(pack, level, self.deck.language is ENGLISH)
                    places[name][level] = steps_to(of_it)
        return {
            "days": len(self.dailies),
            "perFile": PUZZLES_A_FILE,
            "hidesClues": self.deck.is_bundled,
            "places": places,
        }

    def compiled(self) -> Iterator[Compiled]:
        rules, secrets = self.deck.settings.person_rules, [each.secret for each in self.puzzles]
        others, causes = ["".join(set("".join(secrets)))], []
        every_games = opponents_games(secrets, rules.letters)
        for puzzle, games in zip(self.puzzles, every_games, strict=True):
            if isinstance(games, str):
                causes.append(games)
            yield compiled(puzzle, rules, others) | {
                "games": {} if isinstance(games, str) else games
            }
        if causes:
            counts = f"{len(causes):,} of {len(secrets):,} puzzles in {self.deck.language.name}"
            log.warning("No opponent plays %s: %s", counts, causes[0])


def _about(contents: Sequence[_Contents], locales: list[str]) -> Compiled:
    """A dare may come in any language, so every one's letter rules are there."""
    packs = {each.deck.language: each.packs for each in contents}
    languages = [
        {
            "code": language.code,
            "hasPuzzles": language in packs,
            "hasWords": WORDS in packs.get(language, ()),
            "packs": {
                name: pack[0].category
                for name, pack in packs.get(language, {}).items()
                if name not in (MIXED, WORDS)
            },
        }
        for language in TABLE
    ]
    rules = (letter_rules(language.code, accents) for language in TABLE for accents in ACCENTS)
    return {
        "languages": languages,
        "locales": locales,
        "opponents": {name: rating for name, (rating, _) in OPPONENTS.items()},
        "letters": letter_tables(rules),
    }


def _manifest(title: str) -> str:
    icons = [
        {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": purpose}
        for n in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    colours = {"background_color": "#faf6ee", "theme_color": "#0b6b62"}
    place = {"start_url": "./", "scope": "./", "display": "standalone"}
    return json.dumps({"name": title, **place, **colours, "icons": icons})


def _worker(files: Files) -> str:
    """Its text changes with any file, which is how a browser learns of a new site."""
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    names = ["./" if name == "index.html" else name for name in files]
    source = (SOURCE / "worker.js").read_text(encoding="utf-8")
    return f"self.SITE = {json.dumps({'version': version, 'files': names})};\n{source}"


def check_folder(folder: Path) -> list[str]:
    """Refuse one that export did not make. Returns the files that it wrote there."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise InputError(f"cannot write {folder}: {nearest} is a file, not a folder")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"cannot write {folder}: {nearest} is read-only")
    if nearest != folder or not any(folder.iterdir()):
        return []
    try:
        return list(json.loads((folder / INVENTORY).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"cannot write {folder}: it holds files, and export did not make it; "
            "choose a new or empty folder"
        ) from None


def write_site(folder: Path, files: Files) -> None:
    """Files that others have put in the folder stay, as a host's `CNAME` must."""
    earlier = check_folder(folder)
    (folder / "data").mkdir(parents=True, exist_ok=True)
    stale = [path for path in (folder / "data").iterdir() if f"data/{path.name}" in earlier]
    inventory = {"format": FORMAT_VERSION, "files": sorted({*earlier, *files})}
    # The inventory comes first, so that a folder that is left half written is still known.
    for name, data in ((INVENTORY, json.dumps(inventory).encode()), *files.items()):
        with atomic_write(folder / name) as file:
            file.write(data)
    for path in stale:
        if f"data/{path.name}" not in files:
            path.unlink()
