"""Choosing a sweep: a ready one, and then its axes and its measure."""

from dataclasses import replace
from typing import Any

from hoptui.actions import moving
from hoptui.actions.form import Field, Form, Menu
from hoptui.actions.simulator import Simulator
from hoptui.experiments import EXPERIMENTS
from hoptui.experiments.axes import AXES, Vary, written
from hoptui.experiments.measures import MEASURES
from hoptui.workspace.navigation import TABS

OPTIONS = EXPERIMENTS["sweep"].options
NONE = "nothing"
OTHERS = ("noise", "temperature", "sweeps", "burn_in", "trials", "p", "shape", "density", "errors")
# Each is on random memories, unless it says "your".
READY: dict[str, dict[str, Any]] = {
    "Change this sweep": {},
    "Recall of your memories against noise": {"vary": "noise=0:50%:5%"},
    "Recall of your memories against the cut": {"vary": "cut=0:90%:10%", "noise": 0.1},
    "Memories held against p, with and without the diagonal": {
        "vary": "p=2:100:2;diagonal=zero,keep",
        "measure": ["held"],
    },
    "Bit error against load, beside theory": {
        "vary": "load=0.1:1:0.1;diagonal=zero,keep",
        "measure": ["bit_error"],
    },
    "The phase diagram: load against temperature": {
        "vary": "load=0.01:0.2:0.01;temperature=0.05:1.1:0.075",
        "measure": ["overlap"],
        "shape": (1, 500),
        "sweeps": 50,
        "burn_in": 25,
        "trials": 4,
    },
}


def choose_sweep(sim: Simulator) -> Form:
    moving.turn_to(sim, TABS["lab"].index("sweep"))

    def done(row: int) -> Form:
        title, ready = list(READY.items())[row]
        if not ready:
            return _form(sim, sim.ws.plan.chosen(), sim.ws.plan.random)
        return _form(sim, ready | {"vary": Vary().read("vary", ready["vary"])}, "your" not in title)

    return Menu("sweep", list(READY), done)


def _form(sim: Simulator, options: dict[str, Any], random: bool) -> Form:
    axes: list[tuple[str, list[Any]]] = [*options["vary"].items(), (NONE, []), (NONE, [])]
    fields = []
    for label, (name, values) in zip(("vary", "and", "and"), axes, strict=False):
        fields.append(Field(label, name, "the setting to vary", [*AXES, NONE]))
        shown = written(name, values) if values else ""
        fields.append(
            Field("  over", shown, "a,b,c or 1-17 or low:high:step. Blank for the usual range")
        )
    measures = ",".join(options.get("measure", ["recalled"]))
    fields.append(Field("measure", measures, ", ".join(MEASURES), list(MEASURES), open=True))
    fields.append(
        Field(
            "memories",
            "random" if random else "yours",
            "new ones for each trial, or those in use",
            ("yours", "random"),
        )
    )
    for name in OTHERS:
        option, label = OPTIONS[name], "size" if name == "shape" else name.replace("_", "-")
        fields.append(
            Field(label, option.kind.show(options[name]) if name in options else "", option.about)
        )

    def done(*answers: str) -> None:
        pairs = [
            pair for pair in zip(answers[:6:2], answers[1:6:2], strict=True) if pair[0] != NONE
        ]
        typed = {"vary": ";".join(f"{name}={values or AXES[name].usual}" for name, values in pairs)}
        typed |= {"measure": answers[6], **dict(zip(OTHERS, answers[8:], strict=True))}
        chosen = {
            n: OPTIONS[n].kind.read(n, text) for n, text in typed.items() if text or n == "vary"
        }
        sim.ws.lab.adopt(replace(sim.ws.plan, options=chosen, random=answers[7] == "random"))

    return Form("sweep", fields, done, "The other settings are the simulator's, under t.")
