"""The Hopfield model, in NumPy alone. These are the names that the other layers use most."""

from hoptui.model.network import Network
from hoptui.model.patterns import Array, Patterns, Shape, pack, picture, size_text
from hoptui.model.run import Run
from hoptui.model.settings import DEFAULTS, NETWORK, SETTINGS, UPDATE, Setting, Settings, captions
from hoptui.model.start import Start
