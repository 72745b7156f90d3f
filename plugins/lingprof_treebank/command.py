"""`lingprof annotate`."""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from lingprof import cli
from lingprof_treebank import writer


def annotate(
    source: cli.Parsing,
    output: Annotated[Path | None, cli.output("A .conllu file; else it is printed.")] = None,
) -> None:
    """Parse texts once and save them as CoNLL-U, to extract from many times.

    Example: lingprof annotate essays/ -o essays.conllu
    """
    failed = number = 0
    with contextlib.ExitStack() as stack:
        extractor, corpus = stack.enter_context(source.running(writer.TASK))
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
