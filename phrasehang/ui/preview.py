"""Show a list's first entries as they will be played, and let a person put them right."""

from dataclasses import replace
from itertools import islice
from pathlib import PurePath

from phrasehang.errors import InputError
from phrasehang.files.columns import WANTED, Layout
from phrasehang.files.confirming import Question
from phrasehang.files.entries import first_entries
from phrasehang.files.notes import Notes
from phrasehang.files.packs import as_played, playable
from phrasehang.files.reading import UNUSED, Reading, swapped, with_role
from phrasehang.language.letters import tidy
from phrasehang.ui.terminal.console import Console
from phrasehang.ui.terminal.text import Line, key_help, line_of, padded, width_of, wrap

ENTRIES_SHOWN, COLUMNS_WITH_A_KEY, WIDEST_SAMPLE = 6, 9, 16
ROLE_NAMES = {"phrase": "puzzle", "hint": "clue", UNUSED: "not used"}
ENTER, ESCAPE = "c-m", "escape"  # as prompt_toolkit names them
STEPS = {"n": 1, "down": 1, "c-i": 1, "up": -1}

# An answer that could not be stored still holds until the program ends.
_accepted: dict[str, Reading] = {}


def confirm(question: Question) -> Reading:
    """The choices that the person accepts."""
    file = question.reader.file
    asked = repr((file.name, question.reader.purpose, file.head[:4096], file.reading.choices))
    if file.reading.changes_answer or asked not in _accepted:
        console, preview = Console(), Preview(question)
        try:
            (_on_screen if console.interactive else _line_by_line)(console, preview)
        except EOFError:
            raise KeyboardInterrupt from None
        _accepted[asked] = preview.layout.choices
    return _accepted[asked]


