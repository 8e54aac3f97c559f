"""A figure's caption, its metadata, and its independence of the user's Matplotlib."""

import os
import shlex
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

import hoptui
from hoptui.export.figures.blocks import figure_of
from hoptui.export.figures.paper import to_bytes
from hoptui.results.blocks import Chart, Series
from tests.terminal import HOPTUI

KINDS = ["png", "svg", "pdf"]
LONG_COMMAND = "hoptui recall 'my patterns.txt' --weights " + ",".join(["0.25"] * 60)
ODD_SETTINGS = {
    "axes.formatter.use_mathtext": True,
    "text.usetex": True,
    "figure.facecolor": "black",
    "lines.linewidth": 9,
    "xtick.labelsize": 30,
    "savefig.bbox": "tight",
    "savefig.dpi": 30,
    "savefig.facecolor": "red",
    "savefig.transparent": True,
}


def figure_with(caption, *theory):
    measured = Series("measured", [0, 1, 2], [0.0, 0.1, 1.0])
    chart = Chart("A title", [measured, *theory], ("x", "y"))
    return figure_of([chart], caption)


def printed_caption(caption):
    """The caption as it stands under a figure."""
    texts = figure_with(caption).findobj(matplotlib.text.Text)
    return next(each.get_text() for each in texts if each.get_text().startswith(caption[:6]))


def words_in_a_shell(pasted):
    script = "hoptui() { printf '%s\\0' \"$@\"; }\n" + pasted
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True)
    return done.stdout.split("\0")[:-1]


def pixels(data):
    return np.array(Image.open(BytesIO(data)).convert("RGB"))


def written(arguments, name, **environment):
    """The file that a command writes, in a process of its own."""
    command = [*HOPTUI, *arguments.split(), "--seed", "1", "--out", name]
    subprocess.run(command, env=os.environ | environment, check=True)
    data = Path(name).read_bytes()
    Path(name).unlink()
    return data


@settings(max_examples=30)
@given(st.lists(st.text("a é-,'\"\\$#~", min_size=1, max_size=150), min_size=1, max_size=8))
@example(shlex.split(LONG_COMMAND)[1:])
@example(["--from", "two  spaces"] * 12)
@example(["'" * 120, " " * 120])
def test_a_wrapped_command_pastes_as_the_same_words(words):
    pasted = printed_caption(shlex.join(["hoptui", *words]))
    *lines, last_line = pasted.split("\n")
    assert all(line.endswith("\\") for line in lines)
    assert all(len(line) <= 112 for line in [*lines, last_line])
    assert words_in_a_shell(pasted) == words


@pytest.mark.parametrize("start", ["Some prose", "hoptui isn't a command here"])
def test_prose_wraps_with_no_backslash(start):
    caption = start + " and more" * 20
    printed = printed_caption(caption)
    assert printed.count("\n") == 1
    assert printed.split() == caption.split()


@pytest.mark.parametrize("with_caption", [True, False])
def test_the_metadata_holds_the_whole_command(with_caption):
    figure = figure_with(LONG_COMMAND)

    png = Image.open(BytesIO(to_bytes(figure, "png", with_caption)))
    assert png.info["Description"] == LONG_COMMAND
    assert png.info["Software"] == "hoptui"

    svg = ElementTree.fromstring(to_bytes(figure, "svg", with_caption))
    assert svg.findtext(".//{*}description") == LONG_COMMAND
    assert svg.findtext(".//{*}creator//{*}title") == "hoptui"

    pdf = to_bytes(figure, "pdf", with_caption)
    assert f"/Subject ({LONG_COMMAND})".encode() in pdf
    assert b"/Creator (hoptui)" in pdf


def test_with_no_caption_there_is_no_text_and_no_empty_band():
    figure = figure_with(LONG_COMMAND)
    bare = pixels(to_bytes(figure, "png", with_caption=False))
    inked_rows = np.flatnonzero((bare < 255).any(axis=(1, 2)))
    assert 1 < len(bare) - inked_rows[-1] < 20
    assert inked_rows[0] > 0

    def texts(with_caption):
        svg = ElementTree.fromstring(to_bytes(figure, "svg", with_caption))
        return " ".join(each.text for each in svg.iterfind(".//{*}text"))

    assert "A title" in texts(False)
    assert "hoptui" not in texts(False)
    assert "hoptui" in texts(True)


@pytest.mark.parametrize("kind", KINDS)
def test_the_same_command_gives_the_same_bytes(kind):
    first = written("recall", f"run.{kind}", SOURCE_DATE_EPOCH="1")
    second = written("recall", f"run.{kind}", SOURCE_DATE_EPOCH="1000000000")
    assert first == second


@pytest.mark.parametrize("with_caption", [True, False])
def test_a_report_with_nothing_to_draw_still_gives_a_file(with_caption):
    data = to_bytes(figure_of([], "hoptui show"), "png", with_caption)
    assert Image.open(BytesIO(data)).info["Description"] == "hoptui show"


def test_a_theory_of_one_point_is_seen():
    def plot_with_theory_at(x):
        theory = Series("theory", [x], [0.5], faint=True)
        return to_bytes(figure_with("", theory), "png")

    assert plot_with_theory_at(0.5) != plot_with_theory_at(1.5)


def test_a_matplotlibrc_changes_nothing():
    usual = written("recall", "run.png")
    lines = [f"{name}: {value}\n" for name, value in ODD_SETTINGS.items()]
    Path("matplotlibrc").write_text("".join(lines))
    assert written("recall", "run.png") == usual


def test_the_users_settings_neither_change_a_plot_nor_are_changed():
    rows = hoptui.experiments.sweep(vary={"p": [2, 8]}, trials=2, seed=1)
    rows.plot().savefig("usual.png")
    with matplotlib.rc_context(ODD_SETTINGS):
        before = matplotlib.rcParams.copy()
        rows.plot().savefig("odd.png")
        assert matplotlib.rcParams.copy() == before
    assert Path("odd.png").read_bytes() == Path("usual.png").read_bytes()


def test_the_arguments_of_savefig_are_obeyed():
    figure_with("").savefig("small.png", dpi=40)
    assert Image.open("small.png").width == 300


@pytest.mark.parametrize("name", ["run.png", "run.gif"])
@pytest.mark.parametrize(
    "backend", ["module://matplotlib_inline.backend_inline", "module://missing", "nonsense"]
)
def test_a_backend_that_is_not_installed_stops_no_figure(backend, name):
    data = written("recall", name, MPLBACKEND=backend)
    assert Image.open(BytesIO(data)).width > 200


def test_a_notebook_keeps_its_own_backend():
    code = """
import os, hoptui
hoptui.Network(hoptui.load("classic")).recall([1] * 100).plot().savefig("run.png")
import matplotlib
print(os.environ["MPLBACKEND"], matplotlib.get_backend())
"""
    environment = os.environ | {"MPLBACKEND": "svg"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.split() == ["svg", "svg"]
