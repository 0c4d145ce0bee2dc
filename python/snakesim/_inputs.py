"""Writes boards and games that are in memory as the text of the files that the command reads."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, TypeAlias

from ._native import Refused

Path: TypeAlias = str | os.PathLike[str]
Board: TypeAlias = Path | Mapping[str, Any]
Games: TypeAlias = Path | Iterable[float] | Mapping[int, int]

_KEYS_WITHOUT_JUMPS = {"name", "columns", "players", "seconds_per_turn", "meta", "dice", "rules"}


@dataclass
class Inputs:
    """The paths of a command line, and the text that stands in for those that are not files."""

    paths: list[str] = field(default_factory=list)
    given: dict[str, str] = field(default_factory=dict)

    def add_board(self, board: Board, name: str = "board") -> "Inputs":
        if isinstance(board, Mapping):
            return self.add_text(name, _json(board))
        if isinstance(board, str | os.PathLike):
            return self._add_path(board)
        raise TypeError(f"a board is a name, a path or a dict, not {type(board).__name__}")

    def add_boards(self, boards: Board | Iterable[Board]) -> "Inputs":
        if isinstance(boards, str | os.PathLike | Mapping):
            return self.add_board(boards)
        boards = list(boards)
        # As one file of JSON Lines, in which one that is at fault keeps its row.
        if boards and all(isinstance(board, Mapping) for board in boards):
            return self.add_text("board", "\n".join(map(_json, boards)))
        for place, board in enumerate(boards, 1):
            self.add_board(board, f"board-{place}")
        return self

    def add_games(self, games: Games) -> "Inputs":
        if isinstance(games, str | os.PathLike):
            return self._add_path(games)
        counts = games if isinstance(games, Mapping) else Counter(games)
        rows = [f"{_whole(turns)},{_whole(count)}\n" for turns, count in counts.items()]
        return self.add_text("turns", "turns,games\n" + "".join(rows))

    def add_text(self, name: str, text: str) -> "Inputs":
        while name in self.paths:
            name += "_"
        self.paths.append(name)
        self.given[name] = text
        return self

    def _add_path(self, path: Path) -> "Inputs":
        name = os.fspath(path)
        self.paths.append(os.path.abspath(name) if name in self.given else name)
        return self

    def files(self) -> list[str]:
        """The real files among them, by paths that hold in any working folder."""
        return [os.path.abspath(path) for path in self.paths if path not in self.given]


def _whole(number: Any) -> int:
    if isinstance(number, Real) and float(number).is_integer() and float(number) >= 0:
        return int(float(number))
    raise Refused(
        f"{number!r} is not a number of turns or of games\n"
        "  help: give the turns to win of each finished game, as whole numbers"
    )


def _json(board: Any) -> str:
    # A JSON file that shows no sign of jumps is refused as the wrong file. A dict is meant as a
    # board, so an empty list says that it is plain on purpose.
    if board.keys() <= _KEYS_WITHOUT_JUMPS:
        board = {**board, "snakes": []}
    return json.dumps(_plain(board), ensure_ascii=False, default=str)


def _plain(value: Any) -> Any:
    """The value with NumPy's numbers and arrays, sets and ranges as Python's numbers and lists."""
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, Iterable):
        return [_plain(item) for item in value]
    return value
