"""Where the table is among a file's rows, and whether it starts with the columns' names."""

import re
from collections import Counter
from itertools import filterfalse, islice, takewhile, zip_longest

import numpy as np
import pandas as pd

from nbhelpers._data.spreadsheet._text import Text, check_limit
from nbhelpers._data.spreadsheet._values import Cells
from nbhelpers._messages import listing, quote
from nbhelpers._numerals import is_number

LOOKED_AT = 1000  # rows, to tell what each column holds
TOTAL = re.compile(r"((grand )?totals?|sum):?", re.IGNORECASE)
MEAN = re.compile(r"(mean|average):?", re.IGNORECASE)  # may be a level, so the row must have gaps


def find_table(
    text: Text, skip: int, header: object, decimal: str, markers: set[str], notes: list[str]
) -> pd.DataFrame:
    rows = dict(islice((row for row in text.rows() if row[0] > skip), LOOKED_AT))
    if len(widths := [*map(len, rows.values())]) < 2:
        raise ValueError("it has no rows of data.")
    check_limit("it spans", max(widths) * text.outline.count(b"\n"), "cells")
    columns = [[*map(str.strip, cells)] for cells in zip_longest(*rows.values(), fillvalue="")]
    top = pd.DataFrame(np.array(columns, object).T, [*rows], dtype=object)
    if has_row_names := header is not False and _has_row_names(top, widths, markers):
        notes.append("The first column has no heading, so it is left out as R's row names.")
        top.iloc[0] = ["", *top.iloc[0, :-1]]
    start = 0 if skip or has_row_names else _start(top, header, markers)
    _note_left_out(top[:start], "above the table", notes, "If it starts elsewhere, give skip=.")
    top = top.iloc[start:, : widths[start] + has_row_names]
    first, above = top.iloc[0], top.index[0]
    text.check_lengths(above, len(first), first.index[first != ""].max() + 1, notes)

    header = _settled_header(top, markers, notes) if header == "auto" else header
    signs = _evidence(top[1:], markers)
    if header and signs["word over numbers"] > 1 and not signs["number"] + signs["recurs"]:
        _note_left_out(top[1:2], "as units", notes, "If it holds the names, give skip=.")
        above = top.index[1]
    above -= not header
    cells = Cells(text, top.loc[above + 1 :], decimal, markers)
    filled = (body := cells.below(above)).notna()
    used = [j for j in first.index[has_row_names:] if (header and first[j]) or filled[j].any()]
    body = body.loc[filled[used].any(axis=1), used]
    if header and body.select_dtypes(float).empty and _evidence(top, markers)["word over numbers"]:
        repeats = np.all([body[j] == first[j] if first[j] else body[j].isna() for j in used], 0)
        _note_left_out(body[repeats], "for repeating the header", notes)
        body = body[~repeats]
    footer = [*takewhile(lambda line: _is_footer(body, line), body.index[:0:-1][:20])]
    _note_left_out(body.loc[footer[::-1]], "as a total or a footnote", notes)
    if (body := body[: len(body) - len(footer)]).empty:
        raise ValueError("it has no rows of data.")
    body.columns = _names([first[j] if header else "" for j in used], notes)
    table = pd.DataFrame({name: cells.typed(x, notes) for name, x in body.items()}, copy=False)
    return table.reset_index(drop=True)


def _has_row_names(top: pd.DataFrame, widths: list[int], markers: set[str]) -> bool:
    """R's write.table gives them no heading, so its first line is a cell short."""
    if {*widths[1:]} != {widths[0] + 1} or widths[0] < 2:
        return False
    signs = _evidence(top[1:], markers)
    is_data = signs["word over numbers"] + signs["new level"] <= signs["number"] + signs["recurs"]
    return bool(is_data and top[0][1:].is_unique and (top.iloc[1:, -1] != "").any())


def _start(grid: pd.DataFrame, header: object, markers: set[str]) -> int:
    """How many rows of title come before the table."""
    filled = grid.to_numpy() != ""
    in_use = filled[:, filled[len(filled) // 2 :].mean(axis=0) > 0.5]
    # pandas and R leave the first column unnamed.
    full = int((in_use[:, 1:] if in_use.shape[1] > 2 else in_use).all(axis=1).argmax())
    mostly_full = int((in_use.sum(axis=1) > in_use.shape[1] / 2).argmax())
    return full if header is not False and _has_header(grid[full:], markers) else mostly_full


def _evidence(grid: pd.DataFrame, markers: set[str]) -> Counter[str]:
    """How each cell of the first row compares with the column below it."""
    signs: Counter[str] = Counter()
    for column in grid.to_numpy().T if len(grid) else []:
        rest = filterfalse(markers.__contains__, column[1:])
        if (top := column[0]) in markers or not (below := [*islice(rest, 50)]):
            continue
        if sum(map(is_number, below)) >= len(below) * 2 / 3:
            signs["number" if is_number(top) else "word over numbers"] += 1
        elif top in (below := [*below, *rest]) or len(set(below)) <= len(below) / 2:
            signs["recurs" if top in below else "new level"] += 1
    return signs


def _has_header(grid: pd.DataFrame, markers: set[str]) -> bool | None:
    """None if the first row has signs both of names and of data."""
    signs = _evidence(grid, markers)
    words, for_names = signs["word over numbers"], signs["word over numbers"] + signs["new level"]
    if words > signs["number"] or (not signs["number"] and signs["recurs"] <= for_names / 2):
        return True
    numbers = pd.to_numeric(grid.iloc[0], errors="coerce").dropna()
    if len(numbers) > 2 and (numbers.diff().iloc[1:] == 1).all():  # 0, 1, 2 or 2021, 2022, 2023
        return True if for_names else None
    return False if not for_names or (not words and signs["recurs"] > 2 * for_names) else None


def _settled_header(top: pd.DataFrame, markers: set[str], notes: list[str]) -> bool:
    line, header = top.index[0], _has_header(top, markers)
    if header is None:
        advice = "Give header=True if it is names, header=False if it is data, or skip= to pass it"
        raise ValueError(f"line {line}, {listing(top.iloc[0])}, could be names or data. {advice}.")
    if not header:
        fact = f"Line {line} looks like data, so the columns are called 'column 1' and so on"
        notes.append(f"{fact}. If it holds their names, give header=True.")
    return header


def _is_footer(body: pd.DataFrame, line: int) -> bool:
    filled = body.loc[line].astype(object).dropna()
    label, column = str(filled.iloc[0]), body[filled.index[0]]
    is_alone = len(filled) == 1 and body.shape[1] > 2 and not is_number(label)
    is_total = TOTAL.fullmatch(label) or (MEAN.fullmatch(label) and len(filled) < body.shape[1])
    return bool((is_alone or is_total) and (column == label).sum() == 1)


def _names(cells: list[str], notes: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in enumerate(cells, start=1):
        name = " ".join(cell.split()) or f"column {position}"
        while name in names:
            taken, name = name, f"{name} ({position})"
            notes.append(f"Two columns are called {quote(taken)}: one is now {quote(name)}.")
        names[name] = None
    return list(names)


def _note_left_out(rows: pd.DataFrame, why: str, notes: list[str], advice: str = "") -> None:
    if len(rows):
        lines = f"Line {rows.index[0]} is" if len(rows) == 1 else f"Lines {listing(rows.index)} are"
        shown = listing(str(cell)[:40] for cell in rows.iloc[0].dropna() if cell != "")
        notes.append(f"{lines} left out {why}: {shown}. {advice}".strip())
