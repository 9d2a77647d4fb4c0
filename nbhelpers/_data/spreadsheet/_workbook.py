"""A workbook's sheet as the comma-separated text that it would be saved as."""

import csv
import io
import re
import warnings
from typing import Any, BinaryIO
from zipfile import ZipFile

from nbhelpers._data.spreadsheet._text import Text, check_limit
from nbhelpers._messages import listing, quote, unknown


def sheet_as_text(file: BinaryIO, name: str | None, mark: str, notes: list[str]) -> Text:
    import openpyxl  # here, so that a standalone notebook reads text files without it

    try:
        check_limit("it unpacks to", sum(p.file_size for p in ZipFile(file).infolist()) / 1e6, "MB")
        with warnings.catch_warnings(action="ignore"):  # openpyxl's are about styles
            book = openpyxl.load_workbook(file, data_only=True)
    except Exception as error:  # a damaged workbook fails in any of a dozen ways
        fault = "it is damaged, has a password, or is not an xlsx workbook. Save it as xlsx or CSV."
        raise (error if isinstance(error, ValueError) else ValueError(fault)) from None
    sheets = {sheet.title: sheet for sheet in book.worksheets}
    if name is None:
        name, *others = [name for name in sheets if _shows_a_table(sheets[name])] or [*sheets][:1]
        if others:
            notes.append(f"Read sheet {quote(name)}. For {listing(others)}, give sheet=.")
    if (sheet := sheets.get(name)) is None:
        raise ValueError(unknown("sheet", name, sheets))
    check_limit("it spans", sheet.max_row * sheet.max_column, "cells")
    rows = [[_text(cell, mark) for cell in row] for row in sheet.values]
    for merged in sheet.merged_cells:  # such as a class's name, written once for all its rows
        for row in rows[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    csv.writer(text := io.StringIO()).writerows(rows)
    return Text(text.getvalue(), ",", True)


def _shows_a_table(sheet: Any) -> bool:
    top = sheet.iter_rows(max_row=min(50, sheet.max_row), values_only=True)
    return sheet.sheet_state == "visible" and sum(len(row) - row.count(None) > 1 for row in top) > 1


def _text(cell: object, mark: str) -> str:
    if isinstance(cell, float):  # 1.234 becomes 1.2340, so that its point is never in doubt
        return re.sub(r"\.\d{3}$", r"\g<0>0", repr(cell)).replace(".", mark)
    return "" if cell is None else str(cell).removesuffix(" 00:00:00")
