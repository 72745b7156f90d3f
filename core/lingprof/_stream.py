"""The ordered stream of tables, with a bounded number of blocks under way."""

from __future__ import annotations

import hashlib
import uuid
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import polars as pl

from lingprof._console import say
from lingprof._corpus import Block
from lingprof._io.write import Output
from lingprof._job import Job
from lingprof._memory import keep
from lingprof._runners import Runner
from lingprof._signature import fingerprint
from lingprof._table import Tally, tabulate


class _Pending(NamedTuple):
    block: Block
    key: str
    #: Its table if an earlier run finished it, or else the runner's ticket.
    table: pl.DataFrame | None
    ticket: Any
    runner: Runner


def tables(
    job: Job,
    blocks: Iterator[Block],
    runner: Runner,
    output: Output | None,
    advance: Callable[[int], None],
    names: Sequence[Any],
) -> Iterator[pl.DataFrame]:
    tally = Tally(job, names)
    queue: deque[_Pending] = deque()
    # A notebook's code and a parser's objects can change in ways that no hash here would see.
    repeatable = job.portable and not job.request.loose
    run = fingerprint(job.signature) if repeatable else uuid.uuid4().hex
    resumed = False

    def finish() -> pl.DataFrame:
        block, key, table, ticket, holder = queue[0]
        result = None
        if table is None:
            result = holder.result(ticket)
            keep(result.parses)
            table = tabulate(block, result, job)
        queue.popleft()
        if output:
            output.add(key, table, recalled=result is None)
        tally.add(block, table, result)
        advance(len(block.documents))
        return table

    try:
        window = runner.start(job)
        for block in blocks:
            documents = job.screen(block.documents)
            key = _key(run, documents, block.rows) if output else ""
            table = output.recall(key) if output and repeatable else None
            if table is not None and not resumed:
                resumed = True
                say("Carrying on from the batches that an earlier run finished.")
            # A worker would parse again what this process remembers.
            holder = Runner() if window > 1 and job.remembers(documents) else runner
            ticket = holder.submit(job, documents) if table is None else None
            queue.append(_Pending(block, key, table, ticket, holder))
            if len(queue) >= window:
                yield finish()
        while queue:
            yield finish()
    except BaseException as error:
        tickets = [item.ticket for item in queue if item.table is None and item.runner is runner]
        runner.abandon(tickets, urgent=not isinstance(error, GeneratorExit))
        raise
    tally.finish()


def _key(run: str, documents: list[Any], rows: pl.DataFrame) -> str:
    content = ascii((run, documents, rows.schema, rows.hash_rows().to_list()))
    return hashlib.sha256(content.encode()).hexdigest()
