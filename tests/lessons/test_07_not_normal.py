"""Lesson 7: the figures that its prose quotes, its exercises' edges, and its explorer."""

import nbformat
import numpy as np
import pytest
from scipy import stats

import nbhelpers as nb
from nbhelpers._paths import NOTEBOOKS

TUMOURS = nb.load("breast_cancer")
TRAIN = TUMOURS.drop(index=86)


@pytest.fixture(scope="module")
def printed():
    cells = nbformat.read(NOTEBOOKS / "07-not-normal.ipynb", as_version=4).cells
    outputs = [out for cell in cells for out in cell.get("outputs", [])]
    texts = [out.get("text") or out.data.get("text/plain", "") for out in outputs]
    return " ".join(" ".join(texts).split())


@pytest.mark.parametrize(
    "figures",
    [
        "malignant 0.3715 0.0056 0.0021 0.3529",
        "lies below zero: 12%",
        "Rejected: 54 of 60",
        "malignant 0.3715 0.0138 0.0051 0.5911",
        "λ = -0.10 benign 357 -0.059 0.996 0.577 malignant 211 0.042 0.989 0.103",
        "λ = -0.44 benign 357 -0.482 0.984 0.001 malignant 211 -0.482 0.973 0.000",
        "Box-Cox needs values above 0",
        "malignant 0.3715 0.1918 0.0712 0.5717",
        "Every class has a zero factor",
        "plain bells 0.931 Yeo-Johnson 0.951 equal width 0.948 equal frequency 0.944 kernels 0.944",
        "0 0.03 0.04 0.15 0.08 1 0.09 0.09 0.29 0.26",
        "Right under all five models: 91%",
        "M 0.3333 0.0778 0.0259 0.5375",
        "Poisson(): accuracy 0.44, folds 0.30 to 0.55 Gaussian(): accuracy 0.46",
    ],
)
def test_outputs_bear_out_the_prose(printed, figures):
    assert figures in printed


def test_own_distribution_is_unanswered_until_both_methods_are_written():
    class Blank(nb.Distribution):
        def estimate(self, x):
            return ...

        def log_likelihood(self, x, mean, sd):
            return ...

    class HalfDone(Blank):
        def estimate(self, x):
            return {"mean": np.log(x).mean(), "sd": np.log(x).std(ddof=1)}

    class NoSlope(HalfDone):
        def log_likelihood(self, x, mean, sd):
            return np.log(nb.dnorm(np.log(x), mean, sd))

    class Done(NoSlope):
        def log_likelihood(self, x, mean, sd):
            return super().log_likelihood(x, mean, sd) - np.log(x)

    for answer in (Blank, HalfDone):
        assert "Replace the ..." in nb.check("log-normal-distribution", answer).message
    assert "needs the slope" in nb.check("log-normal-distribution", NoSlope).message
    assert nb.check("log-normal-distribution", Done).passed


def malignant(explorer):
    return [block.probabilities["malignant"] for block in explorer._numbers]


def test_explorer_does_what_the_lesson_says():
    explorer = nb.widgets.transform(TRAIN["area error"], TRAIN["diagnosis"], 38.87)
    power, bins, _, strategy = explorer._control_box.children
    assert malignant(explorer) == pytest.approx([0.3529, 0.5717], abs=1e-4)

    power.value = -0.1
    groups = [stats.yeojohnson(x, -0.1) for _, x in TRAIN.groupby("diagnosis")["area error"]]
    t = stats.yeojohnson([38.87], -0.1)[0]
    products = [len(x) * stats.norm.pdf(t, x.mean(), x.std(ddof=1)) for x in groups]
    assert malignant(explorer)[0] == pytest.approx(products[1] / sum(products), rel=1e-9)
    assert malignant(explorer)[0] > 0.5

    for count, expected in enumerate([0.85, 0.38, 0.57, 0.72, 0.37, 0.57], start=3):
        bins.value = count
        assert malignant(explorer)[1] == pytest.approx(expected, abs=0.005)

    strategy.value, bins.value = "uniform", 16
    assert malignant(explorer)[1] < 0.2
    bins.value = 17
    assert malignant(explorer)[1] > 0.8


@pytest.mark.filterwarnings("error::UserWarning")
def test_explorer_leaves_out_incomplete_rows():
    birds = nb.load("penguins")
    explorer = nb.widgets.transform(birds["body_mass_g"], birds["sex"], 4000)
    whole = birds.dropna(subset=["body_mass_g", "sex"])
    model = nb.NaiveBayes().fit(whole[["body_mass_g"]], whole["sex"])
    nb.agree(explorer._numbers[0].probabilities, model.explain([4000]).posterior)


@pytest.mark.parametrize(
    ("x", "query", "cause"),
    [
        ([1, 2, 3], 1, "same length"),
        (list("pqrs"), 1, "must be a measurement"),
        ([0, 1, 0, 1], 1, "three different values"),
        ([1, 2, 3, 5], np.nan, "query must be one number"),
        ([1, 2, 3, 5], "2", "query must be one number"),
    ],
)
def test_explorer_names_what_is_wrong_with_its_input(x, query, cause):
    with pytest.raises(ValueError, match=cause):
        nb.widgets.transform(x, list("aabb"), query)
