from unittest import mock

import pytest
from school import School, observed_as_it_says, write_assignment

from nbteach.classwork import batch
from nbteach.grading.results import Result


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    with mock.patch("nbteach.assign.parts.MOST_VERSIONS", 30):  # each grading reads the whole key
        return write_assignment(tmp_path_factory.mktemp("homework"))


@pytest.fixture
def school(homework, monkeypatch):
    """Grading in which no notebook is judged, since each says what it should get."""
    monkeypatch.setattr(batch, "observe", observed_as_it_says)
    monkeypatch.setattr(batch, "judge", lambda observed, *_: Result.from_dict(observed))
    return School(homework)
