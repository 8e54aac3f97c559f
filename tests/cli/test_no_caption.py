"""A figure with no text under it still holds its command."""

import pytest
from PIL import Image

import hoptui
from hoptui.actions.simulator import Simulator
from hoptui.actions.table import perform
from hoptui.workspace.storage.store import Store
from tests.workspace.test_workspace import workspace


def height_and_caption(name):
    with Image.open(name) as image:
        return image.height, image.info.get("Description")


@pytest.mark.parametrize(
    "line", ["recall", "weights", "states --random 2 --size 3x1", "sweep --vary p=1,2 --trials 2"]
)
def test_each_command_leaves_the_caption_out(cli, line):
    cli(f"{line} --seed 1 --out whole.png")
    cli(f"{line} --seed 1 --out bare.png --no-caption")
    height, caption = height_and_caption("bare.png")
    assert height < height_and_caption("whole.png")[0]
    assert f"hoptui {line.split()[0]}" in caption


@pytest.mark.parametrize("out", ["", "--out run.csv", "--out run.gif"])
def test_it_is_refused_where_there_is_no_figure(cli, out):
    assert "only to a figure" in cli(f"recall --no-caption {out}").err


def test_the_library_has_the_keyword():
    classic = hoptui.load()
    for result in (hoptui.Network(classic).recall(classic[0]), hoptui.experiments.basins(trials=2)):
        result.plot().savefig("whole.png")
        result.plot(no_caption=True).savefig("bare.png")
        assert height_and_caption("bare.png")[0] < height_and_caption("whole.png")[0]


def test_the_export_form_has_it_and_the_errors():
    sim = Simulator(workspace(), Store(), lambda: None)
    sim.engine.has_thread = False
    perform(sim, "experiments")
    perform(sim, "tab", 2)
    sim.ws.lab.job(sim.ws.plan).done.wait()
    for answers in (("whole.png", "no", "sd"), ("bare.png", "yes", "sd")):
        perform(sim, "export").done(*answers)
        sim.engine.catch_up()
    height, caption = height_and_caption("bare.png")
    assert height < height_and_caption("whole.png")[0]
    assert "standard deviation" in caption
    assert caption.endswith("--errors sd")
