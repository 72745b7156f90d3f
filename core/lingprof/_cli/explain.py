"""`lingprof explain`."""

from collections import Counter
from typing import Annotated, Any

import typer

import lingprof
from lingprof import cli
from lingprof._annotations import in_words
from lingprof._catalogue import Catalogue
from lingprof._cli.display import cell, short
from lingprof._errors import listed
from lingprof._feature import Feature
from lingprof._registry import installed

_MOST_WORDS = 50


def explain(
    key: Annotated[str, typer.Argument(metavar="KEY", help="A feature's key, such as fkre.")],
    inputs: cli.Inputs = None,
    options: cli.Set = None,
    language: cli.Language = "en",
    backend: cli.Backend = None,
    model: cli.Model = None,
    text_column: cli.TextColumn = None,
    id_column: cli.IdColumn = None,
    lines: cli.Lines = "wrap",
    ignore: cli.Ignore = None,
    format: cli.Format = None,
    encoding: cli.Encoding = None,
) -> None:
    """Show a feature's definition, formula and inputs and, given texts, the words counted.

    Example: lingprof explain fogi essay.txt
    """
    values: dict[str, Any] = cli.pairs("--set", options)
    catalogue = Catalogue(installed(), values)
    feature = catalogue[key]
    _describe(feature, catalogue)
    if not inputs:
        return
    shared: dict[str, Any] = {"language": language, "backend": backend}
    settings: dict[str, Any] = {"model": model, "lines": lines, "ignore": ignore, **shared}
    # The inputs are shown under the options that the feature itself gives them.
    extractor = lingprof.Extractor(
        [key, *feature.inputs], options=values | {**feature.pin}, **settings
    )
    how = {"text_column": text_column, "id_column": id_column, "format": format}
    with cli.reading(inputs, encoding=encoding, **how, **shared) as corpus:
        for document, id in (
            pair
            for block in corpus.blocks()
            for pair in zip(block.documents, block.rows["id"], strict=True)
        ):
            _work_out(extractor, document, cell(id))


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
        print(f"  {cell(problem)}")
        return
    found = extractor.explain([document])
    for key, value in row.items():
        print(f"  {key} = {cell(value)}")
        words = found.filter(feature=key)
        weighed = extractor.features[key].method == "total"
        counts = Counter(
            short(cell(text)) + f" ({weight:g})" * weighed
            for text, weight in words["text", "value"].rows()
        )
        shown = [word + f" ×{n}" * (n > 1) for word, n in counts.items()]
        if shown:
            print(f"    {listed(shown, _MOST_WORDS)}")
