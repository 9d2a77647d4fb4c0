"""Standalone notebooks carry what they need, and run where the package is not installed."""

import base64
import io
import lzma
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import nbformat
import pytest
from coursework import read_gradebook
from homework import EXAMPLE, command, example_answers, filled_in
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

from nbhelpers._paths import DATA
from nbhelpers.exercises._catalogue import LESSONS, exercises_of

ABSENT = """import importlib.util
assert not any(map(importlib.util.find_spec, ["nbhelpers", "anywidget", "jupytext", "openpyxl"]))"""


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    """The example's handout, made first without the helper and then with it."""
    folder = tmp_path_factory.mktemp("assigned") / "week3"
    for options in ([], ["--standalone"]):
        assert command("assign", EXAMPLE, "--out", folder, *options).exit_code == 0
    notebook = nbformat.read(folder / "handout" / "week3-standalone.ipynb", as_version=4)
    (folder / "handout" / "week3-standalone.ipynb").unlink()
    return folder, notebook


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solved")
    assert command("export", folder, "--solutions", "--standalone").exit_code == 0
    return folder


@pytest.fixture
def run_as_on_colab(tmp_path):
    """In a kernel that has only the packages of standalone.txt, at Colab's versions."""
    if not (python := os.environ.get("NBHELPERS_BARE_PYTHON")):
        stop = pytest.fail if os.environ.get("NBHELPERS_REQUIRE_COLAB") == "1" else pytest.skip
        stop("NBHELPERS_BARE_PYTHON does not name the Python of such an environment.")

    def run(notebook):
        subprocess.run([python, "-c", ABSENT], cwd=tmp_path, check=True)
        manager = AsyncKernelManager()
        manager.kernel_spec.argv[0] = python
        client = NotebookClient(notebook, manager, shutdown_kernel="immediate")
        client.execute(cwd=tmp_path, cleanup_kc=True)
        nbformat.write(notebook, tmp_path / "work.ipynb")
        return [output for cell in notebook.cells for output in cell.get("outputs", [])]

    return run


def carried(notebook):
    packed = notebook.cells[0].source.split('"""')[1]
    return zipfile.ZipFile(io.BytesIO(lzma.decompress(base64.b64decode(packed))))


def test_a_handout_carries_its_data_and_no_answers(homework, tmp_path):
    assert command("assign", EXAMPLE, "--out", tmp_path, "--standalone").exit_code == 0
    for notebook in (homework[1], nbformat.read(tmp_path / "handout" / "week3.ipynb", 4)):
        nbformat.validate(notebook)
        archive = carried(notebook)
        assert archive.read("loans.csv") == EXAMPLE.with_name("loans.csv").read_bytes()
        everything = b"".join(map(archive.read, archive.namelist()))
        for secret in (b"EXERCISES = ", b"\n@kind", b"my_dnorm", b"def default_risk"):
            assert secret not in everything
        assert notebook.cells[0].metadata.jupyter.source_hidden
        assert len(notebook.cells[0].source) < 300_000


def test_the_cell_keeps_a_loaded_helper_and_keeps_the_learners_files(
    homework, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.mkdtemp", None)
    exec(homework[1].cells[0].source, {})
    assert [path.name for path in tmp_path.iterdir()] == ["loans.csv"]
    Path("loans.csv").write_bytes(b"mended")
    exec(homework[1].cells[0].source, {})
    assert Path("loans.csv").read_bytes() == b"mended"


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs_on_colabs_versions(lesson, solved, run_as_on_colab):
    notebook = nbformat.read(solved / f"{lesson}.ipynb", as_version=4)
    has_spam = any(name.endswith("spam.npz") for name in carried(notebook).namelist())
    spam = has_spam * (DATA / "spam.npz").stat().st_size * 4 / 3
    assert len(notebook.cells[0].source) - spam < 400_000
    exercises = exercises_of(lesson)
    notebook.cells.append(nbformat.v4.new_code_cell(f"nb.solution({exercises[0].id!r})"))
    outputs = run_as_on_colab(notebook)
    total = sum(exercise.points for exercise in exercises)
    assert f"{total} of {total}" in str(outputs) and "widget-view" in str(outputs)
    for cell in notebook.cells:
        if cell.id.startswith("check-"):
            assert cell.outputs[0].data["text/plain"].startswith("Correct."), cell.source
    assert not [output.text for output in outputs if output.get("name") == "stderr"]


@pytest.mark.slow
def test_standalone_work_grades_like_any_other(homework, solved, run_as_on_colab, tmp_path):
    folder, standalone = homework
    notebook = filled_in(folder, "a1", example_answers(folder, "a1"))
    notebook.cells.insert(0, standalone.cells[0])
    run_as_on_colab(notebook)
    command("grade", tmp_path / "work.ipynb", "--assignment", folder, "--out", tmp_path / "hw")
    assert [float(row["score"]) for row in read_gradebook(tmp_path / "hw")] == [90]

    command("grade", shutil.copy(solved / f"{LESSONS[5]}.ipynb", tmp_path), "--out", tmp_path / "g")
    (row,) = read_gradebook(tmp_path / "g")
    assert row["score"] == row["max_score"] != ""


def test_the_docs_list_the_packages_that_are_tested():
    page = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    packages = Path(__file__).with_name("standalone.txt").read_text(encoding="utf-8")
    assert [name for name in packages.splitlines()[1:] if f"`{name}`" not in page] == []
