"""A backend that finds tokens and sentences with a regular expression."""

import re

import numpy as np

import lingprof

TOKEN = re.compile(r"(\w+|\S)( ?)")


class Tokenizer:
    gives = frozenset({"sentences"})

    def remedy(self, annotation):
        return "Use --backend spacy."

    def prepare(self, needs):
        return {"model": "regex", "model_version": "1"}

    def annotate(self, documents, needs):
        passages = [TOKEN.findall(passage) for passage in documents]
        tokens = [token for passage in passages for token in passage]
        starts = [
            i == 0 or passage[i - 1] in [(".", " "), ("?", " "), ("!", " ")]
            for passage in passages
            for i in range(len(passage))
        ]
        return lingprof.Annotations(
            sizes=np.array([len(passage) for passage in passages], int),
            form=lingprof.Strings.of(form for form, _ in tokens),
            space_after=np.array([bool(space) for _, space in tokens], bool),
            sentence_start=np.array(starts, bool),
        )


@lingprof.hookimpl
def lingprof_backends():
    return [lingprof.Backend("regex", "Tokens and sentences by rule.", lambda setup: Tokenizer())]
