"""Files that hoptui does not open, and the line that converts each to .npz."""

import re
import shlex
from pathlib import PurePath

from hoptui.files.formats.sheet import NotPatterns

_KINDS = {  # how each starts, what it is, and the Python that makes the dictionary `data` of it
    rb"MATLAB \d.{,99}HDF5": (
        "a MATLAB 7.3 file. With h5py installed, this",
        "import h5py; data = {k: v[()].T for k, v in h5py.File(file).items() "
        'if getattr(v, "dtype", "O") != "O"}',
    ),
    rb"MATLAB \d": (  # each cell of a cell array becomes an array of its own
        "a MATLAB file. With SciPy installed, this",
        'import scipy.io; data = {k + str(n or ""): x for k, v in scipy.io.loadmat(file).items() '
        'for n, x in (enumerate(v.flat, 1) if getattr(v, "dtype", 0) == "O" else [(0, v)])}',
    ),
    rb"\x80[\x02-\x05]|\(+[ld]p\d|\(?cnumpy|\x93NUMPY(?s:.{4,6})\{'descr': '\|O'": (
        "a pickle, which can run code. If you trust it, this",
        'data = numpy.load(file, allow_pickle=True, encoding="latin1"); '  # as Python 2 needs
        "data = data if type(data) is tuple else [numpy.asarray(data).tolist()]; data = data[0] "
        'if isinstance(data[0], dict) else {f"arr_{n}": v for n, v in enumerate(data)}',
    ),
}
_SAVE = 'numpy.savez(file, **{str(k): data[k] for k in data if str(k)[0] != "_"})'


def refuse_foreign(data: bytes, path: PurePath) -> None:
    for start, (what, load) in _KINDS.items():
        if re.match(start, data):
            code = f"import sys, numpy; file = sys.argv[1]; {load}; {_SAVE}"
            line = shlex.join(["python", "-c", code, str(path)])
            raise NotPatterns(f"this is {what} converts it to {path.name}.npz:", f"  {line}")
