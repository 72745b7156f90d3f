"""The spaCy backend: any pipeline, rules alone, or Docs that the user has parsed."""

import importlib
import sys

from lingprof import Annotator, Backend, Option, Resource, Setup, hookimpl
from lingprof_spacy.models import BLANK, PINNED, PUBLISHED


def _import_without_torch() -> None:
    """spaCy imports PyTorch wherever it is installed, which is slow and takes much memory."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            importlib.import_module("spacy")
        finally:
            del sys.modules["torch"]


def _open(setup: Setup) -> Annotator:
    model = setup.model or setup.language.models.get("spacy")
    if setup.dedicated and (model is None or model in (BLANK, *PUBLISHED)):
        _import_without_torch()
    from lingprof_spacy.parsed import ParsedDocs
    from lingprof_spacy.pipeline import Pipeline

    return ParsedDocs(setup) if setup.sample else Pipeline(setup)


def _is_doc(document: object) -> bool:
    tokens = sys.modules.get("spacy.tokens")
    return tokens is not None and isinstance(document, tokens.Doc | tokens.Span)


@hookimpl
def lingprof_backends() -> list[Backend]:
    description = "spaCy pipelines, rule-based tokens and sentences, and parsed Docs."
    route = Option(
        "spacy_route",
        "fast",
        "Run spaCy's models through lingprof's `fast` route, or through `spacy` itself.",
        choices=("fast", "spacy"),
    )
    source = "Honnibal, Montani, Van Landeghem and Boyd 2020"
    return [
        Backend(
            "spacy",
            description,
            _open,
            accepts=_is_doc,
            options=[route],
            default=True,
            source=source,
        )
    ]


@hookimpl
def lingprof_resources() -> list[Resource]:
    return list(PINNED.values())
