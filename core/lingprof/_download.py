"""Downloads and unpacks published packages."""

import os
import tarfile
import zipfile
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from lingprof._console import progress
from lingprof._errors import LingprofError


def from_package_index(package: str, folder: Path) -> Path:
    """Download a pinned package from the index that pip uses."""
    from unearth import PackageFinder

    index = os.environ.get("PIP_INDEX_URL")
    finder = PackageFinder(index_urls=[index] if index else [], ignore_compatibility=True)
    best = finder.find_best_match(package).best
    if best is None:
        raise LingprofError(f"the package index cannot be reached, or lacks {package}")
    return download(best.link.url_without_fragment, folder)


def download(url: str, folder: Path) -> Path:
    """Download a file into a folder, with a progress bar."""
    from unearth.fetchers import PyPIClient

    target = folder / PurePosixPath(urlsplit(url).path).name
    with PyPIClient(timeout=120) as client, client.get_stream(url) as response:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0)) or None
        with target.open("wb") as file, progress(target.name, size) as advance:
            for chunk in response.iter_bytes(2**18):
                advance(file.write(chunk))
    return target


def unpack(archive: Path, folder: Path) -> Path:
    """Unpack a wheel, source archive or conda package. Nothing lands outside the folder."""
    if archive.suffix == ".conda":
        from rattler.package_streaming import extract

        extract(archive, folder)
    elif zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as wheel:
            wheel.extractall(folder)
    elif tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            tar.extractall(folder, filter="data")
    return folder
