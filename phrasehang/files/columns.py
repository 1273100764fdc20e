"""Which column holds what: from the flags, else from a header, else from its place."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import multimode
from typing import NamedTuple

from phrasehang.errors import InputError, excerpt
from phrasehang.files.reading import CATEGORIES, PHRASES, Reading, Row, UnclearError, roles_named
from phrasehang.language.languages import TABLE
from phrasehang.language.letters import letters_of

# What people call their columns. The lists were compiled by a language model.
NAMES = {
    "phrase": """phrase phrases word words puzzle puzzles secret answer answers solution text term
        terms spelling spellingword spellingwords vocabulary vocab front lemma token message
        utterance wort wörter begriff vokabel lösung antwort mot mots terme réponse palabra palabras
        frase término respuesta palavra palavras termo resposta parola parole woord woorden ord sana
        słowo hasło wyraz slovo szó cuvânt kelime sözcük riječ beseda žodis vārds sõna paraula kata
        слово слова фраза дума реч λέξη φράση""",
    "category": """category categories topic theme group unit week lesson chapter subject section
        tag tags deck label kategorie thema gruppe lektion catégorie groupe leçon categoría tema
        grupo unidad lección unidade gruppo argomento categorie groep onderwerp kategori grupp ämne
        kategoria luokka ryhmä aihe temat grupa skupina csoport kategorija konu категория категорія
        тема группа κατηγορία θέμα""",
    "hint": """hint hints clue clues definition definitions meaning meanings comment description
        translation question back gloss hinweis tipp bedeutung übersetzung uebersetzung frage indice
        traduction pista definición significado traducción pregunta dica definição tradução indizio
        suggerimento traduzione definizione vertaling betekenis aanwijzing ledtråd översättning
        oversættelse vihje käännös podpowiedź tłumaczenie znaczenie nápověda překlad jelentés
        fordítás indiciu traducere ipucu anlam çeviri подсказка перевод значение підказка переклад
        μετάφραση υπόδειξη""",
    "count": """count counts frequency freq occurrences weight anzahl häufigkeit fréquence
        frecuencia frequência frequenza aantal antal liczba частота συχνότητα""",
    "rank": "rank ranking rang rango ранг",
    # These show that a row is a header, and leave the role to the column's place.
    "text": """sentence sentences example examples synonym antonym opposite note notes satz beispiel
        latin welsh irish japanese chinese arabic korean croatian serbian deutsch englisch
        französisch spanisch latein français anglais allemand espagnol español inglés francés alemán
        italiano inglese português nederlands engels svenska engelska dansk norsk engelsk suomi
        englanti polski angielski русский английский ελληνικά αγγλικά""",
    "-": """id no nr num number index date year level difficulty length letters syllables points pos
        partofspeech gender author source speaker user url image audio lang used""",
}
ROLE_OF = {letters_of(name): role for role, names in NAMES.items() for name in names.split()}
ROLE_OF |= {letters_of(language.name): "text" for language in TABLE}
# Where the words of `Spanish word`, `clue_text` and `FREQcount` end.
PART = re.compile(r"[A-Z]{2,}|[^\W\d_][^\W\d_A-Z]*")
UNIT = re.compile(rf"({'|'.join(NAMES['category'].split())}) \d", re.IGNORECASE)  # `Unit 2`
NUMBER = re.compile(r"[-+]?(\d[\d,.\s'’]*|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
TEXT = re.compile(r"(?is)(?!\S*(\d[a-z]+\d|://)|(true|false)$).*[^\W\d_]")  # no id, address or flag
SENTENCE = re.compile(r"""[.!?…]["'”’»)]*$| \S+ """)
SAMPLE_ROWS, MOST_COLUMNS, TITLE_ROWS = 200, 100, 5


class Layout(NamedTuple):
    roles: list[str]  # of each column
    headings: list[str]
    sample: list[Row]  # the first rows, from the header on
    unused: list[int]  # the columns of text that have no role

    def __str__(self) -> str:
        """It quotes no entry, since it is shown before a game."""
        parts = [f"{n} the {role}" for n, role in enumerate(self.roles, 1) if role != "-"]
        told = "column " + ", ".join(parts).replace(" the", " is the", 1)
        told = told if "phrase" in self.roles else "every cell is a phrase"
        names = [excerpt(self.headings[n]) if self.headings[n:] else n + 1 for n in self.unused]
        return told + "".join(f"; column {name} is not used" for name in names)


