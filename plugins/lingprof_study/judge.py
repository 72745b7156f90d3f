"""Applies a model to documents: unit by unit, with what lies outside its range and why."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import attrs
import numpy as np
import polars as pl
from scipy import sparse

import lingprof
from lingprof import Array, Floats, Ints, listed
from lingprof_study.data import matrix_of
from lingprof_study.fitting import Fitted, decide
from lingprof_study.model import Model
from lingprof_study.recipe import aligned
from lingprof_study.sources import Texts

_REASONS = 5
_SENTENCES = 3
_CHUNK = 5000


@attrs.define
class Verdict:
    #: The name of the fitted model that gave it.
    model: str
    predicted: float = np.nan
    score: float = np.nan
    probability: float = np.nan
    outside: str | None = None
    problem: str | None = None
    #: The predictors that moved the score most, and the hardest sentences, each with its number.
    reasons: Sequence[tuple[str, float]] = ()
    sentences: Sequence[tuple[str, float]] = ()


@attrs.frozen(eq=False)
class _Units:
    """The documents, paragraphs or sentences of some texts, with their predictors."""

    table: pl.DataFrame
    values: Floats
    counts: sparse.csr_matrix

    def of(self, documents: int) -> list[Ints]:
        """The usable rows of each document."""
        rows = (self.table["problem"].is_null() & (self.table["t_word"] > 0)).arg_true().to_numpy()
        edges = self.table["id"].to_numpy()[rows].searchsorted(np.arange(1, documents))
        return np.split(rows, edges)


class Judge:
    def __init__(
        self, model: Model, texts: Texts, running: Mapping[str, Any], notes: list[str]
    ) -> None:
        self.model, self.recipe = model, model.usable_recipe()
        self.target, self.keys = model.target, list(model.columns)
        self._texts, self._chosen = texts, model.choose(texts.rows, notes)
        self._running = {"workers": texts.workers(), **running}
        self._vectorizers: dict[str, lingprof.PatternVectorizer] = {}

    def verdicts(self, explain: bool) -> list[Verdict]:
        size = len(self._chosen)
        chunks = [np.arange(at, min(at + _CHUNK, size)) for at in range(0, size, _CHUNK)]
        return [verdict for chunk in chunks for verdict in self._verdicts(chunk, explain)]

    def _vectorizer(self, level: str) -> lingprof.PatternVectorizer | None:
        if self.model.patterns is not None and level not in self._vectorizers:
            stored, own = self.model.patterns, self.model.patterns["signature"]
            settings = {"level": level, "options": lingprof.plain_options(own)}
            settings |= {k: v for k, v in self._running.items() if k != "scheduler"}
            loose = {f.name: f for f in self.model.families}
            settings["patterns"] = [loose.get(name, name) for name in own["patterns"]]
            self._vectorizers[level] = lingprof.PatternVectorizer.from_dict(stored, **settings)
        return self._vectorizers.get(level)

    @cached_property
    def _names(self) -> Array:
        vectorizer = self._vectorizer(self.model.unit)
        patterns = vectorizer.get_feature_names_out() if vectorizer else ()
        return np.array([*self.keys, *patterns], object)

    def _units(self, corpus: lingprof.Corpus, level: str) -> _Units:
        families = [f for f in self.model.families if isinstance(f, lingprof.Family)]
        table = self.recipe.extract(corpus, families, level=level, **self._running)
        counts = sparse.csr_matrix((len(table), 0))
        if vectorizer := self._vectorizer(level):
            counted, counts = vectorizer.extract(corpus)
            table, rows = aligned(table, counted)
            counts = counts[rows]
        return _Units(table, matrix_of(table, self.keys), counts)

    def _verdicts(self, chunk: Ints, explain: bool) -> Iterator[Verdict]:
        corpus, chosen = self._texts.take(chunk).numbered(), self._chosen[chunk]
        units = self._units(corpus, unit := self.model.unit)
        sentences = self._units(corpus, "sentence") if explain and unit != "sentence" else units
        words, owner = units.table["t_word"].fill_null(0).to_numpy(), units.table["id"].to_numpy()
        outputs = self.model.outputs(chosen[owner], units.values, units.counts)
        problems = dict(units.table["id", "problem"].drop_nulls().rows())
        strange = self._strange(units.values, words)
        parts = zip(units.of(len(chunk)), sentences.of(len(chunk)), chosen, strict=True)
        for number, (rows, own_sentences, name) in enumerate(parts):
            if not len(rows) or number in problems:
                yield Verdict(name, problem=problems.get(number, "The text has no word."))
                continue
            weights = words[rows] / words[rows].sum()
            output = weights @ outputs[rows]
            [guess], [score] = decide(self.target, output[None])
            verdict = Verdict(name, guess, score, output.max())
            if weights[[strange[row] is not None for row in rows]].sum() > 0.5:
                verdict.outside = next(filter(None, (strange[row] for row in rows)))
            if explain:
                fitted, code = self.model.fitted[name], int(output.argmax())
                verdict.reasons = self._reasons(fitted, units, rows, weights, code)
                whole = units.values[rows[0]] if unit == "document" else None
                verdict.sentences = self._hardest(fitted, sentences, own_sentences, whole, code)
            yield verdict

    def _reasons(
        self, fitted: Fitted, units: _Units, rows: Ints, weights: Floats, code: int
    ) -> list[tuple[str, float]]:
        each = (fitted.effects(units.values[[i]], units.counts[[i]], code) for i in rows)
        effects = np.asarray(sum(map(np.multiply, weights, each)))
        moved = np.flatnonzero(effects)
        best = moved[np.argsort(-abs(effects[moved]), kind="stable")[:_REASONS]]
        names = self._names[fitted.scaler.columns(len(self.keys))[best]]
        return list(zip(names, effects[best].tolist(), strict=True))

    def _strange(self, values: Floats, words: Array) -> list[str | None]:
        """For each row that is unlike the training texts, how."""
        known = self.model.range
        beyond = np.nan_to_num(
            np.maximum(known.low - values, values - known.high) / (known.high - known.low)
        )
        counts, (fewest, most) = (beyond > 1e-9).sum(axis=1), known.words
        found: list[str | None] = [None] * len(values)
        for row in np.flatnonzero(counts > known.usual):
            furthest = [self.keys[i] for i in np.argsort(-beyond[row])[: counts[row]]]
            found[row] = f"Beyond the training range: {listed(furthest, 3)}."
        for row in np.flatnonzero((words < fewest) | (words > most)):
            found[row] = (
                f"A {self.model.unit} of length {words[row]:,}; training had {fewest:,.0f} to "
                f"{most:,.0f} words."
            )
        return found

    def _hardest(
        self, fitted: Fitted, sentences: _Units, rows: Ints, whole: Floats | None, code: int
    ) -> list[tuple[str, float]]:
        """The sentences that score as hardest or, for unordered classes, as most typical."""
        values = sentences.values[rows]
        if whole is not None:
            # A sentence's totals would only say that it is short, so it borrows the text's.
            totals = [sentences.table[key].dtype.is_integer() for key in self.keys]
            values = np.where(np.array(totals, bool) | np.isnan(values), whole, values)
            values = values.clip(self.model.range.low, self.model.range.high)
        outputs = fitted.outputs(values, sentences.counts[rows], len(self.target.classes))
        graded = self.target.graded
        scores = decide(self.target, outputs)[1] if graded else outputs[:, code]
        best = np.argsort(-scores * (self.model.harder if graded else 1), kind="stable")[
            :_SENTENCES
        ]
        return list(
            zip(sentences.table["text"].gather(rows[best]), scores[best].tolist(), strict=True)
        )
