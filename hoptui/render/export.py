"""A run for a lab report: its final pattern, a filmstrip or an animation, dark red on white."""

from io import BytesIO
from math import isqrt
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from hoptui.files import disk
from hoptui.files.writer import backup_note, write_patterns
from hoptui.model import HoptuiError, Patterns, Run, printable
from hoptui.model.progress import report

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".txt", ".png", ".gif")
STRIP_FRAMES = 40
GIF_FRAMES = 100
LONGEST_SIDE = 4096  # cells; a longer grid is wrapped into a square
_PALETTE = [255, 255, 255, 139, 0, 0, 190, 190, 190, 40, 40, 40]  # paper, ink, edge, words
_MARGIN, _CAPTION = 16, 48


def check_path(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise HoptuiError(f"Cannot tell what to write to {path}. End it in .txt, .png or .gif.")


def export(run: Run, frame: int | None, path: Path, last: int) -> str:
    """Write the run up to the position `last`, and say so."""
    check_path(path)
    suffix, done = path.suffix.lower(), f"Wrote {printable(str(path))}."
    if suffix == ".txt":
        final = Patterns(run.spins_at(last).reshape(1, *run.memories.shape), [str(run.outcome)])
        return done + backup_note(write_patterns(final, path))
    data = BytesIO()
    if suffix == ".png":
        _strip(_panels(run, run.frames(frame, STRIP_FRAMES, last))).save(data, "PNG")
    else:
        # A whole sweep a frame would be over in two blinks.
        first, *rest = _panels(run, run.frames(frame or max(1, last // 40), GIF_FRAMES, last))
        pauses = [800, *[80] * (len(rest) - 1), 2000] if rest else 2000
        first.save(data, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)
    disk.write(path, data.getvalue())
    return done


def _panels(run: Run, positions: list[int]) -> list["Image"]:
    from matplotlib import get_data_path  # its font has accents, Greek and Cyrillic
    from PIL import Image, ImageDraw, ImageFont

    rows, cols = run.memories.shape
    if max(rows, cols) > LONGEST_SIDE:  # a GIF cannot be that long, and no page could show it
        cols = isqrt(run.size)
        rows = -(-run.size // cols)
    zoom = max(1, 256 // max(rows, cols))
    font = ImageFont.truetype(Path(get_data_path(), "fonts/ttf/DejaVuSans.ttf"), 14)
    panels = []
    for index, position in enumerate(positions):
        report("Drawing frames", index / len(positions))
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


def _strip(panels: list["Image"]) -> "Image":
    (width, height), across = panels[0].size, min(len(panels), 8)
    strip = panels[0].crop((0, 0, width * across, height * -(-len(panels) // across)))
    for index, panel in enumerate(panels):
        strip.paste(panel, (index % across * width, index // across * height))
    return strip
