"""`hoptui recall`: one run."""

from dataclasses import replace
from pathlib import Path

from hoptui.cli import inputs, output
from hoptui.cli.options import Options
from hoptui.experiments.record import check_frames, record
from hoptui.files.writer import refuse_loaded
from hoptui.model.diagnosis import diagnose
from hoptui.model.errors import counted
from hoptui.model.network import Network
from hoptui.model.run import Run
from hoptui.render import export, theme
from hoptui.render.lines import wrap
from hoptui.render.reports.common import settings_text
from hoptui.render.runs import recall_report
from hoptui.workspace.bench import Bench

FRAMES_SHOWN = 24


def recall(options: Options) -> None:
    settings = inputs.settings(options)
    settings = replace(settings, dynamics=settings.dynamics.bounded())
    if "out" in options:
        export.check_path(Path(options["out"]))
        refuse_loaded(Path(options["out"]), [inputs.files_read(options)])
    wrote = ""
    with output.progress_bar():
        shelf, said = inputs.shelf(options, settings.seed)
        bench = Bench(shelf, settings, inputs.start(options, shelf))
        network = bench.network()
        run = bench.run(network)
        if output.for_scripts(options) and run.dynamics.temperature:  # its length is known
            updates = (run.dynamics.sweeps or 0) * run.size
            check_frames(updates // run.frame_size(settings.frame), run.memories)
        run.finish()
        if "out" in options:
            wrote = export.export(run, settings.frame, Path(options["out"]), run.updates)
    if output.for_scripts(options):
        _as_data(options, bench, run, wrote)
    else:
        _as_filmstrip(bench, network, run, said, wrote)


def _as_data(options: Options, bench: Bench, run: Run, wrote: str) -> None:
    with output.progress_bar():
        result = record(run, run.frames(bench.settings.frame))
    names = run.memories.names
    heads = [f"overlap {name}" for name in names]
    rows = (
        {"update": frame["update"], "energy": frame["energy"]}
        | dict(zip(heads, frame["overlaps"], strict=True))
        | {"picture": frame["picture"]}
        for frame in result["frames"]
    )
    document = result | {"names": names, "ties": bench.start.ties(run.memories)}
    document["settings"] = bench.settings.in_force()
    output.print_data(options, document, rows, f"{run.couplings.remark} {wrote}".strip())


def _as_filmstrip(bench: Bench, network: Network, run: Run, said: str, wrote: str) -> None:
    dynamics, frame = run.dynamics, bench.settings.frame
    how = f"From {bench.start}; {settings_text(bench.settings.in_force())}, seed {run.seed}."
    if ties := bench.start.ties(run.memories):
        how += f" The seed broke {counted(ties, 'tie')}."
    if run.updates > (FRAMES_SHOWN - 1) * run.frame_size(frame):
        how += " Some frames are left out."
    advice = run.couplings.remark
    if not dynamics.temperature and run.outcome.kind not in ("memory", "inverse"):
        advice = diagnose(network, dynamics.tie, seconds=1).sentences("Use --rule {}".format)
    width = output.width()
    output.print_lines(
        wrap(f"{bench.shelf.title}: {said}", width, theme.STRONG)
        + wrap(how, width)
        + recall_report(record(run, run.frames(frame, FRAMES_SHOWN)), run.memories.labels, width)
        + wrap(advice, width)
        + wrap(wrote, width)
    )
