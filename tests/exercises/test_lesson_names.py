"""Whatever an answer cell does to the lesson's names, the lesson keeps its numbers."""

import re
from pathlib import Path

import IPython
import nbformat
import pandas as pd
import pytest
from course import cells, names_of, shipped
from lesson_shell import fresh_shell, run
from prose import printed_by

from nbhelpers.exercises import solved
from nbhelpers.exercises._catalogue import LESSONS, exercises_of, find
from nbteach.lessons import build
from nbteach.lessons.notebook import SHOWING, assemble, role

pytestmark = pytest.mark.filterwarnings("ignore:The inplace keyword")

RELEASED = Path(__file__).parents[1] / "released" / "format-1" / "ann"
NOTE = "This cell changed"
VALUE, CHECK_VALUE = "# Exercise: high-roll\n", 'nb.check("high-roll", p_high_roll)'
FUNCTION, CHECK_FUNCTION = "# Exercise: dnorm\n", 'nb.check("dnorm", my_dnorm)'
TEACHING = """
import numpy as np, pandas as pd, nbhelpers as nb
from sklearn.naive_bayes import GaussianNB
K, prior, row = 3, {"a": [0.25]}, np.arange(3)
table = alias = pd.DataFrame({"u": [1.0, 2.0]})
model = GaussianNB().fit([[1], [2]], [0, 1])
def scaled(x):
    return K * x
"""
SHOW = "print(K, prior, row, table, alias is table, model.theta_, scaled(2), sum([1]), nb.__name__)"


@pytest.fixture
def shell():
    with fresh_shell() as shell:
        run(shell, TEACHING)
        yield shell


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("K = 4", "K"),
        ("K += 1", "K"),
        ("for K in range(9): pass", "K"),
        ("del prior", "prior"),
        ("prior['a'].append(1)", "prior"),
        ("mine = row; mine *= 2", "row"),
        ("table.drop(columns='u', inplace=True)", "table"),
        ("table.loc[0, 'u'] = 9", "table"),
        ("model.fit([[5], [7]], [0, 1])", "model"),
        ("def scaled(x): return 0", "scaled"),
        ("def go():\n    global K\n    K = 0\ngo()", "K"),
        ("nb = GaussianNB()", "nb"),
        ("sum = 3", "sum"),
        ("%time K = 4", "K"),
    ],
)
def test_the_lesson_gets_its_names_back_and_the_learner_is_told(shell, damage, named):
    before = run(shell, SHOW)
    for ending in ("p_high_roll = 1 / 3", "p_high_roll = 7", "1 / 0", "raise KeyboardInterrupt"):
        assert f"{NOTE} {named}." in run(shell, f"{VALUE}{damage}\n{ending}", may_fail=True)
        assert run(shell, SHOW) == before


def test_an_answer_that_only_reads_is_told_nothing_however_often_it_is_run(shell):
    for share in (0.5, 1 / 3):
        cell = f"import numpy as np\nmine = table['u'].sum() * {share}\np_high_roll = mine / K"
        assert run(shell, VALUE + cell) == ""
        assert run(shell, "print(mine)") == f"{3 * share}\n"
    assert run(shell, CHECK_VALUE).startswith("Correct.")


def test_an_answer_starts_from_the_lessons_values_each_time(shell):
    for _ in range(2):
        run(shell, VALUE + "K = K * 2\nrow += 1\np_high_roll = row[1] / scaled(1)")
        assert run(shell, CHECK_VALUE).startswith("Correct.")


def test_a_function_keeps_its_own_cells_names_wherever_it_is_called(shell):
    before = run(shell, SHOW)
    answer = """
K, later = 2, np.pi
def scaled(x):
    return x / K
def my_dnorm(x, mean, sd):
    prior["a"] = (x - mean) / sd
    return np.exp(-scaled(prior["a"] ** 2)) / sd / np.sqrt(K * later)
"""
    run(shell, FUNCTION + answer)
    run(shell, "later = 'the lesson comes to use this name too'")
    for _ in range(2):
        assert run(shell, CHECK_FUNCTION).startswith("Correct.")
        assert run(shell, "print(f'{my_dnorm(0, 0, 1):.4f}')") == "0.3989\n"
        assert run(shell, SHOW) == before


def test_a_class_keeps_its_own_cells_names(shell):
    answer = """# Exercise: log-normal-distribution
K = 1
class LogNormal(nb.Distribution):
    def estimate(self, x):
        return {"mean": np.log(x).mean(), "sd": np.log(x).std(ddof=K)}
    def log_likelihood(self, x, mean, sd):
        return np.log(nb.dnorm(np.log(x), mean, sd) / x)
"""
    run(shell, answer)
    assert run(shell, 'nb.check("log-normal-distribution", LogNormal)').startswith("Correct.")
    assert shell.user_ns["K"] == 3


def test_a_name_that_an_answer_had_first_becomes_the_lessons_when_the_lesson_sets_it(shell):
    for cell in (VALUE + "n = 5", "n = 5", FUNCTION + "n = 6"):
        run(shell, cell)
    assert shell.user_ns["n"] == 5


def test_an_answer_may_go_on_in_a_cell_of_the_learners_own(shell):
    run(shell, VALUE + "K = 6\np_high_roll = ...")
    run(shell, "row = 2\np_high_roll = row / K")
    assert run(shell, CHECK_VALUE).startswith("Correct.")
    assert run(shell, "print(K, row)") == "3 [0 1 2]\n"


def test_an_answer_cell_is_known_under_a_cell_magic(shell):
    run(shell, f"%%capture\n{VALUE}K = 6\np_high_roll = 2 / K")
    assert (shell.user_ns["K"], shell.user_ns["p_high_roll"]) == (3, 1 / 3)


