"""Progress, Ctrl-C, threads and forks."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import snakesim

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

# Only a test that fails waits as long as this.
SECONDS = 120


@pytest.mark.parametrize(
    "work",
    [
        "run('classic', games=10**14, progress=True)",
        "race('classic', games=10**12, progress=True)",
        "mean('classic', players=3, bump=True, progress=True)",
        "design(mean=30, tolerance=1e-14, time=10**6, progress=True)",
    ],
)
def test_long_work_shows_progress_and_stops_on_ctrl_c(work):
    script = f"""
import signal, snakesim
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    snakesim.{work}
except KeyboardInterrupt:
    print(snakesim.exact('classic').json['turns']['median'])
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script], stdout=pipe, stderr=pipe) as python:
        try:
            assert python.stderr.read(1) == b"\r"
            python.send_signal(signal.SIGINT)
            assert python.communicate(timeout=SECONDS)[0] == b"32\n"
        finally:
            python.kill()


def test_another_thread_runs_meanwhile():
    class Stop(Exception):
        pass

    def stop(*_):
        raise Stop

    def signal_once_begun():
        while not Path("run").exists():
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGUSR1)

    before = signal.signal(signal.SIGUSR1, stop)
    threading.Thread(target=signal_once_begun, daemon=True).start()
    with pytest.raises(Stop):
        snakesim.run("classic", games=10**14, out="run")
    signal.signal(signal.SIGUSR1, before)


def test_the_command_ends_on_ctrl_c_without_a_traceback(program):
    words = [program, "classic", "--games", "1e14", "--out", "run"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as sim:
        try:
            while not Path("run").exists() and sim.poll() is None:
                time.sleep(0.01)
            sim.send_signal(signal.SIGINT)
            assert sim.communicate(timeout=SECONDS)[1].endswith(b"Interrupted.\n")
            assert sim.returncode == 130
        finally:
            sim.kill()


def play(seed):
    return snakesim.run("classic", games=50_000, seed=seed, threads=2)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_plays_as_its_parent_did():
    ours = [play(seed).json for seed in (1, 2)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        theirs = pool.map_async(play, (1, 2)).get(SECONDS)
        with pytest.raises(snakesim.Refused):
            pool.map_async(play, [-1]).get(SECONDS)
    assert [result.json for result in theirs] == ours
