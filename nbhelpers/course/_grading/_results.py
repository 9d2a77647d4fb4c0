"""What grading finds. The words of each status are stored in gradebooks, so they never change."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Status(StrEnum):
    GRADED = "graded"
    BLANK = "blank"
    # What went wrong in an answer. Of several, the gradebook shows the first in this order.
    OUT_OF_MEMORY = "out of memory"
    CRASHED = "crashed"
    TIMEOUT = "timeout"
    EXITED = "exited"
    INPUT = "asked for input"
    SYNTAX_ERROR = "syntax error"
    ERROR = "error"
    # These have no score.
    EMPTY = "empty file"
    UNREADABLE = "unreadable"
    NO_NOTEBOOK = "no notebook"
    NOT_A_LESSON = "not a lesson"
    NEWER_FORMAT = "newer format"
    TOO_LARGE = "too large"
    NOT_GRADED = "not graded"


class Refused(Exception):
    """A file that cannot be graded, and why."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Mark:
    """One exercise of one submission."""

    exercise: str
    title: str
    max_points: int
    outcome: str  # a Verdict's
    message: str
    mistake: str = ""
    problem: str = ""  # a Status, if the answer's code did not run cleanly
    note: str = ""

    @property
    def points(self) -> int:
        return self.max_points if self.outcome == "correct" else 0


@dataclass(frozen=True)
class Result:
    status: str
    lesson: str = ""
    marks: tuple[Mark, ...] = ()
    note: str = ""

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Result":
        marks = tuple(Mark(**mark) for mark in fields.pop("marks"))
        return cls(**fields, marks=marks)

    @property
    def score(self) -> int | None:
        return sum(mark.points for mark in self.marks) if self.marks else None

    @property
    def max_score(self) -> int | None:
        return sum(mark.max_points for mark in self.marks) if self.marks else None

    @property
    def notes(self) -> list[str]:
        """What an instructor should know beyond the points."""
        notes = [self.note] if self.note else []
        for mark in self.marks:
            if mark.problem and not mark.points:
                notes.append(f"{mark.exercise}: {mark.message.rstrip('.')}.")
            if mark.note:
                notes.append(f"{mark.exercise}: {mark.note}")
        return notes


NOT_REACHED = Result(Status.NOT_GRADED, note="Grading had not reached this file.")
