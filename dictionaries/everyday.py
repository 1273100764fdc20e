"""Rebuild the `everyday` corpus of real sentences: python dictionaries/everyday.py [FOLDER]

It is for measuring only, so nothing may be trained or tuned on it. README.md states the rules
below, none of which reads the solver's model. FOLDER keeps the downloads between runs.
"""

import hashlib
import json
import lzma
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from string import ascii_lowercase

from sources import PACKAGES, PIP, Sources

from phrasehang.language.offensive import is_offensive

CHITCHAT = (
    [*PIP, "chitchat-dataset==0.9.0"],
    "7bf89f36645e2d5ec87d53370c8e851b5a688479c7beb7079cb4c87fc5acea3e",
)
# Nine in ten of this sender's messages come from a template: "The purple pasta talked softly."
AUTOMATED_SENDER = "ed35a50a-b6fe-4a82-9df3-606a9693adde"
SENTENCE_WORDS = range(2, 31)
SENTENCE_BREAK = re.compile(r"(?<=[.!?])(?<!\.\.)\s+|\n")
WORD = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*")
# Words and plain punctuation alone, which leaves no room for a number, a link or an address.
PLAIN_SENTENCE = re.compile(rf"{WORD.pattern}((,? |-){WORD.pattern})*[.!?]*")
SPELLING_LEVEL = 60  # the size that SCOWL advises for a spelling checker
# A contraction that has lost its apostrophe is taken for a typo, but for these common words.
NOT_CONTRACTIONS = {"were", "well"}
PERSONAL = re.compile(
    r"\b(name is|name's|named|nickname|(first|last|middle) name|call me|go by|years old|born"
    r"|(i|we) (live|lived|work|worked) (in|at|on|near)|address|e-?mail|phone number|my number"
    r"|password|username|dot com|diagnosed)\b",
    re.IGNORECASE,
)
# A given name may follow, even one that is also a word: "hey grace", "it's mark".
GREETING = re.compile(r"\b(?:hi|hey|hello|bye|thanks|i'm|i am|it's|this is),? (\w+)\W*$", re.I)


def sentences_in(sources: Sources) -> set[str]:
    chats = json.loads(sources.file("chitchat", "dataset.json")).values()
    return {
        " ".join(sentence.split())
        for chat in chats
        for turn in chat["messages"]
        for message in turn
        if message["sender"] != AUTOMATED_SENDER
        for sentence in SENTENCE_BREAK.split(message["text"].replace("’", "'"))
    }


def well_spelled(sources: Sources) -> set[str]:
    """The words that a spelling checker accepts in small letters, and the forms of `I`."""
    listed = [(word, kind) for word, _, kind, level in sources.scowl() if level <= SPELLING_LEVEL]
    contractions = {word for word, kind in listed if kind == "contractions"}
    contractions |= {"he's", "she's", "it's", "let's", "what's", "who's", "where's", "how's"}
    words = {word for word, kind in listed if kind == "words" and word.islower()}
    words -= {letter + ending for letter in ascii_lowercase for ending in ("", "s", "'s")}
    slips = {word.lower().replace("'", "") for word in contractions} - NOT_CONTRACTIONS
    return (words - slips) | contractions | {"a", "I", "as", "is", "us"}


def names_in(sentences: Iterable[str]) -> set[str]:
    """The words that the writers mostly capitalise, such as `jack`: names, however written."""
    uses = Counter(word for sentence in sentences for word in WORD.findall(sentence)[1:])
    capitalised = {word for word in uses if word.istitle() and word != "I"}
    return {word.lower() for word in capitalised if uses[word] > uses[word.lower()]}


def is_kept(sentence: str, allowed: set[str], given_names: set[str]) -> bool:
    if len(sentence.split()) not in SENTENCE_WORDS or not PLAIN_SENTENCE.fullmatch(sentence):
        return False
    first, *others = WORD.findall(sentence)
    return (
        (first in allowed or first[0].lower() + first[1:] in allowed)
        and allowed.issuperset(others)
        and not PERSONAL.search(sentence)
        and given_names.isdisjoint(GREETING.findall(sentence.lower()))
    )


def corpus(sources: Sources) -> list[str]:
    """One sentence for each series of words, in the order of their hashes: a lasting shuffle."""
    sentences = sentences_in(sources)
    given_names = set(sources.census_names("female.first", "male.first"))
    obscene = {word for word, rating in sources.profanity().items() if rating == 2}
    unwanted = obscene | names_in(sentences)
    allowed = {
        word
        for word in well_spelled(sources)
        if word.removesuffix("'s") not in unwanted and not is_offensive(word)
    }
    distinct = {
        " ".join(WORD.findall(sentence.lower())): sentence
        for sentence in sorted(sentences, reverse=True)
        if is_kept(sentence, allowed, given_names)
    }
    return sorted(distinct.values(), key=lambda text: hashlib.sha256(text.encode()).digest())


def main(downloads: Path) -> None:
    filters = {name: PACKAGES[name] for name in ("scowl", "names", "cuss", "naughty-words")}
    sources = Sources(downloads, {"chitchat": CHITCHAT} | filters)
    text = "".join(f"{sentence}\n" for sentence in corpus(sources))
    packed = lzma.compress(text.encode(), preset=6 | lzma.PRESET_EXTREME)
    Path(__file__).with_name("everyday.txt.xz").write_bytes(packed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch))
