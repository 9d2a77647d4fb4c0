"""Lesson 1's figures, and its explorer."""

import nbformat
import numpy as np
import pytest

import nbhelpers as nb
from nbhelpers._paths import NOTEBOOKS


@pytest.fixture(scope="module")
def printed():
    notebook = nbformat.read(NOTEBOOKS / "01-bayes-rule.ipynb", as_version=4)
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    text = " ".join(out.get("text") or out.data.get("text/plain", "") for out in outputs)
    return " ".join(text.split())


@pytest.mark.parametrize(
    "figure",
    [
        "1/6",
        "joint over marginal: 1/13",
        "P(ill | positive) = 18/67 = 0.269",
        "ill 1/50 9/10 9/500 18/67",
        "likelihoods alone: 0.947",
        "ill 1/50 9/20 9/1000 9/16",
        "P(ill | positive and cough) = 9/16",
        "0.01620 0.86863",
        "ill 0.5625 0.5625 They agree",
    ],
)
def test_the_prose_quotes_what_is_printed(printed, figure):
    assert figure in printed


@pytest.fixture(scope="module")
def opened():
    return nb.widgets.screening()


@pytest.fixture
def explorer(opened):
    opened._on_reset(None)
    return opened


def move(explorer, *rates):
    for slider, rate in zip(explorer._control_box.children, rates, strict=True):
        slider.value = rate


def people_drawn(explorer):
    """For each panel, the size of each group: the ill first, and positives before negatives."""
    axes = explorer._picture.figure.axes
    return [[int(np.isnan(line.get_xdata()).sum()) for line in ax.lines] for ax in axes]


@pytest.mark.parametrize(
    ("rates", "quoted"),
    [
        ((0.02, 0.9, 0.05), 0.27),
        ((0.02, 1, 0.05), 0.29),
        ((0.02, 0.9, 0.01), 0.65),
        ((0.02, 0.9, 0.9), 0.02),
        ((0.2, 0.9, 0.05), 0.82),
    ],
)
def test_things_to_try(explorer, rates, quoted):
    move(explorer, *rates)
    assert explorer._numbers[0].probabilities["ill"] == pytest.approx(quoted, abs=0.005)


@pytest.mark.parametrize(
    ("rates", "drawn"),
    [
        ((0.02, 0.9, 0.05), [[18, 2, 49, 931], [18, 49]]),
        ((0.5, 1, 1), [[500, 0, 500, 0], [500, 500]]),
        ((0, 0.9, 0.001), [[0, 0, 1, 999], [0, 1]]),
    ],
)
def test_everyone_is_drawn_inside_the_picture(explorer, rates, drawn):
    move(explorer, *rates)
    assert people_drawn(explorer) == drawn
    for ax in explorer._picture.figure.axes:
        assert all(np.all(line.get_ydata() < max(ax.get_ylim())) for line in ax.lines)


def test_with_no_positives_the_explorer_says_why(explorer):
    move(explorer, 0, 0.9, 0)
    assert "Nobody tests positive" in explorer._picture.numbers
    assert people_drawn(explorer)[1] == [0, 0]


@pytest.mark.parametrize("rate", [90, -0.1, float("nan"), "90%"])
def test_a_rate_must_be_a_share(rate):
    with pytest.raises(ValueError, match="sensitivity must be from 0 to 1"):
        nb.widgets.screening(sensitivity=rate)
