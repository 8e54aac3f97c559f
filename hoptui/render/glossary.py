"""The model in a dozen lines."""

from hoptui.render import theme
from hoptui.render.lines import Line, beside, fit, text, wrap

MODEL = (
    ("state", "N cells s_i, each +1 (red) or -1 (black), and p memories ξ"),
    ("weights", "w_ij = (1/N) Σ ξ_i ξ_j over the memories (Hebb), with w_ii = 0"),
    ("units", "or 0 and 1, if binary; the w page shows the formulas in force"),
    ("field", "h_i = Σ w_ij s_j: what the others want cell i to be, less any threshold"),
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


def glossary(width: int) -> list[Line]:
    return [
        line
        for term, meaning in MODEL
        for line in beside([[fit(text(term, theme.KEY), 10)], wrap(meaning, min(width - 10, 70))])
    ]
