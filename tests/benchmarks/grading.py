"""`nbhelpers grade` beside `nbgrader autograde` on the same submissions, then on a larger class.

Run as `python tests/benchmarks/grading.py`, on Linux, with the nbgrader extra installed. The class
is graded twice: as it was saved, with its records, and with its outputs cleared, so that it must
be run. The larger class goes from Canvas's download to its uploads, and is then graded again as
after marking. Times are of the whole command. Memory is the peak over all its processes, counting
shared pages once. Last, it reads 3,000 notebooks from a zip and from a folder.
"""

import argparse
import csv
import itertools
import json
import os
import random
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
import psutil
from nbgrader.api import Gradebook

from nbhelpers._paths import NOTEBOOKS
from nbhelpers.exercises import solved
from nbhelpers.exercises._catalogue import exercises_of
from nbteach.classwork.submissions import find_submissions
from nbteach.lessons.notebook import assemble, role

sys.path.extend(str(Path(__file__).parents[1] / tests) for tests in ("exercises", "grading"))
from sitting import sitting

LESSON = "03-dnorm-iris"
NBHELPERS = [sys.executable, "-c", "from nbteach.cli import main; main()"]
NBGRADER = [sys.executable, "-m", "nbgrader"]


def worked(course, chance):
    """A notebook, and its score. Of the answers, 75% are right, 15% wrong and 10% blank."""
    solutions = {cell.id: cell.source for cell in assemble(LESSON, solved).cells}
    notebook = nbformat.read(course / "release" / LESSON / f"{LESSON}.ipynb", as_version=4)
    cells, score = {cell.id: cell for cell in notebook.cells}, 0
    for exercise in exercises_of(LESSON):
        cell, luck = cells[f"answer-{exercise.id}"], chance.random()
        if luck < 0.75:
            cell.source = solutions[cell.id]
            score += exercise.points
        elif luck < 0.9:  # no known mistake, which is the dearest kind to grade
            wrong = f"lambda first, *_: first * {luck}" if exercise.trials else 7 + luck
            cell.source = f"{exercise.variable} = {wrong}"
    with sitting(notebook.cells) as student:
        student.run_all()
    for built in nbformat.read(NOTEBOOKS / f"{LESSON}.ipynb", as_version=4).cells:
        if role(built) == "picture" and built.id in cells:  # they make up most of a real file
            cells[built.id].outputs = built.outputs
    return notebook, score


def hand_in(course, folder, students, notebooks, cleared=False):
    """The students take the worked notebooks in turn, and sign them. Returns each one's score."""
    scores = {}
    for number, (notebook, score) in zip(range(students), itertools.cycle(notebooks)):
        student, cells = f"student{number:04}", notebook.cells
        if cleared:
            nothing = {"outputs": [], "execution_count": None}
            cells = [cell | nothing if "outputs" in cell else cell for cell in cells]
        signed = notebook | {"cells": [*cells, nbformat.v4.new_markdown_cell(student)]}
        path = course / folder / student / LESSON / f"{LESSON}.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(signed, indent=1), encoding="utf-8")
        scores[student] = score
    return scores


def megabytes(process):
    with suppress(psutil.Error):
        memory = process.memory_full_info() if psutil.LINUX else process.memory_info()
        return getattr(memory, "pss", memory.rss) / 1e6
    return 0


