"""A learner's distribution needs no change to the package."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import softmax

import nbhelpers as nb

WAITS, CLASSES = pd.DataFrame({"wait": [1, 2, 3, np.nan, 4, 8]}), list("aaaabb")


class Exponential(nb.Distribution):
    def estimate(self, x):
        return {"rate": 1 / x.mean()}

    def log_likelihood(self, x, rate):
        return np.where(x >= 0, np.log(rate) - rate * x, -np.inf)


class TotalLength(nb.Distribution):
    whole_matrix = True

    def estimate(self, x):
        return {"rate": x.sum(axis=1).mean()}

    def log_likelihood(self, x, rate):
        return stats.poisson.logpmf(x.sum(axis=1), rate)


def test_a_column_distribution():
    model = nb.NaiveBayes(Exponential()).fit(WAITS, CLASSES)
    expected = softmax(np.log([4, 2]) + stats.expon.logpdf(3, scale=[2, 6]))
    assert model.predict_proba([[3]])[0] == pytest.approx(expected)
    assert model.tables_["wait"].rate.tolist() == pytest.approx([1 / 2, 1 / 6])
    assert "Exponential(3, rate=0.5) = 0.1116" in str(model.explain([3]))


def test_a_matrix_distribution():
    model = nb.NaiveBayes(TotalLength()).fit([[1, 0], [1, 2], [3, 3], [2, 4]], list("aabb"))
    expected = softmax(stats.poisson.logpmf(4, [2, 6]))
    assert model.predict_proba([[1, 3]])[0] == pytest.approx(expected)
    assert model.explain([1, 3]).posterior.tolist() == pytest.approx(expected)
    assert "TotalLength" in str(model)


@pytest.mark.parametrize(
    ("method", "slip", "message"),
    [
        ("estimate", lambda self, x: 1 / x.mean(), "must return a dict"),
        ("log_likelihood", lambda self, x, rate: rate, "one number a row"),
        ("log_likelihood", lambda self, x, rate: np.log(-x), "'wait'.*NaN or infinite"),
        ("log_likelihood", lambda self, x, rate: x / 0, "'wait'.*NaN or infinite"),
    ],
)
def test_a_slip_is_pointed_out(method, slip, message):
    faulty = type("Faulty", (Exponential,), {method: slip})
    with pytest.raises(ValueError, match=message):
        nb.NaiveBayes(faulty()).fit(WAITS, CLASSES).predict([[3]])
