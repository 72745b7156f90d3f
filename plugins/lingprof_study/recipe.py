"""The way from texts to an analysis's predictors, which a model repeats on new texts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs
import polars as pl

import lingprof
from lingprof import Ints, LingprofError, Signature

#: Sentence length and word length.
BASELINE = ("a_word_ps", "a_char_pw")
#: Extracted with every selection: for the baseline, and to tell what a training text was like.
LENGTHS = ("t_word", "t_sent", *BASELINE)
#: The settings that decide values. Others, such as `workers`, are not part of a recipe.
SETTINGS = ("language", "backend", "model", "level", "lines", "ignore", "options")
PLACES = ("id", "paragraph", "sentence")


@attrs.frozen
class Recipe:
    #: The key behind each feature column.
    keys: Mapping[str, str]
    settings: Mapping[str, Any]
    signature: Signature

    @classmethod
    def of(cls, keys: Mapping[str, str], signature: Signature, given: Mapping[str, Any]) -> Recipe:
        """The signature states all but the paths of files, which the given settings hold."""
        settings = {name: signature[name] for name in ("language", "level", "lines", "ignore")}
        for name in settings.keys() & given.keys() - {"ignore", "language"}:
            if given[name] != settings[name]:
                raise LingprofError(f"The table was extracted with {name}={settings[name]}.")
        backend = signature["backend"]
        settings["model"] = str(given.get("model") or backend.get("model") or "") or None
        # Parsed input selects its backend by itself.
        settings["backend"] = backend["name"] if backend.get("model") else None
        settings["options"] = lingprof.plain_options(signature) | dict(given.get("options") or {})
        return cls(keys, settings, signature)

    def extractor(self, families: Sequence[Any] = (), **other: Any) -> lingprof.Extractor:
        keys = [*families, *self.keys.values(), *LENGTHS]
        return lingprof.Extractor(keys, **{"remember": True, **self.settings, **other})

    def extract(
        self, corpus: lingprof.Corpus, families: Sequence[Any], **other: Any
    ) -> pl.DataFrame:
        """The table with the columns named as in training. It refuses other definitions."""
        with self.extractor(families, **other) as extractor:
            table: pl.DataFrame = pl.concat(extractor.stream(corpus, progress=True))
        fitted, now = self.signature, extractor.signature
        if not fitted["backend"].get("model") and now["backend"].get("model"):
            lingprof.warn(
                f"The model was trained on texts that came annotated. These were annotated by "
                f"{now['backend']['model']}, which may count differently."
            )
            fitted = fitted | {"backend": {}}
        lingprof.check_signature(fitted, now)
        return table.with_columns(table[key].alias(name) for name, key in self.keys.items())

    def check_files(self) -> None:
        """A table's signature has only the hashes of the word tables that it was made with."""
        options, signature = self.settings["options"], self.signature
        if named := {k for k, v in signature["options"].items() if v and k not in options}:
            flag = "--words NAME=FILE" if "word_tables" in named else f"--set {min(named)}=FILE"
            raise LingprofError(f"The table was made with files that the model needs. Give {flag}.")
        for name, value in self.with_paths().settings["options"].items():
            for part, path in value.items() if isinstance(value, Mapping) else [("", value)]:
                known = signature["files"].get(f"{name}.{part}".rstrip("."))
                if known and isinstance(path, Path) and lingprof.digest(path) != known:
                    raise LingprofError(f"{path} is not the file that the features were made with.")

    def with_paths(self) -> Recipe:
        """With only the options that the signature has, and with Paths in those that name files."""
        signed, plain = self.signature["options"], lingprof.plain_options(self.signature)
        options = {
            name: _paths(value) if signed[name] and name not in plain else value
            for name, value in self.settings["options"].items()
            if name in signed
        }
        return attrs.evolve(self, settings={**self.settings, "options": options})


def _paths(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _paths(item) for name, item in value.items()}
    return Path(value).expanduser()


def aligned(table: pl.DataFrame, counted: pl.DataFrame) -> tuple[pl.DataFrame, Ints]:
    """The table of features with the patterns' problems too, and each row's row of patterns."""
    places = [name for name in PLACES if name in counted.columns]
    numbered = counted.with_row_index("row").filter(pl.col("problem").is_null())
    row = table.select(places).join(numbered, places, "left", maintain_order="left")["row"]
    failed = pl.when(row.is_null()).then(pl.lit("Its patterns could not be counted."))
    return table.with_columns(problem=pl.coalesce("problem", failed)), row.fill_null(0).to_numpy()
