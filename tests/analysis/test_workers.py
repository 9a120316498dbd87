import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import psutil
import pytest
from distributed import Client, LocalCluster

from clinicplay import BadInput, compare, simulate
from clinicplay.simulation.workers import Workers
from served import is_alive, until

ONE_TURN = {"artifacts_left_out": 999}
# A script with no `if __name__` guard, as people write them.
ENDLESS = """
import signal
# A test run started in the background would otherwise pass on its deafness to Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
import clinicplay
def mine(view, rng): return view.legal_moves()[-1]
def progress(done, total):
    if done == 50: print("playing", flush=True)
try:
    clinicplay.simulate("sabbath-days", [mine, "pass"], 10**12, jobs=2, progress=progress)
except KeyboardInterrupt as interrupt:
    print(len(interrupt.result.games), flush=True)
    input()
"""


def games(**how):
    def own(view, rng):
        return rng.choice(view.legal_moves())

    return compare("eye-spy", {"turn_limit": 9}, ["rush", own], 25, seed=8, **how).games


def workers_of(pid):
    children = psutil.Process(pid).children()
    return [child for child in children if is_alive(child) and "LokyProcess" in " ".join(child.cmdline())]


def test_any_workers_give_the_same_games_with_a_bot_that_plain_pickle_cannot_send():
    alone = games(jobs=1)
    assert games(jobs=2).equals(alone)
    assert workers_of(os.getpid()) == []
    for executor in (ThreadPoolExecutor(3), ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))):
        with executor:
            assert games(executor=executor).equals(alone)
            assert executor.submit(abs, -1).result() == 1


def test_a_dask_cluster_gives_the_same_games():
    settings = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**settings) as cluster, Client(cluster) as client:
        assert games(executor=client.get_executor()).equals(games(jobs=1))


def test_a_long_run_spreads_to_workers_without_changing_its_games(monkeypatch):
    monkeypatch.setattr("clinicplay.simulation.workers._SECONDS_BEFORE_WORKERS", 1e-9)
    monkeypatch.setattr("loky.cpu_count", lambda: 2)
    counts = []
    how = {"bots": "random", "games": 4, "expansions": ["clinic-addict"], "rules": {"rounds": 2}}
    spread = simulate("clinic", progress=lambda *_: counts.append(len(workers_of(os.getpid()))), **how)
    assert (counts[0], counts[-1]) == (0, 2)
    assert spread.games.equals(simulate("clinic", jobs=1, **how).games)


def test_a_bot_that_fails_in_a_worker_ends_the_run_with_its_error():
    with pytest.raises(ZeroDivisionError):
        simulate("eye-spy", ["rush", lambda view, rng: 1 / 0], 500, jobs=2)
    assert workers_of(os.getpid()) == []


def test_a_bot_that_cannot_travel_is_refused_with_the_way_out():
    lock = threading.Lock()
    with pytest.raises(BadInput, match="jobs=1"):
        simulate("eye-spy", ["rush", lambda view, rng: lock], 5, jobs=2)


def test_memory_grows_only_by_the_result_rows():
    def peak(count):
        tracemalloc.start()
        simulate("sabbath-days", "pass", count, rules=ONE_TURN, jobs=1)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    peak(100)
    # Another test's thread may add to one peak.
    assert min(peak(1100) for _ in range(3)) - peak(100) < 1000 * 200


@pytest.mark.parametrize("ending", ["ctrl-c", "killed"])
def test_no_worker_outlives_its_run(tmp_path, ending):
    if ending == "ctrl-c" and not hasattr(os, "killpg"):
        pytest.skip("Ctrl-C can't be sent to one process group here.")
    (script := tmp_path / "endless.py").write_text(ENDLESS)
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE) | {"stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, script], text=True, start_new_session=True, **pipes) as owner:
        try:
            assert owner.stdout.readline() == "playing\n"
            workers = workers_of(owner.pid)
            assert len(workers) == 2
            if ending == "ctrl-c":
                os.killpg(owner.pid, signal.SIGINT)
                assert int(owner.stdout.readline()) >= 50
            else:
                owner.kill()
            until(lambda: not any(map(is_alive, workers)), "the workers are gone")
        finally:
            owner.kill()


def test_stopping_a_run_on_dask_leaves_its_twin_running():
    settings = {"n_workers": 1, "threads_per_worker": 1, "processes": False, "protocol": "tcp"}
    how = {"bots": "pass", "games": 300, "rules": ONE_TURN, "jobs": 2}
    with (
        LocalCluster(host="127.0.0.1", dashboard_address="127.0.0.1:0", **settings) as cluster,
        Client(cluster) as client,
    ):

        def stop_a_twin(done, total):
            if done == 1:
                looks = iter([False, True])
                simulate("sabbath-days", executor=client.get_executor(), stop=lambda: next(looks, True), **how)
                # The twin has cancelled its tasks, and these must not have been among them.
                assert len(set(keys)) == len(keys) > 8

        keys, submit = [], client.submit
        client.submit = lambda *given, **named: keys.append((future := submit(*given, **named)).key) or future
        assert simulate("sabbath-days", executor=client.get_executor(), progress=stop_a_twin, **how).played == 300


def test_a_worker_that_is_killed_ends_the_run_with_its_games():
    def kill(done, total):
        if done == 20:
            workers_of(os.getpid())[0].kill()

    with pytest.raises(RuntimeError, match="perhaps killed") as death:
        simulate("sabbath-days", "pass", 10**9, rules=ONE_TURN, jobs=2, progress=kill)
    games = death.value.result.games
    assert games[:40].equals(simulate("sabbath-days", "pass", min(40, len(games)), rules=ONE_TURN, jobs=1).games)
    assert len(games) >= 20 and workers_of(os.getpid()) == []


def test_a_worker_that_has_grown_is_replaced_without_a_loss_or_a_warning(monkeypatch, recwarn):
    def grow(number):
        vars(os).setdefault("held", []).append(b"x" * 30_000_000)
        time.sleep(0.6)  # loky looks at a worker's size once a second.
        return number, os.getpid()

    monkeypatch.setenv("LOKY_MAX_MEMORY_LEAK_SIZE", "1e7")
    with Workers(2) as workers:
        numbers, processes = zip(*workers.results(grow, 10), strict=True)
    assert numbers == tuple(range(10)) and len(set(processes)) > 2
    assert not [each for each in recwarn if "leak" in str(each.message)]
