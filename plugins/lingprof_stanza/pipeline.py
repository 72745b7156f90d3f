"""Annotates raw text with the Stanza processors that the selection needs."""

import functools
import logging
import threading
from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import Any

import stanza

from lingprof import Annotations, LingprofError, Setup, digest, entity_type, is_universal
from lingprof_stanza.columns import to_annotations
from lingprof_stanza.models import Models
from lingprof_stanza.sentences import within_limit

#: The processors behind each annotation, in the order in which they run.
_PROCESSORS = {
    "sentences": (),
    "pos": ("pos",),
    "tag": ("pos",),
    "morphology": ("pos",),
    "lemma": ("pos", "lemma"),
    "dependencies": ("pos", "lemma", "depparse"),
    "phrases": ("pos", "constituency"),
    "entities": ("ner",),
}
_lock = threading.RLock()


class Pipeline:
    def __init__(self, setup: Setup) -> None:
        self._models = models = Models(setup.model, setup.language)
        self._device = setup.options["stanza_device"]
        self.gives = {need for need, names in _PROCESSORS.items() if all(map(models.has, names))}
        # A model's labels are known only once it is loaded.
        wanted = setup.wanted & self.gives
        if wanted & {"entities", "dependencies"}:
            loaded = self._load(wanted).processors
            if "entities" in wanted:
                labels = loaded["ner"].get_known_tags()
                self.gives |= {f"entities:{entity_type(label)}" for label in labels}
            if "dependencies" in wanted:
                labels = [x for x in loaded["depparse"].get_known_relations() if x[0] != "<"]
                self.gives -= set() if is_universal(labels) else {"dependencies"}

    def remedy(self, annotation: str) -> str:
        missing = [name for name in _PROCESSORS.get(annotation, ()) if not self._models.has(name)]
        if missing and missing[0] in self._models.offered:
            return self._models.how_to_get
        return "Choose a Stanza package that does, with --model."

    def _processors(self, needs: Set[str]) -> tuple[str, ...]:
        names = ["tokenize", *["mwt"] * ("mwt" in self._models.offered)]
        names += [name for need in _PROCESSORS if need in needs for name in _PROCESSORS[need]]
        return tuple(dict.fromkeys(names))

    def _load(self, needs: Set[str]) -> Any:
        models, names = self._models, self._processors(needs)
        if not all(map(models.has, names)):
            raise LingprofError(f"Some of Stanza's models are missing. {models.how_to_get}")
        stamps = tuple(path.stat().st_mtime_ns for path in models.files(names))
        with _lock:
            return _load(models.folder, models.code, models.package, names, self._device, stamps)

    def prepare(self, needs: Set[str]) -> Mapping[str, Any]:
        self._nlp = self._load(needs)
        models, names = self._models, self._processors(needs)
        return {
            "version": stanza.__version__,
            "model": models.package,
            "processors": list(names),
            "device": self._device,
            "model_files": {f"{p.parent.name}/{p.name}": digest(p) for p in models.files(names)},
        }

    def annotate(self, documents: Sequence[str], needs: Set[str]) -> Annotations:
        parsed = [stanza.Document([], text=passage) for passage in documents]
        names = self._processors(needs)
        first = [name for name in names if name in ("tokenize", "mwt")]
        rest = list(names[len(first) :])
        with _lock:
            if parsed:
                parsed = list(map(within_limit, self._nlp(parsed, processors=first)))
            if parsed and rest:
                parsed = self._nlp(parsed, processors=rest)
        return to_annotations(parsed, needs, layout=False)


@functools.lru_cache(maxsize=2)
def _load(
    folder: Path, code: str, package: str, names: tuple[str, ...], device: str, stamps: object
) -> Any:
    logger = logging.getLogger("stanza")
    level = logger.level
    try:
        return stanza.Pipeline(
            code,
            dir=str(folder),
            package=package,
            processors=",".join(names),
            download_method=None,
            device=device,
            logging_level="ERROR",
        )
    except Exception as error:  # A damaged model fails in whichever library reads it.
        reason = " ".join(str(error).split())[:300]
        raise LingprofError(f"Stanza could not load its models in {folder}: {reason}") from error
    finally:
        logger.setLevel(level)
