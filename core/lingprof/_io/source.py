"""One input file, and how its bytes become text."""

from __future__ import annotations

import codecs
import contextlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TextIO

import attrs
from bs4.dammit import UnicodeDammit

from lingprof._errors import TextError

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
        """The one named; else that of a byte-order mark; else UTF-8; else the code page."""
        if self.named_encoding is not None:
            return self.named_encoding
        with self.path.open("rb") as file:
            # The sample ends with a whole line, and so with a whole character.
            sample = file.read(_SAMPLE_BYTES) + file.readline()
            sample += file.read(sample.startswith(codecs.BOM_UTF16_LE))
        found = UnicodeDammit(sample, user_encodings=["utf-8", self.code_page])
        return found.original_encoding or "utf-8"

    @contextlib.contextmanager
    def open(self, newline: str | None = None) -> Iterator[TextIO]:
        try:
            with self.path.open(encoding=self.encoding, newline=newline) as file:
                if file.read(1) != "\ufeff":
                    file.seek(0)
                yield file
        except UnicodeError as error:
            raise TextError(f"{self.name} cannot be decoded: {error}. Give --encoding.") from None
        except OSError as error:
            raise TextError(f"{self.name} cannot be read: {error.strerror}.") from None
