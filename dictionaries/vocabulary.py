"""Which words the bundled English knows, how common each is, and which may be secrets."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from sources import Sources
from sphinx import SphinxModel

from phrasehang.language.letters import fold, words_of
from phrasehang.language.tables import Grade

PLAIN_WORD = re.compile(r"[a-z]+(?:'[a-z]+)*")
BOOK_SHARE = 0.15
# The least frequency of a word at each SCOWL level. Higher levels are left out.
LEVEL_FREQUENCY = {10: 1e-6, 20: 4e-7, 35: 1e-7, 40: 6e-8, 50: 3e-8, 55: 2e-8, 60: 1e-8, 70: 4e-9}
RARE_NAME_LEVEL = 80
RARE_FREQUENCY = 4e-9
# The names of one locale share this frequency, as if there were at least so many of them.
LOCALE_FREQUENCY = 1e-5
FEWEST_NAMES = 300
UNLISTED = 99
ORDINARY_LEVEL = 50
# The chance of a capital for a word that is also a name, by its level as a plain word.
NAME_SHARE = {10: 0.04, 20: 0.2, 35: 0.5}
# The only short strings that count as words; SCOWL also lists every letter and many symbols.
SHORT_WORDS = set(
    "a ah am an as at ax be by do go ha he hi if in is it ma me my no of oh on or ox pa pi so to "  # noqa: SIM905
    "up us we".split()
)


def _levels() -> defaultdict[str, int]:
    return defaultdict(lambda: UNLISTED)


@dataclass
class Vocabulary:
    frequency: dict[str, float] = field(default_factory=dict)
    plain_level: defaultdict[str, int] = field(default_factory=_levels)
    american_level: defaultdict[str, int] = field(default_factory=_levels)
    name_level: defaultdict[str, int] = field(default_factory=_levels)
    blocked: set[str] = field(default_factory=set)
    sensitive: set[str] = field(default_factory=set)

    def capital(self, word: str) -> float:
        stem = word.split("'")[0]
        if stem == "i":
            return 1.0
        if stem != word and self.plain_level[word] <= ORDINARY_LEVEL and not word.endswith("'s"):
            return 0.005
        plain, name = self.plain_level[stem], self.name_level[stem]
        if plain == UNLISTED:
            return 0.98 if name < UNLISTED else 0.7
        if len(stem) == 1:
            return 0.005 if stem == "a" else 0.9
        if name > max(plain, 70) or (self.frequency.get(stem, 0) > 5e-4 and plain <= 35):
            return 0.005 if plain <= 35 else 0.1
        return NAME_SHARE.get(plain, 0.9)

    def grade(self, word: str) -> Grade:
        if word.split("'")[0] in self.blocked:
            return Grade.BLOCKED
        ordinary = (
            self.american_level[word] <= ORDINARY_LEVEL
            and word.isalpha()
            and (len(word) > 2 or word in SHORT_WORDS)
            and word not in self.sensitive
        )
        return Grade.ORDINARY if ordinary else Grade.KNOWN


def _names_of_the_world(sources: Sources) -> dict[str, float]:
    """The other sources know few names from outside the English-speaking countries."""
    chances = defaultdict[str, float](float)
    for names in sources.personal_names():
        words = {word for name in names for word in words_of(fold(name))}
        for word in words:
            chances[word] += LOCALE_FREQUENCY / max(len(words), FEWEST_NAMES)
    return chances


def gather(sources: Sources, speech: SphinxModel) -> Vocabulary:
    vocabulary = Vocabulary()
    least: dict[str, float] = {}

    def know(word: str, frequency: float) -> None:
        least[word] = max(least.get(word, 0), frequency)

    def lower(levels: defaultdict[str, int], word: str, level: int) -> None:
        levels[word] = min(levels[word], level)

    for spelled, variety, kind, level in sources.scowl():
        word = fold(spelled)
        if word.endswith("'s") and kind != "contractions":
            continue  # the solver derives possessives
        if not spelled.islower():
            lower(vocabulary.name_level, word, level)
            if level == RARE_NAME_LEVEL:
                know(word, RARE_FREQUENCY)
        elif kind != "abbreviations" and level <= RARE_NAME_LEVEL:
            lower(vocabulary.plain_level, word, level)
            if variety in ("english", "american") and spelled == word:
                lower(vocabulary.american_level, word, level)
        if level in LEVEL_FREQUENCY:
            know(word, LEVEL_FREQUENCY[level])
    for spelled in _words_of_wordnet(sources):
        know(fold(spelled), RARE_FREQUENCY)
        if not spelled.islower():
            lower(vocabulary.name_level, fold(spelled), 70)
    for word, chance in _names_of_the_world(sources).items():
        if word not in least:
            lower(vocabulary.name_level, word, 70)
        know(word, chance)

    vocabulary.frequency = _frequencies(least, sources, speech)
    _mark_profanity(vocabulary, sources)
    return vocabulary


def _words_of_wordnet(sources: Sources) -> list[str]:
    return [word for lemma in sources.wordnet_lemmas() for word in re.split("[ -]", lemma)]


def _frequencies(
    least: dict[str, float], sources: Sources, speech: SphinxModel
) -> dict[str, float]:
    """Each word's least frequency, with its shares of books and of speech added."""
    frequency = defaultdict(float, least)
    counts = sources.book_counts()
    in_books = sum(counts.values())
    for word, count in counts.items():
        frequency[word] += BOOK_SHARE * count / in_books
    for word, chance in zip(speech.words, speech.singles.chance.tolist(), strict=True):
        frequency[word] += (1 - BOOK_SHARE) * chance
    return {w: frequency[w] for w in sorted(frequency) if PLAIN_WORD.fullmatch(w)}


def _mark_profanity(vocabulary: Vocabulary, sources: Sources) -> None:
    for word, rating in sources.profanity().items():
        endings = ("", "s", "es", "d", "ed", "ing", f"{word[-1]}ed", f"{word[-1]}ing")
        forms = {word + ending for ending in endings} | {word.removesuffix("e") + "ing"}
        if rating == 0:
            vocabulary.sensitive.add(word)
        else:
            vocabulary.blocked |= forms & vocabulary.frequency.keys()
