"""Numbers as people type them: decimal commas, grouped thousands, per cent, and words for a gap."""

import math
import re
from collections.abc import Sequence

from lingprof._errors import LingprofError

#: What people put in a cell that has no value, in lower case.
MISSING = ("", "na", "n/a", "#n/a", "nan", "null", "-", "?")
NUMBER = re.compile(r"[+\-−]?(\d[\d.,\s]*|[.,]\d+)([eE][+-]?\d+)?(\s*%)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


def is_numeric(cells: Sequence[str]) -> bool:
    """Whether most of the cells that are filled in hold numbers."""
    present = [cell for cell in cells if cell.lower() not in MISSING]
    return sum(NUMBER.fullmatch(cell) is not None for cell in present) > len(present) / 2


def read_numbers(cells: Sequence[str], where: str) -> list[float]:
    """A column's numbers, with NaN for gaps. `where` names the column in errors."""
    if any(cell.endswith("%") for cell in cells):
        cells = _without_per_cent(cells, where)
    with_comma = [cell for cell in cells if "," in cell]
    grouped = all(map(_GROUPED.fullmatch, with_comma))
    if with_comma and grouped and not any("." in cell or cell.count(",") > 1 for cell in cells):
        raise LingprofError(
            f"{where}: the comma in {with_comma[0]} could mark thousands or decimals. "
            f"Save the numbers with a decimal point and without grouping."
        )
    values = []
    for cell in cells:
        spelt = "".join(cell.split()).replace("−", "-")
        # Points before a decimal comma group the thousands.
        spelt = spelt.replace(".", "") if "," in spelt.rpartition(".")[2] and not grouped else spelt
        spelt = spelt.replace(",", "" if grouped else ".")
        try:
            values.append(math.nan if cell.lower() in MISSING else float(spelt))
        except ValueError:
            raise LingprofError(
                f"{where}: {cell!r} is not a number, unlike the others. Leave a gap empty."
            ) from None
    return values


def _without_per_cent(cells: Sequence[str], where: str) -> list[str]:
    signed = {cell.endswith("%"): cell for cell in cells if NUMBER.fullmatch(cell)}
    if len(signed) == 2:
        raise LingprofError(
            f"{where}: {signed[True]} is a percentage, but {signed[False]} is not. Write all alike."
        )
    return [cell.removesuffix("%").rstrip() if NUMBER.fullmatch(cell) else cell for cell in cells]
