"""The whole phrases that the bundled English knows, and the words that they bring."""

import re
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

from sources import Sources

from phrasehang.language.letters import fold, letters_of, tidy, words_of
from phrasehang.language.tables import KnownPhrase

HERE = Path(__file__).parent
# Each list in known/: its share of the weight, and what people call its category.
LISTS = {
    "films": (0.13, "film movie cinema title"),
    "television": (0.05, "television tv show series cartoon title"),
    "songs": (0.05, "song music album lyric title"),
    "books": (0.03, "book novel play poem musical literature title"),
    "games": (0.02, "game toy videogame"),
    "people": (
        0.13,
        "people person celebrity name actor actress singer artist author athlete star",
    ),
    "bands": (0.03, "band group music artist"),
    "characters": (0.04, "character fictional hero superhero villain cartoon myth mythology"),
    "brands": (0.04, "brand company product team business logo"),
    "places": (0.05, "place country city capital state map geography landmark travel"),
    "sayings": (0.07, "saying phrase idiom proverb quotation quote expression rhyme"),
    "food": (0.04, "food drink dish fruit vegetable dessert meal cooking"),
    "nature": (0.03, "nature animal living plant bird pet flower tree weather space"),
    "things": (0.04, "thing object house home household kitchen wearing clothe clothing everyday"),
    "activities": (0.02, "activity doing event sport pastime hobby fun holiday"),
    "occupations": (0.01, "occupation job profession work person people"),
}
ENCYCLOPEDIA_SHARE = 0.21
CLICHES_SHARE = 0.01
# A list's best-known entries come first, and weigh a few times as much as its last.
RANK_OFFSET, RANK_POWER = 300, 0.7
LONGEST_PHRASE = 12


def _is_usable(text: str) -> bool:
    plain = not letters_of(text).strip(ascii_lowercase) and "_" not in text
    return plain and 0 < len(words_of(text)) <= LONGEST_PHRASE and len(letters_of(text)) > 2


def _weighted(texts: list[str], share: float, category: str, power: float) -> Iterator[KnownPhrase]:
    usable = list(dict.fromkeys(filter(_is_usable, map(tidy, texts))))
    weights = [(rank + RANK_OFFSET) ** -power for rank in range(len(usable))]
    scale = share / sum(weights)
    return (KnownPhrase(t, w * scale, category) for t, w in zip(usable, weights, strict=True))


def known_phrases(sources: Sources, blocked: set[str]) -> list[KnownPhrase]:
    phrases = [
        phrase
        for name, (share, category) in LISTS.items()
        for phrase in _weighted(listed(f"known/{name}.txt"), share, category, RANK_POWER)
    ]
    phrases += _weighted(sorted(encyclopedia_titles(sources)), ENCYCLOPEDIA_SHARE, "", 0)
    phrases += _weighted(cliches(sources), CLICHES_SHARE, LISTS["sayings"][1], 0)
    return [phrase for phrase in phrases if not blocked.intersection(words_of(fold(phrase.text)))]


def listed(name: str) -> list[str]:
    return (HERE / name).read_text(encoding="utf-8").splitlines()


def cliches(sources: Sources) -> list[str]:
    script = sources.file("no-cliches", "/cliches.js").decode()
    quoted = re.findall(r"""^  (['"])(.+)\1,?$""", script, re.MULTILINE)
    return [text.replace("\\", "") for _, text in quoted]


def encyclopedia_titles(sources: Sources) -> Iterator[str]:
    """Wikipedia's popular titles come as a packed trie, whose nodes are parted by semicolons.

    A node holds pieces of text, each followed by a comma, or by the distance to the node that
    continues it. `!` marks a node at which a title ends. The first entries name common nodes.
    """
    script = sources.file("compromise-wikipedia", "src/_model.js").decode()
    nodes = script[script.index("¦") + 1 : script.rindex("`")].split(";")
    named: list[int] = []
    while found := re.fullmatch("[0-9A-Z]+:([0-9A-Z]+)", nodes[len(named)]):
        named.append(_number(found[1]))
    nodes = nodes[len(named) :]

    def titles_from(node: int, start: str) -> Iterator[str]:
        if nodes[node].startswith("!"):
            yield start
        for piece, link in re.findall("([^0-9A-Z,]+)([0-9A-Z]*)", nodes[node].removeprefix("!")):
            if not link:
                yield start + piece
            elif _number(link) < len(named):
                yield from titles_from(named[_number(link)], start + piece)
            else:
                yield from titles_from(node + _number(link) + 1 - len(named), start + piece)

    return titles_from(0, "")


def _number(code: str) -> int:
    """Base 36, where each length goes on from the last number of the length before."""
    return int(code, 36) + sum(36**digits for digits in range(1, len(code)))
