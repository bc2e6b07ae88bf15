import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

MISBEHAVING = """
    import os, pathlib, signal, time
    def instance(id, measure):
        control = Control('two', measure=lambda n: {'n': 2})
        lemma.instances(id, 'n = 1', scope=STEP, over=[1], about='', measure=measure, control=control)
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process limits")


@linux_only
def test_a_check_that_misbehaves_stops_no_other(python_paper, check):
    path = python_paper(
        MISBEHAVING
        + """
    instance('hangs', lambda n: time.sleep(600))
    instance('raises', lambda n: 1 // 0)
    instance('exits', lambda n: os._exit(7))
    instance('dies', lambda n: os.kill(os.getpid(), signal.SIGKILL))
    instance('eats', lambda n: bytearray(10**10))
    instance('fine', lambda n: {'n': n})
    """
    )
    result = check(path, seconds=4, megabytes=1000)
    assert {c.id: (c.verdict, c.reason) for c in result["lemma-1"].checks} == {
        "hangs": ("undecided", "stopped at the time limit of 4 s"),
        "raises": ("error", f"{path}, line 12: ZeroDivisionError: integer division or modulo by zero"),
        "exits": ("error", "its worker process ended with status 7"),
        "dies": ("error", "its worker process was killed by signal 9 (Killed)"),
        "eats": ("undecided", "stopped at the memory limit"),
        "fine": ("certified", "1 listed instance"),
    }


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@linux_only
@pytest.mark.parametrize("stop", [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, 9)])
def test_an_interrupted_run_leaves_no_process_and_resumes(python_paper, check, cache_folder, tmp_path, stop):
    path = python_paper(
        MISBEHAVING
        + f"""
    instance('quick', lambda n: {{'n': n}})
    instance('slow', lambda n: {{'n': n}} if os.path.exists({str(tmp_path / "go")!r}) else time.sleep(600))
    """
    )
    run = subprocess.Popen(
        [sys.executable, "-m", "lemmacheck", "check", path, "--jobs", "2"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: list(cache_folder.glob("*.finding")))
    workers = psutil.Process(run.pid).children(recursive=True)
    stop(run.pid)
    assert b"Traceback" not in run.communicate(timeout=60)[1]
    assert len(workers) == 2
    wait_until(lambda: not any(map(alive, workers)))
    (tmp_path / "go").touch()
    assert check(path).ran == ["slow"]


def test_an_experiment_runs_its_trials_on_a_cluster(python_paper, check):
    path = python_paper("""
        import os
        def where(trial):
            return os.getpid()
        def measure(run):
            return Measurement({'away': sum(pid != os.getpid() for pid in run.map(where, range(4)))}, '4')
        control = Control('none', lambda run: Measurement({'away': 0}, '0'))
        lemma.experiment('a', 'away = 4', scope=STEP, measure=measure, control=control, false_alarm='')
    """)
    script = f"""if __name__ == "__main__":
        import subprocess, sys, distributed
        with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
            command = ["-m", "lemmacheck", "check", {str(path)!r}, "--scheduler", cluster.scheduler_address]
            subprocess.run([sys.executable, *command, "--no-cache"], check=True)
    """
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)
    assert check(path)["lemma-1/a"].verdict == "failed"
