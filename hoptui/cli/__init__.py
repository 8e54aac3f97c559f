"""The command line: arguments to calls, and results to tables, JSON or CSV."""

import io
import os
import sys
from collections.abc import Sequence
from functools import partial

from hoptui.base.errors import NO_MEMORY, HoptuiError
from hoptui.base.threads import one_thread
from hoptui.cli.commands.experiment import run_experiment
from hoptui.cli.commands.network import states, weights
from hoptui.cli.commands.recall import recall
from hoptui.cli.commands.show import show
from hoptui.cli.commands.simulate import simulate
from hoptui.cli.parser import parse
from hoptui.options import Options
from hoptui.render.glyphs import adapt


def _learn(options: Options) -> None:
    from hoptui.cli.commands.learn import learn  # with every action, which the rest can do without

    learn(options)


COMMANDS = {"show": show, "recall": recall, "weights": weights, "states": states, "learn": _learn}


@one_thread
def main(arguments: Sequence[str] | None = None) -> int:
    sys.stderr = sys.stderr or io.StringIO()  # it may be closed
    adapt(sys.stdout)
    adapt(sys.stderr)
    try:
        if sys.stdout is None:
            raise HoptuiError("Standard output is closed, so nothing can be printed.")
        name, options = parse(sys.argv[1:] if arguments is None else arguments)
        if not name:
            simulate(options)
        COMMANDS.get(name, partial(run_experiment, name))(options)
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
