"""Exceptions and warnings, and the wording that they share."""

import difflib
import sys
import warnings
from collections.abc import Iterable


class LingprofError(Exception):
    """The run cannot go ahead. The message gives the cause and the fix."""


class TextError(LingprofError):
    """One text cannot be processed. Its row gets the message in `problem`; the run goes on."""


class LingprofWarning(UserWarning):
    """The run goes ahead, but perhaps not as its user meant."""


def unknown(kind: str, name: str, valid: Iterable[str], hint: str = "") -> LingprofError:
    """The error for a name that does not exist, with the nearest ones that do."""
    spellings = {candidate.lower(): candidate for candidate in valid}
    near = difflib.get_close_matches(name.lower(), spellings, n=4, cutoff=0.5)
    parts = [f"Unknown {kind} {name!r}."]
    if near:
        parts.append(f"Nearest: {listed(spellings[match] for match in near)}.")
    elif spellings:
        parts.append(f"Choose from: {listed(spellings.values(), most=12)}.")
    return LingprofError(" ".join([*parts, hint]).strip())


def listed(names: Iterable[object], most: int = 6) -> str:
    """Names for a message, cut short where there are many."""
    shown = [str(name) for name in names]
    more = f" and {len(shown) - most} more" if len(shown) > most else ""
    return ", ".join(shown[:most]) + more


def describe(error: BaseException) -> str:
    """Any exception, on one line."""
    kind = "" if isinstance(error, LingprofError) else f"{type(error).__name__}: "
    return kind + " ".join(str(error).split())


def warn(message: str) -> None:
    """Give a LingprofWarning, as from the first caller outside lingprof and its plugins."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("lingprof", "polars")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, LingprofWarning, stacklevel=level)
