"""`lingprof annotate`."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from lingprof import cli
from lingprof_treebank import writer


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
    arguments = dict(locals())
    failed = number = 0
    with contextlib.ExitStack() as stack:
        extractor, corpus = stack.enter_context(cli.running(writer.TASK, arguments))
        file = sys.stdout.buffer
        if output is not None:
            draft = stack.enter_context(cli.writing(output, corpus, [".conllu"]))
            file = stack.enter_context(draft.open("wb"))
        for table in extractor.stream(corpus, progress=output is not None):
            failed += table["problem"].count()
            for row in table.iter_rows(named=True):
                number += 1
                signature = extractor.signature if number == 1 else None
                file.write(writer.document(number, row, signature).encode())
    if output is not None:
        cli.say(f"Wrote {output}.")
    if failed:
        raise typer.Exit(1)
