"""The forms that set up a parameter sweep: a menu of ready-made ones, and then all its options.

An axis is a setting that the parameter sweep varies, with the values that it takes.
"""

from dataclasses import replace
from typing import Any

from hoptui.actions import moving
from hoptui.actions.form import Field, Form, Menu
from hoptui.actions.simulator import Simulator
from hoptui.experiments import EXPERIMENTS
from hoptui.experiments.axes import AXES, Vary, written
from hoptui.experiments.measures import MEASURES
from hoptui.options import flag
from hoptui.workspace.navigation import TABS

OPTIONS = EXPERIMENTS["sweep"].options
NONE = "nothing"  # the name of an axis that is not used
AXIS_LABELS = ("vary", "and", "and")  # The form has room for three axes.
# The options whose fields come last in the form.
OTHERS = ("noise", "temperature", "sweeps", "burn_in", "trials", "p", "shape", "density", "errors")
# Each ready-made parameter sweep uses random memories, unless its title has the word "your".
READY: dict[str, dict[str, Any]] = {
    "Change this parameter sweep": {},
    "Recall of your memories against noise": {"vary": "noise=0:50%:5%"},
    "Recall of your memories against the cut": {"vary": "cut=0:90%:10%", "noise": 0.1},
    "Stable memories against p, with and without the diagonal": {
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
    """Return the menu of ready-made parameter sweeps. Choosing one opens its options."""
    moving.turn_to(sim, TABS["lab"].index("sweep"))
    titles = list(READY)

    def done(row: int) -> Form:
        """Return the form for this row of READY. The first row keeps the present options."""
        title = titles[row]
        ready = READY[title]
        if not ready:
            return _form(sim, sim.ws.plan.chosen(), sim.ws.plan.random)
        options = ready | {"vary": Vary().read("vary", ready["vary"])}
        return _form(sim, options, random="your" not in title)

    return Menu("parameter sweep", titles, done)


def _form(sim: Simulator, options: dict[str, Any], random: bool) -> Form:
    """Return the form for a parameter sweep, filled in with these options.

    `random` means that it starts with random memories chosen, and not the user's own.
    """
    fields = _axis_fields(options["vary"])
    measures = ",".join(options.get("measure", ["recalled"]))
    fields.append(Field("measure", measures, ", ".join(MEASURES), list(MEASURES), open=True))
    memories = "random" if random else "yours"
    memories_help = "the memories in use, or new random memories for each trial"
    fields.append(Field("memories", memories, memories_help, ("yours", "random")))
    for name in OTHERS:
        label = flag(name).removeprefix("--")
        value = ""
        if name in options:
            value = OPTIONS[name].kind.show(options[name])
        fields.append(Field(label, value, OPTIONS[name].about))

    def done(*answers: str) -> None:
        """Run the parameter sweep that the fields describe. A blank field sets no option.

        The answers are a name and its values for each axis, then the measures, the memories, and
        one answer for each of OTHERS.
        """
        axis_count = 2 * len(AXIS_LABELS)
        measure, memories, *others = answers[axis_count:]
        chosen = {"vary": OPTIONS["vary"].kind.read("vary", _typed_axes(answers[:axis_count]))}
        for name, answer in zip(("measure", *OTHERS), (measure, *others), strict=True):
            if answer:
                chosen[name] = OPTIONS[name].kind.read(name, answer)
        sim.ws.lab.adopt(replace(sim.ws.plan, options=chosen, random=memories == "random"))

    about = "Other settings come from the simulator, where the t key changes them."
    return Form("parameter sweep", fields, done, about)


def _axis_fields(varied: dict[str, list[Any]]) -> list[Field]:
    """Return two fields for each axis: one for its name, and one for its values.

    `varied` gives the values of each varied setting, by its name.
    """
    axes: list[tuple[str, list[Any]]] = [*varied.items(), (NONE, []), (NONE, [])]
    values_help = "type 1,2,5 or 1-17 or low:high:step, or leave blank for the usual range"
    fields = []
    for label, (name, values) in zip(AXIS_LABELS, axes, strict=False):
        shown = ""
        if values:
            shown = written(name, values)
        fields.append(Field(label, name, "the setting to vary", [*AXES, NONE]))
        fields.append(Field("  over", shown, values_help))
    return fields


def _typed_axes(answers: tuple[str, ...]) -> str:
    """Turn the answers to the axes' fields into the text of --vary, as in "p=1-5;noise=0,10%".

    The answers alternate between a name and its values. Blank values mean the usual range.
    """
    axes = []
    for name, values in zip(answers[0::2], answers[1::2], strict=True):
        if name == NONE:
            continue
        if not values:
            values = AXES[name].usual
        axes.append(f"{name}={values}")
    return ";".join(axes)
