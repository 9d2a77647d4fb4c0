"""The spam data, the figures that lesson 6 quotes, and its explorer."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import BernoulliNB, MultinomialNB

import nbhelpers as nb
from nbhelpers._paths import DATA, NOTEBOOKS

QUERY = "Free money! Free lunch, anyone?"


@pytest.fixture(scope="module")
def shown():
    cells = nbformat.read(NOTEBOOKS / "06-words-and-spam.ipynb", as_version=4).cells
    outputs = [out for cell in cells for out in cell.get("outputs", [])]
    texts = [out.get("text") or out.data.get("text/plain", "") for out in outputs]
    return " ".join(" ".join(texts).split())


@pytest.fixture(scope="module")
def mails():
    X = nb.load("spam")
    y = X.pop("Label")
    return X, y, sparse.csr_array(X.to_numpy())


@pytest.fixture(scope="module")
def explorer(mails):
    return nb.widgets.message(*mails[:2], QUERY)


def p_spam(explorer, text, kind="multinomial"):
    box, model = explorer.children[0].children
    box.value, model.label = text, kind
    return explorer._numbers[0].probabilities["spam"]


def test_the_data_are_small_counts_of_plain_words(mails):
    X, y, _ = mails
    assert X.shape == (6046, 2000) and y.value_counts().to_dict() == {"ham": 4150, "spam": 1896}
    assert X.columns.str.fullmatch("[a-z']+").all()
    assert not {"sex", "porn", "john", "http", "nbsp", "font"} & set(X.columns)
    assert (DATA / "spam.npz").stat().st_size < 1e6


@pytest.mark.parametrize(
    "figure",
    [
        "spam 0.7416341 0.7416341",
        "ham 0.5714 0.0741 0.0423 0.5071",  # absent words forgotten
        "spam 0.6161078 0.6161078",
        "BernoulliNB() 0.333",
        "31.4% of them spam",
        "multinomial 0.957 Bernoulli 0.928",
        "136 0.929 0.935",  # ham lost, precision and recall
        "1000 1701 49 0.971 0.871",
        "85 0.953 0.914",
        "plain counts 0.957 0.929 0.935 no stop words 0.950 0.922 0.919",
        "tf-idf 0.956 0.951 0.907",
    ],
)
def test_quoted_figure_is_shown(shown, figure):
    assert figure in shown


def test_figures_read_from_the_pictures(mails):
    X, y, counts = mails
    ham, spam = MultinomialNB().fit(counts, y).feature_log_prob_
    in_order = X.columns[np.argsort(spam - ham)].tolist()
    assert in_order[:4] == ["kernel", "folder", "bug", "blog"]
    assert in_order[-4:] == ["mailings", "lenders", "refinance", "mortgage"]

    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    multinomial, bernoulli = (
        cross_val_predict(kind, counts, y, cv=folds) != y
        for kind in (MultinomialNB(), BernoulliNB())
    )
    assert multinomial.groupby(y).sum().tolist() == [136, 124]
    assert bernoulli.groupby(y).sum().tolist() == [127, 309]
    for end in (counts.sum(axis=1) < 25, counts.sum(axis=1) >= 400):
        assert bernoulli[end].mean() > multinomial[end].mean() + 0.03

    ham_words, spam_words = pd.Series((counts > 0).sum(axis=1)).groupby(y).mean()
    assert spam_words > ham_words
    short, long = counts.sum(axis=1) < 25, counts.sum(axis=1) >= 400
    assert bernoulli[short & (y == "spam")].mean() > 0.95
    assert not bernoulli[short & (y == "ham")].any()
    assert bernoulli[long & (y == "ham")].mean() > 0.2


def test_a_rounded_precision_is_called_close():
    assert "close" in nb.check("precision-and-recall", {"precision": 0.94, "recall": 0.75}).message


def test_things_to_try(explorer):
    assert p_spam(explorer, QUERY) > 0.98 and "'lunch'" in explorer._numbers[1]
    assert p_spam(explorer, f"{QUERY} I wrote the patch yesterday") < 0.01
    assert p_spam(explorer, "free " * 5) > 0.99 > p_spam(explorer, "free")
    assert (
        p_spam(explorer, "free " * 5, "Bernoulli") == p_spam(explorer, "free", "Bernoulli") < 0.01
    )
    assert p_spam(explorer, "this is not spam") == p_spam(explorer, "is this spam? not")


@pytest.mark.parametrize(
    ("kind", "library"), [("multinomial", MultinomialNB()), ("Bernoulli", BernoulliNB())]
)
def test_explorer_bars_add_up_to_the_library_log_odds(explorer, mails, kind, library):
    X, y, counts = mails
    row = X.iloc[0]
    p_spam(explorer, " ".join(row.index.repeat(row)).upper().replace("'", "’"), kind)
    ham, spam = library.fit(counts, y).predict_joint_log_proba(counts[[0]])[0]
    total = explorer._picture.figure.axes[0].collections[0].get_paths()[-1]
    assert total.vertices[1, 0] == pytest.approx(spam - ham)


def test_typed_text_stays_text(explorer):
    prior = p_spam(explorer, "")
    assert prior == pytest.approx(1896 / 6046)
    assert p_spam(explorer, "<img src=x> $\\frac{$ café") == prior
    assert "<img" not in explorer._picture.numbers and "café" in explorer._picture.numbers


def test_explorer_needs_words_and_two_classes():
    counts = pd.DataFrame({"tea": [1, 0, 2], "cake": [0, 1, 1]})
    with pytest.raises(ValueError, match="two classes"):
        nb.widgets.message(counts, ["a", "b", "c"])
    with pytest.raises(ValueError, match="words as its column names"):
        nb.widgets.message(counts.to_numpy(), ["a", "b", "b"])
