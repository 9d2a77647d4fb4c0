"""Finds the figures in a lesson's prose that nothing bears out. See docs/writing-lessons.md."""

import functools
import re
from dataclasses import dataclass
from decimal import Decimal

from nbteach.lessons.notebook import role

NUMBER = re.compile(
    r"(?P<sign>(?<![\w)}])-)?(?<![\w.])(?P<digits>\d+(?:,\d{3}\b)*(?:\.\d+)?(?:e[-+]?\d+)?)"
    r"(?P<percent>\\?%)?"
)
NOT_FIGURES = re.compile(
    r"""
      \[[^\]]*\]\([^)]*\)                        # a link
    | ^\#?\ ?\d+\.\                              # the number of a title or of a list's item
    | \b[Ll]essons?\ \d+(?:(?:,|\ and|\ to|\ or)\ \d+)*
    | \^\{?2\}?(?!\d) | _\{?\d\w* | utf-8        # a square, a subscript, an encoding
    | ^\*\*Time:\*\*.*                           # which pacing.py estimates
    | calculation\ such\ as\ `[^`]*`              # what the quiz accepts
    | ^\#+\ (?:Sources|Further\ reading)[\s\S]*
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass(frozen=True)
class Figure:
    start: int
    end: int
    value: Decimal  # as written, so it knows its last digit

    def rounds(self, printed):
        """Is this the printed number, rounded? A single digit has to be exact."""
        _, digits, exponent = self.value.as_tuple()
        slack = 0 if len(digits) == 1 and exponent == 0 else Decimal(5).scaleb(exponent - 1)
        return abs(printed - self.value) <= slack


def plain(text):
    """One line for each paragraph, list item or table row, with 10^{-9} as 1e-9."""
    text = re.sub(r"(?<=\S)\n *(?![\s|#]|- |\d+\. )", " ", text).replace("−", "-")
    text = re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", text.replace("{,}", ","))
    return re.sub(r"\b10\^\{(-?\d+)\}", r"1e\1", text)


def figures_in(text):
    for match in NUMBER.finditer(text):
        value = Decimal((match["sign"] or "") + match["digits"].replace(",", ""))
        yield Figure(*match.span(), value.scaleb(-2) if match["percent"] else value)


def values_in(text):
    return {figure.value for figure in figures_in(text)}


def printed_by(cell):
    return "\n".join(out.get("text") or out.data.get("text/plain", "") for out in cell.outputs)


def passages(cells):
    """Each piece of prose, a picture's description included, with the numbers that lie beside it.

    Those are the printed results and the code's own numbers, in the run of code cells above it
    and in the run below. `cells` are the built lesson's, with the solutions in the answer cells.
    """
    runs = [[]]
    for cell in cells:
        if role(cell) in {"lesson", "answer", "explorer"}:
            if runs[-1] and role(runs[-1][-1]) in {"text", "picture"}:
                runs.append([])
            runs[-1].append(cell)
        elif role(cell) in {"text", "picture"}:
            if not runs[-1] or role(runs[-1][-1]) not in {"text", "picture"}:
                runs.append([])
            runs[-1].append(cell)
    for place in range(1, len(runs), 2):
        beside = [cell for run in runs[place - 1 : place + 2 : 2] for cell in run]
        printed = values_in("\n".join(printed_by(c) for c in beside if role(c) != "explorer"))
        given = values_in("\n".join(cell.source for cell in beside))
        for cell in runs[place]:
            yield plain(cell.source if role(cell) == "text" else printed_by(cell)), printed, given


@functools.cache
def quoted_in(text):
    """The figures in a passage. A bare 0 or 1 is a word of the subject, as in "sums to 1"."""
    masked = NOT_FIGURES.sub(lambda match: " " * len(match[0]), text)
    return [f for f in figures_in(masked) if masked[f.start : f.end] not in {"0", "1"}]


def faults(passages, phrases):
    """The computed phrases that the prose lacks, and the figures that nothing holds."""
    unused, found, earlier = set(phrases), [], set()
    for text, printed, given in passages:
        spans = []
        for phrase in phrases:
            if phrase in text:
                whole = rf"(?<!\d)(?<!\d\.){re.escape(phrase)}(?![.,]?\d)"
                if places := [match.span() for match in re.finditer(whole, text)]:
                    spans += places
                    unused.discard(phrase)
        for figure in quoted_in(text):
            if (
                any(start <= figure.start and figure.end <= end for start, end in spans)
                or any(map(figure.rounds, printed))
                or figure.value in given | earlier
            ):
                if len(figure.value.as_tuple().digits) > 1:
                    earlier.add(figure.value)
            else:
                before, after = text[: figure.start][-30:], text[figure.end :][:20]
                found.append(f"{before}«{text[figure.start : figure.end]}»{after}")
    return [*(f"not in the prose: {phrase}" for phrase in sorted(unused)), *found]
