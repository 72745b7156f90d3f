"""The file that holds a reference corpus: NumPy arrays in a zip, and no pickle."""

import functools
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lingprof import Array, Ints, LingprofError, stored_arrays

FORMAT = 1
#: The word that stands before each sentence. It is number 0.
START = ""


class Reference(NamedTuple):
    #: The number of each lower-cased form, commonest first.
    numbers: dict[str, int]
    counts: Ints
    #: Sorted keys. A bigram's is first × words + second, and a trigram's is
    #: its bigram's row × words + third.
    bigrams: Ints
    bigram_counts: Ints
    trigrams: Ints
    trigram_counts: Ints
    #: The weighted LSA vector of each of the commonest words.
    space: Array
    #: The signature of the run that built it.
    signature: dict[str, Any]


def save(reference: Reference, path: Path) -> None:
    about = {"format": FORMAT, "words": list(reference.numbers), "signature": reference.signature}
    arrays: dict[str, Any] = {name: getattr(reference, name) for name in Reference._fields[1:-1]}
    with path.open("wb") as file:
        np.savez_compressed(
            file, about=np.frombuffer(json.dumps(about).encode(), np.uint8), **arrays
        )


def load(path: Path) -> Reference:
    status = path.stat()
    return _load(path, status.st_mtime_ns, status.st_size)


@functools.lru_cache(maxsize=2)
def _load(path: Path, *_: int) -> Reference:
    with stored_arrays(path, path.name, "reference corpus", "reference") as stored:
        about = json.loads(stored["about"].tobytes())
        if about["format"] > FORMAT:
            raise LingprofError(f"{path.name} is from a newer lingprof. Upgrade to read it.")
        arrays = {name: stored[name] for name in Reference._fields[1:-1]}
        numbers = {word: number for number, word in enumerate(about["words"])}
        return Reference(numbers, **arrays, signature=about["signature"])
