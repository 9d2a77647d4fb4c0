"""What must hold on any data."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nbhelpers as nb

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)

DISTRIBUTIONS = {
    "bell": nb.Gaussian(),
    "bumps": nb.Kernel(),
    "skewed": nb.PowerGaussian(power=0.3),
    "binned": nb.Binned(4),
    "colour": nb.Categorical(laplace=0.5),
    "events": nb.Poisson(laplace=1),
    **{word: nb.Multinomial() for word in ("free", "money")},
    **{word: nb.Bernoulli() for word in ("dear", "sir")},
}


@st.composite
def tables(draw):
    """Every kind of column, with ties, missing cells and classes as small as one row."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    sizes = draw(st.lists(st.integers(1, 12), min_size=2, max_size=4))
    y = np.arange(len(sizes)).repeat(sizes)
    columns = list(DISTRIBUTIONS)
    X = pd.DataFrame(rng.poisson(2, (len(y), len(columns))), columns=columns, dtype=float)
    X[columns[:4]] = rng.normal(y[:, None], 2, (len(y), 4)).round(draw(st.integers(0, 3)))
    X["colour"] = rng.choice(["red", "green", "blue"], len(y))
    return X.mask(rng.random(X.shape) < draw(st.sampled_from([0, 0.2]))), y


def posterior(X, y, query):
    return nb.NaiveBayes({c: DISTRIBUTIONS[c] for c in X}).fit(X, y).predict_proba(query)


@seeded
@given(tables())
def test_posteriors_sum_to_one_and_explain_gives_the_same(table):
    X, y = table
    model = nb.NaiveBayes(DISTRIBUTIONS).fit(X, y)
    posteriors, steps = model.predict_proba(X), model.explain(X.iloc[-1])
    assert (posteriors >= 0).all() and posteriors.sum(axis=1) == pytest.approx(1)
    assert steps.posterior.tolist() == pytest.approx(posteriors[-1])
    assert steps.joint.tolist() == pytest.approx(list(steps.prior * steps.likelihoods.prod(axis=1)))
    assert f"Prediction: {model.predict(X)[-1]}" in str(steps)


@seeded
@given(tables(), st.randoms(use_true_random=False))
def test_row_and_column_order_do_not_matter(table, random):
    X, y = table
    rows, columns = random.sample(range(len(X)), len(X)), random.sample(list(X), X.shape[1])
    assert posterior(X.iloc[rows][columns], y[rows], X) == pytest.approx(posterior(X, y, X))


@seeded
@given(tables(), st.floats(-100, 100), st.floats(-1000, 1000))
def test_a_measurements_units_do_not_matter(table, exponent, origin):
    X, y = table
    X = X[["bell", "bumps", "binned"]]
    converted = (X + origin) * 10**exponent
    assert posterior(converted, y, converted) == pytest.approx(posterior(X, y, X), abs=1e-6)


@seeded
@given(tables(), st.floats(0.001, 50))
def test_every_smoothed_table_sums_to_one(table, alpha):
    X, y = table
    X = X.fillna({"colour": "red", "binned": 0})
    X.loc[[0, 1], "binned"] = [-50, 50]
    chosen = {"colour": nb.Categorical(alpha), "binned": nb.Binned(3, alpha, "uniform")}
    chosen |= {word: nb.Multinomial(alpha) for word in ("free", "money", "dear")}
    tables = nb.NaiveBayes(chosen).fit(X[list(chosen)], y).tables_
    words = pd.concat([tables[word] for word in ("free", "money", "dear")], axis=1)
    for probabilities in (tables["colour"], tables["binned"], words):
        assert probabilities.sum(axis=1).tolist() == pytest.approx([1] * len(set(y)))


@seeded
@given(st.floats(0.001, 50))
def test_bernoulli_sums_to_one_over_all_documents(alpha):
    model = nb.NaiveBayes(nb.Bernoulli(alpha)).fit([[2, 0], [1, 1], [0, 0], [0, 4]], [*"aabb"])
    total = sum(model.explain([i, j]).likelihoods.prod(axis=1) for i in (0, 1) for j in (0, 1))
    assert total.tolist() == pytest.approx([1, 1])


@seeded
@given(st.integers(0, 2**32), st.floats(-9, 9), st.sampled_from([0, 1e3, 1e9, -1e6]))
def test_the_search_for_a_power_keeps_the_classes_apart(seed, exponent, origin):
    y = np.repeat([0, 1], 20)
    x = (np.random.default_rng(seed).normal(20 + 12 * y) + origin) * 10**exponent
    model = nb.NaiveBayes(nb.PowerGaussian()).fit(x[:, None], y)
    assert model.score(x[:, None], y) == 1
