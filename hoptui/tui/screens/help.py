"""The keys, and the model in a dozen lines."""

from hoptui.render import theme
from hoptui.render.lines import Line, beside, fit, text, wrap
from hoptui.tui.legend import key_groups
from hoptui.tui.screens.page import Tabbed

COLUMN = 38
MODEL = (
    ("state", "N cells s_i, each +1 (red) or -1 (black), and p memories ξ"),
    ("weights", "w_ij = (1/N) Σ ξ_i ξ_j over the memories (Hebb), with w_ii = 0"),
    ("field", "h_i = Σ w_ij s_j: what the other cells want cell i to be"),
    ("update", "one cell takes the sign of its field; a tie gives +1, or stays"),
    ("sweep", "N updates, in a new random order each time; also one frame"),
    ("energy", "E = -(1/2) Σ w_ij s_i s_j, which no single update can raise"),
    ("overlap", "m = (1/N) Σ ξ_i s_i: +1 at a memory, and -1 at its inverse"),
    ("noise", "flips that share of the cells: 50% is random, 100% the inverse"),
    ("heat", "at temperature T, P(+1) = 1 / (1 + exp(-2h/T))"),
    (
        "the end",
        "a fixed point, where no cell would change: a memory, an inverse, "
        "a mixture of 3 or 5, near a memory, or else a spin glass",
    ),
    ("capacity", "Hebb holds about 0.14 N random memories, and fewer similar ones"),
    ("cures", "projection, perceptron, storkey and exponential hold more: press l"),
)


class Help(Tabbed):
    mode = "help"
    tabs = ("keys", "model")

    def body(self, width: int, height: int) -> list[Line]:
        if self.tab:
            return _model(width)
        keys = _keys(width)
        both = [*keys, text("The model", theme.STRONG), *_model(width)]
        return both if len(both) <= height else keys


def _keys(width: int) -> list[Line]:
    columns: list[list[Line]] = [[] for _ in range(min(4, (width + 2) // (COLUMN + 2)))]
    for group in key_groups():
        min(columns, key=len).extend(fit(line, COLUMN) for line in [*group, []])
    return beside(columns, 2)


def _model(width: int) -> list[Line]:
    return [
        line
        for term, meaning in MODEL
        for line in beside([[fit(text(term, theme.KEY), 10)], wrap(meaning, min(width - 10, 70))])
    ]
