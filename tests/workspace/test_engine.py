"""The engine's queue, and side jobs."""

import time
from itertools import count
from threading import Event, Thread

import pytest

from hoptui import HoptuiError
from hoptui.base.progress import report_progress
from hoptui.workspace import cues
from hoptui.workspace.engine import Engine
from hoptui.workspace.jobs import Job, Slot
from tests.workspace.test_workspace import workspace


def wait_for(condition):
    deadline = time.monotonic() + 30  # only so that a failure ends
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def for_ever(*_):
    for number in count():
        report_progress("Counting", so_far=lambda number=number: number)
        time.sleep(0.001)


@pytest.fixture
def engine():
    engine = Engine(workspace(), lambda: None)
    Thread(target=engine.serve, daemon=True).start()
    return engine


def test_cancelling_stops_the_long_job_alone(engine):
    assert not engine.cancel()
    for action in (cues.invert, for_ever, cues.add_noise):
        engine.do(action)
    wait_for(lambda: engine.progress and engine.progress.task == "Counting")
    assert engine.cancel()
    wait_for(lambda: engine.idle)
    assert str(engine.view.setup.start) == "inverse of ring, 40% noise"


def test_finishing_drops_long_jobs_but_waits_for_a_slow_save(engine):
    def slow_save(ws):
        for _ in range(30):
            report_progress("Saving")
            time.sleep(0.01)
        ws.say("Saved.")

    engine.do(for_ever)
    engine.do(slow_save, is_save=True)
    engine.do(for_ever)
    engine.finish()
    assert engine.last_words == ["Saved."]


def test_bad_input_is_a_note_and_our_own_fault_is_raised(engine):
    engine.do(lambda ws: cues.choose(ws, "nothing"))
    wait_for(lambda: engine.idle)
    assert engine.view.alarm
    engine.do(lambda ws: 1 / 0)
    wait_for(lambda: isinstance(engine.failure, ZeroDivisionError))


@pytest.mark.parametrize(("error", "raised"), [(KeyError, KeyError), (MemoryError, HoptuiError)])
def test_a_job_that_raises_is_done(error, raised):
    def fail():
        raise error

    job = Job(fail, lambda: None)
    assert job.done.wait(30)
    with pytest.raises(raised):
        job.result()


def test_a_new_question_cancels_the_old_job_which_keeps_what_it_had():
    slot = Slot(lambda: None)
    old = slot.job("old", for_ever)
    wait_for(old.result)
    assert slot.job("old", int) is old
    new = slot.job("new", lambda: "answer")
    assert old.done.wait(30)
    assert new.done.wait(30)
    assert (old.cancelled, old.result() > 0, new.result()) == (True, True, "answer")


def test_a_diagnosis_that_runs_out_of_memory_does_not_end_the_engine(engine, monkeypatch):
    failed = Event()

    def too_large(*_):
        failed.set()
        raise MemoryError

    monkeypatch.setattr("hoptui.workspace.engine.diagnose", too_large)
    engine.do(lambda ws: setattr(ws, "diagnosis", None))
    wait_for(lambda: failed.is_set() and engine._checks._job.done.is_set())
    engine.do(cues.invert)
    wait_for(lambda: engine.idle or engine.failure)
    assert engine.failure is None
