"""`lingprof reference`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from lingprof import cli
from lingprof_lexical.reference import build, store


def reference(
    source: cli.Parsing,
    output: Annotated[Path, cli.output("A .npz file.")],
    dimensions: Annotated[int, typer.Option(min=2, metavar="N", help="Of the LSA space.")] = 100,
) -> None:
    """Build a reference corpus from your texts: frequencies, n-grams and an LSA space.

    Example: lingprof reference textbooks/ -o textbooks.npz

    Then: lingprof extract essays/ -f reference --set reference=textbooks.npz
    """
    failed = 0

    def paragraphs() -> Iterator[list[str]]:
        nonlocal failed
        for table in extractor.stream(corpus, progress=True):
            failed += table["problem"].count()
            yield from filter(None, table["result"])

    with (
        source.running(build.TASK, level="paragraph") as (extractor, corpus),
        cli.writing(output, corpus, [".npz"]) as draft,
    ):
        built = build.build(paragraphs(), dimensions, lambda: extractor.signature)
        store.save(built, draft)
    cli.say(
        f"Wrote {built.counts[1:].sum():,} words, {len(built.counts) - 1:,} different, to {output}."
    )
    if failed:
        raise typer.Exit(1)
