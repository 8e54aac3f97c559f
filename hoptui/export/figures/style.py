"""The look of every figure. It is the same whatever the user's Matplotlib settings are."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

import matplotlib

# This font comes with Matplotlib. It has accents, Greek and Cyrillic.
FONT_FILE = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf")
STYLE: Any = {
    "text.parse_math": False,  # a name such as $x^$ is no formula
    "font.family": "DejaVu Sans",
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "savefig.dpi": 200,
    "pdf.fonttype": 42,  # so that the caption's command can be copied
    "svg.fonttype": "none",
    "svg.hashsalt": "hoptui",  # without it, the ids in an SVG file are random
}
_styling = RLock()  # Matplotlib's settings belong to the whole process


@contextmanager
def own_style() -> Iterator[None]:
    """Use Matplotlib's defaults and STYLE. Afterwards, the user's settings are back."""
    defaults = dict(matplotlib.rcParamsDefault)
    defaults.pop("backend", None)  # rc_context would not put this one back
    with _styling, matplotlib.rc_context(defaults | STYLE):
        yield
