import bz2
import csv
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from phrasehang.benchmarking import tatoeba
from phrasehang.benchmarking.results import Tally, paired_difference
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.records.store import Records
from phrasehang.solvers.catalogue import Solver

TEST_AVERAGE = Path(__file__).parents[2] / "TestAverage.py"
EXPORT = bz2.compress(b'1\teng\t"Hi," he said.\n7\teng\t"Go on.\n9\teng\tIt is, I think."\n')


def totals(ran):
    return [{k: v for k, v in found.items() if k != "seconds"} for found in ran.objects]


def test_the_result_does_not_depend_on_the_jobs(cli):
    one, two = (cli("bench", "--games", 600, "--jobs", jobs, "--json") for jobs in (1, 2))
    assert totals(one) == totals(two)
    assert [(found["source"], found["games"]) for found in one.objects] == [
        ("natural", 600),
        ("random", 600),
    ]
    assert totals(one) != totals(cli("bench", "--games", 600, "--seed", 1, "--json"))
    assert Records().standings() == []


def test_the_report_for_a_person(cli):
    out = cli("bench", "--games", 20, "--details").out
    assert out.count("Tests Done: 20/20\nAverage: ") == out.count("95% interval") == 2
    assert "flatters" in out and "games a second" in out and "Claimed" in out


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


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")
def test_ctrl_c_reports_and_leaves_no_worker():
    run = subprocess.Popen(
        [sys.executable, TEST_AVERAGE, "--jobs", "2", "--json"], text=True,
        stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip
    try:
        while run.poll() is None and len(_group(run.pid)) < 3:
            time.sleep(0.1)
        time.sleep(1)
        os.killpg(run.pid, signal.SIGINT)
        out, err = run.communicate(timeout=60)
    finally:
        run.kill()
    assert (run.returncode, json.loads(out)["finished"]) == (130, False)
    assert "Traceback" not in err and _group(run.pid) == []


def _group(leader):
    def is_member(pid):
        try:
            return os.getpgid(pid) == leader
        except OSError:
            return False

    return [
        pid for pid in map(int, (p.name for p in Path("/proc").glob("[0-9]*"))) if is_member(pid)
    ]


@pytest.fixture
def offer(monkeypatch):
    reply = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            time.sleep(reply["delay"])
            self.send_response(reply["status"])
            self.send_header("Content-Length", reply["size"] or len(reply["body"]))
            self.end_headers()
            self.wfile.write(reply["body"])

        def log_message(self, *_):
            pass

    def offer(body, status=200, size=None, delay=0):
        reply.update(body=body, status=status, size=size, delay=delay)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("PHRASEHANG_TATOEBA_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield offer
        server.shutdown()


def test_tatoeba_is_downloaded_once_and_then_preferred(cli, offer):
    offer(EXPORT)
    assert cli("bench", "--corpus", "tatoeba", "--json").json["games"] == 3
    offer(b"", status=500)
    first = cli("bench", "--games", 5, "--json").objects[0]
    assert (first["source"], first["games"], first["skipped"]) == ("tatoeba", 3, 0)


@pytest.mark.parametrize(
    "reply",
    [
        {"body": EXPORT[:40], "size": len(EXPORT)},
        {"body": EXPORT[:40]},
        {"body": b"<html>"},
        {"body": b"", "status": 404},
        {"body": EXPORT, "delay": 0.6},
    ],
)
def test_a_failed_download_leaves_nothing(cli, offer, home, reply, monkeypatch):
    monkeypatch.setattr(tatoeba, "TIMEOUT_SECONDS", 0.3)
    offer(**reply)
    assert cli("bench", "--corpus", "tatoeba").refused("cannot download", status=1)
    assert list(home.glob("cache/*sentences*")) == []


def test_a_cluster_gives_the_same_totals_though_a_worker_dies(write):
    from distributed import Client, LocalCluster

    from phrasehang.files.wordlist import read_dictionary
    from phrasehang.language.bundled import bundled_words

    words = write("\n".join(bundled_words("familiar.txt")[::5]))
    solver = Solver(model=read_dictionary(words))
    words.unlink()
    local, remote = (Benchmark.of_generator([solver], "random", 12_000) for _ in range(2))
    list(local.run(jobs=1))
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        victim = min(client.run(os.getpid).values())
        for batch, _ in enumerate(remote.run(scheduler=cluster.scheduler_address)):
            if batch == 3:
                os.kill(victim, signal.SIGKILL)
    assert remote.tallies == local.tallies and remote.done == 12_000
