"""One input file, and how its bytes become text."""

from __future__ import annotations

import codecs
import contextlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TextIO

import attrs
import charset_normalizer

from lingprof._errors import LingprofError, TextError

_SAMPLE_BYTES = 2**24


@attrs.frozen(slots=False)
class Source:
    path: Path
    #: Its name in ids and messages.
    name: str
    #: The suffix of its format, in lower case.
    suffix: str
    #: The language's encoding for files that are not Unicode.
    code_page: str
    #: The encoding that the user named, if any.
    named_encoding: str | None = None

    @cached_property
    def encoding(self) -> str:
        name = self.named_encoding
        if name is None:
            with self.path.open("rb") as file:
                # The sample ends with a whole line, and so with a whole character.
                sample = file.read(_SAMPLE_BYTES) + file.readline()
                sample += file.read(sample.startswith(codecs.BOM_UTF16_LE))
            candidates = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", self.code_page]
            best = charset_normalizer.from_bytes(
                sample, cp_isolation=candidates, threshold=1, preemptive_behaviour=False
            ).best()
            if best is None:
                raise TextError(f"{self.name} is not text in a usual encoding. Give --encoding.")
            name = best.encoding
        try:
            return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name
        except LookupError:
            raise LingprofError(f"Unknown encoding {name!r}. Try utf-8 or cp1252.") from None

    @contextlib.contextmanager
    def open(self, newline: str | None = None) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding, newline=newline) as file:
                yield file
        except UnicodeError as error:
            raise TextError(f"{self.name} cannot be decoded: {error}. Give --encoding.") from None
        except OSError as error:
            raise TextError(f"{self.name} cannot be read: {error.strerror}.") from None
