import csv
import json
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from phrasehang.benchmarking import batches
from phrasehang.benchmarking.results import Tally, paired_difference
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.records.store import Records
from phrasehang.solvers.catalogue import Solver


def totals(ran):
    return [{k: v for k, v in found.items() if k != "seconds"} for found in ran.objects]


def test_the_result_does_not_depend_on_the_jobs(cli):
    one, two = (cli("bench", "--games", 600, "--jobs", jobs, "--json") for jobs in (1, 2))
    assert totals(one) == totals(two)
    assert [(found["source"], found["games"]) for found in one.objects] == [
        ("everyday", 600),
        ("natural", 600),
        ("random", 600),
    ]
    assert totals(one) != totals(cli("bench", "--games", 600, "--seed", 1, "--json"))
    assert Records().games() == []


def test_the_report_for_a_person(cli):
    out = cli("bench", "--games", 20, "--details").out
    assert out.count("Tests Done: 20/20\nAverage: ") == out.count("95% interval:") == 3
    assert "flatters" in out and "games a second" in out and "Claimed" in out
    averages = [float(found) for found in re.findall(r"Average: (.*)%", out)]
    rows = [re.split("  +", line) for line in out.splitlines()[-3:]]
    assert [row[0] for row in rows] == [
        "Real sentences (everyday)",
        "Generated sentences",
        "Random phrases",
    ]
    assert [row[1:4] for row in rows] == [["expert", "20", f"{won:.2f}%"] for won in averages]


def test_chances_are_honest_on_random_phrases(cli):
    found = cli("bench", "--generate", "random", "--games", 4000, "--jobs", 1, "--json").json
    tenths = [tenth for tenth in found["calibration"] if tenth["guesses"] > 500]
    assert len(tenths) >= 4 and all(abs(t["claimed"] - t["observed"]) < 0.06 for t in tenths)


def test_comparison_losses_and_plot(cli, write, tmp_path):
    corpus, losses, plot = (
        write("abc\n=z+z\ncab\nnever played\n"),
        tmp_path / "l.csv",
        tmp_path / "p.png",
    )
    twice, files = ["--strategy", "alphabet"] * 2, ["--losses", losses, "--plot", plot]
    _, second = cli("bench", "--corpus", corpus, "--games", 3, *twice, *files, "--json").objects
    assert (second["games"], second["wins"], second["mean_misses"]) == (3, 2, 1)
    assert second["win_rate_difference"] == {"mean": 0, "low": 0, "high": 0}
    assert list(csv.reader(losses.read_text().splitlines()))[1] == [
        "'=z+z",
        "'=_+_",
        "a b c",
        "alphabet",
    ]
    assert plot.read_bytes().startswith(b"\x89PNG")


def test_intervals():
    tally = Tally(by_misses=Counter({(0, True): 90, (3, False): 10}), scores=Counter({0: 100}))
    assert tally.interval == pytest.approx((0.8256, 0.9448), abs=1e-4)
    assert paired_difference(Counter({1: 30, 0: 60, -1: 10})) == pytest.approx(
        (0.2, 0.0818, 0.3182), abs=1e-4
    )


def test_every_pair_is_compared_and_every_game_is_written(cli, write, tmp_path):
    backwards = write("def guess(b): return max(set('abcdxyz') - b.guessed)", "backwards.py")
    nothing, results = write("def guess(b): pass", "nothing.py"), tmp_path / "games.jsonl"
    command = ["bench", "--corpus", write("abc\nbad\nxyz\ncab\n"), "--results", results]
    for strategy in (nothing, "alphabet", backwards):
        command += ["--strategy", strategy]
    found = cli(*command, "--json").objects
    leads = {
        (one["strategy"], pair["against"]): pair["win_rate_difference"]["mean"]
        for one in found
        for pair in one["comparisons"]
    }
    assert leads == {
        ("alphabet", "nothing"): 0.75,
        ("backwards", "nothing"): 0.25,
        ("backwards", "alphabet"): -0.5,
    }
    assert [one["forfeits"] for one in found] == [4, 0, 0]
    games = [json.loads(line) for line in results.read_text().splitlines()]
    assert len(games) == 12
    assert games[4].pop("moves") == list("abcd")
    assert games[4] == {
        "phrase": "bad",
        "strategy": "alphabet",
        "won": True,
        "misses": 1,
        "score": 1,
    }
    out = " ".join(cli(*command).out.split())
    assert "backwards alphabet -50.000 -147.998 to +47.998 too close to call" in out
    assert "Forfeits: 4 games" in out and "The first was None, in the game on 'abc'" in out


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["中文.txt", "a\x1b[31m$x^$.txt"])
def test_a_plot_is_clean_whatever_the_corpus_is_called(cli, write, tmp_path, name):
    picture = tmp_path / "p.svg"
    ran = cli(
        "bench", "--corpus", write("cab\n", name), "--strategy", "alphabet", "--plot", picture
    )
    assert (ran.status, ran.err) == (0, "")
    assert ElementTree.parse(picture).getroot().tag.endswith("svg")


def test_equal_results_are_plotted_side_by_side_with_intervals(cli, write, tmp_path, monkeypatch):
    figures = []
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda f, *_, **__: figures.append(f))
    twice = ["--strategy", "alphabet"] * 2
    cli("bench", "--corpus", write("cab\nxyz\n"), *twice, "--plot", tmp_path / "p.png")
    for axes in figures[0].axes[:3]:
        one, other = axes.containers
        assert one.has_yerr and one.lines[0].get_xdata()[0] != other.lines[0].get_xdata()[0]


@pytest.mark.parametrize("games", [None, 1000])
def test_progress_on_a_small_file_counts_games_played(write, games):
    benchmark = Benchmark.of_corpus([Solver("alphabet")], write("cab\n" * 100), games)
    shares = [benchmark.fraction_done for _ in benchmark.run(jobs=1)]
    assert shares == [done / 100 for done in range(1, 101)]


def test_a_slow_strategy_gets_tasks_that_are_a_small_share_of_the_run():
    whole = list(batches.generated_batches("random", 10_010, seed=0))
    tasks = list(batches.tasks_of(whole, is_fast=False))
    assert all(len(task.batch.places) <= 1 + task.first_game / 100 for task in tasks)
    assert len(tasks) < 1500 and sum(len(task.batch.places) for task in tasks) == 10_010
    assert [task.batch for task in batches.tasks_of(whole, is_fast=True)] == whole


@pytest.mark.parametrize("source", ["--generate", "--corpus"])
def test_the_result_does_not_depend_on_the_size_of_tasks(cli, write, monkeypatch, source):
    dice = write("import random\ndef guess(board): return random.choice('abcdefg')", "dice.py")
    phrases = "random" if source == "--generate" else write("cab\n" * 300)
    words = write("cab\nbad\nface\n", "words.txt")
    command = ["bench", source, phrases, "--dictionary", words, "--games", 300, "--json"]
    small = cli(*command, "--strategy", dice, "--jobs", 2)
    monkeypatch.setattr(batches, "GAMES_PER_STEP", 1)
    assert totals(small) == totals(cli(*command, "--strategy", dice, "--jobs", 1))
    assert 0 < small.json["wins"] < 300
