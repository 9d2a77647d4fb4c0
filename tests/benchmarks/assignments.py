"""Making and grading a homework, beside running and grading a lesson.

Run as `python tests/benchmarks/assignments.py`. Times are of the whole command, and the best of
several alternating runs. The long homework has ten questions from across the bank.
"""

import argparse
import csv
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from lessons import seconds as lesson_seconds

from nbhelpers._paths import NOTEBOOKS
from nbhelpers.exercises import solved
from nbhelpers.exercises._catalogue import kinds
from nbteach.keys.key import read_key
from nbteach.lessons.notebook import assemble

sys.path.extend(
    str(Path(__file__).parents[1] / tests) for tests in ("assignments", "exercises", "grading")
)
from homework import EXAMPLE, filled_in

LESSON = "03-dnorm-iris"
NBHELPERS = [sys.executable, "-c", "from nbteach.cli import main; main()"]


def timed(*arguments):
    start = time.perf_counter()
    subprocess.run([*NBHELPERS, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def hand_in(scratch, homework, students):
    """A class's homework and its lesson, with every answer right."""
    items, lesson = read_key(homework).items, assemble(LESSON, solved)
    for name in ("homeworks", "lessons"):
        (scratch / name).mkdir()
    for id in (f"s{number}" for number in range(students)):
        answers = {i.id: f"{i.variable} = {i.version_for(id).answer!r}" for i in items}
        nbformat.write(filled_in(homework, id, answers), scratch / "homeworks" / f"{id}.ipynb")
        lesson.cells[-1].source += f"\n# {id}"
        nbformat.write(lesson, scratch / "lessons" / f"{id}.ipynb")


def graded(work, assigned, out):
    taken = timed("grade", work, "--assignment", assigned, "--out", out)
    with (out / "gradebook.csv").open(encoding="utf-8-sig") as file:
        assert {row["score"] == row["max_score"] != "" for row in csv.DictReader(file)} == {True}
    return taken


def sharing(homework):
    """Of the pairs in a class of 180 and the questions: how often the answer is the same."""
    items = [item for item in read_key(homework).items if item.varies]
    dealt = [[item.version_for(number).answer for number in range(180)] for item in items]
    same = [a == b for versions in dealt for a, b in itertools.combinations(versions, 2)]
    return sum(same) / len(same)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--students", type=int, default=60)
    sizes = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch, runs = Path(folder), []
        long, ids = scratch / "long.toml", list(kinds())[:: len(kinds()) // 10][:10]
        long.write_text("".join(f'[[question]]\nuse = "{id}"\n' for id in ids), encoding="utf-8")
        for run in (scratch / str(number) for number in range(sizes.runs)):
            times = {
                "lesson": lesson_seconds(nbformat.read(NOTEBOOKS / f"{LESSON}.ipynb", 4)),
                "week3": timed("assign", EXAMPLE, "--out", run / "week3"),
                "long": timed("assign", long, "--out", run / "long"),
            }
            hand_in(run, run / "long", sizes.students)
            times["lessons"] = graded(run / "lessons", LESSON, run / "a")
            times["homeworks"] = graded(run / "homeworks", run / "long", run / "b")
            runs.append(times)
        best = {name: min(times[name] for times in runs) for name in runs[0]}
        print(f"Running {LESSON} once: {best['lesson']:.1f} s")
        for name in ("week3", "long"):
            size = (run / name / "handout" / f"{name}.ipynb").stat().st_size / 1000
            print(
                f"assign {name}: {best[name]:.1f} s, {best[name] / best['lesson']:.2f} x the lesson"
                f" (at most 2). Handout: {size:.0f} kB. Equal answers: {sharing(run / name):.2%}"
            )
        print(
            f"Grading {sizes.students} long homeworks: {best['homeworks']:.1f} s,"
            f" {best['homeworks'] / best['lessons']:.2f} x as many lessons (at most 1)"
        )
