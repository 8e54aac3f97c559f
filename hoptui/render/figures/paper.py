"""A page of panels with a caption, and its bytes."""

import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from threading import RLock
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

WIDTH = 7.5  # inches
# Okabe and Ito's colours survive colour blindness. The markers and dashes survive grey print.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKERS = "osD^v<>P"
DASHES = ("-", "--", "-.", (0, (5, 1, 1, 1, 1, 1)))
STYLE: Any = {
    "text.parse_math": False,  # a name such as $x^$ is no formula
    "text.usetex": False,
    "font.family": "DejaVu Sans",
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # so that the caption's command can be copied
    "svg.fonttype": "none",
}
_styling = RLock()  # Matplotlib's style is the whole process's


class _SteadyLayout(ConstrainedLayoutEngine):
    """The solver's last digits vary from run to run, and now and then would change a pixel."""

    def execute(self, fig: Any) -> None:
        super().execute(fig)
        for part in fig.subfigs:
            part.bbox_relative.set_points(part.bbox_relative.get_points().round(6))
        for axes in fig.axes:
            axes.set_position([round(each, 6) for each in axes.get_position(original=True).bounds])
            axes.set_in_layout(True)  # which set_position turns off


class Paper(Figure):
    def _repr_png_(self) -> bytes:
        """So that a notebook shows it."""
        return to_bytes(self, "png")


@contextmanager
def paper(heights: list[float], caption: str) -> Iterator[tuple[Paper, list[Any]]]:
    """Yields the figure, and a subfigure for each height, in inches."""
    lines = [
        row
        for line in caption.split("\n")
        for row in textwrap.wrap(line, 112, break_on_hyphens=False)
    ]
    heights = [*heights, 0.1 + 0.135 * len(lines)]
    with _styling, matplotlib.rc_context(STYLE):
        figure = Paper((WIDTH, sum(heights)), layout=_SteadyLayout())
        *parts, foot = figure.subfigures(len(heights), 1, False, height_ratios=heights)[:, 0]
        foot.text(0.015, 0.95, "\n".join(lines), va="top", family="DejaVu Sans Mono", size=7.5)
        yield figure, parts


def to_bytes(figure: Figure, kind: str) -> bytes:
    with _styling, matplotlib.rc_context(STYLE), warnings.catch_warnings(action="ignore"):
        figure.savefig(data := BytesIO(), format=kind, dpi=200)  # a missing glyph only warns
    return data.getvalue()
