"""The message about a damaged file has none of a library's own words."""

from pathlib import Path

import numpy as np
import pytest

import hoptui


@pytest.mark.parametrize("load", [hoptui.load, hoptui.load_weights])
@pytest.mark.parametrize(("name", "save"), [("a.npy", np.save), ("a.npz", np.savez)])
def test_an_array_that_is_cut_short(name, save, load):
    save(name, np.eye(6))
    Path(name).write_bytes(Path(name).read_bytes()[:40])
    with pytest.raises(hoptui.HoptuiError, match=r"cut short\. Save it or copy it again\.$"):
        load(name)
