"""The words that stand behind a feature's value."""

from __future__ import annotations

import numpy as np
import polars as pl

from lingprof._arrays import changes
from lingprof._batch import Batch
from lingprof._feature import ROW_WISE
from lingprof._job import Job
from lingprof._plan import Step

#: The methods that give each row a value of its own.
WEIGHED = ("total", "summary")
_SCHEMA = {
    "document": pl.Int64,
    "feature": pl.String,
    "text": pl.String,
    "start": pl.Int64,
    "end": pl.Int64,
    "value": pl.Float64,
}


def evidence(job: Job, batch: Batch) -> pl.DataFrame:
    """One row for each word or token that adds to a count or total in the job's plan."""
    steps = [step for step in job.plan.steps if step.feature.method in ROW_WISE]
    tables = [_evidence(step, batch) for step in steps]
    table = pl.concat([pl.DataFrame(schema=_SCHEMA), *tables])
    return table.sort("document", maintain_order=True)


def _evidence(step: Step, batch: Batch) -> pl.DataFrame:
    rows, result, among = step.selection(batch, batch.documents)
    if step.feature.method == "distinct":
        strings, chosen = result, np.flatnonzero(rows.every if among is None else among)
        pairs = rows.document[chosen] * len(strings.values) + strings.ids[chosen]
        order = pairs.argsort(kind="stable")
        result = np.zeros(len(rows))
        result[chosen[order[changes(pairs[order])]]] = 1
    values = np.asarray(result, float)
    counted = np.flatnonzero(~np.isnan(values) if step.feature.method in WEIGHED else values)
    document, start, end = rows.document[counted], rows.start[counted], rows.end[counted]
    form = getattr(rows, "form", None)
    spans = zip(start.tolist(), end.tolist(), strict=True)
    text = [batch.text[a:b] for a, b in spans] if form is None else list(form[counted])
    origin = batch.documents.start[document]
    start, end = np.maximum(start - origin, 0), np.maximum(end - origin, 0)
    columns = [document, [step.feature.key] * len(text), text, start, end, values[counted]]
    return pl.DataFrame(dict(zip(_SCHEMA, columns, strict=True)), _SCHEMA)