@pytest.mark.skipif(IPython.version_info < (8, 3), reason="cells had no ids")
def test_an_answer_cell_whose_header_was_pasted_over_is_known_by_its_id(shell):
    run(shell, "K = 6\np_high_roll = 2 / K", cell_id="answer-high-roll")
    assert (shell.user_ns["K"], shell.user_ns["p_high_roll"]) == (3, 1 / 3)


@pytest.mark.parametrize("heading", ["", "# Exercise: one of my own\n"])
def test_other_cells_are_left_alone(shell, heading):
    assert run(shell, heading + "K = 4") == "" and shell.user_ns["K"] == 4


@pytest.mark.parametrize("earlier", ["...", "1 / 3"])
@pytest.mark.parametrize(("slip", "error"), [("2 /", "SyntaxError"), ("two / 6", "NameError")])
def test_a_check_does_not_mark_what_an_earlier_run_left(shell, earlier, slip, error):
    run(shell, f"{VALUE}p_high_roll = {earlier}")
    run(shell, f"{VALUE}p_high_roll = {slip}", may_fail=True)
    assert f"Not yet. Your answer's cell stopped with {error}" in run(shell, CHECK_VALUE)
    run(shell, f"{VALUE}p_high_roll = 2 / 6")
    assert run(shell, CHECK_VALUE).startswith("Correct.")


def test_a_released_notebook_reaches_its_score_in_a_kernel_without_metadata():
    notebook = nbformat.read(RELEASED / "02-counting-nodal.ipynb", as_version=4)
    showing = ("nb.show(", "nb.explore(")
    notebook.cells = [cell for cell in notebook.cells if not any(s in cell.source for s in showing)]
    for cell in notebook.cells:
        cell.metadata = {}
        if cell.source.startswith("# Exercise: younger-patient"):
            cell.source = """# Exercise: younger-patient
likelihood = absent["aged"] * present["stage"] * absent["acid"]
table = pd.DataFrame({"prior": prior, "likelihood": likelihood})
table["product"] = prior * likelihood
evidence = table["product"].sum()
table["posterior"] = table["product"] / evidence
p_younger_involved = table.loc[1, "posterior"]"""
    shown = str([cell.get("outputs") for cell in build.run(notebook).cells])
    assert f"{NOTE} evidence, likelihood, table." in shown
    assert "involved 0.606883" in shown and "Score so far: 10 of 10" in shown


SPOIL_IN_PLACE = """
def spoil(value):
    import numpy, pandas, sklearn.base
    if isinstance(value, list | dict | set):
        value.clear()
    elif isinstance(value, pandas.DataFrame | pandas.Series):
        value.drop(value.index[:1], inplace=True)
    elif isinstance(value, numpy.ndarray) and value.flags.writeable:
        value[...] = numpy.zeros_like(value)
    elif isinstance(value, numpy.random.Generator):
        value.random()
    elif isinstance(value, sklearn.base.BaseEstimator):
        vars(value).clear()
"""


def names_set_by(*cells):
    return {name for cell in cells for name in names_of(cell)[0]} - {"_"}


def answer_carelessly(shell, cell, taught, ever_set):
    header, names = cell.source.partition("\n")[0], shell.user_ns
    lessons = {name: names[name] for name in taught}
    for name in lessons:
        for damage in (f"{name} = 2", f"del {name}\n1 / 0"):
            run(shell, f"{header}\n{damage}", may_fail=True)
            assert all(names[each] is value for each, value in lessons.items()), damage
    spoilt = "\n".join(f"spoil({name})" for name in lessons)
    run(shell, f"{header}\n{SPOIL_IN_PLACE}\n{spoilt}")
    # Last, the right answer, in a cell that first takes every name the lesson has yet to set.
    taken = "".join(f"{name} = 2\n" for name in ever_set - lessons.keys())
    is_function = find(cell.metadata.nbhelpers.exercise)[1].trials
    after = "" if is_function else "".join(f"\n{name} = 2" for name in lessons)
    run(shell, f"{taken}{cell.source}{after}")


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_rebinding_each_name_in_each_answer_cell_changes_nothing(lesson, capsys):
    """Each teaching cell still prints what is stored in the lesson, which nbval tests."""
    solution = assemble(lesson, solved)
    ever_set = names_set_by(*cells(solution, "lesson", *SHOWING))
    total = sum(exercise.points for exercise in exercises_of(lesson))
    taught, tried = set(), 0
    as_in_a_kernel = pd.option_context("display.max_columns", 20)
    with fresh_shell() as shell, as_in_a_kernel:
        for cell, stored in zip(solution.cells, shipped(lesson).cells, strict=True):
            if role(cell) == "lesson":
                printed = re.sub(r"Out\[\d+\]:", "", run(shell, cell.source))
                if "nbval-ignore-output" not in cell.metadata.get("tags", []):
                    assert printed.split() == printed_by(stored).split(), cell.source
                taught = (taught | names_set_by(cell)) & shell.user_ns.keys()
            elif role(cell) == "answer":
                answer_carelessly(shell, cell, taught, ever_set)
                model_answer = cell.source
                tried += len(taught)
            elif role(cell) == "check":
                assert "Correct." in run(shell, cell.source), cell.source
                assert NOTE not in run(shell, model_answer), "It takes a name of the lesson's."
            elif role(cell) == "score":
                assert f"Score so far: {total} of {total}" in run(shell, cell.source)
    with capsys.disabled():
        print(f"\n{lesson}: {tried} pairs of a name and an answer cell")
