"""A plain IPython shell in this process, in which to work through a lesson."""

import atexit
import io
import re
import sys
import tempfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from nbhelpers.exercises import find, names_in, solved
from nbhelpers.exercises._lesson_names import protect
from nbteach.lessons.notebook import assemble, role


@contextmanager
def fresh_shell():
    main = sys.modules["__main__"]
    with tempfile.TemporaryDirectory() as folder:
        config = Config({"HistoryManager": {"enabled": False}})
        shell = InteractiveShell.instance(config=config, ipython_dir=folder)
        atexit.unregister(shell.atexit_operations)  # a full garbage collection for each shell
        shell.showtraceback = lambda *_, **__: None  # slow to lay out
        protect(shell)  # as importing nbhelpers would, had this process not done so already
        try:
            yield shell
        finally:
            InteractiveShell.clear_instance()
            sys.modules["__main__"] = main


def run(shell, code, may_fail=False, **options):
    """What the cell shows."""
    with redirect_stdout(io.StringIO()) as shown, redirect_stderr(io.StringIO()):
        result = shell.run_cell(code, **options)
    if not may_fail:
        result.raise_error()
    return shown.getvalue()


def teaching_behind(wanted, cells):
    """The teaching cells that these names depend on, in order."""
    wanted, needed = set(wanted), []
    for cell in reversed(cells):
        if role(cell) == "lesson" and (names := names_in(cell.source)).touches & wanted:
            needed.insert(0, cell)
            wanted |= names.needs
    return needed


def at_each_exercise(shell, lesson, wanted, answers=()):
    """Runs the teaching cells, and stops at each wanted exercise, with its blank answer cell.

    To save time, it skips cells that neither the solutions nor these `answers` depend on.
    """
    cells = assemble(lesson).cells
    solutions = [cell.source for cell in assemble(lesson, solved).cells if role(cell) == "answer"]
    used = set(re.findall(r"\w+", " ".join(["nb", *answers])))
    used = used.union(*(names_in(solution).needs for solution in solutions))
    needed = {cell.id for cell in teaching_behind(used, cells)}
    left = set(wanted)
    for cell in cells:
        if left and cell.id in needed:
            run(shell, cell.source)
        elif role(cell) == "answer" and cell.metadata.nbhelpers.exercise in left:
            left.remove(cell.metadata.nbhelpers.exercise)
            yield find(cell.metadata.nbhelpers.exercise)[1], cell.source
