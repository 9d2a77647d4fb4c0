"""Opens, runs and grades the course with whichever installation runs this script.

Run it with that installation's Python, from anywhere. It needs none of the test tools.
Given a lesson's number, it runs and grades that lesson alone.
"""

import csv
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import nbhelpers

SCRIPTS = Path(sys.executable).parent
COMMAND = str(SCRIPTS / "nbhelpers")


def lab_serves_the_first_lesson(folder):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    server = subprocess.Popen(
        [COMMAND, "lab", "--no-browser", f"--port={port}"],
        cwd=folder,
        env={**os.environ, "JUPYTER_TOKEN": "check"},
        stderr=subprocess.DEVNULL,
    )

    def fetch(path):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return direct.open(f"http://127.0.0.1:{port}/{path}?token=check").read()

    try:
        for _ in range(300):
            try:
                page = fetch("lab")
                break
            except OSError:
                time.sleep(0.2)
        else:
            raise AssertionError("JupyterLab did not start")
        assert b"anywidget" in page and b"jupyterlab-manager" in page
        assert json.loads(fetch("api/contents/01-bayes-rule.ipynb"))["content"]["cells"]
    finally:
        server.terminate()
        server.wait()


def run_in_place(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, shutdown_kernel="immediate").execute(cwd=path.parent)
    nbformat.write(notebook, path)


def solved_lessons_run_and_earn_full_marks(folder, number):
    subprocess.run([COMMAND, "export", "solved", "--solutions"], cwd=folder, check=True)
    lessons = sorted(folder.glob(f"solved/{number.zfill(2) if number else ''}*.ipynb"))
    unrun = shutil.copy(lessons[0], folder)  # with no records, so that grading has to run it
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run_in_place, lessons))
    subprocess.run([COMMAND, "grade", *lessons, unrun, "--trust"], cwd=folder, check=True)
    with (folder / "grades" / "gradebook.csv").open(encoding="utf-8-sig") as gradebook:
        rows = list(csv.DictReader(gradebook))
    assert sorted(row["lesson"] for row in rows) == [path.stem for path in lessons[:1] + lessons]
    assert rows and all(row["score"] == row["max_score"] != "0" for row in rows), rows


if __name__ == "__main__":
    assert Path(nbhelpers.__file__).is_relative_to(sys.prefix), "this is a checkout, not an install"
    with tempfile.TemporaryDirectory() as scratch:
        lab_serves_the_first_lesson(Path(scratch))
        solved_lessons_run_and_earn_full_marks(Path(scratch), "".join(sys.argv[1:2]))
    print("The installed course opens, runs and grades.")
