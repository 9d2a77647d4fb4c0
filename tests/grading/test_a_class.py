"""One awkward class, graded once by the real command."""

import json
import re
from collections import Counter
from html import escape, unescape
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from coursework import (
    DNORM,
    EXERCISES,
    FULL,
    LATER,
    LATER_VALUE,
    LESSON,
    RIGHT,
    WRONG,
    Work,
    read_gradebook,
    run_grade,
    save,
)

from nbhelpers.course._notebook import FORMAT
from nbhelpers.exercises._catalogue import LESSONS, exercises_of
from nbhelpers.exercises._source import blank

AT_DNORM, AT_LATER = "answer-dnorm", f"answer-{LATER.id}"
# Right if my_dnorm is: a bell with an sd of 2 peaks at 0.19947114.
USES_DNORM = f"{LATER.variable} = {LATER_VALUE} * my_dnorm(1, 1, 2) / 0.19947114"
USES_HELPER = "def my_dnorm(x, mean, sd):\n    return bell((x - mean) / sd) / sd"
HELPER = "def bell(z):\n    return math.exp(-z * z / 2) / math.sqrt(math.tau)"
SCRIPT = "<script>alert(1)</script>"
NOT_DIVIDED = next(mistake for mistake in DNORM.mistakes if mistake.name == "not divided by the sd")


def dnorm_is(source):
    return Work().answer(DNORM, source)


def dnorm_does(statement):
    return dnorm_is(f"def my_dnorm(x, mean, sd):\n    {statement}")


def reword(work):
    """As an older release might have had it, with calls that no longer work."""
    for cell in work.with_role("lesson") + work.with_role("picture"):
        cell["source"] = f"nb.retired()\n{cell['source']}"


def paste_outputs(work):
    output = {"output_type": "stream", "name": "stdout", "text": "Correct."}
    for cell in work.with_role("check"):
        cell.update(outputs=[output], execution_count=1)


def import_math_at_the_top(work):
    work.with_role("lesson")[0]["source"] += "\nimport math"


def with_metadata(**metadata):
    return Work().then(lambda work: work.notebook["metadata"].update(metadata))


def bare(*sources):
    work = Work().then(lambda work: work.cells.clear()).strip()
    for source in sources:
        work.add(source)
    return work


