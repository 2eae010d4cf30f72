"""Local workers, and a real Dask scheduler with two worker processes on 127.0.0.1."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from itertools import count, islice
from typing import NamedTuple

import pytest
from support import ROOT

from voidmind.evaluation import Generated, Match
from voidmind.evaluation.audit import audit
from voidmind.evaluation.benchmark import Benchmark
from voidmind.evaluation.matches.luck import LuckNetwork
from voidmind.evaluation.workers.connecting import workers
from voidmind.evaluation.workers.pool import AHEAD
from voidmind.scenarios import VoidmindError, all_games, load

GAME = all_games()[0].name
LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


class Cluster(NamedTuple):
    address: str
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


def wait_until(is_ready):
    deadline = time.monotonic() + 120
    while not is_ready():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture
def cluster(tmp_path):
    paths = filter(None, [str(ROOT / "tests"), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    with ExitStack() as held:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOCAL]
            process = held.enter_context(subprocess.Popen(command, env=environment, cwd=tmp_path))
            held.callback(process.kill)
            return process

        file = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        options = "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path
        yield Cluster(address, scheduler, [start("worker", address, *options) for _ in range(2)])


def measured(pool):
    """A small benchmark and a small audit, without their timings."""
    results = Benchmark(["random"], [GAME], pairs=1).run(pool or 1)["games"][GAME]
    agents = {name: each | {"time": None} for name, each in results["agents"].items()}
    scenario, sizes = load(all_games()[0].default_scenario), {"games": 4, "search_games": 2}
    report = audit(scenario, only="balance", **sizes, pool=pool).as_data() | {"seconds": None}
    return results["pairings"], agents, report


@pytest.mark.slow
def test_one_core_two_cores_and_a_cluster_that_loses_a_worker_agree(cluster, monkeypatch):
    monkeypatch.setattr("voidmind.evaluation.matches.match.HEAD_START", 0)
    monkeypatch.setattr("voidmind.evaluation.benchmark.suite.REFERENCES", ("random", "scripted"))
    agents, network = (
        ("support.unruly:any_move", "search:10"),
        LuckNetwork.find(all_games()[0].rules),
    )
    match = Match(Generated(GAME), agents, games=36, seed=1, luck_network=network)
    expected = list(match.play_deals(1))
    assert list(match.play_deals(2)) == expected
    with workers(cluster.address) as pool:
        wait_until(lambda: pool.count == 2)
        pids = set(pool.map(lambda _: time.sleep(0.05) or os.getpid(), range(20)))
        assert pids == {each.pid for each in cluster.workers}
        deals = match.play_deals(pool)
        early = list(islice(deals, 2))
        cluster.workers[0].kill()
        assert early + list(deals) == expected

        assert measured(pool) == measured(None)

        with pytest.raises(ZeroDivisionError):
            list(pool.map(lambda job: 1 / job, [1, 0]))
        with monkeypatch.context() as patch, pytest.raises(VoidmindError, match="another version"):
            patch.setattr("voidmind.evaluation.workers.dask.code_digest", lambda _: "newer")
            list(pool.map(abs, [1]))

        endless = pool.map(time.sleep, (0.1 for _ in count()))
        next(endless)
        cluster.scheduler.kill()
        with pytest.raises(VoidmindError, match="Lost the Dask scheduler"):
            list(endless)


@pytest.mark.slow
def test_an_unreachable_cluster_is_reported_within_15_seconds(monkeypatch):
    monkeypatch.setattr("voidmind.evaluation.workers.dask.CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(VoidmindError, match="nothing answers"), workers(address):
            pass
        reserved.listen()  # the slower case: a port that accepts and says nothing
        command = [sys.executable, "-m", "voidmind.app", "match", GAME, "random", "random"]
        ran = subprocess.run([*command, "--cluster", address], capture_output=True, timeout=15)
    assert ran.returncode == 2
    (message,) = ran.stderr.decode().splitlines()
    assert f"Can't reach a Dask scheduler at {address}: nothing answers" in message


def test_local_workers_keep_order_redo_a_killed_job_and_look_only_a_little_ahead(tmp_path):
    def square(folder, job):
        if job == 3 and not (folder / "killed").exists():
            (folder / "killed").touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return job**2

    jobs = count()
    with workers(count=2) as pool:
        found = list(islice(pool.map(partial(square, tmp_path), jobs), 20))
    assert found == [job**2 for job in range(20)]
    assert (tmp_path / "killed").exists()
    assert next(jobs) <= 20 + 2 * AHEAD


def test_a_job_that_always_kills_its_worker_is_reported(monkeypatch):
    monkeypatch.setattr("voidmind.evaluation.workers.pool.ATTEMPTS", 2)
    with workers(count=2) as pool, pytest.raises(VoidmindError, match="died 2 times"):
        list(pool.map(os._exit, [9]))
