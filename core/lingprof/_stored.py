"""Opens a user's file of NumPy arrays, such as a model: within a limit, and never as a pickle."""

import contextlib
import os
import zipfile
import zlib
from collections.abc import Iterator, Mapping

import numpy as np

from lingprof._arrays import Array
from lingprof._errors import LingprofError

_MOST_BYTES = 2**34
_DAMAGE = (
    zipfile.BadZipFile,
    KeyError,
    ValueError,
    TypeError,
    EOFError,
    zlib.error,
    RecursionError,
)


@contextlib.contextmanager
def stored_arrays(
    path: str | os.PathLike[str], name: str, kind: str, command: str
) -> Iterator[Mapping[str, Array]]:
    """The arrays by name. What the block cannot make sense of is reported as damage too."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_BYTES:
                raise LingprofError(f"{name} unpacks to more than the limit of 16 GiB.")
        with np.load(path, allow_pickle=False) as stored:
            yield stored
    except _DAMAGE:
        raise LingprofError(
            f"{name} is not a {kind}, or is damaged. `lingprof {command}` makes one."
        ) from None
