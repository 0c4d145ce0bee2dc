from collections.abc import Callable
from os import PathLike
from typing import Literal, TypedDict, type_check_only

__all__ = [
    "VERSION",
    "Refused",
    "flags",
    "main",
    "mean",
    "mean_of_layout",
    "run",
    "save",
    "save_design",
]

VERSION: str

class Refused(ValueError): ...

@type_check_only
class Captured(TypedDict):
    summary: str
    document: str
    files: list[tuple[str, str]]
    origin: str
    warnings: list[str]
    notes: list[str]

def flags(command: str) -> dict[str, Literal["switch", "once", "repeated"]]: ...
def run(words: list[str], given: dict[str, str], show: Callable[[str], None]) -> Captured: ...
def mean(
    words: list[str], given: dict[str, str], show: Callable[[str], None]
) -> tuple[float | None, Captured]: ...
def mean_of_layout(board: object) -> float | None: ...
def save(words: list[str], files: list[tuple[str, str]], origin: str) -> Captured: ...
def save_design(path: str | PathLike[str], text: str, source: str, force: bool) -> Captured: ...
def main(words: list[str]) -> int: ...
