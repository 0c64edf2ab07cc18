import pytest
import sympy as sp

from derivations.algebra.normal_forms import factored

p, s = sp.symbols("p s", positive=True)


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ((p - 1) / (-1 - s), "(1 - p)/(s + 1)"),
        (p * s / (s * p + s**2 * p), "1/(s + 1)"),
        (1 / (sp.sqrt(1 + 2 * s) + 1), "(sqrt(2*s + 1) - 1)/(2*s)"),
        ((sp.sqrt(s + 1) + 1) * (sp.sqrt(s + 1) - 1) - s, "0"),
        (p / (1 + sp.sqrt(2)), "p*(-1 + sqrt(2))"),
        (sp.exp(p) * s + s, "s*(exp(p) + 1)"),
    ],
)
def test_the_form_that_a_person_would_write(formula, text):
    assert str(factored(formula)) == text
