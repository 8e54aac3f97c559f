"""Make the key list and the README's recording from the real simulator: python -m docs.make

It needs the `test` extra, and the DejaVu fonts.
"""

import re
import tempfile
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont

from hoptui.actions.keys import keys_of, title_of
from hoptui.actions.table import GROUPS
from tests.terminal import Terminal

WIDE, TALL, MARGIN = 9, 18, 12
PAPER, WORDS = "#0d0f12", "#d8dee6"
COLOURS = {
    "black": "#000000",
    "red": "#e0524d",
    "green": "#5cc46b",
    "brown": "#d7b04a",
    "blue": "#3d63c9",
    "magenta": "#c678dd",
    "cyan": "#4fc1d0",
    "white": "#d8dee6",
    "brightwhite": "#ffffff",
    "brightblack": "#707680",
    "brightred": "#f0413a",
    "brightblue": "#5c9dff",
    "brightbrown": "#ffe14d",
}
# Terminals draw blocks edge to edge, as (left, top, right, bottom) in eighths. Fonts do not.
BLOCKS = {"▀": (0, 0, 8, 4), "▐": (4, 0, 8, 8)}
BLOCKS |= {glyph: (0, 7 - n, 8, 8) for n, glyph in enumerate("▁▂▃▄▅▆▇█")}
BLOCKS |= {glyph: (0, 0, n + 1, 8) for n, glyph in enumerate("▏▎▍▌▋▊▉")}


def colour(name, default):
    return ImageColor.getrgb(default if name == "default" else COLOURS.get(name, f"#{name}"))


def photograph(screen, paper=PAPER, words=WORDS):
    fonts = [ImageFont.truetype(f"DejaVuSans{face}.ttf", 15) for face in ("Mono", "Mono-Bold", "")]
    size = screen.columns * WIDE + 2 * MARGIN, screen.lines * TALL + 2 * MARGIN
    image = Image.new("RGB", size, paper)
    draw = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell, left, top = screen.buffer[y][x], MARGIN + x * WIDE, MARGIN + y * TALL
            ink, back = colour(cell.fg, words), colour(cell.bg, paper)
            if cell.italics:
                ink = tuple((one + other) // 2 for one, other in zip(ink, back, strict=True))
            if cell.reverse:
                ink, back = back, ink
            draw.rectangle((left, top, left + WIDE - 1, top + TALL - 1), back)
            if block := BLOCKS.get(cell.data):
                a, b, c, d = (
                    n * side // 8 for n, side in zip(block, (WIDE, TALL) * 2, strict=True)
                )
                draw.rectangle((left + a, top + b, left + max(a, c - 1), top + d - 1), ink)
            else:
                braille = "⠀" <= cell.data <= "⣿"
                draw.text((left - braille, top), cell.data, ink, fonts[2 if braille else cell.bold])
    return image


def with_key_list(page):
    rows = ["| Where | Keys | Action |", "|---|---|---|"]
    for name, group in GROUPS.items():
        for command in group:
            keys = " ".join(f"`{key}`" for key in keys_of(command).split())
            rows.append(f"| {name if command is group[0] else ''} | {keys} | {title_of(command)} |")
    return re.sub(r"(?<=## Keys\n\n)(.+\n)+", "\n".join(rows) + "\n", page)


def main():
    keys = Path(__file__).with_name("keys.md")
    keys.write_text(with_key_list(keys.read_text()))
    with tempfile.TemporaryDirectory() as state:
        options = "--seed", 3, "--noise", "40%", "--from", "ring"
        with Terminal(*options, size=(120, 35), env={"XDG_STATE_HOME": state}) as terminal:
            frames = [photograph(terminal.expect("paused").read(1).screen)]
            while "converged" not in terminal.text:
                frames.append(photograph(terminal.press(">").settle().screen))
    pauses = [1500, *[160] * (len(frames) - 2), 3000]
    path = Path(__file__).with_name("recall.gif")
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=pauses, loop=0)


if __name__ == "__main__":
    main()
