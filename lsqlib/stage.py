"""A figure drawn once as a backdrop, on which each frame draws only what it adds.

Laying out axes, ticks and legends is nearly all of matplotlib's work, and it never changes from
one frame to the next. Skipping it is what makes the sliders quick.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend

from lsqlib.overlay import to_svg

_DPI = 200  # sharp on a projector, at twice the size of the screen's pixels


def png(figure: Figure) -> bytes:
    """The whole figure, on its own opaque background so that a dark theme can't hide the labels."""
    file = io.BytesIO()
    with mpl.rc_context({"savefig.bbox": None, "savefig.transparent": False}):
        figure.savefig(file, format="png", dpi=_DPI, metadata={"Software": None})
    return file.getvalue()


def _view(ax: Axes) -> dict[str, Any]:
    view = {"xscale": ax.get_xscale(), "yscale": ax.get_yscale()}
    return view | {"xlim": ax.get_xlim(), "ylim": ax.get_ylim()}


class Stage:
    def __init__(self, figure: Figure) -> None:
        plt.close(figure)
        self.figure, self.backdrop = figure, png(figure)
        figure.set_layout_engine("none")
        figure.set_dpi(72)  # SVG measures in points
        self._views = {ax: _view(ax) for ax in figure.axes}
        self._containers = {ax: list(ax.containers) for ax in figure.axes}
        self._fixed = {artist for artist in self._artists() if artist not in self._views}
        for ax in figure.axes:
            ax.set_autoscale_on(False)

    def _artists(self) -> list[Artist]:
        return [child for parent in (self.figure, *self._views) for child in parent.get_children()]

    def _added(self) -> list[Artist]:
        new = [a for a in self._artists() if a not in self._fixed and a not in self._views]
        return sorted(new, key=Artist.get_zorder)

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Whatever is drawn inside this block is cleared at its end."""
        open_figures = plt.get_fignums()
        for artist in self._fixed:
            artist.stale = False  # matplotlib sets this on any change
        for ax in self._views:
            ax.set_prop_cycle(None)
        try:
            yield
        finally:
            strays = set(plt.get_fignums()) - set(open_figures)
            for number in strays:
                plt.close(number)
            for artist in self._added():
                artist.remove()
            for ax, view in self._views.items():
                ax.containers[:] = self._containers[ax]
                if _view(ax) != view:
                    ax.set(**view)
        if strays:
            raise RuntimeError("the demo drew through plt; draw on its own axes, as in ax.plot(…)")

    def _drawable(self) -> list[Artist]:
        added = self._added()
        if (
            any(artist.stale for artist in self._fixed)
            or any(isinstance(artist, Legend | Axes) for artist in added)
            or any(_view(ax) != view for ax, view in self._views.items())
        ):
            raise RuntimeError(
                "the demo changed its backdrop (limits, ticks, a title, a legend or something "
                "drawn earlier); set those above the function, and only add to the axes inside it"
            )
        return added

    def svg(self) -> str:
        """What this frame has added, as a transparent picture the size of the backdrop."""
        return to_svg(self._drawable(), *self.figure.bbox.size)

    def png(self) -> bytes:
        """The backdrop with this frame on top."""
        for artist in self._drawable():
            artist.set_zorder(artist.get_zorder() + 1000)
        return png(self.figure)
