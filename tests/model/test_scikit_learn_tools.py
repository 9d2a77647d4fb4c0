"""NaiveBayes is a scikit-learn classifier."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_html_repr
from sklearn.utils.estimator_checks import parametrize_with_checks

import nbhelpers as nb

penguins = nb.load("penguins")
X, y = penguins.drop(columns=["species", "year"]), penguins.species
numbers = X.select_dtypes("number")


@pytest.mark.filterwarnings("ignore::UserWarning")
@parametrize_with_checks([nb.NaiveBayes()])
def test_estimator_checks(estimator, check):
    """None is excused. The array API check skips itself unless SciPy is set up for it."""
    check(estimator)


def test_clone_and_pickle_keep_the_model():
    model = nb.NaiveBayes({"body_mass_g": nb.Kernel(), "sex": nb.Categorical(1)}).fit(X, y)
    for copy in (clone(model).fit(X, y), pickle.loads(pickle.dumps(model))):
        assert (copy.predict_proba(X) == model.predict_proba(X)).all()


def test_one_distribution_can_serve_two_models():
    shared = nb.Categorical(laplace=1)
    first = nb.NaiveBayes(shared).fit(X[["island"]], y)
    before = first.predict_proba(X)
    nb.NaiveBayes(shared).fit(X[["sex"]], y)
    assert (first.predict_proba(X) == before).all()


def test_pipelines():
    scaled = make_pipeline(StandardScaler(), nb.NaiveBayes()).fit(numbers, y)
    plain = nb.NaiveBayes().fit(numbers, y)
    assert scaled.predict_proba(numbers) == pytest.approx(plain.predict_proba(numbers))
    assert "NaiveBayes" in estimator_html_repr(scaled)
    texts = ["win money", "free money", "lunch today", "see you today"]
    words = make_pipeline(CountVectorizer(), nb.NaiveBayes()).fit(texts, ["spam"] * 2 + ["ham"] * 2)
    assert words.predict(["money", "today"]).tolist() == ["spam", "ham"]


def test_cross_validation_and_calibration_take_mixed_columns():
    assert cross_val_score(nb.NaiveBayes(), X, y, error_score="raise").mean() > 0.95
    assert CalibratedClassifierCV(nb.NaiveBayes()).fit(X, y).score(X, y) > 0.95


@pytest.mark.parametrize(
    ("start", "columns", "setting", "sound", "absurd"),
    [
        (nb.Categorical(), ["island", "sex"], "distributions__laplace", 1, 1e6),
        (nb.Kernel(), list(numbers), "distributions__bandwidth", "nrd0", 1e6),
        (None, list(numbers), "distributions", nb.Gaussian(), nb.Binned(laplace=1e6)),
    ],
)
def test_grid_search(start, columns, setting, sound, absurd):
    search = GridSearchCV(nb.NaiveBayes(start), {setting: [absurd, sound]}, error_score="raise")
    assert search.fit(X[columns], y).best_index_ == 1


@pytest.mark.parametrize(
    "convert",
    [
        lambda table: table.convert_dtypes(),
        lambda table: table.astype(object),
        lambda table: table.astype({"species": "category", "island": "category", "sex": "string"}),
    ],
)
def test_pandas_dtypes_give_the_same_model(convert):
    table = convert(penguins)
    model = nb.NaiveBayes().fit(table[X.columns], table.species)
    expected = nb.NaiveBayes().fit(X, y).predict_proba(X)
    assert model.predict_proba(table) == pytest.approx(expected)
    assert model.explain(table[X.columns].iloc[[3]]).posterior.tolist() == pytest.approx(
        expected[3]
    )


def test_lists_keep_each_columns_type():
    model = nb.NaiveBayes().fit(X.to_numpy().tolist(), y.tolist())
    assert model.predict_proba(X) == pytest.approx(nb.NaiveBayes().fit(X, y).predict_proba(X))


def test_whole_number_labels_stay_whole():
    labels = pd.Series([3, 3, 10, 10, None], dtype="Int64")
    with pytest.warns(UserWarning, match="1 row is left out"):
        model = nb.NaiveBayes().fit([[1.5], [2], [7], [9], [4]], labels)
    assert model.classes_.tolist() == [3, 10] and model.classes_.dtype.kind == "i"


@pytest.mark.parametrize("family", [nb.Multinomial, nb.Bernoulli])
def test_sparse_counts_are_never_made_dense(family):
    """Dense, this matrix would take 160 GB."""
    rows = np.arange(400_000)
    counts = sparse.csr_array((np.ones(len(rows)), (rows, rows % 50_000)))
    assert nb.NaiveBayes(family()).fit(counts, rows % 2).score(counts, rows % 2) == 1


def test_a_sparse_table_keeps_its_words():
    counts = sparse.csr_matrix([[2, 0], [1, 0], [0, 3], [1, 1]])
    table = pd.DataFrame.sparse.from_spmatrix(counts, columns=["free", "lunch"])
    model = nb.NaiveBayes().fit(table, list("aabb"))
    assert model.tables_["free"].probability.tolist() == pytest.approx([4 / 5, 2 / 7])
    assert (model.predict_proba(table[["lunch", "free"]]) == model.predict_proba(counts)).all()
