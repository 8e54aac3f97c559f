"""Random sets in every dialect read back exactly, or are a question that offers the truth."""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import hoptui
from hoptui import HoptuiError
from hoptui.files.evidence import Question
from hoptui.files.readings import every_reading
from hoptui.files.sources import Source

NUMBERS = [("1", "0"), ("1", "-1"), ("+1", "-1"), (" 1", "-1"), ("1.0", "0.0"), ("TRUE", "FALSE")]
SYMBOLS = [("#", "."), ("*", "_"), ("X", "."), ("o", "-"), ("█", "░"), ("1", "0"), ("x", "o")]
WORDS = ["A", "b", "ring", "zero", "Letter Q", "cat_2", "größe", "猫", "P1", "house", "No. 7"]
TITLES = ["", "My patterns, week 2\n\n", "# made by hand for lab three\n", "Set\n===\n\n"]


def one_of(draw, *choices):
    return draw(st.sampled_from(choices))


def spelling(draw):
    """A function from a row of cells to a line, and the ink."""
    if draw(st.booleans()):
        (ink, ground), gap = one_of(draw, *NUMBERS), one_of(draw, " ", ",", ", ", ";", "\t")
    else:
        (ink, ground), gap = one_of(draw, *SYMBOLS), one_of(draw, "", " ")
    return lambda row: gap.join(ink if cell else ground for cell in row)


def blocks(draw, grids, names):
    line, end, indent = spelling(draw), one_of(draw, "", " "), one_of(draw, "", "  ")
    mark = one_of(draw, None, "{}", "name: {}", "# {}", "== {} ==", "{}:")
    between = one_of(draw, "\n\n", "\n\n\n", "\n=======\n", "\n \n", *["\n"] * bool(mark))
    header = one_of(draw, "", "{0} {1} {2}\n", "{3} (cells)\n{0} (patterns)\n\n")
    drawn = [
        "\n".join([mark.format(name)] * 1 if mark else [])
        + "\n" * bool(mark)
        + "\n".join(indent + line(row) + end for row in grid)
        for name, grid in zip(names, grids, strict=True)
    ]
    return header.format(*grids.shape, grids[0].size) + between.join(drawn), bool(mark)


def on_spaces(draw, grids, names):
    assume(grids[:, 0].any(1).all() and grids[:, -1].any(1).all() and grids[:, :, -1].any())
    assume(len({row.tobytes() for grid in grids for row in grid if row.any()}) > 1)
    ink, trim, mark = one_of(draw, *"#*O1X"), draw(st.booleans()), one_of(draw, "", "={}\n")
    rows = [["".join(ink if cell else " " for cell in row) for row in grid] for grid in grids]
    assume(not trim or grids.any(2).all() or len(grids) > 1)
    drawn = ["\n".join(row.rstrip() if trim else row for row in grid) for grid in rows]
    header = "{1} {2}\n\n".format(*grids.shape) if trim else ""
    return header + "\n\n".join(map(str.__add__, map(mark.format, names), drawn)), bool(mark)


def one_block(draw, grids, names):
    line, flat = spelling(draw), grids.reshape(len(grids), -1)
    rows = one_of(draw, flat, np.vstack(grids), np.hstack(grids), [grids.ravel()])
    return "\n".join(map(line, rows)), False


def columns(draw, grids, names):
    return "\n".join(
        " ".join(map(str, row)) for row in 2 * grids.reshape(len(grids), -1).T - 1
    ), False


def labelled(draw, grids, names):
    assume(len(grids) > 1)
    line, form = spelling(draw), one_of(draw, '"{0}",{1}', '{1},"{0}"', '"{0}" {1}')
    return "\n".join(
        form.format(n, line(g.ravel())) for n, g in zip(names, grids, strict=True)
    ), True


