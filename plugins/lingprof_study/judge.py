"""Applies a model to documents: unit by unit, with what lies outside its range and why."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

import attrs
import numpy as np
import polars as pl
from scipy import sparse

import lingprof
from lingprof import Array, Floats, Ints, listed
from lingprof_study.fitting import Fitted, decide
from lingprof_study.model import Model
from lingprof_study.recipe import aligned

_REASONS = 5
_SENTENCES = 3


@attrs.frozen(eq=False)
class _Units:
    """The documents, paragraphs or sentences of some texts, with their predictors."""

    table: pl.DataFrame
    values: Floats
    counts: sparse.csr_matrix

    def of(self, documents: int) -> list[Ints]:
        """The usable rows of each document."""
        rows = np.flatnonzero(
            self.table.select(pl.col("problem").is_null() & (pl.col("t_word") > 0))
            .to_series()
            .to_numpy()
        )
        edges = self.table["id"].to_numpy()[rows].searchsorted(np.arange(1, documents))
        return np.split(rows, edges)


class Judge:
    def __init__(self, model: Model, running: Mapping[str, Any]) -> None:
        self.model, self.recipe, self._running = model, model.usable_recipe(), running
        self.target, self.keys = model.target, list(self.recipe.keys)
        self._vectorizers: dict[str, lingprof.PatternVectorizer] = {}

    def _vectorizer(self, level: str) -> lingprof.PatternVectorizer | None:
        if self.model.patterns is not None and level not in self._vectorizers:
            stored, own = self.model.patterns, self.model.patterns["signature"]
            settings = {"level": level, "options": lingprof.plain_options(own)}
            settings |= {k: v for k, v in self._running.items() if k != "scheduler"}
            loose = {f.name: f for f in self.model.families}
            settings["patterns"] = [loose.get(name, name) for name in own["patterns"]]
            self._vectorizers[level] = lingprof.PatternVectorizer.from_dict(stored, **settings)
        return self._vectorizers.get(level)

    def names(self) -> Array:
        vectorizer = self._vectorizer(self.model.unit)
        return np.array(
            [*self.keys, *(vectorizer.get_feature_names_out() if vectorizer else ())], object
        )

    def units(self, documents: list[Any], level: str) -> _Units:
        families = [f for f in self.model.families if isinstance(f, lingprof.Family)]
        table = self.recipe.extract(documents, families, level=level, **self._running)
        counts = sparse.csr_matrix((len(table), 0))
        if vectorizer := self._vectorizer(level):
            table, rows = aligned(table, (counted := vectorizer.extract(documents))[0])
            counts = counted[1][rows]
        values = (
            table.select(self.keys).cast(pl.Float64).to_numpy().reshape(-1, len(self.keys))
            if self.keys
            else np.zeros((len(table), 0))
        )
        return _Units(table, values, counts)

    def outputs(self, fitted: Fitted, values: Floats, counts: sparse.csr_matrix) -> Floats:
        return fitted.outputs(values, counts, len(self.target.classes))

    def verdicts(
        self, documents: list[Any], models: list[str], explain: bool
    ) -> Iterator[dict[str, Any]]:
        units = self.units(documents, self.model.unit)
        sentences = (
            units
            if self.model.unit == "sentence" or not explain
            else self.units(documents, "sentence")
        )
        words, owner = units.table["t_word"].fill_null(0).to_numpy(), units.table["id"].to_numpy()
        outputs: dict[int, Floats] = {}
        for name in set(models):
            rows = np.flatnonzero(np.array(models)[owner] == name)
            found = self.outputs(self.model.fitted[name], units.values[rows], units.counts[rows])
            outputs |= dict(zip(rows.tolist(), found, strict=True))
        problems = dict(units.table["id", "problem"].drop_nulls().rows())
        strange = self._strange(units.values, words)
        parts = zip(units.of(len(documents)), sentences.of(len(documents)), models, strict=True)
        for number, (rows, own_sentences, name) in enumerate(parts):
            if not len(rows) or number in problems:
                yield {"problem": problems.get(number, "The text has no word.")}
                continue
            weights = words[rows] / words[rows].sum()
            output = weights @ np.array([outputs[row] for row in rows.tolist()])
            [guess], [score] = decide(self.target, output[None])
            verdict = {"predicted": guess, "score": score, "probability": output.max()}
            if weights[[strange[row] is not None for row in rows]].sum() > 0.5:
                verdict["outside"] = next(filter(None, (strange[row] for row in rows)))
            if explain:
                fitted, code = self.model.fitted[name], int(output.argmax())
                effects = sum(
                    w * fitted.effects(units.values[[i]], units.counts[[i]], code)
                    for w, i in zip(weights, rows, strict=True)
                )
                verdict["reasons"] = _largest(
                    np.asarray(effects), fitted.scaler.columns(len(self.keys))
                )
                whole = units.values[rows[0]] if self.model.unit == "document" else None
                verdict["sentences"] = self._hardest(fitted, sentences, own_sentences, whole, code)
            yield verdict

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
        outputs = self.outputs(fitted, values, sentences.counts[rows])
        graded = self.target.graded
        scores = decide(self.target, outputs)[1] if graded else outputs[:, code]
        best = np.argsort(-scores * (self.model.harder if graded else 1), kind="stable")[
            :_SENTENCES
        ]
        return list(
            zip(sentences.table["text"].gather(rows[best]), scores[best].tolist(), strict=True)
        )


def _largest(effects: Floats, columns: Ints) -> list[tuple[int, float]]:
    moved = np.flatnonzero(effects)
    best = moved[np.argsort(-abs(effects[moved]), kind="stable")[:_REASONS]]
    return list(zip(columns[best].tolist(), effects[best].tolist(), strict=True))
