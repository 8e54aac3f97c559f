"""The commands and their options. An option that is not given is absent, so defaults stand once."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from hoptui import __version__
from hoptui.files.hints import parse_size
from hoptui.files.sources import BUNDLED
from hoptui.model.cues import SIDES, parse_share
from hoptui.model.dynamics import ORDERS, TIES
from hoptui.model.errors import HoptuiError, parse_number
from hoptui.model.patterns import MAX_MEMORIES
from hoptui.model.rules import RULES

Options = dict[str, Any]
Parse = Callable[[str, str], Any]  # from the option's name and its text


class Option(NamedTuple):
    metavar: str  # empty for a switch
    help: str
    parse: Parse = lambda _, text: text


class Command(NamedTuple):
    summary: str
    options: str  # one that ends in a comma takes a list
    examples: tuple[str, ...]


def _counts(what: str, text: str) -> list[int]:
    low, dash, high = text.partition("-")
    first, last = (parse_number(what, word, int) for word in (low, high if dash else low))
    if not 1 <= first <= last <= MAX_MEMORIES:
        raise HoptuiError(
            f"{what} takes counts from 1 to {MAX_MEMORIES:,}, as 1-17 or 5,10, not '{text}'."
        )
    return list(range(first, last + 1))


_whole = partial(parse_number, kind=int)
OPTIONS = {
    "size": Option(
        "WxH",
        "columns by rows: of random memories (10x10), of a scaled image, or "
        "of the patterns in an ambiguous file",
        lambda _, text: parse_size(text),
    ),
    "ink": Option("CHAR", "the symbol that means +1"),
    "only": Option("A,B", "store only these memories", lambda _, text: text.split(",")),
    "random": Option("P", "P random memories instead of a SOURCE", _whole),
    "density": Option("D", "the share of +1 cells in random memories (0.5)", parse_share),
    "p": Option(
        "P",
        "how many memories to store (1-17)",
        lambda what, text: [n for word in text.split(",") for n in _counts(what, word)],
    ),
    "rule": Option("RULE", f"{', '.join(RULES)} (hebb)"),
    "keep-diagonal": Option("", "keep self-couplings"),
    "order": Option("ORDER", f"{', '.join(ORDERS)} (shuffle)"),
    "tie": Option("TIE", f"at zero field: {' or '.join(TIES)} (up)"),
    "temperature": Option("T", "the temperature", partial(parse_number, kind=float)),
    "seed": Option("N", "makes the output repeat (drawn fresh, and shown)", _whole),
    "from": Option("LIST", "start at a memory (2 or ring), a superposition (1,2,-3) or random"),
    "cue": Option("FILE", "start at the first pattern in a file"),
    "invert": Option("", "invert the start"),
    "mask": Option("SIDE", f"make a half random: {', '.join(SIDES)}"),
    "noise": Option(
        "X",
        "flip a share of the cells, as 0.3 or 30%%. 100%% is the inverse: "
        "for a random state, use --from random",
        parse_share,
    ),
    "frame": Option("K", "updates a frame (N)", _whole),
    "sweeps": Option("K", "the longest run, in sweeps of N updates", _whole),
    "trials": Option("K", "how many trials", _whole),
    "out": Option(
        "FILE", "write the final pattern (.txt), a filmstrip (.png) or an animation (.gif)"
    ),
    "json": Option("", "print JSON"),
    "csv": Option("", "print CSV"),
    "resume": Option("", "reopen the last workspace, of those in a folder if one is given"),
}

_SET = "size ink only random density"
_RULE = "rule keep-diagonal tie seed"
_RUN = "order temperature from cue invert mask noise frame sweeps"
_LAB = "order trials json csv"
COMMANDS = {
    "": Command(
        "Open the simulator of the Hopfield associative memory. Press Space to recall, ? for help.",
        f"{_SET} {_RULE} {_RUN} resume",
        ("", "letters --rule projection", "my-patterns.txt --from 2 --noise 20%", "--resume"),
    ),
    "show": Command(
        "what was read, and which memories are stable",
        f"{_SET} {_RULE} json csv",
        ("letters", "photos/ --size 32x32", "digits --rule projection --json"),
    ),
    "recall": Command(
        "one run, as a filmstrip with energy, overlaps and outcome",
        f"{_SET} {_RULE} {_RUN} out json csv",
        (
            "--from ring --noise 30% --seed 7",
            "--from 1,2,3 --invert",
            "pictures --from cat --mask left --out cat.gif",
        ),
    ),
    "examples": Command(
        "the report's six runs", f"{_SET} {_RULE} {_LAB}", ("", "--rule projection")
    ),
    "capacity": Command(
        "unstable memories and robustness against p",
        f"size ink only random density, p rule, keep-diagonal tie seed {_LAB}",
        (
            "",
            "letters --p 1-26 --rule hebb,projection",
            "--size 120x1 --p 12,24,48 --density 0.5 --csv",
        ),
    ),
    "basins": Command(
        "recall rate against noise, for each memory",
        f"{_SET} {_RULE} noise, {_LAB}",
        ("", "letters --only A,B,C --noise 10%,20%"),
    ),
    "census": Command(
        "where random starts end up", f"{_SET} {_RULE} {_LAB}", ("", "--order sync --trials 2000")
    ),
    "thermal": Command(
        "mean overlap against temperature",
        f"{_SET} {_RULE} temperature, sweeps {_LAB}",
        ("", "--random 7 --size 200x1 --temperature 0.5,0.8"),
    ),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise HoptuiError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def parse(arguments: Sequence[str]) -> tuple[str, Options]:
    name = arguments[0] if arguments and arguments[0] in COMMANDS else ""
    given = vars(_parser(name).parse_intermixed_args(_joined(arguments[bool(name) :])))
    for word in COMMANDS[name].options.split():
        flag = word.rstrip(",")
        if isinstance(text := given.get(flag), str):
            read = partial(OPTIONS[flag].parse, f"--{flag}")
            given[flag] = (
                [read(each.strip()) for each in text.split(",")] if word != flag else read(text)
            )
    for one, other in (("json", "csv"), ("from", "cue"), ("sources", "random")):
        if given.get(one) and other in given:
            raise HoptuiError(
                f"Give --{one} or --{other}, not both.".replace("--sources", "a SOURCE")
            )
    return name, given


def _joined(arguments: Sequence[str]) -> list[str]:
    """Tie each value to its option, so that it may start with a minus."""
    joined, words = [], iter(arguments)
    for word in words:
        option = OPTIONS.get(word[2:]) if word.startswith("--") else None
        value = next(words, None) if option and option.metavar else None
        if value is not None and value.startswith("--") and value[2:] in OPTIONS:
            raise HoptuiError(f"{word} needs a value before {value}.")
        joined.append(word if value is None else f"{word}={value}")
    return joined


def _parser(name: str) -> _Parser:
    command, prog = COMMANDS[name], f"hoptui {name}".strip()
    others = "".join(f"\n  {other:<10}{each.summary}" for other, each in COMMANDS.items() if other)
    examples = "".join(f"\n  {prog} {example}".rstrip() for example in command.examples)
    parser = _Parser(
        prog,
        usage=f"{prog} {'' if name else '[COMMAND] '}[SOURCE...] [options]",
        description=command.summary
        + ("" if name else f"\n\ncommands, each with its own --help:{others}"),
        epilog=f"examples:{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    stdin = ", - for standard input" if name else ""
    about = f"a file, a folder{stdin}, or a bundled set: {', '.join(BUNDLED)}"
    parser.add_argument("sources", nargs="*", metavar="SOURCE", default=[], help=about)
    parser.add_argument("--version", action="version", version=f"hoptui {__version__}")
    for word in command.options.split():
        flag = word.rstrip(",")
        metavar, about, _ = OPTIONS[flag]
        if metavar:
            parser.add_argument(
                f"--{flag}", dest=flag, metavar=metavar + ",..." * (word != flag), help=about
            )
        else:
            parser.add_argument(f"--{flag}", dest=flag, action="store_true", help=about)
    return parser
