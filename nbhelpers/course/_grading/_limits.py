"""The limits that docs/grading.md states."""

MB = 1_000_000

NOTEBOOK_BYTES = 100 * MB
CODE_CHARACTERS = 500_000
CODE_CELLS = 1_000
INNER_ZIP_BYTES = 500 * MB
ZIP_DEPTH = 3
FILES = 20_000

MEMORY_BYTES = 2_000 * MB
CELL_SECONDS = 30.0
START_SECONDS = 300.0


def submission_seconds(timeout: float) -> float:
    return 20 * max(timeout, CELL_SECONDS)
