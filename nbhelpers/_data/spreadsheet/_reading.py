"""A file's bytes as text, and that as a table."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import pandas as pd
from charset_normalizer import from_bytes

from nbhelpers._data.spreadsheet._finding import find_table
from nbhelpers._data.spreadsheet._text import Text, check_limit
from nbhelpers._data.spreadsheet._workbook import sheet_as_text
from nbhelpers._messages import quote, warn

MISSING = {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"}
SPREADSHEET_ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}
# The first that fits is used. Ranked by how text looks, tables of numbers get the wrong one.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    sep: str | None = None,
    quotes: bool | None = None,
    skip: int = 0,
    header: bool | Literal["auto"] = "auto",
    decimal: str | None = None,
    missing: str | float | Iterable[str | float] = (),
    keep: str | Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file of up to 50 MB, as people save it.

    What it sets aside or has to assume is a warning, and what is ambiguous is a ValueError.
    Each names the argument that settles it: a workbook's `sheet`; a text file's `encoding`, `sep`
    and whether `quotes` enclose cells; how many lines to `skip`; whether there is a `header`; the
    `decimal` mark; further values that mean `missing`; and usual ones, such as "NA", to `keep`.
    """
    if not (path := Path(path).expanduser()).is_file():
        raise FileNotFoundError(f"There is no file {quote(str(path.absolute()))}. Check the path.")
    markers = (MISSING | SPREADSHEET_ERRORS | _texts(missing)) - (_texts(keep) - {""})
    notes: list[str] = []
    try:
        if not isinstance(skip, int) or skip < 0:
            raise ValueError(f"skip must be a number of lines, not {quote(skip)}.")
        if not isinstance(header, bool) and header != "auto":
            raise ValueError(f"header must be True or False, not {quote(header)}. See also skip=.")
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {quote(decimal)}.')
        text = read_text(path, notes, sep, quotes, encoding, sheet, decimal or ".")
        table = find_table(text, skip, header, decimal or "", markers, notes)
    except ValueError as error:
        raise ValueError(f"Cannot read {quote(path.name)}: {error}") from None
    warn(notes)
    return table


def _texts(given: Any) -> set[str]:
    return set(map(str, given if pd.api.types.is_list_like(given) else [given]))


def read_text(
    path: Path, notes: list[str], sep: Any, quotes: Any, encoding: Any, sheet: Any, mark: str
) -> Text:
    check_limit("it is", path.stat().st_size / 1e6, "MB")
    with path.open("rb") as file:
        if file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):  # a zip, or an older Office file
            return sheet_as_text(file, sheet, mark, notes)
    if not re.search(r"\S", text := _decoded(path.read_bytes(), encoding, notes)):
        raise ValueError("it is empty.")
    if re.match(r"(?i)(\s|%.*)*+@relation\b", text):
        raise ValueError("it is in Weka's ARFF format. Open it in Weka, and save it as CSV.")
    return Text(text, sep, quotes, path)


def _decoded(data: bytes, encoding: str | None, notes: list[str]) -> str:
    advice = 'Name its encoding, such as encoding="cp1250", or save it as "CSV UTF-8".'
    fits = () if encoding else from_bytes(data, cp_isolation=ENCODINGS, threshold=float("inf"))
    guess = min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=None)
    try:
        text = (str(guess) if guess else data.decode(encoding or "utf_8")).removeprefix("\ufeff")
    except (LookupError, UnicodeError):
        expected = quote(encoding) if encoding else "Unicode or Western European"
        raise ValueError(f"it is not {expected} text. {advice}") from None
    if guess and guess.encoding == "cp1252" and (word := re.search(r"\w{,30}[^\0-~]\w{,30}", text)):
        notes.append(f"Read as Western European text. Does {quote(word[0])} look wrong? {advice}")
    return text
