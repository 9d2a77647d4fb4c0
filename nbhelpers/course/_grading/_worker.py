"""The process that runs a student's code: an IPython shell, as in a kernel, with no screen.

It only reports what each answer did, as JSON. The verdict is reached outside it.
"""

import builtins
import getpass
import json
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import nullcontext
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from nbhelpers.exercises._catalogue import exercises_of
from nbhelpers.exercises._observe import MOST_CHARACTERS, Observation, observe


class InputError(RuntimeError):
    """Nobody is at the keyboard."""


# A package, a file or a keyboard that the student had, and grading has not.
ONLY_HERE = (ImportError, OSError, InputError)


class Shell(InteractiveShell):
    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """Runs one statement. The cell goes on past one that may have worked for the student."""
        first_error = result.error_in_exec
        failed = await super().run_code(code_obj, result, async_=async_)
        result.error_in_exec = first_error or result.error_in_exec
        return failed and not isinstance(result.error_in_exec, ONLY_HERE)

    def system(self, cmd: str) -> None:
        """A `!pip install` would change the packages under everyone else's answers."""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Slow to lay out, and nobody would see it."""

    def _tee(self, channel: str) -> Any:
        """IPython would keep all that is printed, and a flood would use up the memory."""
        return nullcontext()

    def init_virtualenv(self) -> None:
        """As in a kernel, VIRTUAL_ENV adds nothing to the path."""


def serve(connection: Connection, lesson: str, folder: str) -> None:
    exercises = {exercise.id: exercise for exercise in exercises_of(lesson)}
    _detach(folder)
    config = Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config, ipython_dir=folder, ast_node_interactivity="none")
    reply: Observation = {}
    while True:
        connection.send_bytes(json.dumps(reply).encode())
        request = json.loads(connection.recv_bytes())
        try:
            if "code" in request:
                shell.run_cell(request["code"]).raise_error()
                reply = {}
            elif request["variable"] in shell.user_ns:
                reply = observe(exercises[request["exercise"]], shell.user_ns[request["variable"]])
            else:
                reply = {"blank": True}
        except BaseException as error:
            reply = {"error": _describe(error)}


def _describe(error: BaseException) -> str:
    text = f"{error.msg} (line {error.lineno})" if isinstance(error, SyntaxError) else error
    return f"{type(error).__name__}: {text}"[:MOST_CHARACTERS]


def _detach(folder: str) -> None:
    """Leave the instructor's folder, terminal and keyboard, and end if grading is killed."""
    os.chdir(folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()
    nowhere = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: PTH123, SIM115
    for descriptor in (1, 2):
        os.dup2(nowhere.fileno(), descriptor)
    sys.stdout = sys.stderr = nowhere
    builtins.input = getpass.getpass = _no_keyboard
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _no_keyboard(*_: Any, **__: Any) -> NoReturn:
    raise InputError("nobody can type an answer to input() during grading")


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
