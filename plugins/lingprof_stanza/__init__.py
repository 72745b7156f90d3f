"""The Stanza backend: its pipelines, or Documents that the user has parsed."""

import importlib.util
import sys

from lingprof import Annotator, Backend, LingprofError, Option, Setup, hookimpl


def _open(setup: Setup) -> Annotator:
    if importlib.util.find_spec("stanza") is None:
        raise LingprofError('The stanza backend needs Stanza. Run `pip install "stanza>=1.12.2"`.')
    from lingprof_stanza.parsed import ParsedDocuments
    from lingprof_stanza.pipeline import Pipeline

    return ParsedDocuments(setup) if setup.sample else Pipeline(setup)


def _is_document(document: object) -> bool:
    module = sys.modules.get("stanza.models.common.doc")
    return module is not None and isinstance(document, module.Document)


@hookimpl
def lingprof_backends() -> list[Backend]:
    device = Option("stanza_device", "cpu", "Where Stanza runs, such as cpu or cuda.")
    description = "Stanza pipelines, and parsed Documents."
    return [
        Backend(
            "stanza",
            description,
            _open,
            accepts=_is_document,
            source="Qi et al. 2020",
            options=[device],
        )
    ]
