"""Separated text as cells. pandas is the parser."""

import csv
import io
import re
import warnings
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple

import numpy as np
import pandas as pd

from nbhelpers._data.spreadsheet._faults import UnreadableFile, check_limit

# pandas pads a short row with empty cells, and does not say so. To learn how long each row was,
# we add this cell to the end of every line, and see in which column it comes out.
END = "\x03"

Row = tuple[int, list[str]]


class Grid(NamedTuple):
    """Both are indexed by line. As in a spreadsheet, a cell of several lines counts as one."""

    cells: pd.DataFrame  # strings, with "" past the end of a short row
    lengths: pd.Series


def rows_with_text(cells: pd.DataFrame) -> dict[int, list[str]]:
    """The rows that are not blank, by line."""
    rows = zip(cells.index.tolist(), cells.to_numpy().tolist(), strict=True)
    return {line: row for line, row in rows if "".join(row).strip()}


class _LineByLine(io.TextIOWrapper):
    """Given many short rows at once, pandas 2 may stop with "Buffer overflow caught"."""

    def read(self, size: int | None = -1) -> str:
        return self.readline()


class Text:
    """A file's text, and the ways to ask pandas for its cells.

    `rows` and `grid` give every cell as text, and each row's length. `even_rows` and `padded_rows`
    let pandas convert plain numbers too, which is much quicker on a large table.

    With `quotes=None`, quotation marks enclose cells, unless a tab file shows otherwise.
    """

    def __init__(self, text: str, separator: str, quotes: bool | None) -> None:
        self.text = text if text.endswith("\n") else text + "\n"
        self.separator = separator
        self.quotes = quotes
        # Excel and R put quotes round a tab file's cells, but most programs never do.
        self.quotes_in_doubt = quotes is None and separator == "\t"
        if self.quotes_in_doubt and self.stray_quote is not None:
            self.quotes = False

    @cached_property
    def stray_quote(self) -> int | None:
        """Where a quotation mark opens a cell, and none closes it at the cell's end."""
        if '"' not in self.text:
            return None
        edge = f"[\n{re.escape(self.separator)}]"
        at_start = f"(?:(?<={edge})|^|(?<={edge} ))"
        quoted_cell = f'{at_start}"[^"]*+(?:""[^"]*+)*+" *(?={edge})'
        inner_quote = f'(?!{at_start})"'
        sound = re.match(f'(?:[^"]*+(?:{quoted_cell}|{inner_quote}))*+[^"]*+', self.text)
        return sound.end() if sound and sound.end() < len(self.text) else None

    def rows(self, most: int | None = None) -> list[Row]:
        """Each row that is not empty, with its line."""
        cells, lengths = self.grid(most)
        length_of = lengths.to_dict()
        return [(line, row[: length_of[line]]) for line, row in rows_with_text(cells).items()]

    def grid(self, most: int | None = None, likely_width: int | None = None) -> Grid:
        """Every cell as text, or those of the first `most` rows."""
        self._check_quotes()
        width = likely_width or self.likely_width
        while True:
            check_limit("it spans", width * min(most or self.lines, self.lines), "cells")
            table = self._cut(self._marked, width + 1, nrows=most, dtype=object)
            cells = table.to_numpy(copy=True, na_value="")
            is_end = cells == END
            if is_end.any(axis=1).all():
                break
            width = max(2 * width, self._guess_width(self.text))  # some row is longer
        cells[is_end] = ""
        lines = pd.RangeIndex(1, len(cells) + 1)
        lengths = pd.Series(is_end.argmax(axis=1), lines)
        table = pd.DataFrame(cells[:, : lengths.max()], lines, dtype=object)
        return Grid(self._with_line_breaks(table), lengths)

    def even_rows(
        self, below: int, width: int, kinds: dict[int, str], **options: Any
    ) -> pd.DataFrame | None:
        """The rows below a line, or None unless all have this width.

        pandas finds the type of each column that is not in `kinds`, and takes the `options`.
        """
        check_limit("it spans", width * self.lines, "cells")
        kinds = kinds | {width: "category"}
        with TemporaryDirectory() as folder:  # pandas uses several cores only on a file
            path = Path(folder, "rows.csv")
            path.write_bytes(memoryview(self._marked)[self._end_of_row(below) :])
            try:
                table = self._parse(path, names=range(width + 1), dtype=kinds, **options)
            except pd.errors.ParserError:  # some row has another length
                return None
        if not (table.pop(width) == END).all():
            return None
        table.index += below + 1
        has_line_breaks = below + len(table) < self.lines
        return self._with_line_breaks(table) if has_line_breaks else table

    def padded_rows(
        self, below: int, width: int, kinds: dict[int, str], **options: Any
    ) -> pd.DataFrame:
        """As `even_rows`, but a row of any other length is padded or cut to this width."""
        ending = f"{self.separator}{END}\n".encode()
        rows = self._marked[self._end_of_row(below) :].replace(ending, b"\n")
        table = self._cut(rows, width, dtype=kinds, skip_blank_lines=False, **options)
        table.index += below + 1
        return table

    def _cut(self, rows: bytes, width: int, **options: Any) -> pd.DataFrame:
        """The first `width` cells of each row."""
        header = self.separator.join("x" * width) + "\n"  # it sets pandas' width
        source = header.encode() + rows
        options |= {"header": 0, "names": range(width), "usecols": range(width)}
        try:
            return self._parse(io.BytesIO(source), **options)
        except pd.errors.ParserError:
            return self._parse(_LineByLine(io.BytesIO(source), "utf-8", newline="\n"), **options)

    def _end_of_row(self, row: int) -> int:
        if row == 0:
            return 0
        breaks_in_cells = "".join(self.grid(row).cells.to_numpy().flat).count("\n")
        end = 0
        for _ in range(row + breaks_in_cells):
            end = self._marked.index(b"\n", end) + 1
        return end

    @cached_property
    def likely_width(self) -> int:
        return self._guess_width(self.text[:100_000])

    def _guess_width(self, text: str) -> int:
        """Of the longest row. Separators inside quotation marks do not count."""
        if self.quotes is not False:
            text = re.sub(r'"[^"]*"?', "", text)
        return max(line.count(self.separator) for line in text.split("\n")) + 1

    @cached_property
    def lines(self) -> int:
        is_line_end = np.frombuffer(self._marked, np.uint8) == ord("\n")  # quicker than str.count
        return int(np.count_nonzero(is_line_end))

    @cached_property
    def _marked(self) -> bytes:
        return self.text.encode().replace(b"\n", f"{self.separator}{END}\n".encode())

    def _parse(self, source: IO | Path, **options: Any) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore"):  # of columns that hold numbers and text
            return pd.read_csv(
                source,
                sep=self.separator,
                quoting=csv.QUOTE_NONE if self.quotes is False else csv.QUOTE_MINIMAL,
                index_col=False,
                skipinitialspace=" " in self.text,  # pandas is quicker without it
                keep_default_na=False,
                **options,
            )

    def _check_quotes(self) -> None:
        """pandas would read on to the next quotation mark, and join the rows between."""
        if self.quotes is not False and self.stray_quote is not None:
            line = self.text.count("\n", 0, self.stray_quote) + 1
            raise UnreadableFile(
                f'line {line} has an unmatched ". A cell that starts with one must end with one.',
                option="Or give quotes=False, if its quotation marks are ordinary text.",
            )

    def _with_line_breaks(self, table: pd.DataFrame) -> pd.DataFrame:
        """Takes END out again, where a line ended inside a quoted cell."""
        if '"' not in self.text:
            return table
        for column in table.select_dtypes(exclude="number"):
            is_broken = [END in str(cell) for cell in table[column].to_numpy(object)]
            if any(is_broken):
                cells = table[column].astype(object)
                mended = cells[is_broken].str.replace(self.separator + END, "", regex=False)
                self._check_joined_rows(mended)
                table[column] = cells.mask(is_broken, mended)
        return table

    def _check_joined_rows(self, cells: pd.Series) -> None:
        """A cell with both tabs and line breaks may be several rows, between two stray quotes."""
        with_tabs = cells[cells.str.contains("\t")]
        if self.quotes_in_doubt and len(with_tabs):
            raise UnreadableFile(
                f"a quotation mark on line {with_tabs.index[0]} would join it to the rows below.",
                option="Give quotes=False if its quotation marks are ordinary text, "
                "or quotes=True if those rows are one cell.",
            )
