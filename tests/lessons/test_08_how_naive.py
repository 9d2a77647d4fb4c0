"""Lesson 8: the figures that its prose quotes, and its explorer."""

import nbformat
import numpy as np
import pytest
from scipy import stats

import nbhelpers as nb
from nbhelpers._paths import NOTEBOOKS


@pytest.fixture(scope="module")
def printed():
    cells = nbformat.read(NOTEBOOKS / "08-how-naive.ipynb", as_version=4).cells
    outputs = [out for cell in cells for out in cell.get("outputs", [])]
    texts = [out.get("text") or out.data.get("text/plain", "") for out in outputs]
    return " ".join(" ".join(texts).split())


@pytest.mark.parametrize(
    "figures",
    [
        "malignant 0.3732 0.0950 0.0354 0.5034",
        "malignant 0.8949268 0.8949268",
        "Accuracy 0.88 from radius + 1 × texture Accuracy 0.80 from radius + 10 × texture",
        "Correlation over all the rows: 0.82 Accuracy 0.942",
        "0.5151893 0.5151893",
        "keep all 30.0 0.932 0 0 over all rows 14.5 0.899 1 13",
        "within classes 16.8 0.916 2 10 within, best first 16.1 0.929 5 7",
        "worst concave points: dropped worst perimeter: dropped mean concave points: dropped",
        "sure of 532 tumours, and wrong about 18",
        "Log loss from the prior alone: 0.66",
        "within classes 0.53 0.12 0.86 within, best first 0.44",
        "T from 6.7 to 10.2",
        "0.47 bells 0.51 kernels 0.99 bells, with the product",
        "Within-class correlation: -0.03 Light off only: 0.92 Light on only: -0.92",
        "naive 40 0.93 0.61 1.00 tempered 40 0.93 0.15 0.73 logistic 12 0.98 0.07 0.10",
        "logistic 0.91 0.93 0.94 0.97 0.98 naive 0.89 0.91 0.93 0.94 0.93",
    ],
)
def test_outputs_bear_out_the_prose(printed, figures):
    assert figures in printed


@pytest.fixture(scope="module")
def explorer():
    return nb.widgets.correlation()


def class_b(explorer, *settings):
    for control, value in zip(explorer._control_box.children, settings, strict=True):
        control.value = value
    return {block.title.split()[0]: block.probabilities["b"] for block in explorer._numbers}


@pytest.mark.parametrize("rho", [-0.99, -0.3, 0, 0.8, 0.99])
@pytest.mark.parametrize(("gap", "query"), [(2, (1.5, 1.5)), (0, (0.4, -0.7)), (0.7, (1.2, 0.1))])
def test_explorer_equals_the_two_feature_normal_density(explorer, rho, gap, query):
    shown = class_b(explorer, rho, gap, *query)
    for ax, (view, assumed) in zip(
        explorer._picture.figure.axes, {"true": rho, "naive": 0}.items(), strict=True
    ):
        spread = [[1, assumed], [assumed, 1]]
        a, b = (stats.multivariate_normal(mean, spread) for mean in ([0, 0], [2, gap]))
        assert shown[view] == pytest.approx(b.pdf(query) / (a.pdf(query) + b.pdf(query)), rel=1e-9)
        (tie,) = (line.get_xydata() for line in ax.lines if line.get_label() == "tie")
        np.testing.assert_allclose(a.logpdf(tie), b.logpdf(tie), rtol=1e-9)


def test_explorer_does_what_the_lesson_says(explorer):
    shown = class_b(explorer, 0.99, 2, 1.5, 1.5)
    assert shown == pytest.approx({"naive": 0.88, "true": 0.73}, abs=0.005)
    assert class_b(explorer, -0.8, 2, 1.5, 1.5)["true"] > 0.9999
    shown = class_b(explorer, 0.8, 0, 1.5, 1.5)
    assert shown["true"] < 0.5 < shown["naive"]


@pytest.mark.parametrize("rho", [1, -1, np.nan])
def test_explorer_refuses_a_correlation_with_no_density(rho):
    with pytest.raises(ValueError, match="rho must be from"):
        nb.widgets.correlation(rho)
