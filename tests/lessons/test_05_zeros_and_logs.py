"""The figures that lesson 5 quotes, and its explorer."""

import nbformat
import numpy as np
import pandas as pd
import pytest

import nbhelpers as nb
from nbhelpers._paths import NOTEBOOKS

QUERY = {"island": "Dream", "bill": "long", "flipper": "long", "weight": "heavy"}


@pytest.fixture(scope="module")
def shown():
    cells = nbformat.read(NOTEBOOKS / "05-zeros-and-logs.ipynb", as_version=4).cells
    outputs = [out for cell in cells for out in cell.get("outputs", [])]
    texts = [out.get("text") or out.data.get("text/plain", "") for out in outputs]
    return " ".join(" ".join(texts).split())


@pytest.fixture(scope="module")
def birds():
    penguins = nb.load("penguins").dropna(subset="body_mass_g")

    def banded(column, edges, levels):
        return np.array(levels)[np.digitize(penguins[column], edges)]

    X = penguins[["island"]].assign(
        bill=banded("bill_length_mm", [45], ["short", "long"]),
        flipper=banded("flipper_length_mm", [190, 210], ["short", "medium", "long"]),
        weight=banded("body_mass_g", [4000, 5000], ["light", "middling", "heavy"]),
    )
    return X, penguins["species"]


@pytest.mark.parametrize(
    "figure",
    [
        "0.9606",  # Gentoo, from the photograph
        "the posterior would be 0/0",
        "Chinstrap 0.1357952 0.1357952 Gentoo 0.8639212 0.8639212",
        "n + α 1.00 0.167 0.167 1.333",
        "1 0.6020499 0.6020499",  # scikit-learn's default on nodal
        "1 0.6065781 0.6020499",  # with the prior smoothed
        "0.0 0.816 0.941 0.961",  # held-out accuracy, unsmoothed
        "1.0 0.939 0.949 0.958",
        "324 factors of 0.1: 0 ",
        "ham 0.0 spam 0.0",
        "ham -979.46 spam -982.25",
        "ham 1.0000 0.942",
        "281 of 6046 mails",
        "Gentoo 0.360 0.972",  # a blank left out, and as a level
    ],
)
def test_quoted_figure_is_shown(shown, figure):
    assert figure in shown


def test_counts_quoted_from_the_first_picture(birds):
    X, y = birds
    assert y[X.flipper == "long"].value_counts().tolist() == [109, 4, 1]
    assert y[X.weight == "heavy"].value_counts().to_dict() == {"Gentoo": 67}


def test_three_decimal_places_are_enough():
    assert nb.check("smoothed-likelihood", 0.167).passed
    rounded = {"setosa": 0.012, "versicolor": 0.277, "virginica": 0.711}
    assert nb.check("impossible-iris", rounded).passed


@pytest.mark.parametrize(("shift", "safe"), [(np.max, True), (np.min, False), (np.mean, False)])
def test_only_the_largest_log_is_a_safe_shift(shift, safe):
    def posterior(priors, factors):
        logs = np.log(priors) + np.log(factors).sum(axis=1)
        relative = np.exp(logs - shift(logs))
        return relative / relative.sum()

    assert nb.check("safe-posterior", posterior).passed == safe


def test_things_to_try(birds):
    explorer = nb.widgets.smoothing(*birds, QUERY)
    alpha, island, _, _, weight = explorer.children[0].children

    def posterior():
        return explorer._numbers[0].probabilities

    assert posterior()["Gentoo"] == pytest.approx(0.8639212)
    alpha.value = 0
    assert posterior().isna().all() and "'Gentoo' at 'island'" in explorer._numbers[1]
    island.value = "Biscoe"
    assert posterior()["Gentoo"] == 1
    alpha.value, island.value, weight.value = 1, "Dream", "middling"
    assert posterior().idxmax() == "Chinstrap"
    alpha.value = 10
    assert posterior().idxmax() == "Gentoo"


def test_explorer_bars_are_the_smoothed_tables(birds):
    X, y = birds
    explorer = nb.widgets.smoothing(X, y, {"island": "Dream"})
    explorer.children[0].children[0].value = 20
    (bars,) = explorer._picture.figure.axes[0].collections
    expected = pd.crosstab(X.island, y) + 20
    heights = [path.vertices[:, 1].max() for path in bars.get_paths()]
    assert heights == pytest.approx((expected / expected.sum()).to_numpy().ravel())


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"iland": "Dream"}, "Did you mean 'island'"),
        ({"island": "Draem"}, "Did you mean 'Dream'"),
        ({"body_mass_g": 3750}, "pd.cut"),
        ({}, "1 to 5 columns"),
    ],
)
def test_explorer_refuses_what_it_cannot_draw(query, cause):
    penguins = nb.load("penguins")
    with pytest.raises(ValueError, match=cause):
        nb.widgets.smoothing(penguins, penguins["species"], query)
