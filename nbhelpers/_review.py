"""Columns and labels that are probably not what they seem."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd


def review(table: pd.DataFrame, target: Hashable) -> pd.DataFrame:
    raise NotImplementedError


def notes_for_fit(
    columns: dict[Hashable, Any], target: Hashable, classes: np.ndarray, sizes: np.ndarray
) -> list[str]:
    return []
