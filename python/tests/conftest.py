"""The tests use the installed wheel, each in an empty folder."""

import shutil
import subprocess
import sysconfig

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def program():
    """The `sim` that the wheel installed."""
    return shutil.which("sim", path=sysconfig.get_path("scripts"))


@pytest.fixture
def sim(program):
    def run(line, status=0):
        done = subprocess.run([program, *line.split()], capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        return done

    return run
