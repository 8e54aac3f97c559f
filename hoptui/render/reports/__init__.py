"""Each experiment's page: a chart or pictures, and a table with 95% intervals."""

from collections.abc import Callable

from hoptui.experiments import Table
from hoptui.render.reports import basins, capacity, census, examples, thermal
from hoptui.render.reports.common import Report, Room

REPORTS: dict[str, Callable[[Table, Room], Report]] = {
    "examples": examples.report,
    "capacity": capacity.report,
    "basins": basins.report,
    "census": census.report,
    "thermal": thermal.report,
}
