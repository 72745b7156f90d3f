"""The one mechanism behind all word tables: table × word class × statistic."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from lingprof import Family, Floats, Mask, Option, Strings, Units, Words, cached, fold
from lingprof_lexical.diversity import repeats

GRID = Option("word_grid", False, "Give every statistic of each word table for every word class.")

OPENING = 25
CLASSES = {
    "": ("words", ()),
    "content": ("content words", ("NOUN", "VERB", "ADJ", "ADV")),
    "noun": ("nouns", ("NOUN",)),
    "verb": ("verbs", ("VERB",)),
    "type": ("different forms", ()),
    "opening": (f"first {OPENING} words", ()),
}
STATISTICS = {
    "mean": "Mean",
    "sd": "Standard deviation of",
    "p10": "10th percentile of",
    "p50": "Median",
    "p90": "90th percentile of",
}

#: Columns as "class statistic", or a statistic alone for all words.
FULL = [f"{kind} {name}" for kind in CLASSES for name in (*STATISTICS, "coverage", "beyond")]
USUAL = ["mean", "sd", "coverage", "beyond", "noun mean", "verb mean", "type mean", "opening mean"]
USUAL += [f"content {name}" for name in ("mean", "sd", "p10", "p50", "p90", "beyond")]


class Scale(NamedTuple):
    """One column of a word table."""

    stem: str
    #: What it measures, as a definition says it.
    quantity: str
    #: Each word's value, or NaN.
    values: Callable[[Words], Floats]
    #: What looking a word up needs.
    needs: tuple[str, ...] = ()
    #: "above" or "below", and the threshold.
    beyond: tuple[str, float] | None = None


@cached
def in_class(words: Words, units: Units, kind: str) -> Mask:
    if kind == "opening":
        return (repeats(words, units).place < OPENING) & ~words.is_punct
    if kind == "type":
        return (repeats(words, units).previous < 0) & ~words.is_punct
    return words.pos.isin(CLASSES[kind][1]) if kind else ~words.is_punct


@cached
def values_of(words: Words, scale: Scale) -> Floats:
    return scale.values(words)


@cached
def folded_lemma(words: Words) -> Strings:
    return words.lemma.convert(fold)


def form_then_lemma(words: Words, table: Mapping[str, float]) -> Floats:
    values = words.folded.lookup(table)
    missing = np.isnan(values)
    values[missing] = folded_lemma(words)[missing].lookup(table)
    return values


def declare(family: Family, scale: Scale, columns: Iterable[str], **details: Any) -> None:
    for column in columns:
        kind, _, statistic = column.rpartition(" ")
        if statistic != "beyond" or scale.beyond:
            _declare(family, scale, kind, statistic, details)


def _declare(family: Family, scale: Scale, kind: str, statistic: str, details: Any) -> None:
    plural = CLASSES[kind][0]
    side, threshold = scale.beyond or ("", 0)
    name = f"{side}_{threshold:g}" if statistic == "beyond" else statistic
    details = details | {
        "key": "_".join(filter(None, [scale.stem, kind, name])),
        "needs": [*scale.needs, *["pos"] * bool(CLASSES[kind][1])],
    }
    view = _View(scale, kind)
    if statistic == "coverage":
        definition = f"Percentage of {plural} that have a value for {scale.quantity}."
        family.share(view.coverage, definition=definition, **details)
    elif statistic == "beyond":
        definition = (
            f"Percentage of the {plural} found whose {scale.quantity} is {side} {threshold:g}."
        )
        family.share(view.beyond, definition=definition, **details)
    else:
        definition = f"{STATISTICS[statistic]} {scale.quantity}, over the {plural} found."
        family.summary(view.values, statistic=statistic, definition=definition, **details)


class _View(NamedTuple):
    scale: Scale
    kind: str

    def values(self, words: Words, units: Units) -> Floats:
        return np.where(in_class(words, units, self.kind), values_of(words, self.scale), np.nan)

    def coverage(self, words: Words, units: Units) -> tuple[Mask, Mask]:
        return ~np.isnan(values_of(words, self.scale)), in_class(words, units, self.kind)

    def beyond(self, words: Words, units: Units) -> tuple[Mask, Mask]:
        assert self.scale.beyond is not None
        (side, threshold), values = self.scale.beyond, self.values(words, units)
        return values > threshold if side == "above" else values < threshold, ~np.isnan(values)
