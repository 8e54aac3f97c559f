"""The experiments. Each is called like a function, and returns rows for a DataFrame."""

from hoptui.experiments._basins import basins
from hoptui.experiments._capacity import capacity
from hoptui.experiments._census import census
from hoptui.experiments._examples import examples
from hoptui.experiments._sweep import sweep
from hoptui.experiments._thermal import thermal
from hoptui.results.table import Table

# The command, the page in the simulator and the report all follow from an entry here.
EXPERIMENTS = {each.name: each for each in (examples, capacity, basins, census, thermal, sweep)}

__all__ = ["EXPERIMENTS", "Table", "basins", "capacity", "census", "examples", "sweep", "thermal"]
