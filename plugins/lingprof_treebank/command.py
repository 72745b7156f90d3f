"""`lingprof annotate`."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import lingprof
from lingprof import cli
from lingprof_treebank import writer

_EVERYTHING = ("lemma", "pos", "tag", "morphology", "dependencies", "entities", "phrases")


def annotate(
    inputs: cli.Inputs = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="A .conllu file; else it is printed."),
    ] = None,
    options: cli.Set = None,
    language: cli.Language = "en",
    backend: cli.Backend = None,
    model: cli.Model = None,
    workers: cli.Workers = None,
    scheduler: cli.Scheduler = None,
    text_column: cli.TextColumn = None,
    id_column: cli.IdColumn = None,
    lines: cli.Lines = "wrap",
    ignore: cli.Ignore = None,
    format: cli.Format = None,
    encoding: cli.Encoding = None,
) -> None:
    """Parse texts once and save them as CoNLL-U, to extract from many times.

    Example: lingprof annotate essays/ -o essays.conllu
    """
    shared: dict[str, Any] = {"language": language, "backend": backend}
    settings: dict[str, Any] = {"model": model, "lines": lines, "ignore": ignore, **shared}
    settings |= {"options": cli.pairs("--set", options), "scheduler": scheduler}
    how = {"text_column": text_column, "id_column": id_column, "format": format, **shared}
    failed = number = 0
    with contextlib.ExitStack() as stack:
        corpus = stack.enter_context(cli.reading(inputs, encoding=encoding, **how))
        file = sys.stdout.buffer
        if output is not None:
            draft = stack.enter_context(cli.writing(output, corpus, [".conllu"]))
            file = stack.enter_context(draft.open("wb"))
        count = cli.worker_count(workers, scheduler, corpus)
        extractor = lingprof.Extractor(
            writer.task(frozenset(_EVERYTHING)), workers=count, **settings
        )
        for table in stack.enter_context(extractor).stream(corpus, progress=output is not None):
            failed += table["problem"].count()
            for row in table.iter_rows(named=True):
                number += 1
                signature = extractor.signature if number == 1 else None
                file.write(writer.document(number, row, signature).encode())
    if output is not None:
        cli.say(f"Wrote {output}.")
    if failed:
        raise typer.Exit(1)
