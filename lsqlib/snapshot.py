"""Freeze the notebook variables that a function uses, so that later cells can't change it."""

from collections.abc import Callable, Iterator
from types import CellType, CodeType, FunctionType
from typing import Any

import numpy as np


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def frozen(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy that sees the variables, and the notebook's other functions, as they are now."""
    notebook: dict[str, Any] = getattr(function, "__globals__", {})
    namespace: dict[str, Any] = {"__builtins__": __builtins__, "__name__": notebook.get("__name__")}
    copies: dict[int, Any] = {}

    def freeze(value: Any) -> Any:
        if id(value) in copies:
            return copies[id(value)]
        if isinstance(value, FunctionType) and value.__globals__ is notebook:
            return freeze_function(value)
        if isinstance(value, np.ndarray):  # `x -= 1` changes an array where it lies
            return copies.setdefault(id(value), value.copy())
        if type(value) in (list, tuple):
            return type(value)(map(freeze, value))
        if type(value) is dict:
            return {key: freeze(item) for key, item in value.items()}
        return value

    def freeze_function(old: FunctionType) -> FunctionType:
        cells = tuple(CellType() for _ in old.__closure__ or ())
        new = copies[id(old)] = FunctionType(old.__code__, namespace, old.__name__, None, cells)
        new.__defaults__, new.__kwdefaults__ = freeze(old.__defaults__), freeze(old.__kwdefaults__)
        for cell, old_cell in zip(cells, old.__closure__ or ()):
            cell.cell_contents = freeze(old_cell.cell_contents)
        for name in _names(old.__code__):
            if name in notebook and name not in namespace:
                namespace[name] = freeze(notebook[name])
        return new

    copy: Callable[..., Any] = freeze(function)
    return copy
