"""Figures for a lab report. Only this folder imports Matplotlib, and it needs no display."""

import os
import sys
from contextlib import suppress


def _import_matplotlib() -> None:
    """Import Matplotlib, even if MPLBACKEND names a backend that is not installed.

    A notebook sets MPLBACKEND for its shell too, where hoptui may have another environment.
    Our figures use no backend. The user's choice is put back, for the user's own plots.
    """
    if "matplotlib" in sys.modules or "MPLBACKEND" not in os.environ:
        return
    backend = os.environ.pop("MPLBACKEND")
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = backend
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = backend


_import_matplotlib()
