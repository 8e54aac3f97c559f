"""Files that hoptui does not open, and the line that converts each to .npz."""

import re
import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import PurePath
from typing import NamedTuple

from hoptui.files.formats.sheet import NotPatterns


class _Kind(NamedTuple):
    """A kind of file that hoptui does not open. `what` is the words for it in the message."""

    start: bytes  # A regular expression for the first bytes of such a file.
    what: str
    needs: str  # The module that reads it.
    load: str  # The Python that makes the dictionary `data` from `file`.


_MATLAB_7_3 = _Kind(
    rb"MATLAB \d.{,99}HDF5",
    "a MATLAB 7.3 file. With h5py installed, this",
    "h5py",
    "import h5py; data = {k: v[()].T for k, v in h5py.File(file).items() "
    'if getattr(v, "dtype", "O") != "O"}',
)
# Each cell of a cell array becomes an array of its own.
_MATLAB = _Kind(
    rb"MATLAB \d",
    "a MATLAB file. With SciPy installed, this",
    "scipy",
    'import scipy.io; data = {k + str(n or ""): x for k, v in scipy.io.loadmat(file).items() '
    'for n, x in (enumerate(v.flat, 1) if getattr(v, "dtype", 0) == "O" else [(0, v)])}',
)
# A pickle from Python 2 needs the encoding.
_PICKLE = _Kind(
    rb"\x80[\x02-\x05]|\(+[ld]p\d|\(?cnumpy|\x93NUMPY(?s:.{4,6})\{'descr': '\|O'",
    "a pickle, which can run code. If you trust it, this",
    "numpy",
    'data = numpy.load(file, allow_pickle=True, encoding="latin1"); '
    "data = data if type(data) is tuple else [numpy.asarray(data).tolist()]; data = data[0] "
    'if isinstance(data[0], dict) else {f"arr_{n}": v for n, v in enumerate(data)}',
)
_SAVE = 'numpy.savez(file, **{str(k): data[k] for k in data if str(k)[0] != "_"})'


def refuse_foreign(data: bytes, path: PurePath) -> None:
    """Refuse a MATLAB file or a pickle, with a shell command that converts it to .npz.

    `data` is the file's bytes, or only the first of them. Any other file passes.
    """
    for kind in (_MATLAB_7_3, _MATLAB, _PICKLE):
        if re.match(kind.start, data):
            code = f"import sys, numpy; file = sys.argv[1]; {kind.load}; {_SAVE}"
            # With -P, Python does not import a random.py that lies in the working folder.
            line = shlex.join([_interpreter(kind.needs), "-P", "-c", code, str(path)])
            raise NotPatterns(f"this is {kind.what} converts it to {path.name}.npz:", f"  {line}")


def _interpreter(module: str) -> str:
    """Return hoptui's own Python if it has the module. If not, the user's Python may have it."""
    if find_spec(module) is None and shutil.which("python3"):
        return "python3"
    return sys.executable
