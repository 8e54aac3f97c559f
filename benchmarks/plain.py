"""The baseline: a grid in a plain Textual Static. With no size given, an empty app."""

import sys

import numpy as np
from rich.text import Text
from textual.app import App
from textual.widgets import Static


class Plain(App):
    def __init__(self, side):
        super().__init__()
        self.rng = np.random.default_rng(1)
        self.grid = self.rng.random((side, side)) < 0.5
        self.running, self.updates = False, 0

    def compose(self):
        yield Static(self.picture())

    def on_mount(self):
        self.set_interval(1 / 30, lambda: self.running and self.step(self.grid.size // 100))

    def on_key(self, event):
        if event.key == "q":
            self.exit()
        self.running ^= event.key == "space"
        self.step({"greater_than_sign": 1, "right": self.grid.size // 2}.get(event.key, 0))

    def step(self, flips):
        self.grid.flat[self.rng.integers(max(1, self.grid.size), size=flips)] ^= True
        self.updates += bool(flips)
        self.query_one(Static).update(self.picture())

    def picture(self):
        """The same half blocks as hoptui's, with a style for each character."""
        text = Text(f"{'running' if self.running else 'paused'} update {self.updates} \n")
        for pair in np.where(self.grid, "red", "black").reshape(
            len(self.grid) // 2, 2, len(self.grid)
        ):
            for top, bottom in pair.T:
                text.append("▀", f"{top} on {bottom}")
            text.append("\n")
        return text


if __name__ == "__main__":
    Plain(int(sys.argv[1]) if sys.argv[1:] else 0).run()
