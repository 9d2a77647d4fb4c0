"""Finding lessons and exercises by name."""

import importlib
import pkgutil

from nbhelpers._messages import unknown
from nbhelpers.exercises import answers
from nbhelpers.exercises._exercise import Exercise

_MODULE_OF = {
    module.name.strip("_").replace("_", "-"): f"{answers.__name__}.{module.name}"
    for module in pkgutil.iter_modules(answers.__path__)
}
LESSONS = tuple(sorted(_MODULE_OF))


def exercises_of(lesson: str) -> list[Exercise]:
    if lesson not in LESSONS:
        raise ValueError(unknown("lesson", lesson, LESSONS))
    return importlib.import_module(_MODULE_OF[lesson]).EXERCISES


def find(exercise_id: str) -> tuple[str, Exercise]:
    """The exercise with this id, and its lesson."""
    known = []
    for lesson in LESSONS:
        for exercise in exercises_of(lesson):
            if isinstance(exercise_id, str) and exercise.id == exercise_id:
                return lesson, exercise
            known.append(exercise.id)
    raise ValueError(unknown("exercise", exercise_id, known))
