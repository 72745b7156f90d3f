"""Sentences by rule, for `--model blank`."""

import numpy as np
import regex

from lingprof import Mask, Strings

_END = regex.compile(r"[\p{Sentence_Terminal}…]+")
_MARK = regex.compile(r"\p{P}+")
_OPENING = regex.compile(r"[\p{Ps}\p{Pi}¿¡]+")


def sentence_starts(form: Strings, space_after: Mask) -> Mask:
    """A sentence starts after a stop and the marks that close with it.

    Abbreviations keep their stop inside the token, so they end nothing. Nor does an ellipsis or
    a quoted exclamation before a word in lower case.
    """
    ends = form.matches(_END)
    mark = form.matches(_MARK)
    spaced = np.append(False, space_after)[:-1]
    # A straight quotation mark opens if it stands after a space and before none.
    opening = form.matches(_OPENING) | (mark & spaced & ~space_after)
    trailing = ends | (mark & ~opening)
    rows = np.arange(len(form))
    last_end = np.maximum.accumulate(np.where(ends, rows, -1))
    last_other = np.maximum.accumulate(np.where(trailing, -1, rows))
    starts = np.append(False, last_end > last_other)[:-1] & ~trailing
    bare_stop = np.append(False, form.isin((".", "!", "?")))[:-1]
    result: Mask = starts & (bare_stop | ~form.map(lambda value: value[:1].islower(), bool))
    return result
