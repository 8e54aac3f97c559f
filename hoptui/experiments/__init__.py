"""The experiments. Each is a function that returns a list of rows, ready for a DataFrame."""

from hoptui.experiments.library import (
    EXPERIMENTS,
    basins,
    capacity,
    census,
    examples,
    sweep,
    thermal,
)
from hoptui.results.table import Table

__all__ = ["EXPERIMENTS", "Table", "basins", "capacity", "census", "examples", "sweep", "thermal"]
