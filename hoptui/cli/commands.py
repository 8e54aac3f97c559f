"""What each command does."""

import sys
from dataclasses import replace
from pathlib import Path

from hoptui import experiments
from hoptui.cli import inputs, output
from hoptui.cli.options import COMMANDS, Options
from hoptui.experiments.record import record
from hoptui.experiments.table import Row
from hoptui.model.diagnosis import diagnose
from hoptui.model.dynamics import THERMAL_SWEEPS
from hoptui.model.errors import HoptuiError, counted, printable
from hoptui.model.network import Network
from hoptui.model.patterns import picture
from hoptui.model.seeds import short_seed
from hoptui.render import export, runs, theme
from hoptui.render.lines import wrap
from hoptui.workspace.bench import Bench, Moment, opening_start

DIAGNOSIS_SECONDS = 5
FRAMES_SHOWN = 24


def run(name: str, options: Options) -> int:
    if not name:
        return simulate(options)
    if name != "examples":  # whose seeds are chosen
        options.setdefault("seed", short_seed())
    elif "random" in options:
        options.setdefault("seed", 1)
    if name == "show":
        show(options)
    elif name == "recall":
        recall(options)
    else:
        experiment(name, options)
    return 0


def simulate(options: Options) -> int:
    if misplaced := [
        word for word in options["sources"] if word in COMMANDS and not Path(word).exists()
    ]:
        raise HoptuiError(f"The command comes first, as in: hoptui {misplaced[0]} --seed 1")
    if "-" in (*options["sources"], options.get("cue")):
        raise HoptuiError(
            "The simulator needs standard input for keys. Name a file instead of '-'."
        )
    if "resume" in options and (options["sources"] or len(options) > 2):
        raise HoptuiError("--resume brings back its own memories and settings. Give it alone.")
    from hoptui.workspace import store
    from hoptui.workspace.workspace import Workspace

    with output.progress_bar():
        if saved := store.latest() if "resume" in options else None:
            moment, focus, note = saved.snapshot.moment, saved.snapshot.focus, saved.snapshot.note
        else:
            options.setdefault("seed", short_seed())
            settings, (shelf, said) = inputs.settings(options), inputs.shelf(options)
            given = inputs.START_OPTIONS & options.keys()
            start = inputs.start(options, shelf.memories) if given else opening_start(shelf)
            moment, focus = Moment(Bench(shelf, settings, start)), None
            note = f"Read {said}. Press Space to recall."
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
            raise HoptuiError(
                "The simulator needs a terminal (over SSH, use ssh -t). For a run as text, use "
                "hoptui recall."
            )
        workspace = Workspace(moment, focus, note)
    from hoptui.tui import launch

    return launch(workspace, saved)


def show(options: Options) -> None:
    settings, machine = inputs.settings(options), "json" in options or "csv" in options
    with output.progress_bar():
        shelf, said = inputs.shelf(options)
        memories, tie = shelf.memories, settings.dynamics.tie
        network = Network(memories, settings.rule, settings.keep_diagonal)
        if machine:
            stable = (network.unstable_cells(memories.cells, tie) == 0).tolist()
        else:
            found = diagnose(network, tie, DIAGNOSIS_SECONDS)
    seed = {"seed": settings.seed} if "random" in options else {}
    if machine:
        patterns = [
            {"name": name, "picture": picture(cells, memories.shape), "stable": holds}
            for name, cells, holds in zip(memories.names, memories.cells, stable, strict=True)
        ]
        rows, cols = memories.shape
        about = {"rows": rows, "cols": cols, "read": said, "rule": settings.rule} | seed
        return _emit(
            options, about | {"patterns": patterns}, [each | seed for each in patterns], network
        )
    verdict = found.sentences("Use --rule {}".format).replace(f": {found.cure} holds", ": it holds")
    verdict = verdict or f"{settings.rule.capitalize()} holds all {len(memories):,}."
    width = output.width()
    return output.print_lines(
        wrap(f"{shelf.title}: {said}" + f", seed {settings.seed}" * bool(seed), width, theme.STRONG)
        + runs.gallery(memories, found.stable, width)
        + wrap(verdict, width)
    )


