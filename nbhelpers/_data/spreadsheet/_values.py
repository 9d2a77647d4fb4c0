"""What a file's cells mean: numbers, true and false, text, and missing values."""

import re
from itertools import islice

import numpy as np
import pandas as pd

from nbhelpers._data.spreadsheet._text import Text
from nbhelpers._messages import listing, quote
from nbhelpers._numerals import CODE, is_number, readings, stray_words

SAMPLE = 200  # cells of a column


class Cells:
    def __init__(self, text: Text, top: pd.DataFrame, decimal: str, markers: set[str]) -> None:
        """`top` is the first rows of data. They show the columns of numbers, and their marks."""
        self.text, self.top, self.allowed, self.markers = text, top, decimal or ".,", markers
        self.codes = [readings(m)[0] for m in markers if is_number(m)]  # -999 means -999.0 too
        self.numeric = [j for j in top if all(map(is_number, {*top.to_numpy()[:20, j]} - markers))]
        marked = (x for x in top[self.numeric].to_numpy().flat if not (x.isdigit() or x in markers))
        sample = [*islice(marked, 1000)] if text.path else []
        self.shown = decimal or _marks_shown(self._readings(sample))
        self.usual = "." if text.sep == "," and text.path else ".,"  # a workbook has no path

    def below(self, line: int) -> pd.DataFrame:
        """The columns of plain numbers as pandas reads them, and the others as text."""
        top, numeric, marks = self.top, self.numeric, self.shown or self.usual
        texts = sorted({*top} - {*numeric})
        kinds = {j: "category" if top[j].nunique() < len(top) / 10 else object for j in texts}
        gaps = dict.fromkeys(numeric, [gap for gap in self.markers if not is_number(gap)])
        body = self.text.below(line, [*top], dtype=kinds, na_values=gaps, decimal=marks[0])
        x, plain = {j: body[j].to_numpy() for j in numeric}, "if" if len(marks) == 1 else "i"
        odd = {j for j in x if x[j].dtype.kind not in plain or (abs(x[j]) >= 1e15).any()}
        whole = {j for j in {*x} - odd if not (x[j][:SAMPLE] % 1 > 0).any()}
        code = rb'0(?<![^\n "%b]0)\d' % re.escape(self.text.sep.encode())  # as 00123 starts
        odd |= whole if whole and re.search(code, self.text.data) else set()
        may_end_in_a_note = all(pd.isna(x[j][-1:]).all() for j in x)
        if again := numeric if may_end_in_a_note else sorted(odd):
            body[again] = self.text.below(line, again, dtype=object)
        for j in texts + again:  # pandas 3.1 makes booleans of the categories TRUE and FALSE
            body[j] = body[j].map(lambda cell: str(cell).strip() or None, na_action="ignore")
        return body

    def typed(self, cells: pd.Series, notes: list[str]) -> pd.Series:
        """A column from `below`, as numbers, booleans or text."""
        if cells.dtype.kind in "iuf":
            return self._numbers(cells)
        name, filled = quote(cells.name), cells.mask(cells.isin(self.markers))
        texts = filled[: 10 * SAMPLE].dropna().unique().tolist()
        are_initials = all(re.fullmatch("(?!TRUE)[A-Z]{2,4}", text) for text in texts)
        if texts and are_initials and "NA" in self.markers and (cells == "NA").any():
            notes.append(f'Column {name} has NA, read as missing. If not, give keep="NA".')
        if len(texts) > SAMPLE and not any(map(is_number, texts[:SAMPLE])):  # prose
            return filled.astype(object).infer_objects()
        positions, distinct = pd.factorize(filled)
        values = self._readings(texts := distinct.tolist())
        numeric, units = values.notna().any(axis=1), sorted({*"$£€¥%"} & {*"".join(texts)})
        are_numbers = numeric.all() and not any(map(CODE.fullmatch, texts))
        if are_numbers and units:
            fate = "it is read as text" if units[1:] else "the sign is dropped"
            notes.append(f"Column {name} has {listing(units)}: {fate}.")
        if are_numbers and not units[1:]:
            return self._numbers(filled.map(self._settled(values, cells)).astype(float))
        if all(text.lower() in {"true", "false"} for text in texts):
            truths = pd.Series(np.isin([*map(str.lower, texts)], "true")[positions], cells.index)
            return truths.astype("boolean").mask(positions < 0) if filled.hasnans else truths
        if words := stray_words(texts, np.bincount(positions + 1)[1:], numeric.to_numpy()):
            notes.append(
                f"Column {name} is read as text, for {listing(words)} among numbers "
                f"(line {(cells == words[0]).idxmax()}). Mend it, or give missing={words[:3]!r}."
            )
        return filled.astype(object).infer_objects()

    def _readings(self, texts: list[str]) -> pd.DataFrame:
        values = np.fromiter(map(readings, texts), (float, 2))
        return pd.DataFrame(values, texts, [".", ","])[[*self.allowed]]

    def _settled(self, values: pd.DataFrame, cells: pd.Series) -> pd.Series:
        """1.234 and 1,234 follow their own column, and then the file."""
        doubtful = values[values.max(axis=1) > values.min(axis=1)]
        usual = ".," if "," in "".join(doubtful.index) else self.usual
        if len(marks := _marks_shown(values) or self.shown or usual) > 1 and len(doubtful):
            cell, point, comma = next(doubtful.itertuples())
            raise ValueError(
                f"{quote(cell)} in column {quote(cells.name)}, line {(cells == cell).idxmax()}, "
                f'could be {point:g} or {comma:g}. Give decimal="." or decimal=",".'
            )
        return values[marks[0]].fillna(values.max(axis=1))

    def _numbers(self, column: pd.Series) -> pd.Series:
        x = (column := column.mask(column.isin(self.codes)) if self.codes else column).to_numpy()
        is_whole = x.dtype.kind == "f" and (x == np.rint(x)).all() and abs(x).max() < 2**53
        return column.astype(np.int64) if is_whole else column


def _marks_shown(values: pd.DataFrame) -> str:
    """The decimal marks that alone make sense of some cell."""
    return "".join(values[values.count(axis=1) == 1].dropna(axis=1, how="all"))
