"""Every answer in labelled_answers/ is marked as its label says. labelled.py gives the format."""

from pathlib import Path

import pytest
from labelled import mark, read

FILES = sorted((Path(__file__).parent / "labelled_answers").glob("*.txt"))


@pytest.mark.slow
def test_answers_are_marked_as_they_are_labelled():
    """All the files together, so that each lesson runs once."""
    marked = mark([answer for path in FILES for answer in read(path)])
    missed = [str(answer) for answer in marked if not answer.is_marked_rightly]
    assert marked and not missed, "\n\n".join(missed)


def test_a_false_label_or_a_missing_hint_is_noticed(tmp_path):
    headings = ["right high-roll", "wrong high-roll", "right high-roll | not said"]
    path = tmp_path / "answers.txt"
    path.write_text("".join(f"# %% {h}\np_high_roll = 2 / 6\n" for h in headings), encoding="utf-8")
    assert [answer.is_marked_rightly for answer in mark(read(path))] == [True, False, False]
