"""A model's file: NumPy arrays and JSON in a zip. The records' fields are part of the format."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs
import numpy as np

import lingprof
from lingprof import Array, LingprofError

FORMAT = 1

#: The metadata of a field that lives only in memory.
UNSAVED = {"saved": False}


def save(record: Any, path: str | os.PathLike[str]) -> None:
    """Write nested attrs records, with their arrays and with the content of each Path."""
    arrays: dict[str, Any] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, Path):
            return {"$file": [value.name, np.frombuffer(value.read_bytes(), np.uint8)]}
        if isinstance(value, np.ndarray):
            arrays[name := f"array{len(arrays)}"] = value
            return {"$array": name}
        if isinstance(value, np.generic):
            return value.item()
        fields = attrs.asdict(value, recurse=False, filter=lambda f, _: f.metadata != UNSAVED)
        return {"$record": [type(value).__name__, fields]}

    about = np.frombuffer(json.dumps(record, default=plain).encode(), np.uint8)
    with lingprof.replacing(Path(path)) as draft, draft.open("wb") as file:
        np.savez_compressed(file, format=FORMAT, about=about, **arrays)


def load(path: str | os.PathLike[str], kinds: Sequence[type], folder: str) -> Any:
    """The record, of the first of these kinds and holding no others. Its files go to `folder`."""
    by_name = {kind.__name__: kind for kind in kinds}

    def restored(item: dict[str, Any], arrays: Mapping[str, Array]) -> Any:
        match item:
            case {"$array": str(name)}:
                return arrays[name]
            case {"$record": [str(kind), dict(fields)]}:
                return by_name[kind](**fields)
            case {"$file": [str(name), np.ndarray() as content]}:
                file = Path(tempfile.mkdtemp(dir=folder), Path(name).name)
                file.write_bytes(content.tobytes())
                return file
        return item

    with lingprof.stored_arrays(path, str(path), "model", "train") as stored:
        if stored["format"] > FORMAT:
            raise LingprofError(f"{path} is from a newer lingprof. Upgrade to use it.")
        record = json.loads(stored["about"].tobytes(), object_hook=lambda i: restored(i, stored))
        if not isinstance(record, kinds[0]):
            raise TypeError(record)
        return record
