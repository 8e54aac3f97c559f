"""The weights page shows each rule as the manual gives it."""

import pytest

import hoptui
from hoptui.analysis.formulas import formulas
from hoptui.model.rules import RULES
from tests.test_docs import ROOT


def row_in_the_manual(rule):
    """The rule's row in the table of rules, with its powers written as a terminal shows them."""
    lines = (ROOT / "docs/model.md").read_text().splitlines()
    row = next(line for line in lines if line.startswith(f"| `{rule}` |"))
    return row.replace("ⁿ⁻¹", "^(n-1)").replace("ⁿ", "^n")


def shown_formula(rule, **settings):
    network = hoptui.Network(hoptui.load("classic"), rule=rule, **settings)
    return formulas(network)[0]


@pytest.mark.parametrize("rule", RULES)
def test_the_shown_formula_is_the_manuals(rule):
    shown = shown_formula(rule).removeprefix("W = ").removesuffix(", w_ii = 0")
    formula = shown.partition(", where")[0]
    assert formula.lower() in row_in_the_manual(rule).lower()


def test_storkeys_formula_says_what_h_ij_is():
    definition = "where h_ij = Σ w_ik ξ_k over k ≠ i, j"
    assert definition in shown_formula("storkey")
    assert definition in row_in_the_manual("storkey")


def test_the_polynomial_energy_names_its_degree():
    shown = shown_formula("polynomial", degree=4)
    assert shown == "E = -Σ max(0, ξ·s)^n / (n N^(n-1)), where n = 4"
