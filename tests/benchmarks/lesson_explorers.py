"""Each lesson's own explorer against the floor: `python tests/benchmarks/lesson_explorers.py`.

The method is that of explorer.py. The key goes to the first slider, or to the message.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

import nbformat
from explorer import PRESSES, ROUNDS, time_presses

from nbhelpers.exercises._catalogue import LESSONS

sys.path.insert(0, str(Path(__file__).parents[1] / "browser"))
from lab import find_chromium, running_lab


def open_with_the_floor(lab, lesson):
    path = lab.folder / f"{lesson}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("from explorer import floor\nfloor()"))
    nbformat.write(notebook, path)
    lab.open(lesson)
    lab.run_all()


def time_first_control(output, target):
    control = output.locator("[role=slider], textarea").first
    control.focus()
    keys = ["ArrowLeft", "ArrowRight"]
    if control.evaluate("element => element.tagName") == "TEXTAREA":
        control.fill("free money, and a loan")
        keys = ["s", "Backspace"]
    return [changed for changed, _ in time_presses(output, target, keys)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home), find_chromium()) as lab:
        lab.close()
        (lab.folder / "explorer.py").write_bytes(
            Path(__file__).with_name("explorer.py").read_bytes()
        )
        for lesson in LESSONS:
            open_with_the_floor(lab, lesson)
            times = {".nbh-numbers": [], ".floor": []}
            for _ in range(ROUNDS + 1):
                for target, taken in times.items():
                    output = lab.page.locator(f".jp-Cell-outputArea:has({target})")
                    taken += time_first_control(output, target)
            ours, floor = (median(taken[PRESSES:]) for taken in times.values())
            print(f"{lesson:24}{ours:6.1f} ms, floor {floor:.1f} ms, {ours / floor:.2f} times")
