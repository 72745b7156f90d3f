"""The treebank backend: text that is annotated already."""

from collections.abc import Callable

from lingprof import Backend, hookimpl
from lingprof_treebank.annotator import Treebank
from lingprof_treebank.bracketed import read_bracketed
from lingprof_treebank.command import annotate
from lingprof_treebank.conllu import read_conllu
from lingprof_treebank.document import Document


@hookimpl
def lingprof_backends() -> list[Backend]:
    backend = Backend(
        "treebank",
        "Annotated text: CoNLL-U, or bracketed phrase trees.",
        Treebank,
        raw=False,
        accepts=lambda document: isinstance(document, Document),
        readers={".conllu": read_conllu, ".ptb": read_bracketed, ".mrg": read_bracketed},
    )
    return [backend]


@hookimpl
def lingprof_commands() -> list[Callable[..., None]]:
    return [annotate]
