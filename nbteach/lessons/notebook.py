"""The notebook format: a lesson's source as the cells, ids and stamps that learners keep."""

import hashlib
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from nbhelpers.exercises import code_cells, find
from nbteach.lessons.source import blank, read_source

if TYPE_CHECKING:
    from nbformat import NotebookNode

FORMAT = 1
ANSWER_HEADER = "# Exercise: "  # still there when a course site has stripped the metadata

# A source cell's tag gives its role. These only show something, so no other cell needs them.
SHOWING = ("picture", "explorer", "practice", "score")
FOLDED = {"picture": "The code that draws this picture", "folded": "Helpers: run this cell too"}

Cell = dict[str, Any]


def assemble(lesson: str, write_answer: Callable[[str], str] = blank) -> "NotebookNode":
    """The lesson, not yet run. `write_answer` turns each answer cell's source into its text."""
    import nbformat  # it is slow to load, and grading does not need it

    cells: list[Cell] = []
    for cell in read_source(lesson):
        if "exercise" in cell.metadata:
            cells += _exercise_cells(cell.metadata.exercise, write_answer(cell.source))
        elif cell.cell_type == "code":
            cells.append(_teaching_cell(cell.source, cell.metadata.get("tags", [])))
        else:
            text = {"cell_type": "markdown", "metadata": {}, "source": cell.source}
            cells.append(text | {"id": id_of(cell.source)})
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    metadata = {
        "kernelspec": kernel,
        "language_info": {"name": "python"},
        "nbhelpers": {"lesson": lesson, "format": FORMAT},
    }
    notebook = nbformat.v4.new_notebook(metadata=metadata)
    notebook.cells = nbformat.from_dict(_told_apart(cells))
    return notebook


def code_handed_out(lesson: str) -> list[Cell]:
    """The code cells that `assemble` gives, in a thousandth of the time."""
    cells: list[Cell] = []
    for header, code in code_cells(lesson):
        if exercise := re.search(r'exercise="(.+?)"', header):
            cells += _exercise_cells(exercise[1], blank(code))
        else:
            cells.append(_teaching_cell(code, re.findall(r'"(.+?)"', header)))
    return _told_apart(cells)


def role(cell: "NotebookNode") -> str:
    """One of "text", "lesson", "answer" and "check", or of `SHOWING`."""
    return cell.metadata.nbhelpers.role if cell.cell_type == "code" else "text"


def id_of(source: str) -> str:
    """Grading tells an unedited cell of any release by its id, which is a digest of its text."""
    return "lesson-" + hashlib.sha256(source.encode(errors="replace")).hexdigest()[:8]


def _told_apart(cells: list[Cell]) -> list[Cell]:
    taken: set[str] = set()
    for cell in cells:
        while cell["id"] in taken:
            cell["id"] += "x"
        taken.add(cell["id"])
    return cells


def _teaching_cell(source: str, tags: list[str]) -> Cell:
    kind = next((tag for tag in tags if tag in SHOWING), "lesson")
    metadata: dict[str, Any] = {"nbhelpers": {"role": kind}}
    other_tags = [tag for tag in tags if tag != kind]
    if kind == "practice":
        other_tags.append("nbval-ignore-output")
    if title := next((FOLDED[tag] for tag in tags if tag in FOLDED), ""):
        # The code is hidden behind a title: JupyterLab shows its first line, and Colab its @title.
        source = f"# @title {title}\n{source}"
        metadata |= {"jupyter": {"source_hidden": True}, "cellView": "form"}
        other_tags.append("hide-input")  # the web site folds by this tag
    if other_tags:
        metadata["tags"] = other_tags
    return _code_cell(source, id_of(source), metadata)


def _exercise_cells(exercise_id: str, answer: str) -> Iterator[Cell]:
    _, exercise = find(exercise_id)
    sources = {
        "answer": f"{ANSWER_HEADER}{exercise_id}\n{answer}",
        "check": f'nb.check("{exercise_id}", {exercise.variable})',
    }
    for kind, source in sources.items():
        cell_id, is_check = f"{kind}-{exercise_id}", kind == "check"
        nbgrader = {
            "schema_version": 3,
            "grade_id": cell_id,
            "solution": not is_check,
            "grade": is_check,
            "locked": is_check,
            "task": False,
            **({"points": exercise.points} if is_check else {}),
        }
        metadata = {"nbhelpers": {"role": kind, "exercise": exercise_id}, "nbgrader": nbgrader}
        yield _code_cell(source, cell_id, metadata)


def _code_cell(source: str, cell_id: str, metadata: dict[str, Any]) -> Cell:
    unrun: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
    return unrun | {"id": cell_id, "metadata": metadata, "source": source}