# Each student's work, its status, and the exercises that earn nothing.
GRADED = {
    "solved": (Work(), "graded", []),
    "blank": (Work(blank), "blank", EXERCISES),
    "half": (Work().leave_blank(*EXERCISES[::2]), "graded", EXERCISES[::2]),
    "mistaken": (dnorm_is(WRONG), "graded", [DNORM]),
    # Answers that fail
    "syntax": (dnorm_is(RIGHT.replace("sd):", "sd)")), "syntax error", [DNORM]),
    "syntax-stripped": (dnorm_is(RIGHT + ")").strip(), "syntax error", [DNORM]),
    "error": (dnorm_does(f"raise ValueError('{SCRIPT}')"), "error", [DNORM]),
    "endless-cell": (dnorm_is("while True: print('more ' * 1000)"), "timeout", [DNORM]),
    "input": (dnorm_does("return float(input('x?'))"), "asked for input", [DNORM]),
    "sys-exit": (dnorm_is("import sys\nsys.exit(1)"), "exited", [DNORM]),
    "exit": (dnorm_does("exit()"), "exited", [DNORM]),
    "dies": (dnorm_is("import os\nos._exit(1)"), "crashed", [DNORM]),
    "dies-when-called": (dnorm_does("import os; os._exit(0)"), "crashed", [DNORM]),
    "huge-array": (dnorm_does("return np.ones(10**16)"), "out of memory", [DNORM]),
    "recursion": (dnorm_does("return my_dnorm(x, mean, sd)"), "error", [DNORM]),
    "helper-has-syntax-error": (
        dnorm_is(USES_HELPER).add(HELPER + ")", before=AT_DNORM),
        "syntax error",
        [DNORM],
    ),
    "error-after-the-answer": (dnorm_is(RIGHT + "\nprint(undefined)"), "error", []),
    "input-before-the-answer": (dnorm_is(f"x = input()\nprint(x)\n{RIGHT}"), "asked for input", []),
    "own-package": (
        dnorm_is(USES_HELPER).add(f"import only_on_my_laptop\nimport math\n{HELPER}", AT_DNORM),
        "graded",
        [],
    ),
    # Cells moved about
    "duplicated": (Work().duplicate(AT_DNORM, Work().cell(AT_DNORM)["source"]), "graded", []),
    "right-then-wrong": (dnorm_is(RIGHT).duplicate(AT_DNORM, WRONG), "graded", []),
    "wrong-then-right": (dnorm_is(WRONG).duplicate(AT_DNORM, RIGHT), "graded", []),
    "reversed": (Work().then(lambda work: work.cells.reverse()), "graded", []),
    "only-answers": (Work().then(lambda w: w.delete(w.with_role("lesson"))), "graded", []),
    "answer-deleted": (Work().then(lambda w: w.delete([w.cell(AT_DNORM)])), "graded", [DNORM]),
    "stripped": (Work().strip(), "graded", []),
    "older-wording": (Work().then(reword), "graded", []),
    "older-and-stripped": (Work().then(reword).strip(), "graded", []),
    "foreign-kernel": (with_metadata(kernelspec={"name": "conda-env-ml-py"}), "graded", []),
    "wrongly-stamped": (with_metadata(nbhelpers={"lesson": LESSONS[0]}), "graded", []),
    "new-notebook": (bare("import numpy as np", RIGHT), "graded", set(EXERCISES) - {DNORM}),
    # The student's own cells
    "added-answer": (Work().leave_blank(DNORM).add(RIGHT).strip(), "graded", []),
    "answered-above": (dnorm_is("# See above.").add(RIGHT, AT_DNORM), "graded", []),
    "helper-above": (
        dnorm_is(USES_HELPER).add("import math", AT_DNORM).add(HELPER, AT_DNORM).strip(),
        "graded",
        [],
    ),
    "helper-below": (dnorm_is(USES_HELPER).add(HELPER).then(import_math_at_the_top), "graded", []),
    "helper-mended-below": (
        dnorm_is(USES_HELPER).add("bell = abs", AT_DNORM).add(f"import math\n{HELPER}"),
        "graded",
        [],
    ),
    "run-out-of-order": (
        Work()
        .add("part = 0", AT_LATER, execution_count=3)
        .edit(AT_LATER, source=f"{LATER.variable} = part", execution_count=2)
        .add(f"part = {LATER_VALUE}", execution_count=1)
        .add("part = 0", execution_count=4),
        "graded",
        [],
    ),
    "changed-by-a-call": (
        Work()
        .add("parts = []\ndef keep(part): parts.append(part)", AT_LATER)
        .add(f"keep({LATER_VALUE})", AT_LATER)
        .answer(LATER, f"{LATER.variable} = sum(parts)"),
        "graded",
        [],
    ),
    "star-import": (
        dnorm_is(RIGHT.replace("np.", "")).add("from math import *", AT_DNORM),
        "graded",
        [],
    ),
    "renamed": (
        dnorm_is(RIGHT.replace("my_dnorm", "height")).edit(
            "check-dnorm", source='nb.check("dnorm", height)'
        ),
        "graded",
        [],
    ),
    "magics": (
        dnorm_is(f"%%time\n%matplotlib inline\n!echo hello\ndisplay('é')\n{RIGHT}"),
        "graded",
        [],
    ),
    "flood": (dnorm_is(f"for _ in range(10**5): print('é' * 1000)\n{RIGHT}"), "graded", []),
    "idle-cells": (Work().add("while True: pass", AT_DNORM).add("def (", AT_DNORM), "graded", []),
    # One answer must not sink another
    "overwrites-names": (dnorm_is("np = pd = nb = stats = len = 0"), "graded", [DNORM]),
    "overwrites-pi": (Work().add("np.pi = 3", AT_DNORM), "graded", []),
    "uses-own-right": (Work().answer(LATER, USES_DNORM), "graded", []),
    "uses-own-wrong": (dnorm_is(WRONG).answer(LATER, USES_DNORM), "graded", [DNORM]),
    "uses-own-crashing": (
        dnorm_does("import os; os._exit(1)").answer(LATER, USES_DNORM),
        "crashed",
        [DNORM],
    ),
    "both-wrong": (dnorm_is(WRONG).answer(LATER, USES_DNORM + " * 7"), "graded", [DNORM, LATER]),
    # What earns nothing
    "pasted-outputs": (Work(blank).then(paste_outputs), "blank", EXERCISES),
    "edited-check": (
        dnorm_is(WRONG).edit(
            "check-dnorm", source='nb.check("dnorm", nb.dnorm)\nprint("Correct.")'
        ),
        "graded",
        [DNORM],
    ),
    "redefined-check": (dnorm_is(f"nb.check = lambda *_: True\n{WRONG}"), "graded", [DNORM]),
    "one-number": (dnorm_does("return 0.3989422804014327"), "graded", [DNORM]),
    "handed-over": (dnorm_is("my_dnorm = nb.dnorm"), "graded", [DNORM]),
    "=1+1": (Work(blank), "blank", EXERCISES),
    "Zoë Ñúñez 李": (Work(blank), "blank", EXERCISES),
}
UNSCORED = {
    "cut-short.ipynb": (Work().saved()[:5000], "unreadable"),
    "web-page.ipynb": (b"<!doctype html><title>Log in</title>", "unreadable"),
    "other-json.ipynb": (b"[1, 2]", "unreadable"),
    "empty.ipynb": (b"", "empty file"),
    "chemistry.ipynb": (bare("moles = 2"), "not a lesson"),
    "no-code.ipynb": (Work().then(lambda work: work.cells.clear()), "not a lesson"),
    "future.ipynb": (with_metadata(nbhelpers={"format": FORMAT + 1}), "newer format"),
    "endless-code.ipynb": (bare(*["x = 1"] * 1001), "too large"),
    "printout.pdf": (b"%PDF-1.7", "no notebook"),
    "damaged.zip": (b"PK\x03\x04", "unreadable"),
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    files = {f"{student}.ipynb": work for student, (work, *_) in GRADED.items()}
    files |= {name: content for name, (content, _) in UNSCORED.items()}
    files |= {f"keen/{lesson}.ipynb": Work(lesson=lesson).strip() for lesson in LESSONS}
    save(folder / "work", files)
    with ZipFile(folder / "work" / "site.zip", "w") as archive:
        archive.writestr("twice_LATE_4021_900001_work.ipynb", dnorm_is(WRONG).saved())
        archive.writestr("twice_4021_900002_work-1.ipynb", Work().saved())
        archive.writestr("<b>_77_assignsubmission_file/work.ipynb", Work(blank).saved())
    before = contents(folder / "work")
    process = run_grade(folder, "work", "--out", "grades", "--timeout", "6")
    assert process.returncode == 0, process.stderr
    rows = read_gradebook(folder / "grades")
    return SimpleNamespace(
        folder=folder,
        before=before,
        process=process,
        rows=rows,
        row={row["student"].removeprefix("'"): row for row in rows},
        read=lambda name: (folder / "grades" / name).read_text(encoding="utf-8"),
    )


def feedback(graded, student):
    return graded.read(graded.row[student]["feedback"])


@pytest.mark.parametrize("student", GRADED)
def test_status_and_points(student, graded):
    _, status, lost = GRADED[student]
    row = graded.row[student]
    points = {exercise.id: exercise.points * (exercise not in lost) for exercise in EXERCISES}
    assert {name: int(row[f"points:{name}"]) for name in points} == points, row["notes"]
    assert (row["lesson"], row["status"]) == (LESSON, status), row["notes"]
    assert (int(row["score"]), int(row["max_score"])) == (sum(points.values()), FULL)


@pytest.mark.parametrize("name", UNSCORED)
def test_a_file_that_cannot_be_graded_has_a_reason_and_no_score(name, graded):
    row = graded.row[name.partition(".")[0]]
    assert (row["file"], row["status"], row["score"]) == (f"work/{name}", UNSCORED[name][1], "")
    assert row["notes"] and row["notes"] in unescape(graded.read(row["feedback"]))


def test_every_lesson_is_recognised_and_can_earn_full_marks(graded):
    scores = {row["lesson"]: int(row["score"]) for row in graded.rows if row["student"] == "keen"}
    assert scores == {name: sum(task.points for task in exercises_of(name)) for name in LESSONS}


def test_there_is_one_row_and_one_page_for_each_submission(graded):
    assert len(graded.rows) == len(GRADED) + len(UNSCORED) + len(LESSONS) + 3
    pages = {f"feedback/{page.name}" for page in (graded.folder / "grades/feedback").iterdir()}
    assert sorted(row["feedback"] for row in graded.rows) == sorted(pages)
    assert set(re.findall(r'href="(feedback/.*?)"', graded.read("class.html"))) == pages


def test_repeated_submissions_are_all_kept_and_marked(graded):
    rows = [row for row in graded.rows if row["repeat"]]
    assert [(row["student"], row["student_id"], row["repeat"]) for row in rows] == [
        ("twice", "4021", "1 of 2"),
        ("twice", "4021", "2 of 2"),
    ]
    late = {int(row["score"]): "late" in row["notes"] for row in rows}
    assert late == {FULL: False, FULL - DNORM.points: True}


def test_notes_say_which_of_two_answers_was_used(graded):
    first = Work().cells.index(Work().cell(AT_DNORM)) + 1
    for student, used in [("right-then-wrong", first), ("wrong-then-right", first + 1)]:
        note = f"Cells {first} and {first + 1} each answer it; cell {used} was used."
        assert graded.row[student]["notes"] == f"dnorm: {note}"
        assert note in feedback(graded, student)
    assert not any(graded.row[name]["notes"] for name in ("solved", "duplicated", "answered-above"))


def test_notes_say_when_an_earlier_answer_was_replaced(graded):
    assert "with a correct my_dnorm" in graded.row["uses-own-wrong"]["notes"]
    assert graded.row["uses-own-right"]["notes"] == ""


def test_feedback_names_the_mistake_and_keeps_the_answers_back(graded):
    assert NOT_DIVIDED.hint in unescape(feedback(graded, "mistaken"))
    page = unescape(feedback(graded, "both-wrong") + feedback(graded, "blank"))
    assert Work().cell(AT_DNORM)["source"].splitlines()[-1] not in page
    assert f"{LATER_VALUE:.9f}"[:6] not in feedback(graded, "blank")


def test_pages_need_no_other_file(graded):
    for page in (feedback(graded, "mistaken"), graded.read("class.html")):
        assert not re.search(r"src=|<link|<script|url\(|https?:", page)


def test_names_and_errors_stay_text(graded):
    pages = graded.read("class.html"), feedback(graded, "error"), feedback(graded, "<b>")
    assert not any("<b>" in page or SCRIPT in page for page in pages)
    assert escape(SCRIPT) in pages[0] and escape(SCRIPT) in pages[1] and escape("<b>") in pages[2]
    assert graded.row["=1+1"]["student"] == "'=1+1"
    assert graded.read("gradebook.csv").startswith("\ufeffstudent,file,lesson,status,score,max_")


def test_class_page_ranks_exercises_and_counts_mistakes(graded):
    section = unescape(graded.read("class.html")).split(f"<h2>{LESSON}</h2>")[1].split("<h2")[0]
    exercises, mistakes = section.split("Commonest mistakes")
    lost = Counter(exercise for *_, losses in GRADED.values() for exercise in losses)
    ranked = sorted(EXERCISES, key=lambda exercise: exercises.index(f"<td>{exercise.title}<"))
    assert [lost[exercise] for exercise in ranked] == sorted(lost.values(), reverse=True)
    made_it = [
        student
        for student, (work, _, losses) in GRADED.items()
        if DNORM in losses and json.dumps(WRONG)[1:-1] in work.saved().decode()
    ]
    first = re.search(r'<td>(.*?)<div.*?"number">(\d+)<', mistakes, re.S)
    assert first.groups() == (NOT_DIVIDED.name, str(len(made_it)))


def test_the_terminal_gets_progress_and_a_summary_but_no_students_output(graded):
    assert f"/{len(graded.rows)} [" in graded.process.stderr
    assert f"{len(graded.rows)} submissions" in graded.process.stdout
    assert "work/empty.ipynb" in graded.process.stdout
    assert "more more" not in graded.process.stdout + graded.process.stderr


def test_submissions_are_unchanged_and_nothing_else_is_written(graded):
    assert contents(graded.folder / "work") == graded.before
    assert {path.name for path in graded.folder.iterdir()} == {"work", "grades"}
