"""One input file, and how its bytes become text."""

from __future__ import annotations

import contextlib
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TextIO

import attrs
from bs4.dammit import EncodingDetector, UnicodeDammit

from lingprof._errors import TextError

_SAMPLE_BYTES = 2**24
#: A file may unpack to this many bytes, or to this many times its size if that is more.
_UNPACKED_BYTES, _UNPACKED_RATIO = 2**28, 100


def format_of(file: Path) -> str:
    return Path(file.name.lower().removesuffix(".gz")).suffix


def _check_unpacked(name: str, unpacked: int, packed: int) -> None:
    if unpacked > max(_UNPACKED_BYTES, _UNPACKED_RATIO * packed):
        raise TextError(
            f"{name} unpacks to more than the limit of 256 MiB and {_UNPACKED_RATIO} times its "
            f"size."
        )


class _Gzip(gzip.GzipFile):
    """Its true size is known only as it is read."""

    def read1(self, size: int = -1) -> bytes:
        data = super().read1(size)
        _check_unpacked(Path(self.name).name, self.tell(), self.fileobj.tell())  # type: ignore[union-attr]
        return data


@attrs.frozen(slots=False)
class Source:
    path: Path
    #: Its name in ids and messages.
    name: str
    #: The suffix of its format, in lower case and without `.gz`.
    suffix: str
    #: The language's encoding for files that are not Unicode.
    code_page: str
    #: The encoding that the user named, if any.
    named_encoding: str | None = None

    @contextlib.contextmanager
    def _opened(self) -> Iterator[Any]:
        try:
            with (
                _Gzip(self.path)
                if self.path.suffix.lower() == ".gz"
                else self.path.open("rb") as file
            ):
                yield file
        except UnicodeError as error:
            raise TextError(f"{self.name} cannot be decoded: {error}. Give --encoding.") from None
        except (OSError, EOFError, zlib.error) as error:
            reason = getattr(error, "strerror", None) or error
            raise TextError(f"{self.name} cannot be read: {reason}.") from None

    @cached_property
    def encoding(self) -> str:
        """The one named; else a byte-order mark's, UTF-8, a web page's or the language's."""
        if self.named_encoding is not None:
            return self.named_encoding
        with self._opened() as file:
            sample = file.read(_SAMPLE_BYTES)
        if marked := EncodingDetector.strip_byte_order_mark(sample)[1]:
            return marked
        # A sample must not end in the middle of a character.
        sample = sample.rstrip(bytes(range(128, 256))) if len(sample) == _SAMPLE_BYTES else sample
        stated = EncodingDetector.find_declared_encoding(
            sample[:4096], is_html=".htm" in self.suffix
        )
        found = UnicodeDammit(sample, user_encodings=["utf-8", stated or "utf-8", self.code_page])
        return found.original_encoding or "utf-8"

    @contextlib.contextmanager
    def open(self, newline: str | None = None) -> Iterator[TextIO]:
        with (
            self._opened() as binary,
            io.TextIOWrapper(binary, self.encoding, newline=newline) as file,
        ):
            if file.read(1) != "\ufeff":
                file.seek(0)
            yield file

    def read(self, most: int) -> str:
        """The whole text, which may have this many characters."""
        with self.open() as file:
            text = file.read(most + 1)
        if len(text) > most:
            raise TextError(f"{self.name} is longer than the limit of {most:,} characters.")
        return text

    @contextlib.contextmanager
    def archive(self) -> Iterator[zipfile.ZipFile]:
        """The zip archive that an Office file is."""
        try:
            with self._opened() as file, zipfile.ZipFile(file) as archive:
                size = sum(member.file_size for member in archive.infolist())
                _check_unpacked(self.name, size, self.path.stat().st_size)
                yield archive
        except (zipfile.BadZipFile, KeyError, SyntaxError, NotImplementedError, RuntimeError):
            raise TextError(
                f"{self.name} is damaged, has a password or is not {self.suffix}. Save it again."
            ) from None
