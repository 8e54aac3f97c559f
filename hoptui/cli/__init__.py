"""The command line: arguments to calls, and results to tables, JSON or CSV."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from hoptui.base.errors import NO_MEMORY, HoptuiError
from hoptui.base.threads import one_thread
from hoptui.cli.parser import parse
from hoptui.options import Options
from hoptui.render.glyphs import adapt

# The module in `commands/` that has each command. Any other command is an experiment.
MODULES = {
    "show": "show",
    "recall": "recall",
    "weights": "network",
    "states": "network",
    "learn": "learn",
}


def program() -> int:
    """Run the command line as a program of its own."""
    status = main()
    gc.freeze()  # Python would otherwise look through all of Numba for garbage, as it exits.
    return status


def _run(name: str, options: Options) -> None:
    """Import only the command that was asked for. Imports take most of a short command's time."""
    if not name:
        import_module("hoptui.cli.commands.simulate").simulate(options)
    elif name in MODULES:
        module = import_module(f"hoptui.cli.commands.{MODULES[name]}")
        getattr(module, name)(options)
    else:
        import_module("hoptui.cli.commands.experiment").run_experiment(name, options)


@one_thread
def main(arguments: Sequence[str] | None = None) -> int:
    sys.stderr = sys.stderr or io.StringIO()  # it may be closed
    adapt(sys.stdout)
    adapt(sys.stderr)
    try:
        if sys.stdout is None:
            raise HoptuiError("Standard output is closed, so nothing can be printed.")
        name, options = parse(sys.argv[1:] if arguments is None else arguments)
        _run(name, options)
        sys.stdout.flush()
    except HoptuiError as error:
        print(f"hoptui: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print(f"hoptui: {NO_MEMORY}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # standard output is closed, or full
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes it again
        if isinstance(error, BrokenPipeError):
            return 0
        print(f"hoptui: Cannot write the output: {error.strerror}.", file=sys.stderr)
        return 2
    return 0
