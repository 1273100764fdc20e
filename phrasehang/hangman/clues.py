"""Keep the answer out of what is shown before a game ends."""

import re

from phrasehang.language.letters import BLANK, PLAIN, LetterRules, is_letter

LETTERS = re.compile(r"[^\W\d_]+")
NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|, *-\w*")
ARTICLE_LETTERS = 3
# A shorter answer stands inside other words by chance, as `ring` does in `during`.
TELLING_LETTERS = 5


def without_answer(text: str, secret: str, letters: LetterRules = PLAIN) -> str:
    """`text` with blanks wherever it spells the secret, or one of its alternatives less notes.

    In a text of more words than the secret, the secret counts without its article too.
    """
    if not text:
        return text
    folded, answer = letters.fold(text), letters.fold(secret)
    forms = [LETTERS.findall(form) for form in (answer, *NOTE.sub(" ", answer).split("/"))]
    if len(LETTERS.findall(folded)) > len(forms[0]):
        forms += [form[1:] for form in forms if len(form) == 2 and len(form[0]) <= ARTICLE_LETTERS]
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
