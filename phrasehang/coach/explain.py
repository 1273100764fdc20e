"""Why a phrase is easy or hard, and which words are hardest."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import networkx as nx

from phrasehang.coach.advice import WordChance, advice_on
from phrasehang.graphs import dot_attributes, quoted
from phrasehang.hangman.board import board_under
from phrasehang.hangman.game import Game
from phrasehang.hangman.rules import UNLIMITED
from phrasehang.language.letters import BLANK, PLAIN, LetterRules, words_of
from phrasehang.solvers.catalogue import Solver

FAINTEST_RIVAL = 1e-3
WORDS_A_STEP = 100


class Family(NamedTuple):
    """Words that differ only in a letter which no other word of the phrase would reveal."""

    pattern: str
    word: str
    members: list[WordChance]


def families_in(game: Game, solver: Solver) -> list[Family]:
    letters, fold = game.letters, game.letters.fold
    words, families = words_of(fold(game.secret)), []
    for letter in dict.fromkeys(letters.of(game.secret)):
        holders = {word for word in words if letter in word}
        if len(holders) == 1:
            word = holders.pop()
            board = board_under(letters)(letters.masked(game.secret, {letter}))
            options = advice_on(board, solver).words[words.index(word)]
            members = [o for o in options if o.chance >= FAINTEST_RIVAL or fold(o.word) == word]
            if any(fold(member.word) != word for member in members):
                families.append(Family(word.replace(letter, BLANK), word, members))
    return families


def family_graph(families: Sequence[Family], letters: LetterRules = PLAIN) -> nx.Graph:
    """Each pattern is joined to the words that fit it."""
    graph, fold = nx.Graph(), letters.fold
    for family in families:
        graph.add_node(family.pattern, kind="pattern")
        for member in family.members:
            graph.add_node(fold(member.word), kind="rival")
            graph.add_edge(family.pattern, fold(member.word), chance=member.chance)
    for family in families:
        graph.add_edge(family.pattern, family.word)
        graph.add_node(family.word, kind="secret")
    return graph


def families_as_dot(graph: nx.Graph) -> str:
    looks = {
        "pattern": ("box", "gray90"),
        "secret": ("ellipse", "palegreen"),
        "rival": ("ellipse", "white"),
    }
    lines = [
        'graph [layout=neato overlap=false sep="+14" splines=true]',
        'node [fontname="monospace" style=filled]',
        'edge [fontname="sans-serif" fontsize=10 color=gray60 len=1.6]',
    ]
    for name, kind in graph.nodes(data="kind"):
        lines.append(
            f"{quoted(name)} {dot_attributes(shape=looks[kind][0], fillcolor=looks[kind][1])}"
        )
    for one, other, chance in graph.edges(data="chance", default=0.0):
        look = dot_attributes(
            label=f"{chance:.0%}" if chance >= 0.01 else "", penwidth=f"{0.7 + 4 * chance:.1f}"
        )
        lines.append(f"{quoted(one)} -- {quoted(other)} {look}")
    return "\n".join(["graph families {", *lines, "}\n"])


def hardest_words(
    words: Sequence[str], solver: Solver, count: int, show_fraction: Callable[[float], None]
) -> list[tuple[str, int]]:
    """With the misses that each costs when the tries never run out."""
    solver = replace(solver, rules=UNLIMITED, prior=solver.prior or "uniform")
    misses: list[int] = []
    for first in range(0, len(words), WORDS_A_STEP):
        misses += [end.misses for end in solver.play_all(words[first : first + WORDS_A_STEP])]
        show_fraction(len(misses) / len(words))
    return sorted(zip(words, misses, strict=True), key=lambda pair: (-pair[1], pair[0]))[:count]
