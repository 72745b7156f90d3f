"""The components that give each token the best of their labels."""

from typing import Any

import numpy as np
from spacy.language import Language as Nlp

from lingprof import Array, Ints, jit
from lingprof_spacy.fast.dense import ROWS, Dense, multiply, room
from lingprof_spacy.fast.encoder import encoder_of
from lingprof_spacy.fast.work import Unknown, Work


@jit
def _best_classes(x: Array, layer: Dense) -> Ints:
    scores = room(ROWS, layer.panels)
    best = np.zeros(len(x), np.intp)
    for top in range(0, len(x), ROWS):
        count = min(ROWS, len(x) - top)
        multiply(x, top, count, layer.panels, scores)
        for i in range(count):
            winner = 0
            for j in range(layer.outputs):
                if scores[i, j] > scores[i, winner]:
                    winner = j
            best[top + i] = winner
    return best


class Classifier:
    def __init__(self, name: str, component: Any, nlp: Nlp) -> None:
        if nlp.get_pipe_config(name)["model"]["@architectures"] != "spacy.Tagger.v2":
            raise Unknown
        self._encode = encoder_of(name, component, nlp)
        softmax = component.model.get_ref("softmax")
        self._layer = Dense.of(softmax.get_param("W"), softmax.get_param("b"))

    def classes(self, work: Work) -> Ints:
        return _best_classes(self._encode(work), self._layer)


class Tagger(Classifier):
    def __init__(self, name: str, component: Any, nlp: Nlp) -> None:
        super().__init__(name, component, nlp)
        self._tags = list(component.labels)
        self._overwrite = component.cfg["overwrite"]

    def __call__(self, work: Work) -> None:
        work.fill("TAG", work.keys_of(self._tags)[self.classes(work)], self._overwrite)


class Morphologizer(Classifier):
    def __init__(self, name: str, component: Any, nlp: Nlp) -> None:
        super().__init__(name, component, nlp)
        settings, vocab = component.cfg, nlp.vocab
        if settings["extend"]:
            raise Unknown
        features = [settings["labels_morph"][label] for label in component.labels]
        self._morphs = [vocab.strings[vocab.morphology.add(value)] for value in features]
        self._pos = np.array([settings["labels_pos"][x] for x in component.labels], np.uint64)
        self._overwrite = settings["overwrite"]

    def __call__(self, work: Work) -> None:
        classes = self.classes(work)
        work.fill("MORPH", work.keys_of(self._morphs)[classes], self._overwrite)
        work.fill("POS", self._pos[classes], self._overwrite)
