"""A run as a GIF, dark red on white."""

from io import BytesIO
from math import isqrt
from typing import TYPE_CHECKING

import numpy as np

from hoptui.base.progress import report_progress
from hoptui.model import Run

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_FRAMES = 100
LONGEST_SIDE = 4096  # cells; a longer grid is wrapped into a square
_PALETTE = [255, 255, 255, 139, 0, 0, 190, 190, 190, 40, 40, 40]  # paper, ink, edge, words
_MARGIN, _CAPTION = 16, 48


def animation(run: Run, last: int) -> bytes:
    """A whole sweep a frame would be over in two blinks."""
    every = run.settings.frame or max(1, last // 40)
    first, *rest = _panels(run, run.frames(every, MOST_FRAMES, last))
    pauses = [800, *[80] * (len(rest) - 1), 2000] if rest else 2000
    first.save(data := BytesIO(), "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)
    return data.getvalue()


def _panels(run: Run, positions: list[int]) -> list["Image"]:
    from PIL import Image, ImageDraw, ImageFont

    from hoptui.export.figures.style import FONT_FILE

    rows, cols = run.memories.shape
    if max(rows, cols) > LONGEST_SIDE:  # a GIF cannot be that long, and no page could show it
        cols = isqrt(run.size)
        rows = -(-run.size // cols)
    zoom = max(1, 256 // max(rows, cols))
    font = ImageFont.truetype(str(FONT_FILE), 14)  # Pillow 10.1 takes no Path
    panels = []
    for index, position in enumerate(positions):
        report_progress("Drawing frames", index / len(positions))
        cells = (run.spins_at(position) > 0).astype(np.uint8)
        ink = np.pad(cells, (0, rows * cols - run.size), constant_values=2).reshape(rows, cols)
        framed = np.pad(ink.repeat(zoom, axis=0).repeat(zoom, axis=1), 1, constant_values=2)
        right = _MARGIN + max(0, 200 - framed.shape[1])
        panel = Image.fromarray(np.pad(framed, ((_MARGIN, _CAPTION + _MARGIN), (_MARGIN, right))))
        panel.putpalette(_PALETTE)
        caption = f"step {position // run.size:,}" if run.stride > 1 else f"update {position:,}"
        if (energy := run.energy_at(position)) is not None:
            caption += f", E = {energy:z,.1f}"
        caption += f"\n{run.outcome}" if position == positions[-1] else ""
        ImageDraw.Draw(panel).text((_MARGIN, _MARGIN + len(framed) + 8), caption, 3, font)
        panels.append(panel)
    return panels
