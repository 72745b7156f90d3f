"""`lingprof explain`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import attrs
import typer

import lingprof
from lingprof import cli
from lingprof._annotations import in_words
from lingprof._catalogue import Catalogue
from lingprof._display import format_cell, short
from lingprof._errors import listed
from lingprof._feature import Feature
from lingprof._registry import installed

_MOST_WORDS = 50


def explain(
    key: Annotated[str, typer.Argument(metavar="KEY", help="A feature's key, such as fkre.")],
    source: cli.Parsing,
    output: Annotated[Path | None, cli.output("Save the words in this table.")] = None,
    words: cli.Words = None,
) -> None:
    """Show a feature's definition, formula and inputs and, given texts, the words counted.

    Example: lingprof explain fogi essay.txt
    """
    values: dict[str, Any] = cli.option_values(source.options, words)
    catalogue = Catalogue(installed(), values)
    feature = catalogue[key]
    _describe(feature, catalogue)
    if not source.inputs:
        return
    # The inputs are shown under the options that the feature itself gives them.
    keys, pinned = [key, *feature.inputs], values | {**feature.pin}
    with source.running(keys, options=pinned, remember=True) as (extractor, corpus):
        if output is not None:
            lingprof.check_output(output, corpus.paths)
            lingprof.write_table(extractor.explain(corpus), output)
            return
        for document, id in (
            pair
            for block in corpus.blocks()
            for pair in zip(block.documents, block.rows["id"], strict=True)
        ):
            _work_out(extractor, document, format_cell(id))


def _describe(feature: Feature, catalogue: Catalogue) -> None:
    pins = ", ".join(f"{name}={value}" for name, value in feature.pin.items())
    fields = [
        ("Formula", feature.formula),
        *(("Input", f"{key}: {catalogue[key].definition}") for key in feature.inputs),
        ("Family", f"{feature.family} ({feature.branch}), version {feature.version}"),
        ("Languages", ", ".join(sorted(feature.languages or ["any"]))),
        ("Needs", ", ".join(map(in_words, sorted(feature.needs)))),
        *(("Table", f"{r.name} ({r.licence})") for r in feature.resources),
        ("Options", ", ".join(sorted(feature.options))),
        ("Always with", pins),
        ("Source", feature.source),
    ]
    print(f"{feature.key}: {feature.definition}\n")
    for label, value in fields:
        if value:
            print(f"{label:<12} {value}")


def _work_out(extractor: "lingprof.Extractor", document: Any, id: str) -> None:
    row = extractor.extract_one(document)
    print(f"\n{id}")
    if problem := row.pop("problem"):
        print(f"  {format_cell(problem)}")
        return
    marked = extractor.highlight(document)
    found = marked.words
    for key, value in row.items():
        print(f"  {key} = {format_cell(value)}")
        words = found.filter(feature=key)
        weighed = extractor.features[key].method in ("total", "summary")
        counts = Counter(
            short(format_cell(text)) + f" ({weight:g})" * weighed
            for text, weight in words["text", "value"].rows()
        )
        shown = [word + f" ×{n}" * (n > 1) for word, n in counts.items()]
        if shown:
            print(f"    {listed(shown, _MOST_WORDS)}")
    if sys.stdout.isatty():
        from rich.console import Console

        # A count of nearly everything, such as t_word, would hide the words that matter.
        sizes = Counter(key for key, text in found["feature", "text"].rows() if " " not in text)
        for key, _ in sizes.most_common()[-1:]:
            print(f"\n  The words behind {key}:")
            Console().print(attrs.evolve(marked, words=found.filter(feature=key)))
