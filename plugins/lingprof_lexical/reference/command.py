"""`lingprof reference`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from lingprof import cli
from lingprof_lexical.reference import build, store


def reference(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .npz file.")],
    inputs: cli.Inputs = None,
    dimensions: Annotated[int, typer.Option(min=2, metavar="N", help="Of the LSA space.")] = 100,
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
    """Build a reference corpus from your texts: frequencies, n-grams and an LSA space.

    Example: lingprof reference textbooks/ -o textbooks.npz

    Then: lingprof extract essays/ -f reference --set reference=textbooks.npz
    """
    arguments = dict(locals())
    failed = 0

    def paragraphs() -> Iterator[list[str]]:
        nonlocal failed
        for table in extractor.stream(corpus, progress=True):
            failed += table["problem"].count()
            yield from filter(None, table["result"])

    with (
        cli.running(build.TASK, arguments, level="paragraph") as (extractor, corpus),
        cli.writing(output, corpus, [".npz"]) as draft,
    ):
        built = build.build(paragraphs(), dimensions, lambda: extractor.signature)
        store.save(built, draft)
    cli.say(
        f"Wrote {built.counts[1:].sum():,} words, {len(built.counts) - 1:,} different, to {output}."
    )
    if failed:
        raise typer.Exit(1)
