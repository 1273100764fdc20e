"""Which column holds what: from the flags, else from a header, else from the contents."""

from collections.abc import Sequence
from statistics import multimode
from typing import NamedTuple

from phrasehang.errors import InputError, excerpt
from phrasehang.files.cells import NUMBER, Column, case_of, columns_of, most
from phrasehang.files.headings import likely_role_of, role_of
from phrasehang.files.reading import (
    CATEGORIES,
    PHRASES,
    MisfitError,
    Reading,
    Row,
    UnclearError,
    roles_named,
)
from phrasehang.files.separators import TITLE_LINES

Roles = dict[str, int]  # the column that has each role
MOST_COLUMNS = 100


class Layout(NamedTuple):
    roles: Roles  # empty if every cell is a phrase
    headings: list[str]
    start: int  # how many rows stand above the data
    width: int | None  # a row with more cells than this was split wrongly


def find_layout(sample: list[Row], reading: Reading, purpose: str) -> Layout:
    """`purpose` is "pack", "words" or "corpus"."""
    table = [cells for _, cells in sample]
    top = _title_rows(table)
    given = roles_named(reading.columns) if reading.columns else []
    has_header = reading.header
    if has_header is None:
        has_header = given == [CATEGORIES] or _has_header(sample[top:], purpose, given)
    headings, start = (table[top], top + 1) if has_header else ([], top)
    if given in ([CATEGORIES], [PHRASES]):
        return Layout({}, headings if given == [CATEGORIES] else [], start, None)
    columns = columns_of(table[start:], min(max(map(len, table)), MOST_COLUMNS))
    if given:
        roles = {role: n for n, role in enumerate(given) if role != "-"}
        _check_fit(roles, columns, reading.is_shared)
        return Layout(roles, headings, start, None)
    roles = _roles(headings, columns, purpose)
    if "phrase" not in roles:
        first = ", ".join(excerpt(cell, 24) for cell in table[top][:6])
        raise InputError(f"there is no phrase column among {first}; name one with --columns")
    if purpose == "pack" and not {"phrase", "language"} & set(map(role_of, headings)):
        _check_is_clear(sample[top:], columns, roles, reading.header)
    usual = max(multimode(map(len, table[top:])))
    return Layout(roles, headings, start, len(headings) or max(usual, roles["phrase"] + 3))


def _title_rows(table: Sequence[list[str]]) -> int:
    """A title stands above the data, and is narrower than it."""
    filled = [sum(map(bool, cells)) for cells in table]
    for n, cells in enumerate(table[: TITLE_LINES + 1]):
        roles = [role for role in map(role_of, cells) if role]
        is_widest = all(above < filled[n] for above in filled[:n])
        if (len(set(roles)) > 1 and "phrase" in roles) or (roles and is_widest and filled[n] > 1):
            return n
    if max(filled) == 1:
        return 1 if len(table) > 2 and role_of(table[1][-1]) == "phrase" else 0
    first_wide = next(n for n, count in enumerate(filled) if count > 1)
    # Where other rows are short too, these are rows.
    return first_wide if first_wide <= TITLE_LINES and 1 not in filled[first_wide:] else 0


def _has_header(rows: list[Row], purpose: str, given: list[str]) -> bool:
    first, *rest = (cells[:MOST_COLUMNS] for _, cells in rows)
    known = [role for role in map(role_of, first) if role]
    pairs = [pair for pair in zip(first, columns_of(rest, len(first)), strict=True) if pair[0]]
    if any(NUMBER.fullmatch(cell) for cell in first) and len(known) < 2:
        return False
    if len(pairs) == 1:
        return known in (["phrase"], ["language"]) and bool(rest)
    if len(set(known)) > 1 or known.count("language") > 1:
        return True
    if any(
        cell in below.cells or len(cell.split()) > 2 for cell, below in pairs if not role_of(cell)
    ):
        return False
    if any(below.is_numeric for _, below in pairs) or all(likely_role_of(c) for c, _ in pairs):
        return True
    if any(cell in below.cells for cell, below in pairs):
        return False
    if role_of(pairs[0][0]) in ("phrase", "category", "hint"):
        return True
    unlike = [bool(below.cells) and case_of(cell) not in below.cases for cell, below in pairs]
    # Every category below is used again, but not the one in the first row.
    is_lone = pairs[0][1].repeats and all(pairs[0][1].cells.count(c) > 1 for c in pairs[0][1].cells)
    if known and (is_lone or any(unlike)):
        return "phrase" in known or "hint" in known or all(unlike)
    if purpose == "corpus" and any(
        b.is_prose and len(c.split()) == 1 and c.isalpha() for c, b in pairs
    ):
        return True
    if len(rest) > 1 and given != [PHRASES] and (is_lone or all(unlike) or known == ["phrase"]):
        answers = {"it is a header": Reading(header=True), "it is an entry": Reading(header=False)}
        if not given:
            answers["each column is a category"] = Reading(CATEGORIES)
        raise UnclearError("the first row may be a header", rows, answers)
    return False


def _check_fit(roles: Roles, columns: Sequence[Column], is_shared: bool) -> None:
    phrase = roles["phrase"]
    if phrase >= len(columns) or columns[phrase].is_numeric:
        raise MisfitError(f"--columns takes the phrases from column {phrase + 1}, which has none")
    for role in {"count", "rank"} & roles.keys():
        if is_shared and not (roles[role] < len(columns) and columns[roles[role]].is_numeric):
            raise MisfitError(f"--columns names a {role} column, and there is none")


