"""What the functions return. A result is plain data, so it can be pickled."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._calls import call, warned
from ._flags import words_of
from ._inputs import Inputs, Path
from ._native import Refused
from ._tables import Tables

if TYPE_CHECKING:
    from ._native import Captured


class Result:
    """What a command found. `str(result)` is its summary, and a notebook shows its report."""

    tables: Mapping[str, dict[str, list[Any]]]
    """Each CSV file by its stem, as a dict of columns that a DataFrame takes."""
    notes: list[str]
    """What the command prints as notes, such as the keys that it ignored."""

    def __init__(self, captured: Captured, inputs: Inputs) -> None:
        self._captured = captured
        self._files = dict(captured["files"])
        self._sources = inputs.files()
        self.tables = Tables(self._files)
        self.notes = captured["notes"]

    @cached_property
    def json(self) -> dict[str, Any]:
        """The command's `--json` document."""
        document: dict[str, Any] = json.loads(self._captured["document"])
        return document

    def save(self, path: Path, /, *, force: bool = False, **flags: Any) -> list[str]:
        """Writes the command's folder of reports, and returns what the command says of that.

        A file that sim did not write is replaced only with `force`. `bom=True` is for Excel.
        """
        if not self._files:
            raise Refused("this command writes no files\n  help: keep its .json, or its str()")
        words = words_of("run", {"out": path, "force": force, **flags})
        files, origin = self._captured["files"], self._captured["origin"]
        return _native.save([*words, "--", *self._sources], files, origin)["notes"]

    def __repr__(self) -> str:
        return self._captured["summary"].rstrip()

    def _repr_html_(self) -> str | None:
        if "report.html" not in self._files:
            return None
        # In a frame, the report's styles do not reach the notebook.
        page = html.escape(self._files["report.html"])
        return f'<iframe srcdoc="{page}" style="width: 100%; height: 48em; border: 0"></iframe>'


class Design(Result):
    """A designed board. `.json["board"]` is a board for any other function."""

    def save(self, path: Path, /, *, force: bool = False) -> list[str]:  # type: ignore[override]
        """Writes the board file, or designed.toml if the path is a folder."""
        [text] = self._files.values()
        file = _file_at(path, "designed.toml")
        source = self._sources[0] if self._sources else ""
        return _native.save_design(file, text, source, force)["notes"]


class Drawing(Result):
    """A board to print. `str(drawing)` is its SVG, and `.json` the board."""

    def __init__(self, board: Captured, inputs: Inputs, flags: Mapping[str, Any]) -> None:
        self._board = Inputs().add_text("board", board["summary"])
        self._flags = flags
        drawn = call("draw", self._board, {**flags, "out": "-"})
        super().__init__({**board, "document": board["summary"]}, inputs)
        self._svg = drawn["summary"]

    def save(self, path: Path, /, *, force: bool = False) -> list[str]:  # type: ignore[override]
        """Writes an .svg, .pdf or .png file, or board.svg if the path is a folder.

        A PDF has every page. Otherwise further pages, and any answers, are files beside it.
        """
        flags = {**self._flags, "out": _file_at(path, "board.svg"), "force": force}
        saved = call("draw", self._board, flags)
        # The warnings about the board were given when it was drawn.
        told = {warning.partition(": ")[2] for warning in self._captured["warnings"]}
        saved["warnings"] = [new for new in saved["warnings"] if new.partition(": ")[2] not in told]
        return warned(saved)["notes"]

    def __repr__(self) -> str:
        return self._svg

    def _repr_svg_(self) -> str:
        return self._svg


def _file_at(path: Path, name_in_folder: str) -> str:
    """A path with no extension names a folder, which is made if need be."""
    if os.path.splitext(path)[1] and not os.path.isdir(path):
        return os.fspath(path)
    os.makedirs(path, exist_ok=True)
    return os.path.join(path, name_in_folder)
