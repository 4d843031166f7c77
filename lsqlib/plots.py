"""The course's look, and the few plots that several lessons share.

Each style stands for one thing in every figure, as in `ax.plot(x, y, **DATA)`. The colours are
Okabe and Ito's colour-blind-safe set with a darker purple, and each has its own marker or dashes.
"""

from collections.abc import Mapping
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from lsqlib.inputs import Array
from lsqlib.refinement import triangle
from lsqlib.solvers import solve

Style = dict[str, Any]

BLUE, SKY, GREEN, ORANGE = "#0072B2", "#56B4E9", "#009E73", "#E69F00"
RED, PURPLE, GREY, INK = "#D55E00", "#B0609A", "#8A9199", "#222222"

DATA: Style = dict(color=BLUE, marker="o", ms=5, mew=0, ls="none")
HELD_OUT: Style = dict(color=ORANGE, marker="s", ms=6, mfc="none", mew=1.5, ls="none")
FIT: Style = dict(color=RED, lw=2.5)
PATH: Style = dict(color=RED, lw=1.3, marker="o", ms=4, mew=0)
HERE: Style = dict(color=RED, marker="D", ms=9, mec="white", ls="none")
BEST: Style = dict(color=INK, lw=1.6, ls="--")
MINIMUM: Style = dict(color=INK, marker="*", ms=16, mec="white", mew=0.7, ls="none")
TRUTH: Style = dict(color=GREEN, lw=2.8, ls=":")
RIVAL: Style = dict(color=PURPLE, lw=2.3, ls="-.")
GUIDE: Style = dict(color=GREY, lw=1.2)
TRAINING_ERROR: Style = DATA | dict(ls="-", lw=1.8)
HELD_OUT_ERROR: Style = HELD_OUT | dict(ls="-", lw=1.8)
CLASSES: list[Style] = [
    DATA | dict(ms=7),
    dict(color=ORANGE, marker="^", ms=8, mew=0, ls="none"),
    dict(color=GREEN, marker="P", ms=7, mew=0, ls="none"),
]
MISTAKE: Style = dict(color=INK, marker="o", ms=14, mfc="none", mew=1.3, ls="none")

_CJK_FONTS = [
    *("Microsoft YaHei", "SimHei", "PingFang SC", "Hiragino Sans GB", "Heiti TC"),
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Noto Sans SC", "Source Han Sans SC"),
    *("WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "Droid Sans Fallback", "Arial Unicode MS"),
]


def use_style() -> None:
    """Large type, light axes, and Chinese labels where the system has a font for them."""
    installed = set(font_manager.get_font_names())  # naming an absent font would log a warning
    mpl.rc("font", size=14, family=["DejaVu Sans", *(f for f in _CJK_FONTS if f in installed)])
    mpl.rc("axes", titlesize=15, edgecolor=GREY)
    mpl.rc("axes.spines", top=False, right=False)
    mpl.rcParams.update({"xtick.labelsize": 13, "ytick.labelsize": 13})
    mpl.rc("legend", fontsize=13, frameon=False, handlelength=1.7, handletextpad=0.5)
    mpl.rc("legend", columnspacing=1.1, labelspacing=0.2, borderpad=0, borderaxespad=0.4)
    np.set_printoptions(precision=3, suppress=True)


def panels(*settings: Mapping[str, Any], height: float = 4.0) -> tuple[Figure, Any]:
    """A row of axes that fits a slide, one for each dict of `ax.set` arguments.

    A dict may also hold `key`, from label to style, for a legend above the axes, clear of the data.
    """
    size = (7.5 if len(settings) == 1 else 11, height)
    figure, axes = plt.subplots(1, len(settings), figsize=size, layout="constrained", squeeze=False)
    for ax, setting in zip(axes[0], settings):
        options = dict(setting)
        key = options.pop("key", {})
        ax.locator_params(nbins=5, steps=[1, 2, 5, 10])  # few ticks, for the back row
        ax.set(**options)
        if "log" in (ax.get_xscale(), ax.get_yscale()):
            ax.minorticks_off()  # hundreds of them, and each is slow to draw
        if key:
            handles = [Line2D([], [], label=label, **style) for label, style in key.items()]
            room = 10 * size[0] / len(settings) - 8  # in characters
            columns = len(key) if sum(len(label) + 6 for label in key) <= room else 2
            ax.legend(handles=handles, loc="lower left", bbox_to_anchor=(0, 1), ncols=columns)
    if any("aspect" in setting for setting in settings):
        figure.draw_without_rendering()  # a fixed aspect needs a second pass to leave room
    return figure, axes[0, 0] if len(settings) == 1 else axes[0]


def segments(
    ax: Axes, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any
) -> None:
    """Many separate segments as one line, which draws far quicker than one `plot` for each."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(x0, y0, x1, y1, np.nan)
    ax.plot(np.column_stack([x0, x1, gap]).ravel(), np.column_stack([y0, y1, gap]).ravel(), **style)


def curves(ax: Axes, x: Array, columns: Array, **style: Any) -> None:
    """One curve for each column, again as a single line."""
    gaps = np.full(columns.shape[1], np.nan)
    ax.plot(np.tile([*x, np.nan], len(gaps)), np.vstack([columns, gaps]).T.ravel(), **style)


def line(ax: Axes, weights: Array, **style: Any) -> None:
    """The line w₀ + w₁x, right across the axes."""
    ends = np.array(ax.get_xlim())
    ax.plot(ends, weights[0] + weights[1] * ends, scalex=False, scaley=False, **style)


def boundary(ax: Axes, weights: Array, **style: Any) -> None:
    """The line w₀ + w₁x₁ + w₂x₂ = 0, if there is one."""
    normal = np.asarray(weights[1:], dtype=float)
    if normal.any():
        nearest = -weights[0] * normal / (normal @ normal)
        reach = 2 * np.abs([ax.get_xlim(), ax.get_ylim()]).max() / np.linalg.norm(normal)
        ends = nearest + np.outer([-reach, reach], [-normal[1], normal[0]])
        ax.plot(*ends.T, scalex=False, scaley=False, **style)


def two_classes(ax: Axes, X: Array, labels: Array, weights: Array | None = None) -> int:
    """Samples labelled +1 and -1. Ring those that `weights` gets wrong, and return how many."""
    ax.plot(*X[labels > 0].T, **CLASSES[0])
    ax.plot(*X[labels < 0].T, **CLASSES[1])
    if weights is None:
        return 0
    wrong = labels * (weights[0] + X @ weights[1:]) <= 0
    ax.plot(*X[wrong].T, **MISTAKE)
    return int(wrong.sum())


def loss_contours(ax: Axes, X: Array, y: Array) -> None:
    """Contours of ‖Xw - y‖² over two weights, within the axes' limits, and a star at the bottom."""
    best = solve(X, y).weights
    grid = np.meshgrid(np.linspace(*ax.get_xlim(), 150), np.linspace(*ax.get_ylim(), 150))
    error = np.stack(grid, axis=-1) - best
    height = np.linalg.norm(error @ triangle(X).T, axis=-1)
    levels = height.max() * np.linspace(0.15, 1, 10) ** 2
    ax.contour(*grid, height, levels=levels, colors=GREY, linewidths=0.8, alpha=0.7)
    ax.plot(*best, **MINIMUM)
