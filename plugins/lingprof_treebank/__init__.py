"""The treebank backend: text that is annotated already."""

from lingprof import Backend, hookimpl
from lingprof_treebank.annotator import Treebank
from lingprof_treebank.conllu import read_conllu
from lingprof_treebank.document import Document


@hookimpl
def lingprof_backends() -> list[Backend]:
    backend = Backend(
        "treebank",
        "Annotated text in CoNLL-U.",
        Treebank,
        raw=False,
        accepts=lambda document: isinstance(document, Document),
        readers={".conllu": read_conllu},
    )
    return [backend]
