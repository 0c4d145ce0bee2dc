"""Writes keyword arguments as the command's flags. The command itself says which flags it has."""

import difflib
import os
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from . import _native
from ._native import Refused

forms_of = cache(_native.flags)


def flag_name(keyword: str) -> str:
    """`max_turns` is max-turns, and `from_` is from."""
    return keyword.rstrip("_").replace("_", "-")


def words_of(command: str, flags: Mapping[str, Any]) -> list[str]:
    words = []
    for keyword, value in flags.items():
        name = flag_name(keyword)
        form = forms_of(command).get(name)
        if form is None:
            raise _unknown(keyword, command)
        if value is None:
            continue
        if form == "switch":
            words += _switch(name, value)
        elif form == "repeated":
            words += [f"--{name}={item}" for item in _items(value)]
        else:
            words.append(f"--{name}={_with_commas(_items(value))}")
    return words


def _unknown(keyword: str, command: str) -> Refused:
    known = sorted(name.replace("-", "_") for name in forms_of(command))
    nearest = difflib.get_close_matches(keyword, known, n=1)
    remedy = f"did you mean {nearest[0]}?" if nearest else f"use one of {', '.join(known)}"
    return Refused(f"unknown keyword {keyword}\n  help: {remedy}")


def _switch(name: str, value: Any) -> list[str]:
    if value not in (True, False):
        raise Refused(f"--{name} cannot be {value!r}\n  help: give True or False")
    return [f"--{name}"] if value else []


def _is_several(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _items(value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [_entry(key, item) for key, item in value.items()]
    if _is_several(value):
        return [_entry(*item) if _is_pair(item) else _text(item) for item in value]
    return [_text(value)]


def _is_pair(value: Any) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2


def _entry(key: Any, value: Any) -> str:
    """A name and its values are written players=2,3, and a square and its value 79:81."""
    if not isinstance(key, str) or key.isdigit():
        return f"{_text(key)}:{_text(value)}"
    values = value if _is_several(value) else [value]
    return f"{key}={_with_commas([_text(item) for item in values])}"


def _with_commas(items: list[str]) -> str:
    for item in items:
        if "," in item and len(items) > 1:
            raise Refused(
                f"{item!r} has a comma, so it would count as two\n"
                "  help: leave the comma out, or put the value in the board"
            )
    return ",".join(items) if items else "none"


def _text(value: Any) -> str:
    if _is_several(value):
        raise Refused(
            f"cannot write {value!r} as one value of a flag\n"
            '  help: give it as the command takes it, such as "6+ladder", or put it in the board'
        )
    if hasattr(value, "item"):  # a NumPy number
        value = value.item()
    if value is None:
        return "none"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return str(value)