class Column:
    """The filled cells of one column, from the start of a table."""

    def __init__(self, rows: Sequence[Sequence[str]], place: int) -> None:
        distinct = dict.fromkeys(map(tuple, rows))  # a row that is given twice is no category
        self.cells = [row[place][:200] for row in distinct if place < len(row) and row[place]]
        self.is_numeric = most(NUMBER.fullmatch, self.cells)
        self.is_text = not self.is_numeric and any(map(TEXT.match, self.cells))
        self.uses = Counter(self.cells)
        self.repeats = most(lambda cell: self.uses[cell] > 1, self.cells)


def most(test: Callable[[str], object], texts: Sequence[str]) -> bool:
    return sum(bool(test(text)) for text in texts) > len(texts) / 2


def role_of(heading: str) -> str:
    """Empty for a heading that is not known."""
    return "-" if heading == "#" else ROLE_OF.get(letters_of(heading.split("(")[0]), "")


def _likely_role_of(heading: str) -> str:
    roles = {role_of(heading)} - {""} or set(map(role_of, PART.findall(heading)[:3]))
    by_strength = ("rank", "-", "count", "hint", "category", "text", "phrase")
    return next((role for role in by_strength if role in roles), "")


def is_header(cells: Sequence[str]) -> bool:
    """Two known headings make one, unless they mean the same, as a word and its translation do."""
    likely = [_likely_role_of(cell) for cell in cells if cell]
    is_brief = all(likely) and not any(map(SENTENCE.search, map(str.strip, cells)))
    roles = likely if is_brief else list(filter(None, map(role_of, cells)))
    has_phrase = bool({"phrase", "text", ""}.intersection(likely))
    return has_phrase and (len(set(roles)) > 1 or roles.count("text") > 1)


def unsplit(cells: list[str], separator: str | None) -> list[str]:
    """Put back each comma or semicolon with a space after it, if others split the row."""
    joined = cells[:1]
    for cell in cells[1:]:
        is_prose = separator in (",", ";") and cell.startswith(" ")
        joined.append(f"{joined.pop()}{separator}{cell}" if is_prose else cell)
    return [cell.strip() for cell in (joined if any(joined[1:]) else cells)]


def find_layout(name: str, sample: list[Row], reading: Reading, purpose: str) -> Layout:
    table = [unsplit(cells[:MOST_COLUMNS], reading.separator) for _, cells in sample]
    given = roles_named(reading.columns) if reading.columns else []
    is_wide = [sum(map(bool, cells)) > 1 for cells in table]
    top = is_wide.index(True) if True in is_wide[: TITLE_ROWS + 1] else 0
    is_sure, may_be = _header_signs(table[top], table[top + 1 :])
    has_header = (is_sure or given == [CATEGORIES]) if reading.header is None else reading.header
    if not has_header and (given or not all(is_wide[top:])):
        top = 0  # they are no titles, but entries with no clue
    sample, table = sample[top:], table[top:]
    headings = [cell.strip() for cell in sample[0][1][:MOST_COLUMNS]] if has_header else []
    if given in ([CATEGORIES], [PHRASES]):
        return Layout(given, headings, sample, [])
    width = max(len(headings), len(given), min(multimode(map(len, table))))
    columns = [Column(table[has_header:], n) for n in range(max(map(len, table)))]
    if given or headings or purpose != "pack":
        roles = dict(enumerate(given)) or _roles(headings, columns, purpose)
    else:
        roles = _by_place(name, columns, sample)
    if may_be and reading.header is None and not (given or headings):
        answers = {"it is a header": Reading(header=True), "it is an entry": Reading(header=False)}
        answers["each column is a category"] = Reading(CATEGORIES)
        raise UnclearError(name, "the first row may be a header", sample, answers)
    texts = [n for n, column in enumerate(columns) if column.is_text]
    if "phrase" not in map(roles.get, texts or [0]):
        raise InputError("there is no phrase column; name the right one with --columns")
    listed = [roles.get(n, "-") for n in range(max(width, max(roles) + 1))]
    return Layout(listed, headings, sample, [n for n in texts if n < width and listed[n] == "-"])


