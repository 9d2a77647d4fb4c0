"""Which view an explorer gets, and the plain view's controls."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import ipywidgets
import psutil
import pytest
from IPython.utils.capture import capture_output
from lesson_shell import fresh_shell
from test_explorers import ARGUMENTS, PETALS, explore

import nbhelpers as nb
from nbhelpers.widgets._views._choosing import SETTING, best_view

PROGRAMS = Path(sys.executable).parent
KERNEL_LAUNCHER = [sys.executable, "-m", "ipykernel_launcher"]
ANOTHER_JUPYTER = [psutil.__file__, "-m", "jupyterlab"]  # any file outside PROGRAMS


@pytest.fixture
def displayed(monkeypatch):
    def outputs_of(explorer, view):
        monkeypatch.setenv(SETTING, view)
        with capture_output() as captured:
            explorer._ipython_display_()
        return captured.outputs

    with fresh_shell():
        yield outputs_of


def inputs(explorer, label):
    (row,) = (row for row in explorer._view._rows if row.form["label"] == label)
    return SimpleNamespace(**row._fields, pixels=row._pixels)


def press(explorer, text):
    widgets = [explorer._view._box]
    for widget in widgets:
        widgets += getattr(widget, "children", [])
    next(w for w in widgets if isinstance(w, ipywidgets.Button) and w.description == text).click()


@pytest.mark.parametrize(
    ("parents", "view"),
    [
        ([[sys.executable, "-m", "jupyterlab"]], "FullView"),
        ([[psutil.__file__, str(next(PROGRAMS.glob("pytest*")))]], "FullView"),
        ([KERNEL_LAUNCHER, [sys.executable, "-m", "jupyterlab"]], "FullView"),
        ([ANOTHER_JUPYTER], "PlainView"),
        ([KERNEL_LAUNCHER, ANOTHER_JUPYTER, [sys.executable]], "PlainView"),
        ([], "PlainView"),
    ],
)
def test_the_full_view_needs_a_jupyter_from_the_kernels_environment(monkeypatch, parents, view):
    processes = [SimpleNamespace(cmdline=words.copy, cwd=Path.cwd) for words in parents]
    monkeypatch.setattr(psutil.Process, "parents", lambda _: processes)
    monkeypatch.delenv(SETTING, raising=False)
    assert best_view().__name__ == view


def test_a_misspelt_setting_is_refused(monkeypatch):
    monkeypatch.setenv(SETTING, "fancy")
    with pytest.raises(ValueError, match='"full" or "plain"'):
        best_view()


@pytest.mark.parametrize("view", ["full", "plain"])
def test_the_display_holds_a_still_picture_a_reminder_and_a_widget(displayed, view):
    picture, reminder, widget = displayed(nb.widgets.belief(), view)
    assert "image/png" in picture.data and "application/vnd.jupyter.widget-view+json" in widget.data
    assert picture.data["text/plain"] == picture.metadata["image/png"]["alt"]
    assert "run this cell again" in reminder.data["text/html"]


def test_the_full_view_is_whole_in_its_first_message(displayed, monkeypatch):
    """The page may draw it from that message alone."""
    opened, open_comm = [], ipywidgets.Widget.open

    def note_and_open(widget):
        opened.append(widget.get_state())
        open_comm(widget)

    monkeypatch.setattr(ipywidgets.Widget, "open", note_and_open)
    explorer = nb.widgets.belief()
    displayed(explorer, "full")
    (first,) = (state for state in opened if "_forms" in state)
    assert first["_requests"] == []
    assert all(first[f"_{name}"] == value for name, value in explorer._state().items())


@pytest.mark.parametrize("name", sorted(set(nb.widgets.__all__) - {"explore"}))
def test_every_explorer_moves_with_plain_controls(displayed, name):
    explorer = getattr(nb.widgets, name)(*ARGUMENTS.get(name, tuple)())
    displayed(explorer, "plain")
    result, control = explorer._view._result, inputs(explorer, explorer._forms[0]["label"])
    first, table = result.value, explorer._table
    if control.pixels:
        control.pixels[1].value = True
    elif hasattr(control, "at"):
        control.at.value = 1
    else:
        control.text.value = "lunch"
    assert table != explorer._table and explorer._table in result.value
    assert explorer._picture.moving in result.value
    press(explorer, "Reset")
    assert result.value == first


def test_plain_controls_and_the_query_follow_each_other(displayed):
    explorer = explore(*PETALS, [4.917, 1.6])
    displayed(explorer, "plain")
    assert explorer.query == {"Petal.Length": 4.917, "Petal.Width": 1.6}
    inputs(explorer, "Petal.Width").is_observed.value = False
    assert explorer.query == {"Petal.Length": 4.917} and not explorer._picture.is_behind

    length = inputs(explorer, "Petal.Length")
    length.text.value = "<long>"
    assert "takes a number, not &#x27;&lt;long&gt;" in explorer._view._result.value
    assert length.text.value == "4.917"
    explorer.query = [41.5, 0.2]
    assert length.at.value > 0.9 * length.at.max and float(length.text.value) == 41.5
    assert explorer.query == {"Petal.Length": 41.5, "Petal.Width": 0.2}


@pytest.mark.slow
def test_without_ipywidgets_there_is_a_still_picture_and_the_query_can_be_set():
    script = """
import sys
sys.modules["anywidget"] = sys.modules["ipywidgets"] = None
import nbhelpers as nb
X, y = [[1.0], [2.0], [4.0], [5.0]], [*"aabb"]
explorer = nb.explore(nb.NaiveBayes().fit(X, y), X, y)
explorer.query = [4.5]
explorer._ipython_display_()
print(explorer.steps.prediction)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stderr == ""
    picture, line, prediction = run.stdout.splitlines()
    assert "image/png" in picture and "install the ipywidgets" in line and prediction == "b"
