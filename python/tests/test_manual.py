"""The manual's examples, followed as a reader would."""

import doctest
import re
from pathlib import Path

import pytest

import snakesim

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_page_goes_from_a_thousand_layouts_to_a_chart(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {}
    for block in re.findall(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        exec(block, names)
    means = [snakesim.mean(board) for board in names["layouts"]]
    assert len(means) == 1000
    assert list(names["table"]["mean"]) == pytest.approx(means, rel=1e-9)
    assert Path("layouts.png").read_bytes().startswith(b"\x89PNG")
    assert Path("quickest.svg").exists()


def test_the_docstrings_are_true():
    failed, tried = doctest.testmod(snakesim)
    assert tried > 0
    assert not failed
