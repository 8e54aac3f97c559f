"""The commands and their flags. An option that is not given is absent, so defaults stand once."""

import argparse
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from hoptui import __version__
from hoptui.base.errors import HoptuiError
from hoptui.base.kinds import Switch, Text
from hoptui.experiments import EXPERIMENTS
from hoptui.files.places import BUNDLED
from hoptui.model.settings import NETWORK, RUN, UPDATE, Setting, names_of
from hoptui.options import (
    MEMORIES,
    NO_CAPTION,
    START,
    TYPED,
    Options,
    flag,
    flag_words,
    shell_line,
)


class Command(NamedTuple):
    summary: str
    options: dict[str, Setting]
    usage: tuple[str, ...]


def _switch(about: str) -> Setting:
    return Setting(False, Switch(), about)


def _settings(*names: str) -> dict[str, Setting]:
    return {name: TYPED[name] for name in (*names, "seed")}


def _writing(out: Setting) -> dict[str, Setting]:
    return {"out": out, "no_caption": NO_CAPTION}


DATA = {"json": _switch("print JSON"), "csv": _switch("print CSV")}
OUT = Setting(
    None,
    Text("FILE"),
    "write a figure (.png, .svg, .pdf), the frames (.csv, .gif) or the end (.txt)",
)
WEIGHTS_OUT = Setting(
    None, Text("FILE"), "write the weights (.txt, .csv, .npy) or a figure (.png, .svg, .pdf)"
)
FIGURE = Setting(None, Text("FILE"), "write a figure (.png, .svg, .pdf) or the rows (.csv)")
SOURCE = f"a file, a folder, - for standard input, or a bundled set: {', '.join(BUNDLED)}"
LESSON = "a bundled lesson's name, or a .toml file"
RESUME = _switch("reopen the last workspace, of those in a folder if one is given")
COMMANDS = {
    "": Command(
        "Open the simulator of the Hopfield associative memory. Press Space to recall, ? for help.",
        MEMORIES | TYPED | START | {"resume": RESUME},
        ("letters --rule projection", "my-patterns.txt --from 2 --noise 20%", "--resume"),
    ),
    "learn": Command(
        "a guided lesson in the simulator. Alone, it opens the list",
        {
            "list": _switch("print the bundled lessons"),
            "check": _switch("play a lesson's own solutions, or with no LESSON those of them all"),
        },
        ("recall", "week3.toml --check"),
    ),
    "show": Command(
        "what was read, and which memories are stable",
        MEMORIES | _settings(*names_of(NETWORK), "tie") | DATA,
        ("letters", "photos/ --size 32x32", "digits --rule projection --json"),
    ),
    "recall": Command(
        "one run, as a filmstrip with energy, overlaps and outcome",
        MEMORIES | TYPED | START | _writing(OUT) | DATA,
        ("--from ring --noise 30% --seed 7", "pictures --from cat --mask left --out cat.gif"),
    ),
    "weights": Command(
        "the weights and thresholds, as numbers",
        MEMORIES | _settings(*names_of(NETWORK)) | _writing(WEIGHTS_OUT) | DATA,
        ("--random 2 --size 6x1 --unscaled", "letters --rule projection --out w.csv"),
    ),
    "states": Command(
        "every state of a network of up to 16 cells, and its attractors",
        MEMORIES | _settings(*names_of(NETWORK, UPDATE)) | _writing(FIGURE) | DATA,
        ("--random 3 --size 8x1", "--weights '0,1,-2;1,0,1;-2,1,0' --threshold 0.5 --units binary"),
    ),
} | {
    name: Command(
        each.summary,
        MEMORIES | _settings(*names_of(NETWORK, UPDATE)) | each.options | _writing(FIGURE) | DATA,
        each.usage,
    )
    for name, each in EXPERIMENTS.items()
}
# The groups of --help. An option that none of them names is a command's own, and so everyday.
EVERYDAY = ("from", "noise", "rule", "shape", "seed", "out", "resume")
GROUPS = {
    "the memories": list(MEMORIES),
    "the start": list(START),
    "the network": names_of(NETWORK),
    "updates": names_of(UPDATE, RUN),
    "for scripts": list(DATA),
}
EXCLUSIVE = (
    ("json", "csv"),
    ("from", "state"),
    ("cue", "state"),
    ("weights", "rule"),
    ("list", "check"),
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise HoptuiError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def parse(arguments: Sequence[str]) -> tuple[str, Options]:
    command = arguments[0] if arguments and arguments[0] in COMMANDS else ""
    declared = COMMANDS[command].options
    words = _joined(arguments[bool(command) :], declared)
    given = vars(_parser(command).parse_intermixed_args(words))
    for name, value in given.items():
        if name != "sources" and isinstance(value, list):
            value = ";".join(value)
        if isinstance(value, str):
            given[name] = declared[name].kind.read(flag(name), value)
    for one, other in EXCLUSIVE:
        if one in given and other in given:
            raise HoptuiError(f"Give {flag(one)} or {flag(other)}, not both.")
    return command, given


def command_line(command: str, options: Options) -> str:
    """The line that gives these options."""
    return shell_line(
        ["hoptui", command, *options["sources"], *flag_words(options, COMMANDS[command].options)]
    )


def _joined(arguments: Sequence[str], declared: dict[str, Setting]) -> list[str]:
    """Tie each value to its option, so that it may start with a minus."""
    kinds = {flag(name): option.kind for name, option in declared.items()}
    joined, words = [], iter(arguments)
    for word in words:
        value = None if isinstance(kinds.get(word, Switch()), Switch) else next(words, None)
        if value in kinds:
            raise HoptuiError(f"{word} needs a value before {value}.")
        joined.append(word if value is None else f"{word}={value}")
    return joined


def _parser(command: str) -> _Parser:
    (summary, declared, usage), prog = COMMANDS[command], f"hoptui {command}".strip()
    if not command:
        summary += "\n\ncommands, each with its own --help:"
        summary += "".join(
            f"\n  {name:<10}{each.summary}" for name, each in COMMANDS.items() if name
        )
    given, about = ("LESSON", LESSON) if command == "learn" else ("SOURCE", SOURCE)
    parser = _Parser(
        prog,
        usage=f"hoptui {command or '[COMMAND]'} [{given}...] [options]",
        description=summary,
        epilog="examples:" + "".join(f"\n  {prog} {example}" for example in usage),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
        add_help=False,
    )
    everyday = parser.add_argument_group("everyday")
    everyday.add_argument("sources", nargs="*", metavar=given, default=[], help=about)
    groups = {title: parser.add_argument_group(title) for title in GROUPS}
    own = EXPERIMENTS[command].options.keys() - MEMORIES.keys() if command in EXPERIMENTS else ()
    for name, option in declared.items():
        titles = [title for title in GROUPS if name in GROUPS[title]]
        group = everyday if name in (*EVERYDAY, *own) or not titles else groups[titles[0]]
        about = option.about.replace("%", "%%")
        if isinstance(option.kind, Switch):
            group.add_argument(flag(name), dest=name, action="store_true", help=about)
        else:
            how = "append" if option.kind.repeats else "store"
            group.add_argument(
                flag(name), dest=name, action=how, metavar=option.kind.value_name, help=about
            )
    everyday.add_argument("-h", "--help", action="help", help="show this")
    groups["for scripts"].add_argument(
        "--version", action="version", version=f"hoptui {__version__}"
    )
    return parser
