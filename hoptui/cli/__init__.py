"""The command line: arguments to calls, and results to tables, JSON or CSV."""

import os
import sys
from collections.abc import Sequence
from functools import partial

from hoptui.cli.commands.experiment import experiment
from hoptui.cli.commands.recall import recall
from hoptui.cli.commands.show import show
from hoptui.cli.commands.simulate import simulate
from hoptui.cli.options import parse
from hoptui.model.errors import HoptuiError
from hoptui.render.glyphs import adapt


def main(arguments: Sequence[str] | None = None) -> int:
    adapt(sys.stdout)
    adapt(sys.stderr)
    try:
        name, options = parse(sys.argv[1:] if arguments is None else arguments)
        if not name:
            return simulate(options)
        {"show": show, "recall": recall}.get(name, partial(experiment, name))(options)
        sys.stdout.flush()
    except HoptuiError as error:
        print(f"hoptui: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("hoptui: There is not enough memory for that. Try a smaller job.", file=sys.stderr)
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
