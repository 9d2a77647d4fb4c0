"""The figures that lesson 3 quotes, and what it says its explorer will show."""

import nbformat
import pytest

import nbhelpers as nb
from nbhelpers._paths import NOTEBOOKS

QUERY = {"Sepal.Length": 6.9, "Sepal.Width": 3.1, "Petal.Length": 5.0, "Petal.Width": 2.3}


@pytest.fixture(scope="module")
def shown():
    cells = nbformat.read(NOTEBOOKS / "03-dnorm-iris.ipynb", as_version=4).cells
    outputs = [out for cell in cells for out in cell.get("outputs", [])]
    texts = [out.get("text") or out.data.get("text/plain", "") for out in outputs]
    return " ".join(" ".join(texts).split())


@pytest.mark.parametrize(
    "figure",
    [
        "total 45 105 150",
        "The height at 5.0 cm is 0.4360",
        "height at the mean: 3.7855",
        "0.515 - 0.181 = 0.334",
        "recorded as 0.2 cm: 29 of 50",
        "0.0960404 0.999999",  # virginica's product and posterior, from the training rows
        "9.60404e-06 0.999999",  # the same in millimetres
        "Right: 41 of 45",
        "test rows: 0.911",
        "training rows: 0.971",
        "setosa 3.103252e-179 3.772321e-178",
        "versicolor 8.812843e-08 1.071291e-06",
        "virginica 0.08226364 0.9999989",
        "versicolor 1.071291e-06 7.973371e-07",  # by hand, against GaussianNB
        "versicolor 7.973371e-07 7.973371e-07",
        "0.4555 0.7454",  # row 52's versicolor, with counted and with expert priors
    ],
)
def test_figure_is_shown(figure, shown):
    assert figure in shown


@pytest.mark.parametrize(
    ("query", "virginica"),
    [
        (QUERY | {"Petal.Width": 1.8}, 0.99),
        (QUERY | {"Petal.Width": 1.7}, 0.97),
        (QUERY | {"Petal.Width": 1.5}, 0.67),
        (QUERY | {"Petal.Width": 1.4}, 0.365),
        (QUERY | {"Petal.Width": 1.5, "Petal.Length": 4.9}, 0.54),
        ({"Sepal.Length": 6.9, "Sepal.Width": 3.1}, 0.90),
    ],
)
def test_things_to_try(query, virginica):
    train = nb.load("iris")[nb.load("iris_split")["part"] == "train"]
    model = nb.NaiveBayes().fit(train[list(QUERY)], train["Species"])
    assert model.explain(query).posterior["virginica"] == pytest.approx(virginica, abs=0.005)
