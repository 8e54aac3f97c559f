"""The bench without a screen: editing, undo, reloading, saving, and drawing any view."""

import json
from math import inf
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hoptui
from hoptui import HoptuiError
from hoptui.files.sources import Source
from hoptui.model.dynamics import ORDERS, Dynamics
from hoptui.model.patterns import picture
from hoptui.render import weights
from hoptui.render.lines import width_of
from hoptui.render.simulator import simulator
from hoptui.render.stage import Window
from hoptui.workspace import codec, cueing, editing, playback
from hoptui.workspace.bench import Bench, Moment, Settings, opening_start
from hoptui.workspace.shelf import Part, Shelf
from hoptui.workspace.store import KEPT, Store
from hoptui.workspace.view import view_of
from hoptui.workspace.workspace import Workspace

FIXTURES = Path(__file__).parent / "fixtures"


def workspace(memories="classic", **settings):
    part = Part.read(Source((memories,)))[0] if isinstance(memories, str) else Part(memories)
    shelf = Shelf.of("set", part)
    chosen = Settings(7, **settings)
    return Workspace(Moment(Bench(shelf, chosen, opening_start(shelf, chosen))))


def snapshot(ws):
    return codec.Snapshot(ws.moment, ws.focus, ws.tool, ws.note)


def screen(ws, width=80, height=23):
    return simulator(view_of(ws), None, "", [], width, height, Window())[0]


ACTIONS = [
    cueing.add_noise,
    cueing.invert,
    cueing.hide_half,
    cueing.randomise,
    cueing.next_rule,
    editing.toggle,
    editing.clear,
    editing.mark_unstable,
    playback.to_end,
    Workspace.undo,
    Workspace.redo,
    lambda ws: cueing.choose_next(ws, 1),
    lambda ws: cueing.warm(ws, 0.3),
    lambda ws: editing.shift(ws, 1, 0),
    lambda ws: editing.store(ws, "猫 [/] with a very long name"),
    lambda ws: editing.start_blank(ws, (3, 2)),
    lambda ws: setattr(ws, "tool", "draw"),
    lambda ws: setattr(ws, "tool", "explain"),
    lambda ws: editing.move_cursor(ws, 100, 100),
    lambda ws: ws.network.memories and editing.forget(ws, ws.network.memories.names[0]),
    lambda ws: playback.step_frame(ws, 1),
    lambda ws: playback.step_frame(ws, -1),
    lambda ws: playback.step_flip(ws, 1),
    lambda ws: playback.step_update(ws, 1),
    lambda ws: playback.step_update(ws, -1),
]
shapes = st.sampled_from(
    [(1, 2), (2, 1), (1, 8), (10, 10), (16, 10), (32, 32), (7, 80), (1, 300), (70, 45), (130, 130)]
)


def played(shape, order, actions):
    ws = workspace(hoptui.random_patterns(3, shape, seed=1), dynamics=Dynamics(order))
    for action in actions:
        try:
            action(ws)
        except HoptuiError as error:
            ws.say(str(error))
    return ws


stories = st.builds(
    played, shapes, st.sampled_from(ORDERS), st.lists(st.sampled_from(ACTIONS), max_size=10)
)


@settings(max_examples=200)
@given(stories, st.integers(56, 220), st.integers(17, 70))
def test_any_view_fits_any_window(ws, width, height):
    lines = screen(ws, width, height)
    assert len(lines) == height
    assert max(map(width_of, lines)) <= width
    text = "".join(part.text for line in lines for part in line)
    if width >= 80 or ws.tool != "explain":
        assert all(word in text for word in ("energy", "overlap", "update", "unstable", "seed"))
    assert text.count("┏") == text.count("┛") == 1 or len(ws.note) > width - 2


@given(shapes, st.integers(54, 200), st.integers(15, 60), st.booleans())
def test_the_weights_fit_any_window(shape, width, height, colour):
    net = hoptui.Network(hoptui.random_patterns(30, shape, seed=1))
    for lines in (
        weights.matrix(net, width, height, colour),
        weights.couplings(net, net.size - 1, width, height, colour),
        weights.overlaps(net, (3, 28), width, height),
    ):
        assert len(lines) <= height
        assert max(map(width_of, lines)) <= width


@given(stories)
def test_a_saved_workspace_is_the_same_workspace(ws):
    saved = codec.decode(codec.encode(snapshot(ws)))
    assert saved == snapshot(ws)
    assert np.array_equal(Workspace(saved.moment).state, ws.state)


@given(shapes, st.sampled_from(ORDERS), st.lists(st.sampled_from(ACTIONS), max_size=10))
def test_undo_reaches_the_start_and_redo_comes_back(shape, order, actions):
    ws = played(shape, order, actions)
    here, state, steps = ws.moment, ws.state, len(ws.past)
    for _ in range(steps):
        ws.undo()
    assert ws.bench == played(shape, order, []).bench
    for _ in range(steps):
        ws.redo()
    assert ws.moment == here
    assert np.array_equal(ws.state, state)


def test_three_presses_of_noise_are_the_librarys_30_percent():
    ws = workspace()
    cueing.choose(ws, "1")
    for _ in range(3):
        cueing.add_noise(ws)
    assert np.array_equal(ws.state, hoptui.distort(ws.network.memories[0], 0.3, seed=7))
    assert "30 of 100" in ws.note


def test_a_change_in_mid_run_starts_from_there_with_fresh_noise():
    ws = workspace()
    ws.seek(20)
    state, ring = ws.state, ws.network.memories["ring"]
    cueing.add_noise(ws)
    assert (ws.position, (ws.state != state).sum()) == (0, 10)
    assert (ws.state != ring).sum() > (state != ring).sum() - 4
    ws.undo()
    assert ws.position == 20


