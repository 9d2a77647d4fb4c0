"""What each family accepts. Messages finish the sentence "Column 'x' cannot be used: ..."."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from nbhelpers._messages import quote, unknown


class BadCell(ValueError):
    """A fault at a known position among a matrix's columns."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(message)
        self.position = position


def varies(x: np.ndarray) -> bool:
    """Whether the values differ by more than rounding error."""
    low, high = x.min(), x.max()
    return bool(high - low > 4 * np.finfo(float).eps * max(abs(low), abs(high)))


def as_numbers(values: Any) -> np.ndarray:
    if values.dtype.kind in "mMc":
        raise ValueError(f"it holds {values.dtype} values, not plain numbers.")
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "biuf":
        x = np.ascontiguousarray(values, dtype=float)
    else:
        cells = np.asarray(values, dtype=object)
        x = pd.to_numeric(pd.Series(cells), errors="coerce").to_numpy(float, na_value=np.nan)
        words = cells[np.isnan(x) & pd.notna(cells)]
        if len(words):
            raise ValueError(f"it holds {quote(words[0])} where a number is needed.")
    if np.isinf(x).any():
        raise ValueError("it holds an infinite value. Use NaN for a value that is unknown.")
    return x


def as_whole_numbers(values: Any) -> np.ndarray:
    x = as_numbers(values)
    wrong = x[(x < 0) | (x % 1 > 0)]
    if len(wrong):
        raise ValueError(f"it holds {wrong[0]:g}, but a count is a whole number, never negative.")
    return x


def as_counts(matrix: sparse.csr_array) -> sparse.csr_array:
    """The matrix with no stored zeros, since 0 × log 0 would be NaN."""
    cells = matrix.data
    low, high = np.fmin.reduce(cells, initial=1), np.fmax.reduce(cells, initial=0)
    if low < 0 or high == np.inf:
        first = np.flatnonzero((cells < 0) | np.isinf(cells))[0]
        message = f"it holds {cells[first]:g}, but a count is never negative or infinite."
        raise BadCell(message, matrix.indices[first])
    if low == 0:
        matrix = matrix.copy()
        matrix.eliminate_zeros()
    return matrix


def require_number(name: str, value: object, least: float = 0, whole: bool = False) -> None:
    is_number = isinstance(value, Real) and least <= float(value) < math.inf
    if not is_number or (whole and not isinstance(value, int | np.integer)):
        kind = "whole number" if whole else "number"
        bound = f", {least:g} or more" if least > -math.inf else ""
        raise ValueError(f"{name} must be a {kind}{bound}: not {quote(value)}.")


def require_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise ValueError(unknown(name, value, choices))
