"""Checks that a family or a backend keeps lingprof's rules. Call them from your own tests.

Each raises AssertionError, saying what is wrong.
"""

from __future__ import annotations

import json
import warnings
from collections.abc import Sequence
from typing import Any, get_args

import cloudpickle
import numpy as np
import polars as pl

from lingprof._annotations import ANNOTATIONS, COLUMNS, Annotations
from lingprof._arrays import offsets, owners
from lingprof._backend import Backend, Setup
from lingprof._errors import LingprofWarning
from lingprof._extractor import Extractor
from lingprof._family import Family
from lingprof._options import settle_options
from lingprof._patterns import PatternFamily, choose_patterns
from lingprof._registry import installed
from lingprof._units import Level
from lingprof._universal import PARTS_OF_SPEECH, is_universal

TEXTS = (
    "Anna didn't see the well-known bridge in Lisbon, because it was raining. She went home.\n\n"
    "When the sun came out on Monday, she and her two friends walked to the top of the hill.",
    "Read this now: https://example.org/a #news @anna 🙂 It costs $3.50!",
    "The dog chased the dogs. " * 30,
    "Yes",
    "",
    "?! …",
    "café שלום 你好 \x07",
)


def check_family(family: Family | str, texts: Sequence[Any] = TEXTS, **settings: Any) -> None:
    """Check a family on awkward texts, or on yours. `settings` are those of `Extractor`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", LingprofWarning)
        for level in get_args(Level):
            extractor = Extractor(family, level=level, **settings)
            table = extractor.extract(texts)
            problems = table["problem"].drop_nulls()
            _require(problems.is_empty(), f"at {level} level, {problems.first()!s}")
            alone = pl.concat(extractor.extract([text]) for text in texts)
            _same(table, alone, f"depends on the other texts of its batch, at {level} level")

        extractor = Extractor(family, **settings)
        table = extractor.extract(texts)
        sent = cloudpickle.loads(cloudpickle.dumps(extractor))
        _same(table, sent.extract(texts), "changes when it is sent to a worker")
        wrapped = [t.replace(" the ", "\nthe  ") if isinstance(t, str) else t for t in texts]
        layout = [key for key, feature in extractor.features.items() if "layout" in feature.needs]
        _same(table.drop(layout), extractor.extract(wrapped), "changes when lines are wrapped")
        crowded = Extractor([family, "standard"], **settings).extract(texts)
        _same(table, crowded, "changes beside other features")
    for key, feature in extractor.features.items():
        _require(feature.definition, f"{key} has no definition; give its function a docstring")


def check_patterns(
    family: PatternFamily | str, texts: Sequence[Any] = TEXTS, **settings: Any
) -> None:
    """Check a pattern family likewise. `settings` are those of `PatternVectorizer`."""
    from lingprof._vectorizer import PatternVectorizer

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", LingprofWarning)
        for level in get_args(Level):
            vectorizer = PatternVectorizer(family, level=level, remember=False, **settings)
            rows, matrix = vectorizer.fit_extract(texts)
            problems = rows["problem"].drop_nulls()
            _require(problems.is_empty(), f"at {level} level, {problems.first()!s}")
            sent = cloudpickle.loads(cloudpickle.dumps(vectorizer))
            alone = np.vstack([sent.transform([text]).toarray() for text in texts])
            same = np.array_equal(matrix.toarray(), alone)
            _require(same, f"the patterns depend on the other texts of a batch, at {level} level")
    [record] = choose_patterns(family, installed().patterns)
    _require(record.definition, f"{record.name} has no definition; give its function a docstring")


def check_backend(
    backend: Backend | str,
    documents: Sequence[Any] = (),
    *,
    language: str = "en",
    model: str | None = None,
    options: dict[str, Any] | None = None,
) -> None:
    """Check a backend on raw text or, if you give some, on its parsed documents."""
    registry = installed()
    backend = registry.backend(backend) if isinstance(backend, str) else backend
    declared = registry.options | {option.name: option for option in backend.options}
    values = settle_options(declared, options or {})
    _require(all(map(backend.accepts, documents)), "the backend does not accept these documents")
    _require(not backend.accepts("text"), "the backend accepts a string as a parsed document")
    setup = Setup(registry.language(language), model, values, documents, ANNOTATIONS.keys())
    annotator = backend.open(setup)
    needs = frozenset(annotator.gives)
    stray = {need.partition(":")[0] for need in needs} - ANNOTATIONS.keys()
    _require(not stray, f"the backend gives unknown annotations: {stray}")
    json.dumps(dict(annotator.prepare(needs)))

    passages = [" ".join(part.split()) for text in TEXTS for part in text.split("\n\n") if part]
    inputs = list(documents) or passages
    found = annotator.annotate(inputs, needs)
    _check_columns(found, len(inputs), needs)
    _require(not len(annotator.annotate([], needs).form), "no documents must give no tokens")
    alone = Annotations.concatenate([annotator.annotate([item], needs) for item in inputs])
    for name in ("sizes", "form", *COLUMNS):
        column = getattr(found, name)
        same = column is None or list(column) == list(getattr(alone, name))
        _require(same, f"{name} depends on the other documents of its batch")
    if not documents:
        written = found.form if found.surface is None else found.surface
        spelt = [
            form + " " * bool(space) for form, space in zip(written, found.space_after, strict=True)
        ]
        edges = offsets(found.sizes)
        for i, passage in enumerate(passages):
            text = "".join(spelt[edges[i] : edges[i + 1]]).rstrip()
            _require(text == passage, f"the tokens spell {text!r} and not {passage!r}")


def _check_columns(found: Annotations, count: int, needs: frozenset[str]) -> None:
    _require(len(found.sizes) == count, "sizes must have one entry for each document")
    required = {"form": "", "space_after": "", "sentence_start": "sentences", **COLUMNS}
    for name, need in required.items():
        if not need or need in needs:
            column = getattr(found, name)
            whole = column is not None and len(column) == found.sizes.sum()
            _require(whole, f"{name} must have one entry for each token")
    seen = found.form.map(lambda form: bool(form.strip()), bool)
    if "pos" in needs and found.pos is not None:
        _require(found.pos[seen].isin(PARTS_OF_SPEECH).all(), "pos must hold universal tags")
    if "dependencies" in needs and found.head is not None and found.relation is not None:
        _require(is_universal(set(found.relation[seen])), "relation must hold universal relations")
        document, top = owners(found.sizes), found.head
        inside = ((top >= 0) & (top < len(top))).all() and (document[top] == document).all()
        _require(inside, "head must be the row of a token in the same document")
        for _ in range(len(top).bit_length()):
            top = top[top]
        _require(np.array_equal(found.head[top], top), "the heads form a cycle")


def _same(table: pl.DataFrame, other: pl.DataFrame, fault: str) -> None:
    for column in table.drop("id"):
        _require(column.equals(other[column.name]), f"{column.name} {fault}")


def _require(condition: object, message: str) -> None:
    if not condition:
        raise AssertionError(message)