def measure(command, course):
    """Seconds, and peak megabytes."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, cwd=course, stdout=log, stderr=log)
        top = psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, sum(map(megabytes, [top, *top.children(recursive=True)])))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.5)
        log.seek(0)
        said = log.read().decode(errors="replace")
        assert process.returncode == 0 and "no sandbox" not in said, said
    return time.perf_counter() - start, peak


def report(name, students, seconds, peak):
    print(f"{name:<20}{students:9}{seconds:9.1f}{seconds / students:9.2f}{peak:9.0f}", flush=True)
    return seconds


def ours(course, folder, name, expected):
    measured = measure([*NBHELPERS, "grade", folder, "--out", f"{folder}-grades"], course)
    with (course / f"{folder}-grades/gradebook.csv").open(encoding="utf-8-sig") as file:
        assert {row["student"]: int(row["score"]) for row in csv.DictReader(file)} == expected
    return report(name, len(expected), *measured)


def through_canvas(course, expected):
    users = {student: 1000 + number for number, student in enumerate(expected)}
    with ZipFile(course / "canvas.zip", "w", ZIP_DEFLATED, compresslevel=1) as download:
        for student, user in users.items():
            work = course / "large" / student / LESSON / f"{LESSON}.ipynb"
            download.write(work, f"{student}_{user}_77{user}_work.ipynb")
    rows = [f"{student},{user},{student},A," for student, user in users.items()]
    export = "\n".join([f"Student,ID,SIS Login ID,Section,{LESSON} (7)", *rows])
    (course / "export.csv").write_text(export, encoding="utf-8")
    command = [*NBHELPERS, "grade", "canvas.zip", "--assignment", LESSON, "--roster", "export.csv"]
    for name in ("Canvas, both ways", "the same again"):
        report(name, len(expected), *measure(command, course))
        with (course / "grades/upload/canvas.csv").open(encoding="utf-8") as file:
            uploaded = {row["Student"]: int(row[f"{LESSON} (7)"]) for row in csv.DictReader(file)}
        assert uploaded == expected


def zip_over_folder(course, count=3000):
    """The notebooks are tiny, so that the cost of finding each one shows."""
    (course / "many").mkdir()
    with ZipFile(course / "many.zip", "w", ZIP_DEFLATED) as archive:
        for name in (f"student_{1000 + n}_{770000 + n}_work.ipynb" for n in range(count)):
            (course / "many" / name).write_bytes(b"{}")
            archive.writestr(name, b"{}")
    seconds = []
    for source in ("many.zip", "many"):
        start = time.perf_counter()
        assert len([found.file.read() for found in find_submissions([course / source])]) == count
        seconds.append(time.perf_counter() - start)
    zipped, loose = seconds
    print(f"Reading {count:,} notebooks: {zipped:.2f} s from a zip, {loose:.2f} s from a folder.")


def theirs(course, expected):
    measured = measure([*NBGRADER, "autograde", LESSON], course)
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        assert {s.student_id: s.score for s in book.assignment_submissions(LESSON)} == expected
    return report("nbgrader autograde", len(expected), *measured)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30, help="graded by both")
    parser.add_argument("--large", type=int, default=1800, help="graded by nbhelpers; 0 to skip")
    sizes = parser.parse_args()
    os.environ["PATH"] += os.pathsep + sysconfig.get_path("scripts")  # nbgrader runs `alembic`
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch)
        measure([*NBHELPERS, "export", ".", "--nbgrader"], course)
        measure([*NBGRADER, "generate_assignment", LESSON], course)
        print(f"{'':<20}{'students':>9}{'s':>9}{'s each':>9}{'MB':>9}")
        chance = random.Random(0)
        notebooks = [worked(course, chance) for _ in range(sizes.students)]
        expected = hand_in(course, "submitted", sizes.students, notebooks)
        hand_in(course, "cleared", sizes.students, notebooks, cleared=True)
        recorded = ours(course, "submitted", "grade, recorded", expected)
        run = ours(course, "cleared", "grade, must be run", expected)
        their_seconds = theirs(course, expected)
        if sizes.large:
            through_canvas(course, hand_in(course, "large", sizes.large, notebooks))
        zip_over_folder(course)
    print("Throughput over nbgrader's, with the same scores:")
    print(f"  recorded work: {their_seconds / recorded:.1f} times (the target is 80)")
    print(f"  work that must be run: {their_seconds / run:.1f} times (the target is 15)")
