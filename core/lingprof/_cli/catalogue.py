"""`lingprof features`."""

import json
from typing import Annotated

import typer

from lingprof._catalogue import search_features
from lingprof._cli.display import show
from lingprof._console import say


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
