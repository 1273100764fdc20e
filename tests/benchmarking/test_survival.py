"""Long runs, when workers die, clusters go and the user interrupts."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

import phrasehang
from phrasehang.benchmarking import cluster, workers
from phrasehang.benchmarking.runner import Benchmark
from phrasehang.files.wordlist import read_dictionary
from phrasehang.solvers.catalogue import Solver

TEST_AVERAGE = Path(__file__).parents[2] / "TestAverage.py"
CORPUS = "cab\n" * 100 + "poison\n" + "bad\n" * 100
# It signals its own process on the one word of six letters: once, or every time.
DYING = """
import os, pathlib, signal
died = pathlib.Path(__file__).with_name("died")

def always(board, number=signal.SIGKILL):
    if len(board.pattern) == 6:
        died.touch()
        os.kill(os.getpid(), number)
    return min(set("abcdef") - board.guessed)

def SIGKILL(board): return always(board, 0 if died.exists() else signal.SIGKILL)
def SIGTERM(board): return always(board, 0 if died.exists() else signal.SIGTERM)
"""


@pytest.mark.parametrize("death", ["SIGKILL", "SIGTERM"])
def test_a_dead_workers_games_are_played_again(cli, write, tmp_path, death):
    bot = f"{write(DYING, 'dying.py')}:{death}"
    found = cli("bench", "--corpus", write(CORPUS), "--strategy", bot, "--jobs", 2, "--json").json
    assert (found["games"], found["wins"], found["finished"]) == (201, 200, True)
    assert (tmp_path / "died").exists()


def test_games_that_keep_killing_workers_end_the_run_with_its_totals(cli, write, tmp_path):
    bot, results = f"{write(DYING, 'dying.py')}:always", tmp_path / "games.jsonl"
    options = ["--strategy", bot, "--jobs", 2, "--results", results, "--json"]
    ran = cli("bench", "--corpus", write(CORPUS), *options)
    found = json.loads(ran.out)
    assert (ran.status, found["games"], found["finished"]) == (1, 100, False)
    assert "died on the same games (signal 9)" in ran.err
    assert len(results.read_text().splitlines()) == 100


def test_spawned_workers_give_the_same_totals(write, monkeypatch):
    bot = write("import random\ndef guess(board): return random.choice('abcdefg')", "dice.py")
    solver = Solver(str(bot), model=read_dictionary(write("cab\nbad\nface\n")))
    here, spawned = (Benchmark.of_generator([solver], "random", 100) for _ in range(2))
    list(here.run(jobs=1))
    monkeypatch.setattr(workers, "START_METHOD", "spawn")
    list(spawned.run(jobs=2))
    assert spawned.tallies == here.tallies and 0 < here.tallies[0].wins < 100
    with pytest.raises(phrasehang.InputError, match="cannot be sent to a worker"):
        phrasehang.benchmark(["cab"] * 50, strategy=lambda _: "a", model=solver.model, jobs=2)


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    def refuse(job, size):
        raise RuntimeError(f"{size} workers")

    monkeypatch.setattr(workers, "_Pool", refuse)
    benchmark = Benchmark([Solver(lambda _: "a")], [["a"]] * 99, None)
    with pytest.raises(RuntimeError, match="61 workers"), monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        list(benchmark.run(jobs=64))


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_interrupted_run_reports_writes_and_leaves_nothing(tmp_path, name):
    results, number = tmp_path / "games.jsonl", getattr(signal, name)
    run = subprocess.Popen(
        [sys.executable, TEST_AVERAGE, "--jobs", "2", "--json", "--results", results], text=True,
        stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )  # fmt: skip
    try:
        while run.poll() is None and not list(tmp_path.iterdir()):
            time.sleep(0.05)
        os.killpg(run.pid, number)
        out, err = run.communicate(timeout=60)
    finally:
        run.kill()
    assert (run.returncode, json.loads(out)["finished"]) == (130, False)
    assert "Traceback" not in err and _group(run.pid) == []
    assert list(tmp_path.iterdir()) == [results]
    assert len(results.read_text().splitlines()) == json.loads(out)["games"]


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
def dask_cluster(tmp_path):
    """Gives a scheduler's address, and its process followed by its workers'."""
    address_file, programs = tmp_path / "scheduler.json", []

    def launch(*arguments, **environment):
        command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file", address_file]
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        programs.append(
            subprocess.Popen(
                command + loopback, stderr=subprocess.DEVNULL, env=os.environ | environment
            )
        )

    def dask_cluster(workers, **scheduler_environment):
        # It would otherwise keep calling a dead worker for half a minute.
        patience = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "2s"}
        launch("scheduler", "--port", "0", **patience, **scheduler_environment)
        for _ in range(workers):
            launch("worker", "--no-nanny", "--nthreads", "1")
        with Client(scheduler_file=str(address_file), set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=60)
            return client.scheduler.address, programs

    yield dask_cluster
    for program in programs:
        program.kill()
        program.wait()


def test_a_cluster_needs_no_files_and_gives_the_same_totals_though_a_worker_dies(
    dask_cluster, write
):
    files = [
        write("cab\nbad\nface\n"),
        write(
            "from _order import LETTERS\ndef guess(b): return min(LETTERS - b.guessed)", "far.py"
        ),
        write("LETTERS = set('abcdef')", "_order.py"),
    ]
    model = read_dictionary(files[0])
    solvers = [Solver(model=model), Solver(str(files[1]), model=model)]
    for file in files:
        file.unlink()
    local, remote = (Benchmark.of_generator(solvers, "random", 1000) for _ in range(2))
    list(local.run(jobs=1))
    address, programs = dask_cluster(workers=2)
    for batch, _ in enumerate(remote.run(scheduler=address)):
        if batch == 3:
            programs[1].kill()
    assert remote.tallies == local.tallies and remote.done == 1000


@pytest.mark.parametrize(("victim", "reason"), [(0, "stopped answering"), (1, "has had no worker")])
def test_a_cluster_that_is_gone_ends_the_run_with_its_totals(
    dask_cluster, write, monkeypatch, victim, reason
):
    address, programs = dask_cluster(workers=1)
    solver = Solver("alphabet", model=read_dictionary(write("cab\n")))
    benchmark = Benchmark([solver], [["cab"]] * 1000, None)
    run = benchmark.run(scheduler=address)
    next(run)
    monkeypatch.setattr(cluster, "REPLACEMENT_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    programs[victim].kill()
    with pytest.raises(phrasehang.PhrasehangError, match=reason):
        list(run)
    assert 0 < benchmark.done < 1000


def test_a_scheduler_that_lacks_phrasehang_is_named_in_one_line(dask_cluster, write, spawned):
    hider = write("import sys; sys.modules['phrasehang'] = None", "hider/sitecustomize.py")
    address, _ = dask_cluster(workers=1, PYTHONPATH=str(hider.parent))
    ran = spawned("bench", "--corpus", write("cab\n"), "--scheduler", address)
    assert ran.refused(f"the scheduler at {address} cannot load", status=1), ran.err
