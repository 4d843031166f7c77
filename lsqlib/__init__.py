"""The helper package of the least-squares course."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lsqlib.classifiers import mse_classifier, perceptron
from lsqlib.descent import gradient_descent, max_stable_rate, sgd
from lsqlib.polynomial import polyfit
from lsqlib.selection import cross_validate, kfold
from lsqlib.solvers import solve

if TYPE_CHECKING:
    from lsqlib.demos import demo, show
    from lsqlib.exercises import check

__all__ = [
    "check",
    "cross_validate",
    "demo",
    "gradient_descent",
    "kfold",
    "max_stable_rate",
    "mse_classifier",
    "perceptron",
    "polyfit",
    "sgd",
    "show",
    "solve",
]

# Loaded on first use, so that the maths never waits for matplotlib and ipywidgets.
_LAZY = {"demo": "demos", "show": "demos", "check": "exercises"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'lsqlib' has no attribute {name!r}")
    return getattr(import_module(f"lsqlib.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})
