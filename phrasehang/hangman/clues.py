"""The answers that a list's entry allows, and keeping them out of its clue."""

import re
from itertools import islice, product

from phrasehang.language.letters import (
    BLANK,
    LETTER_RUN,
    PLAIN,
    LetterRules,
    is_letter,
    letters_of,
)

# Brackets, as in `cheval (m.)`; an ending, as in `der Garten, -ä`; or one after a slash: `alto/a`.
NOTE = re.compile(
    r"(\s*\([^()]*\)|\s*\[[^\[\]]*\]|\s*\{[^{}]*\}"
    r"|[,;]\s*[¨\"]?[-–¨][^\s,;/()]*|\s*/\s*[-–]\w+|(?<=\w{4})/\w{1,2}\b(?=$|[,;]|\s[(\[/]))"
)
SLASHED_ENDING = re.compile(r"(?:\s*/\s*[-–]|(?<=\w{4})/(?=\w{1,2}$))(\w+)$")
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
    parts = [part.strip() for part in text.split("/")]
    lengths = {len(part.split()) for part in parts}
    starts_with_article = len(parts[0]) <= LONGEST_ARTICLE and len(lengths) > 1
    if len(lengths) == 1:
        return parts
    if re.search(r"\s/|/\s", text) and not starts_with_article:
        return [each for part in re.split(r"\s+/\s*|/\s+", text) for each in alternatives_of(part)]
    choices = [word.split("/") for word in re.sub(r"\s*/\s*", "/", text).split()]
    return [" ".join(words) for words in islice(product(*choices), MOST_ALTERNATIVES)]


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
    for words in forms:
        if words and all(word in folded for word in words):
            spelling = r"[\W\d]*".join(words)
            if sum(map(len, words)) < TELLING_LETTERS:
                spelling = rf"\b{spelling}(?=(e?s|ed|ing)?\b)"
            for found in re.finditer(spelling, folded):
                span = slice(*found.span())
                shown[span] = [BLANK if is_letter(c) else c for c in text[span]]
    return "".join(shown)
