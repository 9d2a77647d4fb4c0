"""Reading a lesson's source, and the two forms of an answer cell: solved and blank."""

import ast
import re
import textwrap

import jupytext
from nbformat import NotebookNode

from nbhelpers._paths import SOURCES

SOLUTION = re.compile(
    r"^(?P<indent> *)### BEGIN SOLUTION\n(?P<body>.*?)\n+ *### END SOLUTION$", re.M | re.S
)


def read_source(lesson: str) -> list[NotebookNode]:
    """The lesson's cells. An answer cell has `exercise` in its metadata."""
    return jupytext.read(SOURCES / f"{lesson}.py", fmt="py:percent").cells


def solved(answer_cell: str) -> str:
    return SOLUTION.sub(lambda block: block["body"], answer_cell)


def blank(answer_cell: str) -> str:
    return SOLUTION.sub(stub, answer_cell)


def stub(block: re.Match[str]) -> str:
    """A solution block's last statement, a return or an assignment, with ... for its value."""
    last = ast.parse(textwrap.dedent(block["body"])).body[-1]
    start = f"{ast.unparse(last.targets[0])} =" if isinstance(last, ast.Assign) else "return"
    return f"{block['indent']}{start} ...  # your answer here"
