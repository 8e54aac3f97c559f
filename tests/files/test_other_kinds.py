"""Spreadsheets, programs, arrays, images and folders. And that advice works when followed."""

import json
import pickle
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
import scipy.io
from PIL import Image

import hoptui
from hoptui import HoptuiError
from hoptui.base.progress import Cancelled, watching
from hoptui.files.evidence import Question
from tests.files.test_reader import BITS, REFUSALS, SIGNS, L, T, both, flat, pictures, read, spell

FLAT = [flat(rows) for rows in BITS]
NAMED = ("T", "L")


def lines(*rows):
    return "\n".join(rows) + "\n"


def as_npy(value):
    np.save(data := BytesIO(), value)
    return data.getvalue()


def headings(form, gap=","):
    return gap.join(form.format(n) for n in range(1, 21))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (lines('"",' + headings('"V{}"'), f'"1",{FLAT[0]}', f'"2",{FLAT[1]}'), ("1", "2")),
        (lines(headings('"V{}"', " "), f'"T" {FLAT[0]}', f'"L" {FLAT[1]}'), NAMED),
        (lines(headings("px{}") + ",class", FLAT[0] + ",0", FLAT[1] + ",1"), ("0", "1")),
        (lines("T: " + FLAT[0].replace(",", ""), "L: " + FLAT[1].replace(",", "")), NAMED),
        (lines("Digits", "", spell(T, "1", "0"), " 7", spell(L, "1", "0"), " 4"), ("7", "4")),
        (lines("@attribute a {0,1}", "@data", FLAT[0] + ",T", FLAT[1] + ",L"), NAMED),
        (json.dumps({"T": FLAT[0], "L": FLAT[1]}), NAMED),
        (f'T = """\n{spell(T, "X", " ")}\n"""\nL = """\n{spell(L, "X", " ")}"""', NAMED),
        (f"T <- matrix(c({FLAT[0]}), byrow=TRUE)\nL <- matrix(c({FLAT[1]}), byrow=TRUE)", NAMED),
        (
            f"all = {{\n // T\n {{{FLAT[0]}}},\n // L\n {{{FLAT[1]}}}\n}}; w = {{0.5, 2, 3, 1}}",
            NAMED,
        ),
        (both("*", " ", " "), ("1", "2")),
        (lines(*(f"{t}  {el}".replace(".", " ") for t, el in zip(T, L, strict=True))), ("1", "2")),
        (lines(f'T,"[{FLAT[0]}]"', f'L,"[{FLAT[1]}]"'), ("1", "2")),
        (lines(FLAT[0] + " # T", FLAT[1] + " # L"), NAMED),
        (f"T = parse(`\n{spell(T, '#', '.')}\n`);\nL = parse(`\n{spell(L, '#', '.')}`);", NAMED),
        ("9 3\n\n" + both("1", "0"), ("1", "2")),
    ],
)
def test_the_size_settles_any_reading_that_fits(text, names):
    patterns = read(text, size="5x4")
    assert (pictures(patterns), patterns.names) == ([T, L], names)


def test_blank_rows_that_an_editor_trimmed():
    top, middle = [".....", *T[:3]], ["#####", ".....", "..#..", "....."]
    text = "20\n\n" + "\n\n".join(spell(rows, "O", " ") for rows in (top, L, middle))
    trimmed = "\n".join(map(str.rstrip, text.rstrip().split("\n")))
    assert pictures(read(trimmed, size="5x4")) == [top, L, middle]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_what_windows_saves(encoding):
    text = "Mønstre til øvelse 2\r\n\r\n" + both("TRUE", "FALSE", "\t")
    assert pictures(read(text.encode(encoding))) == [T, L]


def test_two_symbols_of_an_old_encoding_stay_two():
    with pytest.raises(HoptuiError, match="could be the ink"):
        read(both("▒", "░").encode("cp437"))


def test_every_array_in_a_file():
    np.savez(
        "set.npz",
        T=SIGNS[0],
        weights=np.arange(9).reshape(3, 3),
        L=BITS[1],
        notes=[{}],
        y=[0, 1, 1, 0],
    )
    patterns = hoptui.load("set.npz")
    assert (pictures(patterns), patterns.names) == ([T, L], NAMED)
    with Path("two.npy").open("wb") as file:
        np.save(file, BITS[0])
        np.save(file, BITS[1])
    np.save("channel.npy", np.array(BITS)[:, None])
    assert pictures(hoptui.load("two.npy")) == pictures(hoptui.load("channel.npy")) == [T, L]