def lists(draw, grids, names):
    values = one_of(draw, grids * 1, 2 * grids - 1, 2.0 * grids - 1, grids)
    values = one_of(draw, values, values.reshape(len(grids), -1))
    named = dict(zip(names, values.tolist(), strict=True))
    program = "".join(f"sets[{name!r}] = np.array({cells})\n" for name, cells in named.items())
    with np.printoptions(threshold=9999, linewidth=9999):  # even lines are taken as rows
        return one_of(
            draw,
            (json.dumps(named, indent=one_of(draw, None, 1), ensure_ascii=False), True),
            (json.dumps([{"name": n, "cells": named[n]} for n in named], ensure_ascii=False), True),
            (program + "noise = [0.1, 0.2]\nflip = choice([-1, 1])\n", True),
            (f"int sets[9][9] = {values.tolist()};".replace("= [", "= {")[:-2] + "};", False),
            (str(values), False),
            (repr(values), False),
        )


def table(draw, grids, names):
    frame = pd.DataFrame(grids.reshape(len(grids), -1) * 1)
    frame = one_of(draw, frame, frame.add_prefix("px"), frame.astype(bool))
    if labels := draw(st.booleans()):
        frame.insert(one_of(draw, 0, frame.shape[1]), "label", names)
    index = draw(st.booleans())
    assume(" " not in "".join(names))
    return frame.to_csv(sep=one_of(draw, *",;\t"), index=index), labels


@st.composite
def files(draw):
    count, rows, cols = draw(st.integers(1, 5)), draw(st.integers(3, 9)), draw(st.integers(3, 9))
    assume(max(rows, cols) <= 2 * min(rows, cols))
    grids = np.random.default_rng(draw(st.integers(0, 999))).random((count, rows, cols)) < 0.5
    assume(0 < grids.sum() < grids.size)
    names = draw(st.permutations(WORDS))[:count]
    dialect = one_of(draw, blocks, blocks, on_spaces, one_block, columns, labelled, lists, table)
    text, has_names = dialect(draw, grids, names)
    text = one_of(draw, *TITLES) + text + one_of(draw, "", "\n", "\n\n")
    text = text.replace("\n", one_of(draw, "\n", "\r\n"))
    return text, one_of(draw, "utf-8", "utf-8-sig", "utf-16"), grids, names if has_names else None


def load(options):
    """As the user would, after the advice."""
    words = shlex.split(str(options))
    return hoptui.load(
        "set.txt", **{flag[2:]: v for flag, v in zip(words[::2], words[1::2], strict=True)}
    )


def is_true(patterns, grids):
    return np.array_equal(patterns.grids > 0, grids)


@settings(max_examples=1500)
@given(files())
def test_a_set_reads_back_or_is_among_the_choices(case):
    text, encoding, grids, names = case
    Path("set.txt").write_bytes(text.encode(encoding))
    try:
        found = hoptui.load("set.txt")
    except Question as question:
        followed = [load(each.hints) for each in question.readings]
        for each, patterns in zip(question.readings, followed, strict=True):
            assert is_true(patterns, each.grids())
        found = next(each for each in followed if is_true(each, grids))
    if not is_true(found, grids):
        # Nothing tells a roughly square block from one picture, or a line of 36 from 6x6.
        reading = Source(("set.txt",)).readings()[0][0]
        assert len(reading.pieces) == 1
        assert len(found) == 1 or found.shape[0] == found.shape[1]
        assert any(np.array_equal(each.grids(), grids) for each in every_reading(reading.sheet))
    elif names:
        assert list(found.names) == names


@settings(max_examples=1000)
@given(files(), st.data())
def test_damaged_text_gives_patterns_or_our_error(case, data):
    text = case[0]
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        stop = start + data.draw(st.sampled_from([0, 1, 1, 5, 50, 9999]))
        text = text[:start] + data.draw(st.text("#.01-7z ,;\n[]{}\"'", max_size=2)) + text[stop:]
    Path("set.txt").write_bytes(text.encode(case[1]))
    size = data.draw(st.sampled_from([None, None, case[2].shape[:0:-1]]))
    try:
        assert len(hoptui.load("set.txt", size=size)) > 0
    except HoptuiError as error:
        assert "cannot be read" not in str(error)  # which is how a slip of ours would show
