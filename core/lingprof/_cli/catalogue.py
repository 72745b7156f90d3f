"""`lingprof features` and `lingprof methods`."""

import json
import textwrap
from typing import Annotated

import typer

import lingprof
from lingprof import cli
from lingprof._catalogue import search_features
from lingprof._console import say
from lingprof._display import show
from lingprof._errors import LingprofError


def features(
    query: Annotated[
        list[str] | None,
        typer.Argument(help="Words to find in keys, definitions and sources.", metavar="QUERY"),
    ] = None,
    branch: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="surface, lexico-semantics, syntax or discourse."),
    ] = None,
    family: Annotated[str | None, typer.Option(metavar="NAME", help="One family only.")] = None,
    language: Annotated[
        str | None,
        typer.Option("--language", "-l", metavar="CODE", help="Those that apply to a language."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole records.")] = False,
) -> None:
    """List or search the features.

    Example: lingprof features syllable --branch surface
    """
    found = search_features(" ".join(query or ()), branch, family, language)
    if as_json:
        print(json.dumps([feature.to_dict() for feature in found], indent=2))
    elif found:
        show(["key", "family", "definition"], ([f.key, f.family, f.definition] for f in found))
    else:
        say("No feature matches.")


def methods(source: cli.Extraction) -> None:
    """Print a methods paragraph and its BibTeX, for a selection or for a table from `extract`.

    Example: lingprof methods --features readformula,diversity
    """
    settings = source.settings()
    if not source.inputs:
        extractor = lingprof.Extractor(**settings)
        signature, found = extractor.signature, extractor.features
    elif len(source.inputs) > 1:
        raise LingprofError("Name one table from `extract`, or none to describe a selection.")
    else:
        signature = lingprof.read_signature(source.inputs[0])
        found = lingprof.features_of(signature, settings.get("options"))
    paragraph, bibtex = lingprof.methods(signature, found.values())
    print(textwrap.fill(paragraph, 100, break_long_words=False, break_on_hyphens=False))
    print(f"\n{bibtex}", end="")
