"""Separated text as cells. The csv module splits the rows that we look at, and pandas the bulk."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from nbhelpers._messages import listing, quote

LIMITS = {"MB": 50, "cells": 10_000_000}
SEPARATORS = "\t;|,"  # a comma comes last, since it may be a decimal mark
PHRASE = re.compile(r"[^\t;|,]*([,;] [^\t;|,]*)?")  # such as a title: Survey, 2024
PLAIN_QUOTES = "Give quotes=False if its quotation marks are ordinary text"


def check_limit(it_is: str, size: float, unit: str) -> None:
    if size > LIMITS[unit]:
        fault = f"{it_is} {round(size, 1):,} {unit}, and the limit is {LIMITS[unit]:,} {unit}"
        raise ValueError(f"{fault}. Save fewer rows or columns, or read it with pandas.")


class Text:
    def __init__(self, text: str, sep: str | None, quotes: bool | None, path: Any = None) -> None:
        text = unicodedata.normalize("NFC", text.replace("\0", "") if "\0" in text else text)
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
        if declared := re.match(r'"?sep=(.)"?[^\w\n]*\n', text, re.IGNORECASE):
            sep, text = sep or declared[1], text[declared.end() - 1 :]
        self.sep = sep = sep or _separator(text)
        if not isinstance(sep, str) or len(sep) != 1 or sep in '"\n':
            raise ValueError(f'sep must be one character, such as ";", not {quote(sep)}.')
        self.data = (text if re.match(".\n", text[-2:]) else text.rstrip("\n") + "\n").encode()
        self._style: Any = {"delimiter": sep, "skipinitialspace": sep == " "}
        self._style["quoting"] = csv.QUOTE_NONE if quotes is False else csv.QUOTE_MINIMAL
        self.outline, self.path = _outline(self.data, sep, quotes is not False), path
        if b'"' in self.outline and sep != " ":  # perhaps for the spaces round a quoted cell
            edge = f"[^\n{re.escape(sep)}]"
            quoted = rf'(?<!{edge}) *("(?:[^"]++|"")*+")(?: +(?!{edge}))?'
            self.data = re.sub(quoted, r"\1", text).encode()
        if b'"' in self.outline and sep == "\t" and quotes is None:
            self._settle_quotes()

    def _settle_quotes(self) -> None:
        """Excel and R quote a tab file's cells, but most programs write them as they are."""
        try:
            joined = [n for n, row in self.rows() if any("\t" in c and "\n" in c for c in row)]
        except ValueError:
            joined, self._style["quoting"] = [], csv.QUOTE_NONE
        if joined:
            fault = f"a quotation mark on line {joined[0]} would join it to the rows below"
            raise ValueError(f"{fault}. {PLAIN_QUOTES}, or quotes=True if they are one cell.")

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that is not empty, with its number."""
        style = self._style | {"skipinitialspace": True, "strict": True}
        reader = csv.reader(map(bytes.decode, io.BytesIO(self.data)), **style)
        line = 0
        try:
            for line, cells in enumerate(reader, start=1):
                if any(map(str.strip, cells)):
                    yield line, cells
        except csv.Error as error:
            fault = f'line {line + 1} has an unmatched " or an overlong cell ({error})'
            raise ValueError(f"{fault}. {PLAIN_QUOTES}, or mend it.") from None

    def _is_even(self, width: int) -> bool:
        row = f"{self.sep * (width - 1)}\n".encode()
        return self.outline == row * (len(self.outline) // len(row))

    def check_lengths(self, first: int, width: int, needed: int, notes: list[str]) -> None:
        """A line with a cell too many or too few has its values under the wrong names."""
        rows = () if self._is_even(width) else self.rows()
        odd = {n: row for n, row in rows if n > first and not needed <= len(row) <= width}
        if long := [line for line, row in odd.items() if any(map(str.strip, row[width:]))]:
            fault = f"line {long[0]} has {len(odd[long[0]])} cells, but line {first} has {width}"
            advice = "Put quotes round a value that holds the separator, name every column"
            raise ValueError(f"{fault}. {advice}, or give sep= or skip=.")
        if short := [line for line, row in odd.items() if len(row) < needed]:
            notes.append(f"Too few cells on line {listing(short)}: the rest count as missing.")

    def below(self, line: int, columns: list[int], **options: Any) -> pd.DataFrame:
        """The rows after a line, by their numbers."""
        # Given the path of a file that needed no mending, pandas uses several cores.
        source = self.path if line == 1 and columns[1:] and self._is_even(len(columns)) else None
        if not source or not self.data.startswith(np.fromfile(source, np.uint8).data):
            above = io.BytesIO(self.data)  # pandas' own skiprows makes it half as fast
            list(islice(csv.reader(map(bytes.decode, above), **self._style), line))
            top = f"{self.sep.join('x' * (columns[-1] + 1))}\n".encode()  # pandas wants a header
            source = io.BytesIO(top + memoryview(self.data)[above.tell() :])
            options["usecols"] = columns
        options |= {"skip_blank_lines": False, "keep_default_na": False, "index_col": False}
        with warnings.catch_warnings(action="ignore"):  # of mixed types, or a slower parser
            body = pd.read_csv(source, compression=None, **self._style, **options)
        return body.set_axis(range(line + 1, line + 1 + len(body))).set_axis(columns, axis=1)


def _outline(data: bytes, sep: str, has_quotes: bool) -> bytes:
    """The separators and line ends alone. Quotes stay too, unless each pair encloses a cell."""
    marks = [*f"{sep}\n".encode(), *b'"' * has_quotes]
    outline = data.translate(None, bytes({*range(256)} - {*marks}))
    if b'"' in outline:
        at = np.flatnonzero((every := np.frombuffer(data, np.uint8)) == ord('"'))
        if np.isin(np.append(every[at[::2] - 1], every[at[1::2] + 1]), marks).all():
            return re.sub(b'"[^"\t]*"', b"", outline.replace(b'""', b""))  # a tab is in doubt
    return outline


def _separator(text: str) -> str:
    """The one on most lines, or else the evenest. Quoted text, titles and notes would mislead."""
    lines = re.sub(r'"((?<![^\n,;| ]")[^"]*|[^"\t]*)"', "x", text[:300_000]).split("\n")[:90]
    rows = [line for line in lines if not PHRASE.fullmatch(line)]
    lines = rows if len(rows) >= len(lines) / 2 else lines
    middle = lines[len(lines) // 3 : len(lines) - len(lines) // 3]
    found = {s: sum(s in line for line in lines) for s in SEPARATORS}
    if not any(found.values()):
        raise ValueError('it has no comma, semicolon, tab or bar. For spaces, give sep=" ".')
    return min(found, key=lambda s: (-found[s], len({line.count(s) for line in middle})))
