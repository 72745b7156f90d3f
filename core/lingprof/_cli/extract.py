"""`lingprof extract`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import lingprof
from lingprof._cli import arguments
from lingprof._cli.display import show_features
from lingprof._console import say
from lingprof._signature import one_line


def extract(
    inputs: arguments.Inputs = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .csv, .tsv, .jsonl or .parquet file. Without it, a terminal gets a readable "
            "table and a pipe gets CSV.",
        ),
    ] = None,
    features: Annotated[
        list[str] | None,
        typer.Option(
            "--features",
            "-f",
            metavar="A,B",
            help="Keys, families, branches, globs or presets such as `lftk`.",
            show_default="standard",
            rich_help_panel="Features",
        ),
    ] = None,
    level: Annotated[
        str,
        typer.Option(
            metavar="UNIT",
            help="One row for each `document`, `paragraph` or `sentence`.",
            rich_help_panel="Features",
        ),
    ] = "document",
    options: arguments.Set = None,
    language: arguments.Language = "en",
    backend: arguments.Backend = None,
    model: arguments.Model = None,
    workers: arguments.Workers = None,
    scheduler: arguments.Scheduler = None,
    text_column: arguments.TextColumn = None,
    id_column: arguments.IdColumn = None,
    lines: arguments.Lines = "wrap",
    ignore: arguments.Ignore = None,
    format: arguments.Format = None,
    encoding: arguments.Encoding = None,
) -> None:
    """Compute a table of features from texts.

    Example: lingprof extract essays/ --features readformula,t_word -o essays.csv

    If a run with -o is interrupted, the same command carries on where it stopped.
    Exits with 1 if some texts failed, and with 2 if the run could not be done.
    """
    settings: dict[str, Any] = {"level": level, "lines": lines, "ignore": ignore, "model": model}
    shared: dict[str, Any] = {"language": language, "backend": backend}
    settings |= {"options": arguments.pairs("--set", options), "scheduler": scheduler, **shared}
    how = {"text_column": text_column, "id_column": id_column, "format": format, **shared}
    with (
        arguments.reading(inputs, encoding=encoding, **how) as corpus,
        lingprof.Extractor(
            features or "standard",
            workers=arguments.worker_count(workers, scheduler, corpus),
            **settings,
        ) as extractor,
    ):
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

    tables = extractor._tables(corpus, shown=True)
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
