"""Reading a lesson's source, and making the blank form of an answer cell."""

import ast
import re
import textwrap
from typing import TYPE_CHECKING

from nbhelpers.exercises import SOLUTION, source_of

if TYPE_CHECKING:
    from nbformat import NotebookNode


def read_source(lesson: str) -> list["NotebookNode"]:
    """The lesson's cells. An answer cell has `exercise` in its metadata."""
    import jupytext  # it is slow to load, and grading does not need it

    return jupytext.read(source_of(lesson), fmt="py:percent").cells


def blank(answer_cell: str) -> str:
    return SOLUTION.sub(stub, answer_cell)


def stub(block: re.Match[str]) -> str:
    """A solution block's last statement, a return or an assignment, with ... for its value."""
    last = ast.parse(textwrap.dedent(block["body"])).body[-1]
    start = f"{ast.unparse(last.targets[0])} =" if isinstance(last, ast.Assign) else "return"
    return f"{block['indent']}{start} ...  # your answer here"