class Preview:
    """One way to read a list, which each key changes."""

    def __init__(self, question: Question) -> None:
        self.reader, self.doubt = question.reader, question.doubt
        self.ways, self.way = list(question.ways.items()), 0
        self.lists_ways = bool(self.doubt)
        self.complaint, self._last_key = "", ""
        self._roles_before: list[str] = []
        self.layout, self.entries = self._read(self.ways[0][1])

    def press(self, key: str) -> bool:
        """Whether the key accepts what is shown."""
        self.complaint = ""
        if key == ESCAPE:
            raise InputError(f"{self.reader.file.name} was not read")
        if key == ENTER:
            return bool(self.entries)
        try:
            self.layout, self.entries = self._read(self._choices_after(key))
        except InputError as error:
            self.complaint = str(error)
        self._last_key = key
        return False

    def _choices_after(self, key: str) -> Reading:
        choices, roles = self.layout.choices, self.layout.roles
        if key in STEPS:
            self.way, self.lists_ways = (self.way + STEPS[key]) % len(self.ways), True
            return self.ways[self.way][1]
        if key == "h":
            return replace(choices, header=not choices.header, lone_lines=not choices.header)
        if key == "s" and self._columns:
            return replace(choices, columns=",".join(swapped(roles)))
        if key in map(str, range(1, self._columns + 1)):
            if key != self._last_key:
                self._roles_before = roles
            return replace(choices, columns=",".join(self._with_next_role(int(key) - 1)))
        return choices

    def _with_next_role(self, column: int) -> list[str]:
        """The other columns get back each role that this one only passes through."""
        cycle = [*WANTED[self.reader.purpose], "phrase", UNUSED]
        role = self.layout.roles[column]
        following = cycle[(cycle.index(role) + 1) % len(cycle)] if role in cycle else UNUSED
        return with_role(self._roles_before, column, following)

    @property
    def _columns(self) -> int:
        """How many have a key."""
        roles = self.layout.roles
        return min(len(roles), COLUMNS_WITH_A_KEY) if "phrase" in roles and roles[1:] else 0

    def _read(self, choices: Reading) -> tuple[Layout, list[tuple[str, str, str]]]:
        found = self.reader.attempt(choices)
        if self.reader.purpose == "pack":
            letters = self.reader.file.reading.letters
            notes = Notes("", "corpus")  # under which a bad line is only skipped
            puzzles = playable(first_entries(found), letters, notes, merge=True)
            rows = (as_played(puzzle, letters)[:3] for puzzle in puzzles)
        else:
            rows = ((tidy(e.text), e.count_text, e.rank_text) for e in first_entries(found))
        return found.layout, list(islice(rows, ENTRIES_SHOWN))

    def draw(self, width: int, height: int) -> list[Line]:
        """On a short screen, the entries give way to the keys."""
        asking = f"{self.doubt}. Is this right?" if self.doubt else "is this how to play it?"
        top = [line_of(("title", f"{PurePath(self.reader.file.name).name}: "), asking), []]
        bottom = [[], *self._facts(), *self._ways(), self._keys()]
        if self.complaint:
            bottom.append(line_of(("bad", "! "), self.complaint))
        top, bottom = ([part for line in p for part in wrap(line, width)] for p in (top, bottom))
        return top + self._table(width)[: max(height - len(top) - len(bottom), 2)] + bottom

    def _table(self, width: int) -> list[Line]:
        if not self.entries:
            return [line_of(("bad", "Read in this way, it starts with nothing to play."))]
        is_pack = self.reader.purpose == "pack"
        rows = [("Puzzle", "Category", "Clue") if is_pack else ("Text", "Count", "Rank")]
        columns = [each for each in zip(*rows, *self.entries, strict=True) if any(each[1:])]
        lines: list[Line] = [[] for _ in range(1 + len(self.entries))]
        for number, column in enumerate(columns):
            room = (width - width_of(lines[0])) // (len(columns) - number) - 2
            cells = [_shortened(cell, room) for cell in column]
            widest = max(width_of(line_of(cell)) for cell in cells)
            styles = ["faint", *["" if number else "board"] * len(self.entries)]
            for line, style, cell in zip(lines, styles, cells, strict=True):
                line += padded([(style, cell)], widest + 2)
        return lines

    def _facts(self) -> list[Line]:
        layout = self.layout
        first = layout.sample[0][1] if layout.sample else []
        samples = [_shortened(tidy(text), WIDEST_SAMPLE) for text in first[:COLUMNS_WITH_A_KEY]]
        roles = [ROLE_NAMES.get(role, role) for role in layout.roles[: self._columns]]
        named = zip(roles, samples + [""] * len(roles), strict=False)
        columns = [(str(n), f"{role} ({text})") for n, (role, text) in enumerate(named, 1)]
        facts = [line_of("Header:  ", ", ".join(samples) if layout.headings else "none")]
        return facts + [line_of("Columns: ", *key_help(*columns))] * bool(columns) + [[]]

    def _ways(self) -> list[Line]:
        lines = [
            line_of(
                ("key", "> " if number == self.way else "  "), meaning[:1].upper() + meaning[1:]
            )
            for number, (meaning, _) in enumerate(self.ways)
        ]
        return [*lines, []] if self.lists_ways else []

    def _keys(self) -> Line:
        header = "first row is an entry" if self.layout.headings else "first row is a header"
        keys = [("Enter", "accept"), ("h", header)]
        if self._columns:
            keys += [("s", "swap"), (f"1-{self._columns}", "change a column's role")]
        if self.ways[1:]:
            keys.append(("n", "next way to read it"))
        return key_help(*keys, ("Esc", "cancel"))


def _shortened(text: str, width: int) -> str:
    if width_of(line_of(text[: width + 1])) <= width and len(text) <= width:
        return text
    text = text[:width]
    while text and width_of(line_of(text)) > width - 3:
        text = text[:-1]
    return text + "..."


def _on_screen(console: Console, preview: Preview) -> None:
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

    from phrasehang.ui.terminal.fullscreen import full_screen

    keys = KeyBindings()

    def press(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        try:
            if preview.press(getattr(key, "value", key).lower()):
                event.app.exit()
        except InputError as error:
            event.app.exit(exception=error)

    for key in (ENTER, ESCAPE, *STEPS, *"hHsSN123456789"):
        keys.add(key, eager=True)(press)
    console.wait_for(full_screen(console, preview.draw, keys).run)


def _line_by_line(console: Console, preview: Preview) -> None:
    """For a terminal that cannot draw, where each key needs Enter after it."""
    while True:
        console.show(preview.draw(80, 24))
        typed = console.ask("Key: ").lower()
        if preview.press({"": ENTER, "\x1b": ESCAPE, "esc": ESCAPE}.get(typed, typed)):
            return
