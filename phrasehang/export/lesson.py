"""A lesson in one file: a page that holds all that it needs, or that page in a SCORM package."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from phrasehang import limits
from phrasehang.errors import LimitError
from phrasehang.export import bundle
from phrasehang.export.puzzles import compiled, letter_tables
from phrasehang.export.results import rules_of, sample_of, tags_of
from phrasehang.language.letters import visible_name
from phrasehang.play.replay import rules_for
from phrasehang.storage import FileKind
from phrasehang.teaching.lessons import Entry, Terms, tasks_of

KIND = "lesson"
SOURCE = bundle.PLAYER / "lesson"
START_BYTES = 1024
PAGE_NAME, MANIFEST_NAME = "index.html", "imsmanifest.xml"
# Whatever a list holds, the page can ask no host for anything.
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="phrasehang-{id}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="lesson" identifierref="page" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{page}">
      <file href="{page}"/>
    </resource>
  </resources>
</manifest>
"""


def lesson_page(terms: Terms, entries: Sequence[Entry], is_scorm: bool = False) -> bytes:
    """A SCORM platform has room for the progress of fewer entries than a browser has."""
    most = limits.LESSON_ENTRIES if is_scorm else limits.EXPORTED_ENTRIES
    if len(entries) > most:
        raise LimitError(
            f"the list has {len(entries):,} entries; the limit for this kind of file is {most:,}"
        )
    tasks, tags, puzzles = tasks_of(terms, entries), tags_of(entries), []
    secrets = {False: "".join(e.phrase for e in entries), True: "".join(e.clue for e in entries)}
    others = {side: ["".join(set(text))] for side, text in secrets.items()}
    for task in tasks:
        rules = rules_for(task.letters, terms.tries)
        puzzle = compiled(task.puzzle, rules, others[task.is_reversed], has_notes=True)
        puzzles.append((tags[task.entry, task.is_reversed], puzzle))
    script = bundle.script(SOURCE / "main.js")
    lesson = {
        "id": _id_of(terms),
        "title": terms.title,
        "rules": rules_of(terms),
        "sample": sample_of(entries),
        "tasks": puzzles,
        "isScorm": is_scorm,
        "letters": letter_tables(dict.fromkeys(task.letters for task in tasks)),
        "texts": bundle.texts_in(script, (entry.category for entry in entries)),
    }
    icon = base64.b64encode((bundle.PAGES / "icon.svg").read_bytes()).decode()
    head = (
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        f'<link rel="icon" href="data:image/svg+xml;base64,{icon}">\n'
        f"<style>\n{bundle.styles(SOURCE / 'lesson.css')}</style>\n"
        f'<script id="lesson" type="text/plain">\n{_in_lines(bundle.packed(lesson))}</script>\n'
        f"<script>\n{script}\n</script>"
    )
    return bundle.page(KIND, terms.title, head).encode()


def scorm_package(terms: Terms, entries: Sequence[Entry]) -> bytes:
    title = escape(visible_name(terms.title) or KIND)  # XML cannot hold a control character
    manifest = MANIFEST.format(id=_id_of(terms), title=title, page=PAGE_NAME)
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr(MANIFEST_NAME, manifest)
        package.writestr(PAGE_NAME, lesson_page(terms, entries, is_scorm=True))
    return saved.getvalue()


def _id_of(terms: Terms) -> str:
    """A pupil's progress is kept under it, and so carries over to a corrected file."""
    return hashlib.sha256(f"{terms.title}\n{rules_of(terms)}".encode()).hexdigest()[:16]


def _in_lines(text: str, width: int = 100) -> str:
    """Mail programs break long lines."""
    return "".join(f"{text[n : n + width]}\n" for n in range(0, len(text), width))


def _is_lesson(path: Path) -> bool:
    try:
        page = zipfile.Path(path, PAGE_NAME) if zipfile.is_zipfile(path) else path
        with page.open("rb") as file:
            return bundle.is_page(file.read(START_BYTES), KIND)
    except (OSError, zipfile.BadZipFile):
        return False


A_LESSON = FileKind("a lesson that export made", _is_lesson)
