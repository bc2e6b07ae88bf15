"""The same answer in one process, in several and on a cluster; and no process left behind."""

import os
import signal
import socket
import subprocess
import sys
import time

import numpy as np
import psutil
import pytest
import threadpoolctl

from lemmacheck import InputError, min_width
from lemmacheck.runner import maps

SCRIPT = """
import numpy as np, lemmacheck
def progress(done, total):
    if done == 1:
        print("running", flush=True)
lemmacheck.min_width(lambda x: np.sin(3 * x[:, 0]), dim=3, eps=0.1, trials=50_000, jobs=2, progress=progress)
"""


def measure(pause=0, **options):
    def target(x):
        time.sleep(pause)
        return np.abs(x[:, 0] - 2 * x[:, 1])

    result = min_width(target, dim=2, eps=0.05, trials=24, seed=5, **options)
    return result.as_json(), [run.curve[1].tolist() for run in result.runs]


def test_processes_and_threads_agree_with_one_process(monkeypatch):
    serial = measure(jobs=1)
    assert measure(jobs=3) == serial
    monkeypatch.setattr(maps, "_in_processes", maps._in_threads)
    assert measure(jobs=3) == serial


@pytest.mark.parametrize("jobs", [1, 2])
def test_blas_has_one_thread(jobs):
    with threadpoolctl.threadpool_limits(2), maps.open_map(jobs) as run:
        assert list(run(lambda _: {p["num_threads"] for p in threadpoolctl.threadpool_info()}, [0])) == [{1}]


@pytest.mark.skipif(sys.platform != "linux", reason="workers are processes only on Linux")
def test_failures_in_a_worker_are_reported():
    with pytest.raises(InputError, match="undefined"):
        min_width("sqrt(x1 + 0.998)", dim=1, eps=0.1, jobs=2)
    with pytest.raises(InputError, match="a worker process died"), maps.open_map(2) as run:
        list(run(os._exit, [3]))


@pytest.mark.skipif(sys.platform != "linux", reason="workers are processes only on Linux")
def test_ctrl_c_in_an_unguarded_script_leaves_no_process(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    with subprocess.Popen(
        [sys.executable, tmp_path / "script.py"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as script:
        try:
            assert script.stdout.readline() == b"running\n"
            workers = psutil.Process(script.pid).children(recursive=True)
            script.send_signal(signal.SIGINT)
            assert script.wait(30) != 0
        finally:
            script.kill()
    assert len(workers) == 2 and not psutil.wait_procs(workers, timeout=5)[1]


def test_a_cluster_that_loses_a_worker_gives_the_same_answer(monkeypatch):
    distributed = pytest.importorskip("distributed")
    unfinished = []
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=50
    ) as cluster:

        def kill_a_worker(done, total):
            if done == 1:
                victim = next(iter(cluster.workers.values()))
                unfinished.append(
                    sum(len(worker.processing) for worker in cluster.scheduler.workers.values())
                )
                victim.status = distributed.Status.closing_gracefully  # so that it is not started again
                os.kill(victim.pid, signal.SIGKILL)

        assert measure(0.1, scheduler=cluster.scheduler_address, progress=kill_a_worker) == measure(jobs=1)
        assert unfinished[0] > 0 and len(cluster.scheduler.workers) == 1
        cluster.scale(0)
        while cluster.scheduler.workers:
            time.sleep(0.05)
        monkeypatch.setattr(maps, "WORKER_WAIT_SECONDS", 1)
        with pytest.raises(InputError, match="has had no worker"):
            measure(scheduler=cluster.scheduler_address)


def test_a_dead_address(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(maps, "CONNECT_SECONDS", 0.5)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
            measure(scheduler=f"tcp://127.0.0.1:{silent.getsockname()[1]}")


def test_a_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"lemmacheck\[cluster\]"):
        measure(scheduler="")
