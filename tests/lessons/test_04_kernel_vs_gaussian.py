"""The figures that lesson 4 quotes, and its explorer."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nbhelpers as nb
from nbhelpers._paths import NOTEBOOKS


@pytest.fixture(scope="module")
def shown():
    cells = nbformat.read(NOTEBOOKS / "04-kernel-vs-gaussian.ipynb", as_version=4).cells
    outputs = [out for cell in cells for out in cell.get("outputs", [])]
    texts = [out.get("text") or out.data.get("text/plain", "") for out in outputs]
    return " ".join(" ".join(texts).split())


@pytest.fixture(scope="module")
def birds():
    penguins = nb.load("penguins").dropna()
    X, y = penguins.filter(regex="_mm|_g"), penguins["sex"]
    return X.drop(index=222), y.drop(index=222), X.loc[222]


@pytest.fixture(scope="module")
def female_posteriors(birds):
    """The explorer's kernel and Gaussian posteriors, once its sliders are moved."""
    explorer = nb.widgets.bandwidth(*birds)
    width, *_, mass = explorer._control_box.children

    def at(multiple, grams):
        width.value, mass.value = multiple, grams
        return [block.probabilities["female"] for block in explorer._numbers]

    return at


@pytest.mark.parametrize(
    "figure",
    [
        "total 165 168 333",
        "female 0.273 male 0.727",
        "/ 6 = 0.000502",
        "h = 215.7 g",
        "female 0.6933786 0.6933786",
        "bill_depth_mm 2.51 1.02",
        "body_mass_g 0.50 1.73",
        "iris species 0.957 0.958 penguin sex 0.728 0.876",
        "penguin sex 50 0 0 iris species 10 33 7",
        "× 0.01 0.974 0.820 × 0.1 0.962 0.880 × 1 0.895 0.880",
        "largest difference: 0.0",
        "the largest absolute gap is 0.0012",
    ],
)
def test_figure_is_shown(figure, shown):
    assert figure in shown


@pytest.mark.parametrize(
    ("multiple", "grams", "kernel", "gaussian"),
    [
        (1, 4750, 0.693, 0.273),
        (2, 4740, 0.508, 0.276),
        (3, 4740, 0.459, 0.276),
        (0.05, 4780, 0.099, 0.263),
        (0.05, 4860, 1.0, 0.237),
        (1, 5500, 0.070, 0.081),
    ],
)
def test_things_to_try(multiple, grams, kernel, gaussian, female_posteriors):
    assert female_posteriors(multiple, grams) == pytest.approx([kernel, gaussian], abs=0.005)


@pytest.mark.parametrize("multiple", [0.05, 1.5, 20])
def test_explorer_agrees_with_scipy(multiple, birds, female_posteriors):
    X, y, query = birds
    query = {**query, "body_mass_g": 4000}
    products = []
    for _, rows in X.groupby(y):
        spread = np.minimum(rows.std(), stats.iqr(rows, axis=0) / 1.34)
        factors = multiple * 0.9 * spread * len(rows) ** -0.2 / rows.std()
        heights = [stats.gaussian_kde(rows[j], factors[j])(query[j])[0] for j in X]
        products.append(len(rows) * np.prod(heights))
    assert female_posteriors(multiple, 4000)[0] == pytest.approx(products[0] / sum(products))


def test_explorer_takes_gaps_odd_names_and_no_query():
    X = pd.DataFrame({"$é<b>$": [1, 2, 3, None, 4, 6, 8]})
    explorer = nb.widgets.bandwidth(X, ["_$a^$"] * 4 + ["<b>"] * 3)
    assert explorer._control_box.children[1].value == 3.5
    assert "$é&lt;b&gt;$" in explorer._picture.still and "_$a^$" in explorer._picture.still


@pytest.mark.filterwarnings("ignore:Column")
@pytest.mark.parametrize(
    ("X", "query", "message"),
    [
        (np.ones((4, 1)), None, "DataFrame"),
        (pd.DataFrame(np.eye(4, 5)), None, "1 to 4"),
        (pd.DataFrame({"mass": list("pqrs")}), None, "mass"),
        (pd.DataFrame({"mass": [1, 1, 1, 1]}), None, "constant"),
        (pd.DataFrame({"mass": [1, 2, 3, 5]}), {"mas": 2}, "mass"),
        (pd.DataFrame({"mass": [1, 2, 3, 5]}), {"mass": np.inf}, "mass"),
    ],
)
def test_explorer_refuses_bad_input(X, query, message):
    with pytest.raises(ValueError, match=message):
        nb.widgets.bandwidth(X, list("aabb"), query)


def test_one_species_is_easier_and_needs_no_kernel():
    assert nb.check("gentoo-cross-validation", {"Gaussian": 0.9330, "kernel": 0.9413})


def test_three_significant_digits_are_enough():
    assert nb.check("three-bumps", 0.0233)
    assert nb.check("rule-of-thumb", 2.74)


def test_textbook_quartiles_are_recognised():
    iqr = (45.2 + 46.5) / 2 - (38.9 + 39.5) / 2
    assert "quartiles" in nb.check("rule-of-thumb", 0.9 * iqr / 1.34 * 8**-0.2).message