def images():
    return [Image.fromarray(np.uint8(255 - 255 * np.array(rows))) for rows in BITS]


@pytest.mark.parametrize("name", ["set.gif", "set.tif", "set.png"])
def test_every_image_in_a_file(name):
    first, second = images()
    first.save(name, save_all=True, append_images=[second])
    assert pictures(hoptui.load(name)) == [T, L]
    assert np.array_equal(hoptui.load(name, ink="light").grids, -hoptui.load(name).grids)


def test_netpbm():
    assert pictures(read("P1 5 4\n" + both("1", "0", between="\nP1\n# L\n5 4\n"))) == [T, L]
    assert pictures(read("P2\n5 4\n1\n" + spell(T, "0", "1", " "), "t.pnm")) == [T]


def test_deep_grey_on_a_transparent_ground():
    Image.fromarray(np.uint16(BITS[0]) * 9000).save("t.png", transparency=0)
    assert pictures(hoptui.load("t.png")) == [T]


def test_a_folder_says_what_it_passed_over(cli):
    Path("set").mkdir()
    images()[0].save("set/t.png")
    np.savez("set/old.zip", a=[1, 2, 3])
    Path("set/t.png.meta").write_text("guid: 12ab\nmode: fast\n")
    assert "passing over old.zip.npz, t.png.meta" in cli("show", "set").out
    Path("set/u.txt").write_text("#####\n..x..\n..#..\n..#..")
    assert "line 2, column 3" in cli("show", "set").err


@pytest.mark.parametrize("command", ["show", "recall", "weights", "states", "basins"])
def test_what_was_read_is_always_said(cli, command):
    Path("set.txt").write_text("#.#\n.#.\n\n###\n#..")
    assert "2 patterns, 3x2" in cli(command, "set.txt").out
    assert "2 patterns, 3x2" in cli(command, "set.txt", "--csv").err
    assert "2 patterns, 3x2" in json.loads(cli(command, "set.txt", "--json").out)["read"]


def test_a_cue_takes_its_shape_from_the_memories(cli):
    Path("set.txt").write_text(both("#", "."))
    Path("cue.txt").write_text(FLAT[1])
    assert "memory 2" in cli("recall", "set.txt", "--cue", "cue.txt").out