def test_a_new_rule_keeps_the_cue_and_a_new_temperature_keeps_running(monkeypatch):
    monkeypatch.setattr(playback, "TICK_WORK", inf)
    ws = workspace()
    cue = ws.state
    ws.seek(50)
    cueing.next_rule(ws)
    assert np.array_equal(ws.state, cue)
    playback.run_or_pause(ws)
    playback.advance(ws, 0.5)
    state = ws.state
    cueing.warm(ws, 0.1)
    assert ws.running
    assert np.array_equal(ws.state, state)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("side", [4, 32, 200])
def test_a_recall_plays_for_a_few_seconds_at_any_size(side, order, monkeypatch):
    monkeypatch.setattr(playback, "TICK_WORK", inf)  # as on a machine that always keeps up
    ws = workspace(hoptui.random_patterns(2, (side, side), seed=1), dynamics=Dynamics(order))
    playback.run_or_pause(ws)
    ticks = 0
    while ws.running:
        playback.advance(ws, 0.1)
        ticks += 1
    assert 10 <= ticks <= 60
    assert ws.at_end


def test_a_reload_keeps_what_was_drawn_and_takes_what_was_edited():
    path = Path("set.txt")
    path.write_text("a\n#..\n\nb\n.#.\n\nc\n..#\n\nd\n#.#\n")
    ws = workspace("set.txt")
    source = ws.bench.shelf.parts[0].source
    editing.clear(ws)
    for name in ("new", "a", "d"):
        editing.store(ws, name)
    editing.forget(ws, "c")
    path.write_text("a\n#..\n\nb\n##.\n\nc\n..#\n\nd\n###\n")
    editing.reload(ws, source)
    memories = ws.network.memories
    drawn = {name: picture(memories[name], (1, 3))[0] for name in memories.names}
    assert drawn == {"a": "...", "b": "##.", "d": "###", "d (2)": "...", "new": "..."}
    for text in ("a\n#.\n.", "a\n##\n#.\n"):  # broken, and then of another size
        path.write_text(text)
        editing.reload(ws, source)
        assert ws.alarm
        assert ws.network.memories is memories


def test_a_failed_change_changes_nothing():
    ws = workspace()
    before = ws.moment
    with pytest.raises(HoptuiError, match="one size"):
        editing.open_source(ws, Source(("pictures",)), add=True)
    assert (ws.moment, ws.past) == (before, [])


def test_old_workspaces_go_but_drawings_and_strangers_stay():
    drawn, store = workspace(), Store()
    editing.toggle(drawn)
    for ws in (drawn, *(workspace() for _ in range(6))):
        store.write(snapshot(ws))
    store.path_for("damaged").write_text("{")
    assert [saved.snapshot for saved in store.tidy()] == [snapshot(drawn)]
    assert len(list(store.folder.glob("*.json"))) == KEPT + 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"version": 1}', "damaged"),
        ('{"version": 2}', "newer"),
    ],
)
def test_a_damaged_or_newer_workspace_is_left_alone(cli, text, words):
    path = Store().path_for("x")
    path.parent.mkdir(parents=True)
    path.write_text(text)
    result = cli("--resume")
    assert (result.status, path.read_text()) == (2, text)
    assert words in result.err


@settings(max_examples=300)
@given(st.data())
def test_any_damage_to_a_workspace_is_refused_or_harmless(data):
    document = place = json.loads((FIXTURES / "workspace-v1.json").read_text())
    while True:
        key = data.draw(
            st.sampled_from(list(place) if isinstance(place, dict) else range(len(place)))
        )
        if not (
            place[key] and isinstance(place[key], dict | list) and data.draw(st.integers(0, 3))
        ):
            break
        place = place[key]
    place[key] = data.draw(st.sampled_from([None, -1, 0.5, 7, "x", [], {}, [1]]))
    try:
        saved = codec.decode(json.dumps(document).encode())
    except HoptuiError:
        return
    assert screen(Workspace(saved.moment, saved.focus))


def test_version_1_files_open_whole():
    saved = codec.decode((FIXTURES / "workspace-v1.json").read_bytes())
    ws = Workspace(saved.moment, saved.focus)
    assert ws.network.memories.names == ("tee", "猫 #1", "mine")
    assert ws.bench.settings == Settings(7, "projection", dynamics=Dynamics("random", "keep", 0.8))
    assert (ws.bench.shelf.drawn, ws.position) == ([2], 1234)
    assert picture(ws.state, (4, 5)) == [".#.##", "....#", ".###.", ".##.#"]
    assert hoptui.load(FIXTURES / "patterns-v1.txt") == ws.network.memories
    assert picture(ws.network.memories["tee"], (4, 5)) == ["#####", "..#..", "..#..", "..#.."]


def test_a_cues_label_gives_its_command_or_says_by_hand():
    ws = workspace()
    playback.to_end(ws)
    for _ in range(3):
        cueing.add_noise(ws)
    assert str(ws.bench.start) == "ring, 30% noise"
    assert np.array_equal(ws.state, hoptui.distort(ws.network.memories["ring"], 0.3, seed=7))
    editing.store(ws, "mine")
    cueing.add_noise(ws)
    assert str(ws.bench.start) == "mine, 10% noise, by hand"


@pytest.mark.parametrize("seed", range(20))
def test_the_letters_open_with_noise_that_their_cure_can_bear(seed):
    ws = workspace()
    cueing.configure(ws, {"seed": seed})
    editing.open_source(ws, Source(("letters",)))
    cueing.next_rule(ws)
    playback.to_end(ws)
    assert ws.bench.start.noise > 0
    assert str(ws.run.outcome) == "memory B"
