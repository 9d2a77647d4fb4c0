"""What users stored with a release still opens and grades. tests/released is never edited."""

import csv
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from coursework import read_gradebook

from nbhelpers.course._cli import main
from nbhelpers.course._notebook import FORMAT

RELEASED = Path(__file__).parents[1] / "released"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_solved_notebooks_earn_the_points_that_they_did(version, tmp_path, monkeypatch):
    monkeypatch.chdir(RELEASED / f"format-{version}")
    for path in Path("ann").iterdir():
        nbformat.validate(nbformat.read(path, as_version=4))
    CliRunner().invoke(main, ["grade", "ann", "--out", str(tmp_path)], catch_exceptions=False)

    with Path("gradebook.csv").open(encoding="utf-8-sig") as file:
        then = list(csv.DictReader(file))
    assert then and all(row["score"] == row["max_score"] for row in then)
    for old, new in zip(then, read_gradebook(tmp_path), strict=True):
        del old["max_score"]  # a lesson may gain exercises
        assert {column: new[column] for column in old} == old
