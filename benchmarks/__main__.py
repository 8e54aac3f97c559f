"""python -m benchmarks [peers] [wide] [link]: see docs/performance.md."""

import compileall
import os
import sys
from importlib import import_module

os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "Agg"}
compileall.compile_dir("hoptui", quiet=1)  # as an install does

for name in sys.argv[1:] or ("peers", "wide", "link"):
    import_module(f"benchmarks.{name}").main()
    print()
