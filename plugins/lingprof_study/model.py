"""A trained model with all that it needs, and its file: NumPy arrays and JSON in a zip."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs
import numpy as np
from scipy import stats

import lingprof
from lingprof import Array, Family, Floats, LingprofError, PatternFamily
from lingprof_study.data import Data, numbers
from lingprof_study.fitting import Fitted, Plan
from lingprof_study.metrics import pearson
from lingprof_study.predictors import Forest, Kernel, Linear
from lingprof_study.recipe import BASELINE, Recipe, is_file
from lingprof_study.scaling import Scaler
from lingprof_study.target import Target

FORMAT = 1


@attrs.frozen(eq=False)
class Range:
    """What the training texts were like."""

    low: Floats
    high: Floats
    #: In 99 of 100 training texts, no more features than this lay beyond all the other texts'.
    usual: int
    #: The fewest and the most words, if known.
    words: Sequence[float]

    @classmethod
    def of(cls, data: Data) -> Range:
        low, high = np.fmin.reduce(data.values), np.fmax.reduce(data.values)
        alone = [(ends := data.values == end) & (ends.sum(axis=0) == 1) for end in (low, high)]
        usual = np.percentile((alone[0] | alone[1]).sum(axis=1), 99, method="lower")
        words = numbers(data.column("t_word")) if data.has("t_word") else np.array([0, 1e18])
        return cls(low, high, int(usual), [float(words.min()), float(words.max())])


@attrs.frozen(eq=False)
class Model:
    target: Target
    method: str
    #: The names of the features, in the order that the fitted models number them.
    columns: Sequence[str]
    #: The general model under "", and those for the values of the column `by`.
    fitted: Mapping[str, Fitted]
    by: str | None
    #: None if it was trained on a table without a signature.
    recipe: Recipe | None
    #: The pattern vectorizer as plain data, if there is one.
    patterns: Mapping[str, Any] | None
    #: What a training text was: a `document`, `paragraph` or `sentence`.
    unit: str
    range: Range
    #: 1 if the score rises with the length of words and sentences, and -1 if it falls.
    harder: int
    #: Families that were never packaged, which a file cannot hold.
    families: Sequence[Any] = ()
    #: The unpacked word tables, which last as long as the model.
    folder: Any = None

    @classmethod
    def of(
        cls,
        data: Data,
        plan: Plan,
        y: Floats,
        fitted: Mapping[str, Fitted],
        by: str | None,
        selection: Sequence[Any],
    ) -> Model:
        unit = data.signature["level"] if data.signature else "document"
        # A parser splits some single sentences in two.
        if data.has("t_sent") and (numbers(data.column("t_sent")) == 1).mean() >= 0.75:
            unit = "sentence"
        lengths = [numbers(data.column(n)) for n in BASELINE if data.has(n)]
        trend = np.nansum([pearson(stats.rankdata(np.nan_to_num(x)), y) for x in lengths])
        recipe = data.recipe and attrs.evolve(
            data.recipe, keys={n: f.key for n, f in data.features.items()}
        )
        items = [f for s in selection for f in (s if isinstance(s, list | tuple) else [s])]
        patterns = data.patterns.vectorizer.to_dict() if data.patterns else None
        families = [item for item in items if isinstance(item, Family | PatternFamily)]
        harder = -1 if trend < 0 else 1
        return cls(
            plan.target,
            plan.method,
            list(data.features),
            fitted,
            by,
            recipe,
            patterns,
            unit,
            Range.of(data),
            harder,
            families,
        )

    def usable_recipe(self) -> Recipe:
        if self.recipe is None:
            raise LingprofError(
                "The table had no signature, so the model cannot compute its features. Train on "
                "the texts or on a file from `extract`, or give signature=extractor.signature."
            )
        self.recipe.check_files()
        return self.recipe

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model with its settings, signature and word tables. The file is no pickle."""
        recipe, arrays = self.usable_recipe(), dict[str, Any]()

        def files(value: Any) -> Any:
            return (
                {k: files(v) for k, v in value.items()}
                if isinstance(value, Mapping)
                else Path(value).expanduser()
            )

        def plain(value: Any) -> Any:
            if isinstance(value, Path):
                return {"$file": [value.name, np.frombuffer(value.read_bytes(), np.uint8)]}
            if isinstance(value, np.ndarray):
                arrays[name := f"array{len(arrays)}"] = value
                return {"$array": name}
            if isinstance(value, np.generic):
                return value.item()
            fields = attrs.asdict(value, recurse=False)
            return {
                "$record": [
                    type(value).__name__,
                    {k: v for k, v in fields.items() if k not in ("families", "folder")},
                ]
            }

        given = recipe.settings["options"].items()
        options = {
            k: files(v) if is_file(k, recipe.signature) else v
            for k, v in given
            if k in recipe.signature["options"]
        }
        recipe = attrs.evolve(recipe, settings={**recipe.settings, "options": options})
        about = json.dumps(attrs.evolve(self, recipe=recipe), default=plain)
        with lingprof.replacing(Path(path)) as draft, draft.open("wb") as file:
            np.savez_compressed(
                file, format=FORMAT, about=np.frombuffer(about.encode(), np.uint8), **arrays
            )

    @classmethod
    def load(cls, path: str | os.PathLike[str], families: Sequence[Any] = ()) -> Model:
        """`families` are any that the model was trained with but that are not installed."""
        folder = tempfile.TemporaryDirectory(prefix="lingprof-")
        with lingprof.stored_arrays(path, str(path), "model", "train") as stored:
            if stored["format"] > FORMAT:
                raise LingprofError(f"{path} is from a newer lingprof. Upgrade to use it.")
            about = stored["about"].tobytes()
            model: Model = json.loads(
                about, object_hook=lambda item: _restored(item, stored, folder.name)
            )
            return attrs.evolve(model, families=families, folder=folder)


_RECORDS = {
    kind.__name__: kind
    for kind in (Model, Range, Target, Recipe, Fitted, Scaler, Linear, Kernel, Forest)
}


def _restored(item: dict[str, Any], arrays: Mapping[str, Array], folder: str) -> Any:
    match item:
        case {"$array": str(name)}:
            return arrays[name]
        case {"$record": [str(kind), dict(fields)]}:
            return _RECORDS[kind](**fields)
        case {"$file": [str(name), np.ndarray() as content]}:
            path = Path(tempfile.mkdtemp(dir=folder), Path(name).name)
            path.write_bytes(content.tobytes())
            return path
    return item
