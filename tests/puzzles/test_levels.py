from collections import Counter

from phrasehang.puzzles.levels import level_of
from phrasehang.solvers.catalogue import Solver


def test_levels_split_the_packs(phrases):
    levels = Counter(level_of(phrase, Solver()) for phrase in phrases[::3])
    assert min(levels["easy"], levels["medium"], levels["hard"]) >= 7
    assert level_of("jazz box", Solver()) == "hard"
