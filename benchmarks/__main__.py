"""python -m benchmarks [peers] [sampler] [wide] [link] [busy]: see docs/performance.md."""

import compileall
import os
import sys
from importlib import import_module

os.environ |= {"MPLBACKEND": "Agg"}  # for a peer
compileall.compile_dir("hoptui", quiet=1)  # as an install does

for name in sys.argv[1:] or ("peers", "sampler", "wide", "link", "busy"):
    import_module(f"benchmarks.{name}").main()
    print()