def _roles(headings: Sequence[str], columns: Sequence[Column], purpose: str) -> Roles:
    named = dict(enumerate(map(likely_role_of, headings[:MOST_COLUMNS])))
    roles: Roles = {}
    # An exact name comes before one that only holds a known word.
    for n in sorted(named, key=lambda n: not role_of(headings[n])):
        is_text_or_other = named[n] != "phrase" or not columns[n].is_numeric
        if named[n] not in ("", "-", "language") and is_text_or_other:
            roles.setdefault(named[n], n)
    for n in (n for n, role in named.items() if role == "language"):
        roles.setdefault("hint" if "phrase" in roles else "phrase", n)
    is_named = "phrase" in roles
    free = [n for n in range(len(columns)) if not named.get(n)]
    texts = [n for n in free if columns[n].is_text]
    if not is_named and texts:
        roles["phrase"] = _phrase_column(texts, columns, purpose)
    if "phrase" not in roles:
        return roles
    if purpose == "words" and not {"count", "rank"} & roles.keys():
        numbers = [n for n in free if columns[n].is_numeric]
        roles |= _count_column(numbers, columns, roles["phrase"], is_named)
    if purpose == "pack" and (not is_named or len(columns) == 2):
        others = [n for n in texts if n != roles["phrase"]]
        roles = _category_and_hint(others, columns, roles, bool(headings)) | roles
    wanted = {"pack": ("category", "hint"), "words": ("count", "rank"), "corpus": ()}[purpose]
    return {role: n for role, n in roles.items() if role in ("phrase", *wanted)}


def _phrase_column(texts: list[int], columns: Sequence[Column], purpose: str) -> int:
    """The first that is not a label: labels repeat, or are short and stand before sentences."""
    first, *later = [n for n in texts if not columns[n].repeats] or sorted(
        texts, key=lambda n: -columns[n].variety
    )
    if purpose == "corpus" and later and columns[first].words < 3 and not columns[first].is_prose:
        following = columns[later[0]]
        if following.is_prose or following.words >= 5:
            return later[0]
    return first


def _count_column(
    numbers: list[int], columns: Sequence[Column], word: int, is_named: bool
) -> Roles:
    words = [cell.lower() for cell in columns[word].cells]
    ranks = [n for n in numbers if columns[n].is_numbering and (n < word or len(words) > 4)]
    for n in numbers:
        if n not in ranks and (not is_named or columns[n].is_like_counts):
            return {"count": n}
    # Numbers from 0, or beside an alphabetical list, only count the rows.
    if ranks and not is_named and columns[ranks[0]].cells[0] != "0" and words != sorted(words):
        return {"rank": ranks[0]}
    return {}


def _category_and_hint(
    others: list[int], columns: Sequence[Column], known: Roles, has_header: bool
) -> Roles:
    """A category is short and is used again; a hint is neither. In doubt, the category is first."""
    missing = [role for role in ("category", "hint") if role not in known]
    if len(others) > 1 and len(missing) == 2:
        one, two = (columns[n] for n in others[:2])
        is_swapped = not one.repeats and (two.repeats or one.words > two.words + 2)
        return dict(zip(missing[::-1] if is_swapped else missing, others, strict=False))
    if not others or not missing:
        return {}
    column = columns[others[0]]
    is_wordy = column.words >= (2 if column.cases == {"lower"} else 3)
    is_hint = column.variety > 0.9 and (is_wordy or has_header or len(column.cells) >= 10)
    if "category" in known:
        is_hint = not column.repeats
    return {"hint" if is_hint else "category": others[0]}


def _check_is_clear(
    rows: list[Row], columns: Sequence[Column], roles: Roles, header: bool | None
) -> None:
    """Raise for the tables whose first column need not be the phrases."""
    texts = [column for column in columns if column.is_text]
    phrases = columns[roles["phrase"]]
    as_found = ",".join(
        {n: r for r, n in roles.items()}.get(n, "-") for n in range(max(roles.values()) + 1)
    )
    answers = {f"column {roles['phrase'] + 1} holds the phrases": Reading(as_found)}
    are_alike = len(texts) > 2 and all(c.variety == 1 and c.words < 1.5 for c in texts)
    is_one_case = len(set().union(*(column.cases for column in texts))) == 1
    if len(rows) == 1 and len(texts) > 3:
        answers["every cell is a phrase"] = Reading(PHRASES)
    elif header is None and are_alike and is_one_case and len(rows) > 4:
        answers["each column is a category"] = Reading(CATEGORIES)
        answers["every cell is a phrase"] = Reading(PHRASES)
    elif len(texts) > 1 and phrases is texts[0] and texts[1].variety == 1:
        is_clue = most(lambda cell: cell.endswith("?"), phrases.cells) and "hint" in roles
        is_clue |= len(rows) >= 10 and phrases.words > 3 and texts[1].words < 1.5
        is_label = len(phrases.cells) > 1 and phrases.variety < 0.9
        if is_clue or is_label:
            role, second = "hint" if is_clue else "category", columns.index(texts[1])
            order = ["-"] * second + ["phrase"]
            order[roles["phrase"]] = role
            answers[f"column {second + 1} does"] = Reading(",".join(order))
    if len(answers) > 1:
        raise UnclearError("it is not clear which cells are the phrases", rows, answers)


def described(layout: Layout, sample: list[Row]) -> str:
    """Such as "phrase 'heron', hint 'A wader', below a header"."""
    cells = sample[layout.start][1]
    roles = sorted(layout.roles, key=layout.roles.__getitem__)
    examples = dict(enumerate(cells))
    parts = [f"{role} {excerpt(examples.get(layout.roles[role], ''), 24)}" for role in roles]
    above = (
        f"below {excerpt(' | '.join(sample[layout.start - 1][1]))}"
        if layout.start
        else "with no header"
    )
    return f"{', '.join(parts) or 'every cell a phrase'} and so on, {above}"
