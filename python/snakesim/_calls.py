"""Calls the command's code, shows its progress, and passes on its warnings."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._flags import words_of
from ._inputs import Inputs

if TYPE_CHECKING:
    from ._native import Captured


class SimWarning(UserWarning):
    """What the command prints as a warning."""


class Progress:
    """A line on standard error that rewrites itself, and is wiped at the end."""

    SECONDS_UNSEEN = 1.0

    def __init__(self, is_wanted: bool | None) -> None:
        self._is_wanted = is_wanted
        self._began = time.monotonic()
        self._width = 0

    def show(self, line: str) -> None:
        if self._is_due():
            self._width = max(self._width, len(line))
            print("\r" + line.ljust(self._width), end="", file=sys.stderr, flush=True)

    def _is_due(self) -> bool:
        if sys.stderr is None:
            return False
        if self._is_wanted is not None:
            return self._is_wanted
        is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules
        return is_watched and time.monotonic() - self._began > self.SECONDS_UNSEEN

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)


def call(command: str, inputs: Inputs, flags: Mapping[str, Any]) -> Captured:
    flags = dict(flags)
    with _progress(flags) as progress:
        words = [command, *words_of(command, flags), "--", *inputs.paths]
        return _native.run(words, inputs.given, progress.show)


def call_mean(inputs: Inputs, flags: Mapping[str, Any]) -> tuple[float | None, Captured]:
    flags = dict(flags)
    with _progress(flags) as progress:
        words = [*words_of("check", flags), "--", *inputs.paths]
        return _native.mean(words, inputs.given, progress.show)


def _progress(flags: dict[str, Any]) -> Progress:
    """Takes the keywords about progress out of the flags."""
    is_wanted = flags.pop("progress", None)
    return Progress(False if flags.pop("quiet", False) else is_wanted)


def warned(captured: Captured) -> Captured:
    """Issues the warnings at the line that called the function that calls this."""
    for message in captured["warnings"]:
        warnings.warn(message, SimWarning, stacklevel=3)
    return captured
