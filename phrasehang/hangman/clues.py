"""The answers that a list's entry allows, and keeping them out of its clue.

Anyone may write a phrase and a clue, so all of this takes time in proportion to their length.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, islice, product

from phrasehang.language.letters import (
    BLANK,
    LETTER_RUN,
    PLAIN,
    LetterRules,
    is_letter,
    letters_of,
)

# Only from its start, or a long gap would be scanned again from each of its spaces.
GAP = r"(?<!\s)\s*"
# Brackets, as in `cheval (m.)`; an ending, as in `der Garten, -ä`; or one after a slash: `alto/a`.
NOTE = re.compile(
    rf"({GAP}(?:\([^()]*\)|\[[^\[\]]*\]|\{{[^{{}}]*\}}|/\s*[-–]\w+)"
    r"|[,;]\s*[¨\"]?[-–¨][^\s,;/()]*|(?<=\w{4})/\w{1,2}\b(?=$|[,;]|\s[(\[/]))"
)
SLASHED_ENDING = re.compile(rf"(?:{GAP}/\s*[-–]|(?<=\w{{4}})/(?=\w{{1,2}}$))(\w+)$")
LETTER_OR_BLANK, BETWEEN_WORDS = re.compile(r"[^\W\d]"), re.compile(r"[\W\d]+")
WORD_START, WORD_END = re.compile(r"\b"), re.compile(r"(e?s|ed|ing)?\b")
LONGEST_ARTICLE = 3
MOST_ALTERNATIVES = 32
# A shorter answer stands inside other words by chance, as `ring` does in `during`.
TELLING_LETTERS = 5


def split_notes(entry: str) -> list[str]:
    """The entry in pieces, of which every second is a note. It is never all note."""
    pieces = NOTE.split(entry)
    return pieces if letters_of("".join(pieces[::2])) else [entry]


def alternatives_of(text: str) -> list[str]:
    """`el coche / el carro` has two, and so has `el/la estudiante`."""
    return list(islice(_alternatives(" ".join(text.split())), MOST_ALTERNATIVES))


def _alternatives(text: str) -> Iterator[str]:
    parts = [part.strip() for part in text.split("/")]
    if len({len(part.split()) for part in parts}) == 1:
        yield from parts
    elif re.search(" /|/ ", text) and len(parts[0]) > LONGEST_ARTICLE:
        for part in re.split(" / ?|/ ", text):
            yield from _alternatives(part)
    else:
        choices = [word.split("/") for word in re.sub(" ?/ ?", "/", text).split()]
        yield from map(" ".join, product(*choices))


def answers_to(entry: str) -> list[str]:
    """The entry as it is written, each alternative without notes, and a form with its ending."""
    answers = [entry, *alternatives_of("".join(split_notes(entry)[::2]))]
    if ending := SLASHED_ENDING.search(entry):
        stem = entry[: ending.start()]
        answers += [stem + ending[1], stem[:-1] + ending[1]]  # profesora, but alta
    return [answer for answer in dict.fromkeys(answers) if letters_of(answer)]


def without_answer(text: str, secret: str, letters: LetterRules = PLAIN) -> str:
    """`text` with blanks wherever it spells one of the answers to `secret`.

    In a text of more words than the secret, an answer counts without its article too.
    """
    if not text:
        return text
    folded = letters.fold(text)
    forms = [LETTER_RUN.findall(letters.fold(answer)) for answer in answers_to(secret)]
    if len(LETTER_RUN.findall(folded)) > len(LETTER_RUN.findall(secret)):
        forms += [form[1:] for form in forms if len(form) == 2 and len(form[0]) <= LONGEST_ARTICLE]
    shown = list(text)
    for span in _spellings(forms, folded):
        shown[span] = [BLANK if is_letter(c) else c for c in text[span]]
    return "".join(shown)


def _spellings(forms: list[list[str]], text: str) -> Iterator[slice]:
    """Where `text` spells any of these runs of words. It may close their gaps, but open none."""
    run_together, places = BETWEEN_WORDS.sub("", text), list[int]()
    for words in filter(None, forms):
        wanted, breaks = "".join(words), _breaks(words)
        found = run_together.find(wanted)
        while found >= 0:
            places = places or [letter.start() for letter in LETTER_OR_BLANK.finditer(text)]
            span = slice(places[found], places[found + len(wanted) - 1] + 1)
            is_whole = WORD_START.match(text, span.start) and WORD_END.match(text, span.stop)
            is_telling = is_whole or len(wanted) >= TELLING_LETTERS
            if is_telling and _breaks(LETTER_RUN.findall(text[span])) <= breaks:
                yield span
                found = run_together.find(wanted, found + len(wanted))
            else:  # only an answer that repeats itself eight times could start again sooner
                found = run_together.find(wanted, found + 1 + len(wanted) // 8)


def _breaks(words: list[str]) -> set[int]:
    return set(accumulate(map(len, words)))
