"""Statistics of Snakes & Ladders, by playing millions of games and by solving the game exactly.

>>> import snakesim
>>> snakesim.exact("classic").json["turns"]["median"]
32
>>> round(snakesim.mean({"size": 16, "snakes": {14: 3}, "ladders": {2: 9}}), 2)
10.54

Each function but `mean` is the `sim` command of its name, and `sim help NAME` lists its flags.
They are keyword arguments here: `max_turns=30`, `bump=True`, `again_on=[6, "ladder"]`.

A board is a built-in name, a path, or a dict with the keys of a board file.

Nothing is written unless you give `out=` or call `save`. Long work shows its progress in a
terminal or a notebook, which `progress=True` or `False` overrides. What the command refuses raises
`Refused`, and its warnings are `SimWarning`s.
"""

from collections.abc import Iterable
from typing import Any

from . import _native
from ._calls import SimWarning, call, call_mean, warned
from ._flags import flag_name, forms_of
from ._inputs import Board, Games, Inputs
from ._native import Refused
from ._results import Design, Drawing, Result

__version__ = _native.VERSION
__all__ = [
    "Board",
    "Design",
    "Drawing",
    "Refused",
    "Result",
    "SimWarning",
    "compare",
    "design",
    "draw",
    "exact",
    "impact",
    "mean",
    "race",
    "run",
    "squares",
    "verify",
]


def run(board: Board, /, **flags: Any) -> Result:
    """Plays many games: `run("classic", games=10**6, seed=7, players=4)`."""
    inputs = Inputs().add_board(board)
    return Result(warned(call("run", inputs, flags)), inputs)


def exact(board: Board, /, **flags: Any) -> Result:
    """Solves a board without sampling: `exact("classic", fraction=True)`."""
    inputs = Inputs().add_board(board)
    return Result(warned(call("exact", inputs, flags)), inputs)


def mean(board: Board, /, **flags: Any) -> float | None:
    """The exact mean turns to win, or None if no game finishes. It is for loops over layouts.

    It is quickest with no flags, and a dict of only `name`, `size`, `snakes` and `ladders`. It
    warns of doubts in reading a board, but not of an odd layout, such as a jump that is never hit.
    """
    if not flags and (turns := _native.mean_of_layout(board)) is not None:
        return turns
    turns, captured = call_mean(Inputs().add_board(board), flags)
    warned(captured)
    return turns


def compare(boards: Board | Iterable[Board], /, **flags: Any) -> Result:
    """Sets boards, or variations of one, side by side in `.tables["compare"]`.

    `compare(layouts, exact=True)`, or `compare("classic", vary={"players": range(2, 7)})`.
    In a list of dicts, one that is at fault keeps its row, with a `reason`.
    """
    inputs = Inputs().add_boards(boards)
    return Result(warned(call("compare", inputs, flags)), inputs)


def race(board: Board, /, **flags: Any) -> Result:
    """Measures lead changes, comebacks and waits: `race("classic", players=4)`."""
    inputs = Inputs().add_board(board)
    return Result(warned(call("race", inputs, flags)), inputs)


def impact(board: Board, /, **flags: Any) -> Result:
    """Finds what removing each jump changes, or with `candidates=True` what adding one would."""
    inputs = Inputs().add_board(board)
    return Result(warned(call("impact", inputs, flags)), inputs)


def squares(board: Board, /, **flags: Any) -> Result:
    """Gives figures for each square, and a shortest game: `squares("classic", after=10)`."""
    inputs = Inputs().add_board(board)
    return Result(warned(call("squares", inputs, flags)), inputs)


def design(board: Board = "empty", /, **flags: Any) -> Design:
    """Searches for a layout: `design(snakes=5, ladders=5, mean=30, seed=1)`.

    A miss gives a warning and the nearest board, with `.json["met"]` false.
    """
    inputs = Inputs().add_board(board)
    captured = call("design", inputs, {**flags, "out": flags.get("out") or "-"})
    if not captured["document"]:
        raise Refused("\n".join(captured["warnings"]))
    return Design(warned(captured), inputs)


def verify(board: Board, turns: Games, /, **flags: Any) -> Result:
    """Tests another program's games, and names its likely mistake. See `.json["agrees"]`.

    `turns` has the turns to win of each game, or is a dict of turns and counts, or a file's path.
    """
    inputs = Inputs().add_board(board).add_games(turns)
    return Result(warned(call("verify", inputs, flags)), inputs)


def draw(board: Board, /, **flags: Any) -> Drawing:
    """Draws a board to print: `draw("classic", paper="a4").save("classic.pdf")`."""
    inputs = Inputs().add_board(board)
    # The drawing keeps the board as it is now, with its flags applied, to save in any format later.
    of_board = {key: flags.pop(key) for key in list(flags) if flag_name(key) in forms_of("check")}
    checked = warned(call("check", inputs, {**of_board, "json": True}))
    drawing = Drawing(checked, inputs, flags)
    if flags.get("out") is not None:
        drawing.notes += drawing.save(flags["out"], force=flags.get("force", False))
    return drawing
