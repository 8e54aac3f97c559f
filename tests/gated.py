"""hoptui, but projection trains only once there is a file called `go`: long work at any speed."""

import sys
import time
from dataclasses import replace
from functools import wraps
from pathlib import Path

from hoptui.base.progress import report_progress
from hoptui.cli import main
from hoptui.model.rules import RULES

GATED = [sys.executable, __file__]


def gated(train):
    @wraps(train)
    def wait_and_train(*arguments, **settings):
        while not Path("go").exists():
            report_progress("Training at the gate")
            time.sleep(0.005)
        return train(*arguments, **settings)

    return wait_and_train


if __name__ == "__main__":
    RULES["projection"] = replace(RULES["projection"], train=gated(RULES["projection"].train))
    sys.exit(main())
