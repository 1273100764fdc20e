"""The preview of a list that a teacher has pasted or uploaded."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from phrasehang import limits
from phrasehang.files.notes import FileError, Note, note
from phrasehang.files.packs import Listing, read_list
from phrasehang.files.reading import Answers, Reading, UnclearError, swapped, with_role
from phrasehang.language.letters import letter_rules
from phrasehang.play.views import Message
from phrasehang.teaching.lessons import Entry
from phrasehang.web.routing import Call, Endpoint, LanguageCode, Text

ROWS_SHOWN, COLUMNS_SHOWN, CELL_CHARACTERS, LINES_NAMED = 30, 20, 100, 10
BODY_BYTES = limits.UPLOAD_BYTES * 4 // 3 + 4096  # in base 64, among other fields
OFFERED_ROLES = ("phrase", "hint", "category", "-")
TEXT_VALUES = ("text", "separator", "sheet", "key", "encoding")


class ListChoices(Message, frozen=True):
    """Those of a `Reading`. None leaves the question to the list itself."""

    columns: Text | None = None
    header: bool | None = None
    separator: Text | None = None
    row_separator: Text | None = None
    lone_lines: bool | None = None


class ListUpload(Message, frozen=True):
    text: Annotated[str, Meta(max_length=limits.UPLOAD_BYTES)] = ""
    data: bytes = b""  # of a file, in place of a text
    name: Text = ""  # it tells a file's format, and is never opened
    encoding: Text = ""
    language: LanguageCode = "en"
    choices: ListChoices = ListChoices()
    remember: bool = False  # these choices, for the next time and for the terminal


class ListNote(Message, frozen=True):
    """The facts of a `Note`, which the page puts in its own words."""

    kind: str
    text: str
    lines: list[int]
    count: int


class ListWay(Message, frozen=True):
    kind: str
    choices: ListChoices


class ListColumn(Message, frozen=True):
    role: str
    changes: dict[str, str]  # for each role that it could take, the `columns` that gives it that


class Preview(Message, frozen=True, kw_only=True):
    fault: ListNote | None = None  # why there are no entries
    entries: list[Entry] = []  # noqa: RUF012
    choices: ListChoices = ListChoices()  # that give this result again
    ways: list[ListWay] = []  # noqa: RUF012 - if it is in doubt. The first is shown
    rows: list[list[str]] = []  # noqa: RUF012
    has_header: bool = False
    columns: list[ListColumn] = []  # noqa: RUF012
    swapped: str = ""  # the `columns` that swaps the languages
    notes: list[ListNote] = []  # noqa: RUF012


def preview(_: Call, body: ListUpload) -> Preview:
    try:
        listing, ways = _read(body)
    except FileError as error:
        return Preview(fault=_facts(error.note))
    if any(len(each.secret) > limits.WEB_PHRASE_CHARACTERS for each in listing.entries):
        return Preview(fault=_facts(note("phrase_too_long", cause="")))
    layout = listing.layout
    roles = list(layout.roles) if "phrase" in layout.roles and len(layout.roles) > 1 else []
    return Preview(
        entries=[Entry(each.secret, each.hint, each.category) for each in listing.entries],
        choices=ListChoices(**layout.choices.choices),
        ways=[ListWay(meaning.kind, ListChoices(**way.choices)) for meaning, way in ways.items()],
        rows=[
            [cell[:CELL_CHARACTERS] for cell in cells[:COLUMNS_SHOWN]]
            for _, cells in layout.sample[:ROWS_SHOWN]
        ],
        has_header=bool(layout.headings),
        columns=[_column(roles, number) for number in range(min(len(roles), COLUMNS_SHOWN))],
        swapped=",".join(swapped(roles)) if roles else "",
        notes=list(map(_facts, listing.notes)),
    )


def _read(body: ListUpload) -> tuple[Listing, Answers]:
    """A doubt is settled by its likeliest answer. In a lesson, that is pairs of words."""
    reading = Reading(**asdict(body.choices), letters=letter_rules(body.language))
    reading = replace(reading, encoding=(body.encoding or None) if body.data else "utf-8")
    source = body.data or body.text.encode(errors="replace"), body.name or "list"
    try:
        return read_list(*source, reading, remember=body.remember), {}
    except UnclearError as doubt:
        meanings = sorted(doubt.answers, key=lambda meaning: meaning.kind != "clue_follows")
        ways = {meaning: reading.overruled(doubt.answers[meaning]) for meaning in meanings}
        return read_list(*source, ways[meanings[0]]), ways


def _column(roles: list[str], number: int) -> ListColumn:
    role = roles[number] if roles[number] in OFFERED_ROLES else "-"
    others = (each for each in OFFERED_ROLES if each != role)
    return ListColumn(role, {each: ",".join(with_role(roles, number, each)) for each in others})


def _facts(remark: Note) -> ListNote:
    values = remark.values
    text = next((str(values[name]) for name in TEXT_VALUES if name in values), "")
    lines = values.get("lines", [])[:LINES_NAMED]
    return ListNote(remark.kind, text[:CELL_CHARACTERS], lines, values.get("count", 0))


ENDPOINTS = [Endpoint("POST", "/lists", preview, "host", BODY_BYTES)]
