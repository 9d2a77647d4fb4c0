"""Numbers as people write them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

SERIAL = re.compile(r"[A-Z].*\d{3}\w*|\d{3,}[-/]?[A-Z]\d*")  # such as a ticket's PC 17599
CODE = re.compile(r"0\d+|\d{16,}")  # as a number, it would lose its first or last digits
DIGITS = r"((\d+|[1-9]\d?\d?([, '’]\d\d\d)+)(\.\d*)?|\.\d+)([eE][-+]?\d+)?"
NUMBER = re.compile(rf"(([$£€¥] ?)?[-+]?|-[$£€¥]){DIGITS}( ?[$£€¥%])?")
SWAPPED_MARKS, PLAIN = str.maketrans(".,", ",."), str.maketrans("", "", ", '’$£€¥%")


def readings(cell: object) -> list[float]:
    """The cell's value with a decimal point and with a decimal comma: NaN where it has none."""
    text = unicodedata.normalize("NFKC", str(cell)).replace("−", "-").strip()
    ways = text, text.translate(SWAPPED_MARKS)
    return [float(way.translate(PLAIN)) if NUMBER.fullmatch(way) else np.nan for way in ways]


def is_number(cell: object) -> bool:
    return bool(NUMBER.fullmatch(str(cell))) or not np.isnan(readings(cell)).all()


def stray_words(distinct: Sequence[Any], counts: np.ndarray, numeric: np.ndarray) -> list[Any]:
    """The words in what is otherwise a column of numbers. Levels such as 1, 2, "3+" have none."""
    numbers, words, share = numeric.sum(), (~numeric).sum(), counts[numeric].sum() / counts.sum()
    seldom_repeat = numbers > 1 and numbers > counts[numeric].sum() / 2
    if share >= 0.9 or (share > 0.5 and (seldom_repeat or numbers > 5)) or numbers > 10 * words:
        strays = [cell for cell, is_one in zip(distinct, numeric, strict=True) if not is_one]
        are_serials = sum(bool(SERIAL.fullmatch(str(cell))) for cell in strays) > max(1, words / 2)
        return [] if are_serials else strays
    return []


def positions_among(values: list[Any], known: list[Any]) -> list[int]:
    """Where each value is, or -1. One file's 1 or True is another's "1" or "TRUE"."""
    exact = {value: position for position, value in enumerate(known)}
    if all(value in exact for value in values):
        return [exact[value] for value in values]
    meant: dict[Any, int] = {}
    for position, meaning in enumerate(map(_meaning, known)):
        meant[meaning] = -1 if meaning in meant else position
    return [exact[value] if value in exact else meant.get(_meaning(value), -1) for value in values]


def _meaning(value: Any) -> Any:
    if not isinstance(value, str) or CODE.fullmatch(value):
        return value
    numbers = [number for number in readings(value) if not np.isnan(number)]
    return numbers[0] if numbers else {"true": True, "false": False}.get(value.lower(), value)