@pytest.mark.parametrize("content", [each for each, _ in REFUSALS], ids=lambda c: repr(c)[:30])
def test_every_option_that_a_refusal_offers_works(cli, content):
    Path("set.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    refusal = cli("show", "set.txt")
    assert refusal.status == 2
    for options in re.findall(r"--(?:size|ink|layout) \S+(?: --\w+ \S+)*", refusal.err):
        assert cli("show", "set.txt", *shlex.split(options.rstrip("."))).status == 0
    if "--weights" in refusal.err:
        assert cli("weights", "--weights", "set.txt").status == 0


def save_cells(path):
    cells = np.empty(2, object)
    cells[:] = list(np.array(SIGNS))
    notes = np.array(["by", [1.5, 2.5, 3.5]], object)
    scipy.io.savemat(path, {"letters": cells, "notes": notes, "settings": {"steps": 9}})


def save_matlab_7_3(path):
    """HDF5 after a header, with the axes reversed."""
    h5py = pytest.importorskip("h5py")  # It has no wheel for the newest Python.
    with h5py.File(path, "w", userblock_size=512) as file:
        file["A"], file["B"] = (np.transpose(each) for each in SIGNS)
        file.create_group("#refs#")
        file["links"] = np.array([file["A"].ref], h5py.ref_dtype)
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file, Platform: PCWIN64, Created on: today HDF5 schema 1.00 .")


def save_from_python_2(path):
    """There, the bytes of an array are a string."""
    arrays = dict(zip("TL", np.array(SIGNS, np.int8), strict=True))
    path.write_bytes(pickle.dumps(arrays, 3).replace(b"C\x14", b"U\x14"))


@pytest.mark.parametrize(
    "save",
    [
        save_cells,
        save_matlab_7_3,
        save_from_python_2,
        lambda path: path.write_bytes(pickle.dumps((np.array(BITS), ["T", "L"]))),
        lambda path: path.write_bytes(pickle.dumps((BITS, ["T", "L"]), protocol=0)),
        lambda path: scipy.io.savemat(path, {"T": SIGNS[0], "L": SIGNS[1], "by": "me"}),
        lambda path: path.write_bytes(pickle.dumps(np.array(BITS))),
        lambda path: path.write_bytes(as_npy({"T": BITS[0], "L": BITS[1]})),
        lambda path: path.write_bytes(pickle.dumps({"T": BITS[0], "L": BITS[1]}, protocol=0)),
    ],
)
def test_the_line_that_converts_a_file(save):
    save(Path("my set.mat"))
    with pytest.raises(HoptuiError, match=r"converts it to my set\.mat\.npz") as refusal:
        hoptui.load("my set.mat")
    subprocess.run(
        [sys.executable, *shlex.split(str(refusal.value).split("\n")[1])[1:]], check=True
    )
    assert pictures(hoptui.load("my set.mat.npz")) == [T, L]


@pytest.mark.parametrize("name", ["set.gif", "set.tif", "set.png", "set.webp"])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_image_that_is_cut_short_anywhere(name):
    first, second = images()
    first.save(name, save_all=True, append_images=[second])
    data = Path(name).read_bytes()
    for end in range(1, len(data), 3):
        with suppress(HoptuiError):
            assert read(data[:end], name).shape == (4, 5)


@pytest.mark.parametrize("text", [both("1", "0"), json.dumps(BITS)])
def test_one_long_file_can_be_cancelled(text):
    def cancel_part_way(progress):
        if 0 < progress.share < 1:
            raise Cancelled

    with pytest.raises(Cancelled), watching(cancel_part_way):
        read(text)


def test_two_lists_of_flat_patterns_are_not_two_pictures():
    train, test = np.random.default_rng(1).integers(2, size=(2, 10, 25)).tolist()
    with pytest.raises(HoptuiError, match=r"--size 5x5 +20 patterns of 5x5, one a line"):
        read(f"train = {train}\ntest = {test}")


def test_trimmed_rows_are_offered_without_a_header():
    with pytest.raises(HoptuiError, match=r"--size 3x4 +3 patterns"):
        read("\nO O\nOOO\n\n\nOO\n O\nOOO\n\n\n\nO O\n O\n  O")


def test_the_true_reading_of_one_long_line_is_offered_first():
    cells = hoptui.load("pictures").cells.ravel()
    with pytest.raises(HoptuiError, match=r"a reading:\n +--size 32x32 +6 patterns"):
        read(",".join(map(str, cells)))


def packed(rows, form):
    return [form.format("".join(map(str, row))) for row in rows]


PROGRAMS = {
    "remainder": f"T = {BITS[0]};\nL = {BITS[1]};\nx = w[i % 5][i // 5];",
    "call": f"T := {BITS[0]}\nL := {BITS[1]}\nrecall(cue, 20)",
    "rule": f"T = {T}\nL = {L}\nx = 1\nprint('{'#' * 20}')",
    "quoted numbers": json.dumps(dict(zip("TL", np.array(SIGNS, str).tolist(), strict=True))),
    "tuples": f"T = {np.array(BITS[0], bool).tolist()}\nL = {BITS[1]}".replace("[", "(")
    .replace("]", ")")
    .replace("True", "true"),
    "binary": "byte T[] = {{{}}};\nbyte L[] = {{{}}};".format(
        ", ".join(packed(BITS[0], "0b{}")), ",\n".join(packed(BITS[1], "B{}"))
    ),
}


@pytest.mark.parametrize("program", PROGRAMS)
def test_programs_as_people_write_them(program):
    patterns = read(PROGRAMS[program])
    assert (pictures(patterns), patterns.names) == ([T, L], NAMED)


def test_strings_that_are_added_up_keep_their_blank_rows():
    rows = ["." * 10, *(row * 2 for row in T), "." * 10]
    text = "String T =\n" + " +\n".join(f'  "{row}"' for row in rows) + ";\nshow(T);"
    assert pictures(read(text)) == [rows]


def test_a_notebook_is_its_source():
    code = f"T = {np.array(SIGNS[0])!r}\nL = {np.array(SIGNS[1])!r}"
    output = {"text": str(np.array(SIGNS[1])).splitlines(keepends=True)}
    cell = {"cell_type": "code", "source": code.splitlines(keepends=True), "outputs": [output]}
    words = {"cell_type": "markdown", "source": "It loads data/*.png"}
    patterns = read(json.dumps({"cells": [words, cell]}, indent=1), "lab.ipynb")
    assert (pictures(patterns), patterns.names) == ([T, L], NAMED)


@pytest.mark.parametrize("gap", [",", "\n"])
def test_four_squares_end_to_end_are_not_one_square(gap):
    four = hoptui.load("pictures", only="1-4")
    with pytest.raises(HoptuiError, match=r"a reading:\n +--size 32x32 +4 patterns"):
        read(gap.join(map(str, four.cells.ravel())))
    assert np.array_equal(read(gap.join(map(str, four.cells[0]))).grids, four.grids[:1])


@pytest.mark.parametrize("count", [2, 7, 40, 200])
def test_a_file_that_is_sampled_reads_as_a_small_one(count):
    grids = hoptui.random_patterns(count, (100, 100), seed=count).grids
    text = "\n\n".join("\n".join(" ".join(map(str, row)) for row in g.tolist()) for g in grids)
    assert np.array_equal(read(text).grids, grids)


def test_a_name_in_the_ink_on_spaces():
    patterns = read(f"=T\n{spell(T, 'X', ' ')}\n=X\n{spell(L, 'X', ' ')}")
    assert (pictures(patterns), patterns.names) == ([T, L], ("T", "X"))


def test_a_question_of_ink_alone_needs_one_option():
    with pytest.raises(HoptuiError, match=r"a reading:\n +--ink O +2 patterns of 5x4\n +--ink X"):
        read(both("X", "O"))


def test_a_rule_under_a_title_is_no_background():
    assert pictures(read("Set\n===\n\n OOO\n O O O\nO   OO\nO O  O")) == [
        [".###..", ".#.#.#", "#...##", "#.#..#"]
    ]


def test_a_wider_size_moves_no_row():
    assert pictures(read("XXX\n X\n X\n=\n   \nXXX\n   \n", size="4x3"))[1] == [
        "....",
        "###.",
        "....",
    ]


@pytest.mark.parametrize("heading", [",0,1,2\n", ""])
def test_a_small_table_with_an_index(heading):
    patterns = read(heading + "0,1,0,1\n1,0,1,0\n2,1,1,1", size="3x3")
    assert pictures(patterns) == [["#.#", ".#.", "###"]]


def test_a_size_in_the_name_does_not_cut_a_declared_pattern():
    with pytest.raises(HoptuiError, match="'B' is 5x8, but 'A' is 5x4"):
        read(lines("name: A", *T, "", "name: B", *T, *L), "set-5x4.txt")


def test_a_damaged_array_is_not_passed_over():
    with ZipFile("set.npz", "w") as archive:
        archive.writestr("T.npy", as_npy(BITS[0]))
        archive.writestr("L.npy", as_npy(BITS[1])[:-9])
    with pytest.raises(HoptuiError, match="damaged"):
        hoptui.load("set.npz")


@pytest.mark.parametrize(
    ("header", "ground"), [("7 3", "0"), ("21", "0"), ("21", " "), ("3 7", " ")]
)
def test_a_header_offers_its_shape_however_narrow(header, ground):
    tall = [["111", *["100"] * 5, "110"], ["101", "000", *["011"] * 5]]
    rows = [
        row.replace("0", ground).rstrip() for row in (*tall[0], *[""] * (ground == " "), *tall[1])
    ]
    try:
        readings = [read(lines(header, *rows)).grids > 0]
    except Question as question:
        readings = [each.grids() for each in question.readings]
    truth = [[[cell == "1" for cell in row] for row in grid] for grid in tall]
    assert truth in [each.tolist() for each in readings]


def test_the_only_reading_that_fits_a_header_needs_no_question():
    top = ["#.###", "##..#", *["....."] * 3]
    drawn = "\n\n".join(spell(rows, "O", " ") for rows in (top, [*T, "#####"], [*L, "#####"]))
    text = "25\n3\n\n" + "\n".join(map(str.rstrip, drawn.split("\n")))
    assert pictures(read(text)) == [top, [*T, "#####"], [*L, "#####"]]


@pytest.mark.parametrize("pattern", ["#.\n.#\n\n", "[[1, 0], [0, 1]],"])
def test_far_too_many_patterns_are_refused_before_each_is_worked_on(pattern):
    reports = []
    with pytest.raises(HoptuiError, match="limit of 10,000"), watching(reports.append):
        read(pattern * 200_000)
    assert len(reports) < 200_000


@pytest.mark.parametrize(
    ("beside", "size"), [({"weights": np.arange(81).reshape(9, 9)}, "3x3"), ({"y": [2] * 9}, "5x1")]
)
def test_a_table_beside_weights_or_labels_is_not_taken_for_a_picture(beside, size):
    np.savez("set.npz", table=np.random.default_rng(1).choice([-1, 1], (9, 5)), **beside)
    with pytest.raises(Question, match=f"--size {size}"):
        hoptui.load("set.npz")


@pytest.mark.parametrize("trimmed", [False, True])
@pytest.mark.parametrize("indent", ["", "    ", "\t"])
def test_drawings_on_spaces_keep_their_place_in_a_program(indent, trimmed):
    drawn = {"T": T, "I": ["..#.."] * 4, "u": [".....", "#...#", "#...#", "#####"]}
    drawn["r"] = ["##...", "#....", "#....", "....."]
    program = lines(
        *(f'{name} = """\n{spell(rows, "#", " ")}\n"""' for name, rows in drawn.items())
    )
    program = program.replace("\n", "\n" + indent)
    program = lines(*map(str.rstrip, program.split("\n"))) if trimmed else program
    assert pictures(read(program)) == list(drawn.values())


def test_a_programs_own_business_is_not_read_as_a_pattern():
    banner = lines("/" + "*" * 39, "Recall", "*" * 39 + "/")
    with pytest.raises(HoptuiError, match="no pattern found"):
        read(banner + "\nvar steps = 0;" * 30)
    with pytest.raises(Question):
        read("centres = [[0.2, 0.4], [0.7, 0.3]]\nbounds = [[0.0, 1.0], [0.0, 1.0]]")


@pytest.mark.parametrize(
    "printed",
    [
        repr,  # which wraps 160 cells into ten lines of 16
        lambda cells: str([list(row) for row in cells]),
        lambda cells: str(cells[:, :, None]),
        lambda cells: json.dumps(cells.reshape(2, 16, 10, 1).tolist()),
    ],
)
def test_arrays_as_numpy_prints_them(printed):
    patterns = hoptui.random_patterns(2, (16, 10), seed=1)
    assert pictures(read(printed(patterns.array), size="10x16")) == pictures(patterns)


def test_a_string_of_one_symbol_may_be_a_row_or_a_pattern():
    framed = ["." * 10, *(row * 2 for row in T), "." * 10]
    assert pictures(read(lines(*(f't.add("{row}");' for row in framed)))) == [framed]
    drawn = {"T": T, "space": ["....."] * 4, "L": L}
    text = json.dumps({name: "".join(rows) for name, rows in drawn.items()})
    assert pictures(read(text, size="5x4")) == list(drawn.values())


def test_quotes_may_stand_on_a_blank_row():
    assert pictures(read(f'p = """ \n{spell(T, "#", " ")}\n"""')) == [T]
    drawn = [[".....", *T, "#####"], ["#####", *L, "....."]]
    assert pictures(read(lines(*(f'p = """{spell(rows, "#", " ")}"""' for rows in drawn)))) == drawn


@pytest.mark.parametrize("fill", ["[0] * 5", "[-1]*n", "np.zeros(5)", "{0}"])
def test_a_row_that_is_written_as_code_is_not_dropped(fill):
    for form in ("[{fill}, {rows}]", "[{rows},\n {fill}]", "{fill} + {rows}"):
        with pytest.raises(HoptuiError, match="is not a cell"):
            read("T = " + form.format(fill=fill, rows=str(BITS[0])[1:-1]))
    assert pictures(read(f"a = {fill}\nT = {BITS[0]}\nL = {BITS[1]}\nb = {fill}")) == [T, L]


def as_flat_lists(grids):
    return lines(*(f"p = [{lines(*(str(row)[1:-1] + ',' for row in grid))}]" for grid in grids))


@pytest.mark.parametrize("shape", [(7, 5), (24, 18)])
def test_a_name_of_rows_by_columns_does_not_rewrap_a_list(shape):
    patterns = hoptui.random_patterns(2, shape, seed=1)
    found = read(as_flat_lists(patterns.grids.tolist()), "set_{}x{}.py".format(*shape))
    assert pictures(found) == pictures(patterns)


def test_a_swapped_size_does_not_rewrap_short_lines():
    with pytest.raises(HoptuiError, match="columns by rows"):
        read(as_flat_lists(BITS), size="4x5")
