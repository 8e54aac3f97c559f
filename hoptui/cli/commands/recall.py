"""`hoptui recall`: one run."""

from hoptui.analysis.diagnosis import diagnose
from hoptui.analysis.formulas import written_sum
from hoptui.base.errors import counted
from hoptui.cli import inputs, output
from hoptui.export import writers
from hoptui.model import Network, Run, captions
from hoptui.options import Options
from hoptui.render import theme
from hoptui.render.lines import wrap
from hoptui.render.runs import ending_lines, filmstrip, worked_run
from hoptui.results.of_a_run import check_frames, frame_rows, record
from hoptui.workspace import recipe
from hoptui.workspace.frames import for_figure
from hoptui.workspace.setup import Setup

FRAMES_SHOWN = 24


def recall(options: Options) -> None:
    settings = recipe.settings(options).bounded()
    out, wrote = output.check_out(options, writers.OF_A_RUN), ""
    with output.progress_bar():
        memory_set, said = inputs.memory_set(options, settings)
        setup = Setup(memory_set, settings, recipe.start(options, memory_set))
        network = setup.network()
        run = setup.run(network)
        if output.for_scripts(options) and run.settings.temperature:  # its length is known
            updates = (run.settings.sweeps or 0) * run.size
            check_frames(updates // run.frame_size(settings.frame), run.memories)
        run.finish()
        if out:
            caption = output.caption("recall", options)
            wrote = writers.export_run(run, for_figure(run, run.updates), out, caption)
    if output.for_scripts(options):
        _as_data(options, setup, run, said, wrote)
    else:
        _as_filmstrip(setup, network, run, said, wrote)


def _as_data(options: Options, setup: Setup, run: Run, said: str, wrote: str) -> None:
    with output.progress_bar():
        result = record(run, run.frames(setup.settings.frame))
    names = run.memories.names
    rows = frame_rows(result, run.memories)
    document = result | {"read": said, "names": names, "ties": setup.start.ties(setup.named)}
    document |= output.facts(setup.settings)
    output.print_data("recall", options, document, rows, f"{run.couplings.remark} {wrote}".strip())


def _as_filmstrip(setup: Setup, network: Network, run: Run, said: str, wrote: str) -> None:
    settings, frame = run.settings, setup.settings.frame
    how = f"From {setup.start}; {', '.join(captions(settings.in_force()))}."
    if ties := setup.start.ties(setup.named):
        how += f" The seed broke {counted(ties, 'tie')}."
    if run.updates > (FRAMES_SHOWN - 1) * run.frame_size(frame):
        how += " Some frames are left out."
    advice = run.couplings.remark
    if run.memories and not settings.temperature and run.outcome.kind not in ("memory", "inverse"):
        advice = diagnose(network, settings.tie, seconds=1).sentences("Use --rule {}".format)
    width, result = output.width(), record(run, run.frames(frame, FRAMES_SHOWN))
    by_hand = frame == 1 and written_sum(network, run.spins_at(0), 0)
    output.print_lines(
        wrap(said, width, theme.STRONG)
        + wrap(how, width)
        + filmstrip(result["frames"], width)
        + (worked_run(network, run, width) if by_hand else [])
        + ending_lines(result, run.memories.labels, width)
        + wrap(advice, width)
        + wrap(wrote, width)
    )