def recall(options: Options) -> None:
    settings, machine = inputs.settings(options), "json" in options or "csv" in options
    dynamics = settings.dynamics
    if dynamics.temperature and dynamics.sweeps is None:
        settings = replace(settings, dynamics=replace(dynamics, sweeps=THERMAL_SWEEPS))
    if "out" in options:
        export.check_path(Path(options["out"]))
    with output.progress_bar():
        shelf, said = inputs.shelf(options)
        bench = Bench(shelf, settings, inputs.start(options, shelf.memories))
        network = bench.network()
        run = bench.run(network)
        run.finish()
        result = record(run, run.frames(settings.frame, None if machine else FRAMES_SHOWN))
        if "out" in options:
            export.export(run, settings.frame, Path(options["out"]), run.updates)
    names, ties = shelf.memories.names, bench.start.ties(shelf.memories)
    if machine:
        rows = [
            {"update": frame["update"], "energy": frame["energy"]}
            | {
                f"overlap {name}": value
                for name, value in zip(names, frame["overlaps"], strict=True)
            }
            | {"picture": frame["picture"], "seed": run.seed}
            for frame in (result["frames"] if "csv" in options else ())
        ]
        return _emit(options, result | {"names": names, "ties": ties}, rows, network)
    width = output.width()
    heat = f", T = {dynamics.temperature:g}" * bool(dynamics.temperature)
    how = f"{settings.rule}, {dynamics.order} order{heat}, seed {settings.seed}"
    broken = f" The seed broke {counted(ties, 'tie')}." * bool(ties)
    thinned = " Some frames are left out." * (
        run.updates > (FRAMES_SHOWN - 1) * run.frame_size(settings.frame)
    )
    missed = not dynamics.temperature and run.outcome.kind not in ("memory", "inverse")
    advice = diagnose(network, dynamics.tie, 1).sentences("Use --rule {}".format) if missed else ""
    return output.print_lines(
        wrap(f"{shelf.title}: {said}", width, theme.STRONG)
        + wrap(f"From {bench.start}; {how}.{broken}{thinned}", width)
        + runs.recall_report(result, names, width)
        + wrap(advice or network.couplings.remark, width)
        + wrap(printable(f"Wrote {options['out']}.") if "out" in options else "", width)
    )


def experiment(name: str, options: Options) -> None:
    flags = (
        "p",
        "rule",
        "keep-diagonal",
        "order",
        "tie",
        "noise",
        "temperature",
        "sweeps",
        "trials",
        "seed",
    )
    arguments = inputs.picked(options, *flags)
    drawing = inputs.picked(options, "density", shape="size")
    with output.progress_bar():
        if name == "capacity" and not options["sources"] and "only" not in options:
            if "random" in options:
                arguments.setdefault("p", range(1, options["random"] + 1))
            arguments, title = arguments | drawing, "random memories"
        elif name == "thermal" and "random" in options:
            arguments, title = (
                arguments | drawing | {"random": options["random"]},
                "random memories",
            )
        else:
            shelf, said = inputs.shelf(options)
            arguments["memories"], title = shelf.memories, f"{shelf.title}: {said}"
        table = getattr(experiments, name)(**arguments)
    if "json" in options or "csv" in options:
        rows = [_flat(row) | {"seed": row.get("seed", table.facts["seed"])} for row in table]
        return _emit(options, table.facts | {"rows": table}, rows)
    from hoptui.render.reports import REPORTS, Room, byline

    width = output.width()
    heading = wrap(byline(title, options.get("rule", "hebb"), table), width, theme.FAINT)
    return output.print_lines([*heading, [], *REPORTS[name](table, Room(width)).lines])


def _flat(row: Row) -> Row:
    """A row with no tables in it, for CSV."""
    outcome: Row = row.get("outcome", {})
    return {key: value for key, value in row.items() if key not in ("outcome", "frames")} | outcome


def _emit(options: Options, document: Row, rows: list[Row], network: Network | None = None) -> None:
    if network and network.couplings.remark:
        print(f"hoptui: {network.couplings.remark}", file=sys.stderr)
    if "json" in options:
        output.print_json(document)
    else:
        output.print_csv(list(rows[0]), (list(row.values()) for row in rows))
