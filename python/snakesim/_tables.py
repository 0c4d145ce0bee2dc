"""Reads a report's CSV files as columns of Python values."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from typing import Any

_WHOLE = re.compile(r"-?(0|[1-9][0-9]*)")
_NUMBER = re.compile(_WHOLE.pattern + r"(\.[0-9]+)?([eE][-+]?[0-9]+)?")
# The apostrophe that keeps a spreadsheet from running a text as a formula.
_GUARD = re.compile(r"^'(?=\s*[-=+@])")
# These hold the user's own words, even where those are digits.
_TEXT_COLUMNS = {"board", "label", "name", "to_label"}


class Tables(Mapping[str, dict[str, list[Any]]]):
    """Each CSV file by its stem. One is read when it is first asked for, as it may be long."""

    def __init__(self, files: Mapping[str, str]) -> None:
        names = [name for name in files if name.endswith(".csv")]
        self._texts = {name.removesuffix(".csv"): files[name] for name in names}
        self._read: dict[str, dict[str, list[Any]]] = {}

    def __getitem__(self, stem: str) -> dict[str, list[Any]]:
        if stem not in self._read:
            self._read[stem] = _columns(self._texts[stem])
        return self._read[stem]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self)}>"


def _columns(text: str) -> dict[str, list[Any]]:
    columns = zip(*csv.reader(io.StringIO(text)), strict=True)
    return {name: _values(name, cells) for name, *cells in columns}


def _values(name: str, cells: list[str]) -> list[Any]:
    """A column has one type throughout, and None for an empty cell."""
    filled = set(cells) - {""}
    values: dict[str, Any]
    if name in _TEXT_COLUMNS:
        values = {cell: _GUARD.sub("", cell) for cell in filled}
    elif filled <= {"true", "false"}:
        values = {"true": True, "false": False}
    elif all(map(_WHOLE.fullmatch, filled)):
        values = {cell: int(cell) for cell in filled}
    elif all(map(_NUMBER.fullmatch, filled)):
        values = {cell: float(cell) for cell in filled}
    else:
        values = {cell: _GUARD.sub("", cell) for cell in filled}
    return [values.get(cell) for cell in cells]
