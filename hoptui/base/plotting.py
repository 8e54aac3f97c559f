"""The one way from the library's objects up to the code that draws them."""

from types import ModuleType


def figures() -> ModuleType:
    """The module that makes figures. It imports the lower layers, so it is imported late."""
    from hoptui.export import plots

    return plots
