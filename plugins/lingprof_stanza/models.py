"""Finds a language's Stanza models on disk. Nothing here, or in the pipeline, downloads."""

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from stanza.resources.common import DEFAULT_MODEL_DIR

from lingprof import Language, LingprofError, unknown


class Models:
    """One package of models. `model` names a package, or the folder that holds resources.json."""

    def __init__(self, model: str | None, language: Language) -> None:
        model = model or language.models.get("stanza", "default")
        named = Path(model).expanduser()
        self.folder = Path(os.environ.get("STANZA_RESOURCES_DIR", DEFAULT_MODEL_DIR))
        self.package = model
        if named.is_dir() or len(named.parts) > 1:
            self.folder, self.package = named.resolve(), "default"
        self.code = language.code
        try:
            everything = json.loads((self.folder / "resources.json").read_text("utf-8"))
            self.code = everything[self.code].get("alias", self.code)
            self._entry: Mapping[str, Any] = everything[self.code]
        except (OSError, ValueError, KeyError):
            raise LingprofError(
                f"{self.folder} has no Stanza models for {language.name}. {self.how_to_get}"
            ) from None
        packages = self._entry.get("packages", {})
        if self.package not in packages:
            raise unknown("Stanza package", self.package, packages, "A folder works too.")
        #: The model of each processor that the package has, whether or not it is on disk.
        self.offered: dict[str, Any] = {
            name: model for name, model in packages[self.package].items() if name != "optional"
        }
        if not self.has("tokenize"):
            raise LingprofError(
                f"Stanza's models for {language.name} are missing. {self.how_to_get}"
            )

    @property
    def how_to_get(self) -> str:
        arguments = [self.code, self.folder.as_posix(), self.package]
        call = "stanza.download({!r}, model_dir={!r}, package={!r})".format(*arguments)
        return f'Run `python -c "import stanza; {call}"`.'

    def has(self, processor: str) -> bool:
        # Stanza would download a missing embedding even when told not to.
        return processor in self.offered and all(map(Path.exists, self.files([processor])))

    def files(self, processors: Iterable[str]) -> list[Path]:
        """The models of these processors, and those that they depend on."""
        found = []
        for processor in processors:
            names = self.offered[processor]
            for name in [names] if isinstance(names, str) else names:
                entry = self._entry.get(processor, {}).get(name)
                # A processor without an entry, such as the identity lemmatizer, has no file.
                if entry is not None:
                    found.append((processor, name))
                    found += [(d["model"], d["package"]) for d in entry.get("dependencies", ())]
        return [self.folder / self.code / kind / f"{name}.pt" for kind, name in sorted(set(found))]
