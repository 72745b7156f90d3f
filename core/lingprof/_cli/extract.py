"""`lingprof extract`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import lingprof
from lingprof import cli
from lingprof._console import say
from lingprof._display import show_features
from lingprof._signature import one_line


def extract(
    source: cli.Extraction,
    output: Annotated[
        Path | None,
        cli.output(
            "A .csv, .tsv, .xlsx, .json, .jsonl or .parquet file. Without it, a terminal gets a "
            "readable table and a pipe gets CSV."
        ),
    ] = None,
) -> None:
    """Compute a table of features from texts.

    Example: lingprof extract essays/ --features readformula,t_word -o essays.csv

    If a run with -o is interrupted, the same command carries on where it stopped.
    Exits with 1 if some texts failed, and with 2 if the run could not be done.
    """
    with source.running() as (extractor, corpus):
        if output is not None:
            failed = extractor.write(corpus, output)
            say(f"Wrote {len(extractor.features)} features to {output}.")
        else:
            failed = _print(extractor, corpus)
            say(one_line(extractor.signature), "dim")
    if failed:
        raise typer.Exit(1)


def _print(extractor: "lingprof.Extractor", corpus: "lingprof.Corpus") -> int:
    import polars as pl

    from lingprof._io.write import write_csv

    tables = map(corpus.unquoted, extractor._tables(corpus, shown=True))
    if sys.stdout.isatty():
        table = pl.concat(tables)
        show_features(table)
        return table["problem"].count()
    failed = 0
    for number, table in enumerate(tables):
        failed += table["problem"].count()
        write_csv(table, sys.stdout.buffer, header=number == 0)
        sys.stdout.buffer.flush()
    return failed
