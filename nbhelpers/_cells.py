"""What a file's cells mean: numbers as people write them, true and false, and missing values."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from nbhelpers._messages import listing, quote

MISSING = {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
SPREADSHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
UNIT = re.compile(r"^[$£€¥] ?|(?<=^-)[$£€¥]| ?[$£€¥%]$")
CODE = re.compile(r"0\d+|\d{16,}")  # as a number, it would lose its first or last digits


def _number_pattern(decimal: str, other: str) -> re.Pattern[str]:
    whole = rf"(\d+|[1-9]\d?\d?([{other} '’]\d\d\d)+)"
    return re.compile(rf"[-+]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?")


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
TO_PYTHON = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def readings(cell: Any) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number."""
    if not isinstance(cell, str):
        return {".": cell, ",": cell} if isinstance(cell, int | float | np.number) else {}
    text = UNIT.sub("", unicodedata.normalize("NFKC", cell).replace("−", "-").strip())
    return {m: float(text.translate(TO_PYTHON[m])) for m in NUMBER if NUMBER[m].fullmatch(text)}


def is_number(cell: Any) -> bool:
    return bool(readings(cell))


def stray_words(distinct: Sequence[Any], counts: np.ndarray, numeric: np.ndarray) -> list[Any]:
    """The words in what is otherwise a column of numbers. Levels such as 1, 2, "3+" have none."""
    numbers, words, share = numeric.sum(), (~numeric).sum(), counts[numeric].sum() / counts.sum()
    seldom_repeat = numbers > 1 and numbers > counts[numeric].sum() / 2
    if share >= 0.9 or (share > 0.5 and (seldom_repeat or numbers > 5)) or numbers > 10 * words:
        return [distinct[i] for i in np.flatnonzero(~numeric)]
    return []


def missing_markers(missing: Any, keep: Any) -> set[str]:
    def texts(given: Any) -> set[str]:
        several = isinstance(given, Iterable) and not isinstance(given, str)
        return set(map(str, given if several else [given]))

    return (MISSING | SPREADSHEET_ERRORS | texts(missing)) - (texts(keep) - {""})


def typed_table(
    cells: pd.DataFrame, markers: set[str], decimal: str | None, sep: str | None, notes: list[str]
) -> pd.DataFrame:
    """Each column as numbers, booleans or text. `cells` is indexed by line number."""
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {quote(decimal)}.')
    columns = [Column(name, column, markers, decimal) for name, column in cells.items()]
    marks = {mark for column in columns if column.is_numeric for mark in column.marks}
    return pd.DataFrame({column.name: column.typed(marks, sep, notes) for column in columns})


class Column:
    """One column's distinct values, each read once."""

    def __init__(self, name: str, cells: pd.Series, markers: set[str], decimal: str | None) -> None:
        self.name, self.cells, self.markers = name, cells, markers
        self.positions, self.distinct = pd.factorize(cells.mask(cells.isin(markers)).to_numpy())
        self.readings = [readings(cell) for cell in self.distinct]
        if decimal:
            self.readings = [{decimal: r[decimal]} if decimal in r else {} for r in self.readings]
        self.is_numeric = all(self.readings)
        self.marks = {mark for r in self.readings if len(r) == 1 for mark in r}

    def typed(self, file_marks: set[str], sep: str | None, notes: list[str]) -> pd.Series:
        texts = [cell for cell in self.distinct if isinstance(cell, str)]
        if self.is_numeric and not any(map(CODE.fullmatch, texts)):
            units = {unit.strip() for text in texts for unit in UNIT.findall(text)}
            if units:
                fate = "it is read as text" if len(units) > 1 else "the sign is dropped"
                notes.append(f"Column {quote(self.name)} has {listing(sorted(units))}: {fate}.")
            if len(units) < 2:
                return self._numbers(self._decimal_mark(file_marks, sep))
        if len(texts) == len(self.distinct) and {t.lower() for t in texts} <= {"true", "false"}:
            truths = self._spread([text.lower() == "true" for text in texts])
            return truths.astype("boolean" if truths.isna().any() else bool)
        self._note_doubts(notes)
        return self._spread([str(cell) for cell in self.distinct]).infer_objects()

    def _decimal_mark(self, file_marks: set[str], sep: str | None) -> str:
        """Settles values such as 1.234: from this column if it can, then from the others."""
        doubtful = [i for i, r in enumerate(self.readings) if len(set(r.values())) > 1]
        if not doubtful:
            return "."
        cell, values = self.distinct[doubtful[0]], self.readings[doubtful[0]]
        marks = self.marks or file_marks | ({"."} if sep == "," and "." in cell else set())
        if len(marks) != 1:
            raise ValueError(
                f"{quote(cell)} in column {quote(self.name)}, line {self._line_of(cell)}, could be "
                f'{values["."]:g} or {values[","]:g}. Give decimal="." or decimal=",".'
            )
        return next(iter(marks))

    def _numbers(self, mark: str) -> pd.Series:
        values = np.array(
            [r[mark] if mark in r else [*r.values()][0] for r in self.readings], float
        )
        codes = [r["."] for r in map(readings, self.markers) if "." in r]  # such as -999
        numbers = np.append(np.where(np.isin(values, codes), np.nan, values), np.nan)[
            self.positions
        ]
        is_whole = (np.abs(numbers) < 2**53).all() and (numbers % 1 == 0).all()
        return pd.Series(numbers.astype(np.int64) if is_whole else numbers)

    def _note_doubts(self, notes: list[str]) -> None:
        counts = np.bincount(self.positions[self.positions >= 0])
        numeric = np.array([bool(r) for r in self.readings])
        if words := stray_words(self.distinct, counts, numeric):
            notes.append(
                f"Column {quote(self.name)} is read as text, for {listing(words)} among numbers "
                f"(line {self._line_of(words[0])}). Mend it, or give missing={words[:3]!r}."
            )
        are_initials = all(re.fullmatch("[A-Z]{2,4}", str(cell)) for cell in self.distinct)
        if are_initials and "NA" in self.markers and (self.cells == "NA").any():
            notes.append(
                f'Column {quote(self.name)} has NA, read as missing. If not, give keep="NA".'
            )

    def _spread(self, values: list[Any]) -> pd.Series:
        """One value for each distinct cell, as one for each row."""
        return pd.Series(np.array([*values, np.nan], dtype=object)[self.positions], dtype=object)

    def _line_of(self, cell: Any) -> int:
        return (self.cells == cell).idxmax()