def _header_signs(first: list[str], below: list[list[str]]) -> tuple[bool, bool]:
    """Whether the first row is surely a header, and whether it may be one."""
    if not below or any(map(NUMBER.fullmatch, first)):
        return is_header(first), False
    is_over_numbers = any(cell and Column(below, n).is_numeric for n, cell in enumerate(first))
    names_only_column = not any(first[1:]) and role_of(first[0]) in ("phrase", "text")
    stands_out = all(c[:1].isupper() for c in first) and len(below) > 1 and str(below).islower()
    may_be = any(first[1:]) and (stands_out or any(map(role_of, first)))
    return is_header(first) or is_over_numbers or names_only_column, may_be


def _roles(headings: list[str], columns: list[Column], purpose: str) -> dict[int, str]:
    named = dict(enumerate(map(_likely_role_of, headings)))
    places: dict[str, int] = {}
    for n in sorted(named, key=lambda n: not role_of(headings[n])):  # exact names come first
        if named[n] not in ("", "-", "text"):
            places.setdefault(named[n], n)
    free = [n for n in range(len(columns)) if n not in places.values() and named.get(n) != "-"]
    texts = [n for n in free if columns[n].is_text or len(columns) == 1]
    if purpose == "corpus":  # a label or a speaker may stand before each sentence
        texts.sort(key=lambda n: (not most(SENTENCE.search, columns[n].cells), columns[n].repeats))
    missing = [role for role in ("phrase", "hint") if role not in places]
    places |= zip(missing, texts, strict=False)
    if "phrase" in places and not {"count", "rank"} & places.keys():
        places |= _counts([n for n in free if columns[n].is_numeric], columns, places["phrase"])
    wanted = {"pack": ("category", "hint"), "words": ("count", "rank"), "corpus": ()}[purpose]
    return {n: role for role, n in places.items() if role in ("phrase", *wanted)}


def _counts(numbers: list[int], columns: list[Column], word: int) -> dict[str, int]:
    """Numbers that run 1, 2, 3 are ranks, unless they only count an alphabetical list's rows."""
    for n in numbers:
        values = [int(cell) for cell in columns[n].cells if cell.isdecimal()]
        if 2 * sum(after - before == 1 for before, after in pairwise(values)) < max(len(values), 1):
            return {"count": n}
    words = [cell.lower() for cell in columns[word].cells]
    return {"rank": numbers[0]} if numbers and words != sorted(words) else {}


def _by_place(name: str, columns: list[Column], rows: list[Row]) -> dict[int, str]:
    """The roles in a pack that has no header. Numbers before the first text only count the rows."""
    start = next((n for n, column in enumerate(columns) if column.is_text), 0)
    used = [n for n, column in enumerate(columns) if column.cells and n >= start]
    if len(used) < 2:
        return {start: "phrase"}
    labels = [n for n in used if columns[n].repeats]
    varied = [n for n in used if n not in labels]
    order = ("phrase", "category", "hint") if len(varied) > 2 else ("phrase", "hint")
    first, last = columns[used[0]], columns[used[-1]]
    asks = [most(re.compile(r"\?$|__").search, columns[n].cells) for n in varied]
    if not (
        len(used) > 3
        or len(labels) > 1
        or (asks[0] and not all(asks[1:] or [False]))  # the phrases would be questions or gaps
        or (first.repeats and 2 * len(first.uses) > len(first.cells))  # or words with two meanings
        or (len(varied) > 2 and not (last.is_text and 2 * len(last.cells) >= len(first.cells)))
    ):
        return dict(zip(varied, order, strict=False)) | dict.fromkeys(labels, "category")
    label = {n: "category" for n in labels[-1:] if n not in used[:2]}
    answers = {}
    for pair in (("phrase", "hint"), ("hint", "phrase"), ("category", "phrase"))[: 3 - len(label)]:
        roles = dict(zip(used, pair, strict=False)) | label
        listed = [roles.get(n, "-") for n in range(max(roles) + 1)]
        answers[str(Layout(listed, [], [], []))] = Reading(",".join(listed))
    answers["each column is a category"] = Reading(CATEGORIES)
    answers["every cell is a phrase"] = Reading(PHRASES)
    raise UnclearError(name, "it is not clear what each column holds", rows, answers)
