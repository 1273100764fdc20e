"""Measure what each tuning number is worth: python scripts/knobs.py FOLDER [NAME...]

FOLDER holds the benchmark files. Only the parts that may be tuned on are read: the development
sentences, and the first third of each short list. Each row switches one number off, or moves it a
long way, and plays the work that it is meant for.
"""

import lzma
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from phrasehang.hangman.rules import FACTUAL, NERDERY, PHRASE, rules_named
from phrasehang.language.bundled import bundled_words
from phrasehang.language.letters import letters_of, tidy
from phrasehang.language.model import english
from phrasehang.language.wordlist import model_of_words
from phrasehang.puzzles.generators import generator_named
from phrasehang.solvers.catalogue import Solver
from phrasehang.solvers.expert import Expert
from phrasehang.solvers.kernels.tuning import NEVER, TUNED, Tuning

# Each number: the works that it is meant for, and the value to try.
TRIALS: dict[str, tuple[str, object]] = {
    "unrelated_prior": ("typed-random", NEVER),
    "trick_prior": ("tricks", NEVER),
    "phrase_prior": ("titles", NEVER),
    "min_source_odds": ("titles", 0.5),
    "caution": ("sentences titles", 0),
    "glance_risk": ("sentences random", 0),
    "skip_risk_per_candidate": ("sentences", 0),
    "skip_risk_per_spare_try": ("sentences", 10),
    "min_skip_risk": ("random", 0.1),
    "max_skip_risk": ("titles", 1),
    "rare_tolerance": ("sentences", 10),
    "careful.rare_tolerance": ("titles", 10),
    "quick.rare_tolerance": ("sentences", 10),
    "min_rare_weight": ("sentences", 0),
    "unknown_in_a_list": ("unknown", 1e-9),
    "affix_weight": ("unknown", 0),
    "spelling_threshold": ("unknown", 2),
    "deriving_threshold": ("unknown", 0.9),
    "max_blanks_to_derive": ("unknown", 2),
    "min_particles": ("unknown sentences", 1),
    "particles": ("unknown", 0),
    "interpolation": ("sentences", 0),
    "interpolation_after_pause": ("with-pauses", TUNED.interpolation),
    "interpolation_after_number": ("with-numbers", TUNED.interpolation),
    "interpolation_of_fragment": ("titles", TUNED.interpolation),
    "reads_question_marks": ("questions", False),
    "repeated_word": ("titles", 1),
    "careful.column_width": ("titles", 8),
    "quick.column_width": ("sentences", 8),
    "careful.min_share": ("titles", 0.05),
    "quick.min_share": ("sentences", 0),
    "min_candidate_weight": ("sentences", 0.1),
    "careful.beam": ("titles", 0.1),
    "quick_tries": ("sentences", 1),
    "quick.beam": ("sentences", TUNED.careful.beam),
    "careful.search_risk": ("sentences", 1),
    "quick.search_risk": ("sentences", TUNED.careful.search_risk),
    "quick.class_beam": ("sentences", 2),
    "careful.class_beam": ("sentences", 2),
    "search_risk": ("random", 1),
    "max_phrases_in_context": ("titles", 1),
    "max_phrases": ("random", 30),
    "max_words": ("factual", 1000),
    "min_coverage": ("random titles", 0.01),
    "root_width": ("random", 2),
    "search_width": ("factual", 1),
    "max_words_by_path": ("titles", 0),
    "max_phrases_at_depth_2": ("factual random", 0),
    "max_words_at_depth_4": ("factual nerdery", 0),
    "search_margin": ("random titles", 0),
    "unhedged_tries": ("unknown", 64),
    "hedged_candidates": ("unknown", 1),
    "hedge_weight": ("unknown", 0),
}


class Work(NamedTuple):
    solver: Solver
    secrets: list[str]


def works(folder: Path) -> dict[str, Work]:
    def first_third(*names: str) -> list[str]:
        files = [(folder / f"{name}.txt").read_text("utf-8").splitlines() for name in names]
        return [tidy(line) for lines in files for line in lines[: len(lines) // 3]]

    with lzma.open(folder / "sentences-dev.txt.xz", "rt", encoding="utf-8") as file:
        sentences = [tidy(line) for line in file if letters_of(line).isascii()]
    random, ordinary = Random(0), english().ordinary_words
    held_out = set(random.sample(ordinary, 3000))
    listed = model_of_words({word: 1 for word in ordinary if word not in held_out})
    unrelated = [generator_named("random", listed)(random) for _ in range(10_000)]
    words = listed.ordinary_words[::3]
    return {
        "sentences": Work(Solver(), sentences),
        "questions": Work(Solver(), [s for s in sentences if "?" in s]),
        "with-pauses": Work(Solver(), [s for s in sentences if "," in s]),
        "with-numbers": Work(Solver(), [s for s in sentences if any(map(str.isdigit, s))]),
        "titles": Work(Solver(), first_third("wheel-of-fortune", "film-titles", "famous-names")),
        "tricks": Work(Solver(rules=rules_named("phrase", 6)), first_third("trick-words")),
        "familiar": Work(Solver(), list(bundled_words("familiar.txt")[::8])),
        "typed-random": Work(Solver(), unrelated[:1500]),
        "random": Work(Solver(model=listed), unrelated),
        "unknown": Work(Solver(rules=rules_named("phrase", 6), model=listed), sorted(held_out)),
        "factual": Work(Solver(rules=FACTUAL, model=listed), words),
        "nerdery": Work(Solver(rules=NERDERY, model=listed), words),
    }


def measured(work: Work, tuning: Tuning = TUNED) -> str:
    ends, bins = Expert(work.solver, tuning).play_all(work.secrets)
    games, score = len(ends), work.solver.rules.score
    errors = [abs(claimed / 1e6 - hits) / n for n, hits, claimed in bins.tolist() if n > 500]
    return (
        f"won {sum(end.won for end in ends) / games:7.2%}, "
        f"score {sum(map(score, ends)) / games:7.4f}, "
        f"worst tenth off by {max(errors, default=0):5.1%}"
    )


def main(folder: str, *names: str) -> None:
    assert TRIALS.keys() >= TUNED.names()
    work = works(Path(folder))
    as_tuned = cache(lambda name: measured(work[name]))
    for knob in names or TRIALS:
        meant_for, value = TRIALS[knob]
        tuning = TUNED.changed(knob, value)
        for name in meant_for.split():
            print(f"{knob} = {value} on {name}\n  as tuned: {as_tuned(name)}")
            print(f"  changed:  {measured(work[name], tuning)}", flush=True)
    if not names:
        nerdery = work["nerdery"]
        to_win = replace(nerdery.solver, rules=replace(NERDERY, costs=PHRASE.costs))
        print(f"Nerdery's own costs\n  as tuned: {as_tuned('nerdery')}")
        print(f"  changed:  {measured(nerdery._replace(solver=to_win))}")


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
