"""Agreement with scikit-learn, SciPy and R, on every row, to a relative 1e-9."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from scipy.special import softmax
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, PowerTransformer

import nbhelpers as nb

MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


def data(name):
    table = nb.load(name)
    if name == "nodal":
        return table[["aged", "stage", "acid"]], table.r
    if name == "penguins":
        table = table[[*MEASUREMENTS, "sex"]].dropna()
    return table.iloc[:, :-1], table.iloc[:, -1]


def ours(distributions, X, y, priors=None):
    return nb.NaiveBayes(distributions, priors).fit(X, y).predict_proba(X)


def assert_same(hand, library, rtol=1e-9, atol=1e-300):
    np.testing.assert_allclose(hand, library, rtol=rtol, atol=atol, equal_nan=False)


def test_dnorm_is_scipys():
    x = np.linspace(-9, 20, 59)
    assert_same(nb.dnorm(x, mean=6.588, sd=0.636), stats.norm.pdf(x, 6.588, 0.636))
    assert_same(nb.dnorm([0, 1]), stats.norm.pdf([0, 1]))
    with pytest.raises(ValueError, match="sd must be above 0"):
        nb.dnorm(1, 0, 0)


@pytest.mark.parametrize(
    ("name", "distribution", "peer"),
    [
        ("nodal", None, CategoricalNB(alpha=0)),
        ("nodal", None, BernoulliNB(alpha=0)),
        ("nodal", nb.Categorical(laplace=1), CategoricalNB()),
        ("iris", nb.Gaussian(ddof=0), GaussianNB(var_smoothing=0)),
        ("penguins", nb.Gaussian(ddof=0), GaussianNB(var_smoothing=0)),
        ("breast_cancer", nb.Gaussian(ddof=0), GaussianNB(var_smoothing=0)),
    ],
)
def test_scikit_learn(name, distribution, peer):
    X, y = data(name)
    assert_same(ours(distribution, X, y), peer.fit(X, y).predict_proba(X))


@pytest.mark.parametrize("alpha", [1, 0.1])
@pytest.mark.parametrize(
    ("family", "peer"), [(nb.Multinomial, MultinomialNB), (nb.Bernoulli, BernoulliNB)]
)
def test_word_counts(family, peer, alpha):
    table, y = data("spam")
    X = sparse.csr_array(table.to_numpy())
    expected = peer(alpha=alpha).fit(X, y).predict_proba(X)
    assert_same(ours(family(alpha), X, y), expected)
    model = nb.NaiveBayes(family(alpha)).fit(table, y)
    assert_same(model.explain(table.iloc[17]).posterior, expected[17])


@pytest.mark.parametrize("strategy", ["quantile", "uniform"])
def test_bins(strategy):
    X, y = data("breast_cancer")
    bins = KBinsDiscretizer(
        8, encode="ordinal", strategy=strategy, quantile_method="averaged_inverted_cdf"
    )
    expected = make_pipeline(bins, CategoricalNB()).fit(X, y).predict_proba(X)
    assert_same(ours(nb.Binned(8, strategy=strategy), X, y), expected)


@pytest.mark.parametrize(
    ("name", "method", "shift"),
    [("breast_cancer", "yeo-johnson", 0), ("iris", "yeo-johnson", -3), ("iris", "box-cox", 0)],
)
def test_power_transforms(name, method, shift):
    X, y = data(name)
    X += shift
    pipeline = make_pipeline(PowerTransformer(method), GaussianNB(var_smoothing=0)).fit(X, y)
    powers = dict(zip(X, pipeline[0].lambdas_, strict=True))
    given = {column: nb.PowerGaussian(power, method, ddof=0) for column, power in powers.items()}
    assert_same(ours(given, X, y), pipeline.predict_proba(X))

    # A flat maximum can be placed only to about the square root of the rounding error.
    model = nb.NaiveBayes(nb.PowerGaussian(method=method, ddof=0)).fit(X, y)
    found = [model.tables_[column].power.iloc[0] for column in X]
    assert_same(found, pipeline[0].lambdas_, rtol=1e-5, atol=1e-5)
    assert_same(model.predict_proba(X), pipeline.predict_proba(X), atol=1e-6)


@pytest.mark.parametrize("name", ["iris", "penguins"])
@pytest.mark.parametrize("bandwidth", ["scott", "silverman", 0.7])
def test_scipys_kernel_density(name, bandwidth):
    X, y = data(name)

    def log_density(points, x):
        factor = bandwidth if isinstance(bandwidth, str) else bandwidth / points.std()
        return stats.gaussian_kde(points, factor).logpdf(x)

    logs = [
        np.log(len(rows) / len(X)) + sum(log_density(rows[column], X[column]) for column in X)
        for _, rows in X.groupby(y)
    ]
    assert_same(ours(nb.Kernel(bandwidth), X, y), softmax(logs, axis=0).T)


@pytest.mark.parametrize(
    ("name", "distribution", "answer"),
    [
        ("nodal", None, "nodal_all"),
        ("nodal", nb.Categorical(laplace=1), "nodal_laplace"),
        ("iris", None, "iris_all"),
        ("penguins", None, "penguins_gaussian"),
        ("penguins", None, "penguins_usekernel_ignored"),
    ],
)
def test_e1071(name, distribution, answer):
    assert_same(ours(distribution, *data(name)), nb.r_answer(answer))


def test_e1071_on_held_out_rows():
    (X, y), train = data("iris"), nb.load("iris_split").part == "train"
    assert y[train].value_counts().tolist() == [35] * 3
    model = nb.NaiveBayes().fit(X[train], y[train])
    assert_same(model.predict_proba(X[~train]), nb.r_answer("iris_test"))
    assert_same(model.tables_["Petal.Length"], nb.r_answer("iris_train_petal_length"))


def test_e1071_with_mixed_columns_and_missing_values():
    penguins = nb.load("penguins")
    smoothed = dict.fromkeys(["island", "sex"], nb.Categorical(laplace=1))
    X = penguins[["island", *MEASUREMENTS, "sex"]]
    assert_same(ours(smoothed, X, penguins.species), nb.r_answer("penguins_mixed"))


def test_naivebayes_priors_and_poisson():
    priors = {"virginica": 0.2, "setosa": 0.1, "versicolor": 0.7}
    assert_same(ours(None, *data("iris"), priors), nb.r_answer("iris_expert_priors"))
    looms = nb.load("warpbreaks")
    posterior = pd.DataFrame(ours(nb.Poisson(), looms[["breaks"]], looms.tension), columns=[*"HLM"])
    assert_same(posterior, nb.r_answer("warpbreaks_poisson")[[*"HLM"]])


def test_naivebayes_word_counts():
    X, y = data("iris")
    counts = np.floor(X)
    assert_same(ours(nb.Multinomial(), counts, y), nb.r_answer("counts_multinomial"))
    assert_same(ours(nb.Bernoulli(), counts > 2, y), nb.r_answer("counts_bernoulli"))


def test_naivebayes_kernels_within_its_grid_error():
    X, y = data("penguins")
    model = nb.NaiveBayes(nb.Kernel()).fit(X, y)
    bandwidths = pd.DataFrame({column: model.tables_[column].bandwidth for column in X})
    assert_same(bandwidths, nb.r_answer("penguins_bandwidths"))
    assert_same(model.predict_proba(X), nb.r_answer("penguins_kernel"), atol=2e-3)


def test_diagnostics_are_made_within_each_class():
    X, y = data("iris")
    setosa = X.loc[y == "setosa", "Petal.Width"]
    row = nb.normality(X, y).loc["Petal.Width", "setosa"]
    assert row.tolist() == pytest.approx([50, stats.skew(setosa), *stats.shapiro(setosa)])
    pooled = sum(rows.cov() for _, rows in X.groupby(y))
    expected = pooled / np.sqrt(np.outer(np.diag(pooled), np.diag(pooled)))
    assert_same(nb.within_class_correlation(X, y), expected)
