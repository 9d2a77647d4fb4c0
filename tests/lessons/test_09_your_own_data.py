"""Lesson 9's prose holds for the penguins, and the lesson works when its one line is changed."""

import re

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

import nbhelpers as nb
from nbhelpers._paths import NOTEBOOKS
from nbhelpers.course._notebook import assemble, role
from nbhelpers.exercises._catalogue import exercises_of
from nbhelpers.exercises._source import solved

LESSON = "09-your-own-data"
THE_LINE = 'table, target = nb.load("penguins"), "species"'


def sources(*roles):
    return [cell.source for cell in assemble(LESSON, solved).cells if role(cell) in roles]


def run_on(path, target):
    """The names that the teaching cells define, with the lesson pointed at a file."""
    code, names = "\n".join(sources("lesson")), {}
    assert code.count(THE_LINE) == 1
    exec(code.replace(THE_LINE, f"table, target = nb.read_table({str(path)!r}), {target!r}"), names)
    return names


def test_the_figures_in_the_prose_are_in_the_outputs():
    notebook = nbformat.read(NOTEBOOKS / f"{LESSON}.ipynb", as_version=4)
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    shown = "".join(out.get("text") or out.data.get("text/plain", "") for out in outputs)
    for figure in (
        "Using 7 of the 7",
        "from the row number: 0.994",
        "from a shuffled row number: 0.436",
        "by hand:         0.580",
        "from two models: 0.750",
        "Naive Bayes: 0.712\nalways no: 0.849",
        "with bells: 0.965 (83 of 86)",
        "The majority class: 0.442",
        "standard error of 0.020, the model is ahead",
        "'year': Categorical(laplace=1)",
        "True class: Adelie",
        "0.502505",
        "Prediction: Chinstrap",
    ):
        assert figure in shown


def test_the_things_to_try_come_out_as_stated():
    penguins = nb.load("penguins")
    train, test = train_test_split(penguins, stratify=penguins["species"], random_state=0)
    smoothed = dict.fromkeys(["island", "sex", "year"], nb.Categorical(laplace=1))
    model = nb.NaiveBayes(smoothed).fit(train.drop(columns="species"), train["species"])
    row = test.iloc[model.predict_proba(test).max(axis=1).argmin()].to_dict()

    def moved(**changes):
        return model.explain(row | changes).posterior

    assert (row["island"], row["bill_length_mm"]) == ("Torgersen", 46)
    assert moved(bill_length_mm=45)["Adelie"] == pytest.approx(0.79, abs=0.005)
    assert moved(island="Dream")["Chinstrap"] == pytest.approx(0.98, abs=0.005)
    assert moved(bill_depth_mm=15, flipper_length_mm=215).idxmax() == "Gentoo"


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_untidy_file_gets_a_model_and_is_told_what_was_left_out(tmp_path, capsys):
    iris = nb.load("iris").assign(
        Id=range(150),
        seen=pd.date_range("2024-01-01", periods=150),
        height=[*np.arange(149.0), "tall"],
    )
    iris.loc[0, "Species"], iris.loc[1, "Species"], iris.loc[2, "Sepal.Width"] = "rare", None, None
    iris.to_csv(tmp_path / "mine.csv", sep=";", decimal=",", index=False)
    names = run_on(tmp_path / "mine.csv", "Species")
    printed = capsys.readouterr().out
    assert all(f"Left out: {column!r}" in printed for column in ("Id", "seen", "height"))
    assert "no class: 1" in printed and "their rows: {'rare': 1}" in printed
    assert names["features"] == list(iris)[:4]
    assert names["accuracy"] > 0.85 and names["baseline"] < 0.4


def test_a_tiny_table_gets_no_verdict_and_keeps_its_own_year(tmp_path, capsys):
    years = [*range(1950, 1964, 2), *range(2000, 2014, 2)]
    pd.DataFrame({"year": years, "era": ["old"] * 7 + ["new"] * 7}).to_csv(
        tmp_path / "mine.csv", index=False
    )
    names = run_on(tmp_path / "mine.csv", "era")
    assert names["overruled"] == {} and names["accuracy"] == 1
    assert "too few test rows" in capsys.readouterr().out


def test_the_lines_that_mend_a_column_work():
    (example,) = re.findall(r"```python\n(.*?)```", "\n".join(sources("text")), re.DOTALL)
    table = pd.DataFrame(
        {"sex": ["Male ", "male"], "date": ["01.03.2024", "13.04.2024"], "mass": [3, 5]}
    )
    exec(example, {"pd": pd, "table": table})
    mended = table[["sex", "month", "size"]].to_numpy().tolist()
    assert mended == [["male", "March", "light"], ["male", "April", "heavy"]]


def test_a_continuous_target_stops_with_advice(tmp_path):
    nb.load("iris").to_csv(tmp_path / "mine.csv", index=False)
    with pytest.raises(ValueError, match="'Petal.Width' looks continuous.*pd.cut"):
        run_on(tmp_path / "mine.csv", "Petal.Width")


def test_the_exercises_need_only_the_imports():
    names = {}
    exec("\n".join([sources("lesson")[0], *sources("answer")]), names)
    assert all(nb.check(exercise.id, names[exercise.variable]) for exercise in exercises_of(LESSON))
