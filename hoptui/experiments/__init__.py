"""The standard experiments. Each is a seeded function that returns rows for a DataFrame."""

from hoptui.experiments._basins import basins
from hoptui.experiments._capacity import capacity
from hoptui.experiments._census import census
from hoptui.experiments._examples import EXAMPLES, examples
from hoptui.experiments._thermal import thermal
from hoptui.experiments.table import Table

__all__ = ["EXAMPLES", "Table", "basins", "capacity", "census", "examples", "thermal"]
