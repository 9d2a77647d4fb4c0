"""Each lesson from top to bottom in a new kernel: `python tests/benchmarks/lessons.py`.

The peer is a notebook that only imports the libraries and draws one picture, which no lesson can
beat. Each time is the best of several alternating runs, and includes starting the kernel.
"""

import tempfile
import time

import nbformat
from nbclient import NotebookClient

from nbhelpers._paths import NOTEBOOKS
from nbhelpers.exercises._catalogue import LESSONS

RUNS = 3
FLOOR = "import pandas, scipy.stats, seaborn, sklearn.naive_bayes; seaborn.histplot([1, 2, 2])"


def seconds(notebook):
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        NotebookClient(notebook).execute(cwd=folder)
        return time.perf_counter() - start


if __name__ == "__main__":
    notebooks = {"floor": nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FLOOR)])}
    notebooks |= {
        name: nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4) for name in LESSONS
    }
    runs = [{name: seconds(notebook) for name, notebook in notebooks.items()} for _ in range(RUNS)]
    best = {name: min(run[name] for run in runs) for name in notebooks}
    for name, taken in best.items():
        print(f"{name:24}{taken:6.1f} s{taken / best['floor']:6.1f} x floor")
