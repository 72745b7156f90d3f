"""Finds a pipeline's folder: a path, an installed package, or a published model to fetch."""

import importlib.util
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

from lingprof import Language, LingprofError, Resource, download, unknown

BLANK = "blank"
_VERSION = "3.8.0"
_NEWS = "ca da de el es fi fr hr it ja ko lt mk nb nl pl pt ro ru sl sv uk"
_FAMILIES = {code: f"{code}_core_news" for code in _NEWS.split()}
_FAMILIES |= {"en": "en_core_web", "zh": "zh_core_web"}
PUBLISHED = [f"{family}_{size}" for family in _FAMILIES.values() for size in ("sm", "md", "lg")]


def _from_conda_forge(package: str, folder: Path) -> Path:
    import asyncio

    import rattler

    async def locate() -> str:
        gateway = rattler.Gateway(cache_dir=folder / "index")
        found = await gateway.query(["conda-forge"], ["noarch"], [package], recursive=False)
        for record in (record for records in found for record in records):
            return str(record.url)
        raise LingprofError(f"conda-forge lacks {package}")

    # A thread of its own, because a notebook's already runs an event loop.
    with ThreadPoolExecutor(1) as thread:
        return download(thread.submit(asyncio.run, locate()).result(), folder)


def _from_release(package: str, folder: Path) -> Path:
    from spacy import about

    release = package.replace("==", "-")
    return download(f"{about.__download_url__}/{release}/{release}-py3-none-any.whl", folder)


def _model(name: str, sha256: str | None = None) -> Resource:
    return Resource(
        name,
        "a spaCy pipeline",
        "MIT" if sha256 else "stated in its meta.json",
        "Honnibal, Montani, Van Landeghem and Boyd 2020",
        f"{'spacy-model-' if sha256 else ''}{name}=={_VERSION}",
        f"{name}/{name}-{_VERSION}",
        sha256,
        download=_from_conda_forge if sha256 else _from_release,
    )


PINNED = {
    name: _model(name, sha256)
    for name, sha256 in {
        "en_core_web_sm": "c5f8f24316f1ae15179131e1fab8bf23cf39488a9b7620478a7535c4d8b654cc",
        "en_core_web_md": "e5f37a41b91b5e7f033dd8b566d6137754d10104810f8c51a6717947be929db6",
        "en_core_web_lg": "ca5789fd9b024448bbb91d70e7e18b88146ceb5d646f8c0a1c5978f8cfe21bfb",
        "en_core_web_trf": "d42856cad0a63f3d442311a7146a84edc7d3319cf85fc90ab2450920c30de4b0",
        "de_core_news_sm": "d1c388a972bacd22584aa8ee70f85b15b9a35815c0fcbfe88453247b3ebd563a",
        "es_core_news_sm": None,
        "fr_core_news_sm": None,
        "it_core_news_sm": None,
    }.items()
}


def default_model(language: Language) -> str:
    if name := language.models.get("spacy"):
        return name
    if language.code not in _FAMILIES:
        raise LingprofError(
            f"spaCy publishes no model for {language.name}. Name your own with --model, "
            f"or use --model blank for the features that need none."
        )
    return f"{_FAMILIES[language.code]}_sm"


def locate(name: str) -> Path:
    """The folder that holds the pipeline's config.cfg."""
    places = [Path(name).expanduser()]
    if name.isidentifier() and (spec := importlib.util.find_spec(name)) and spec.origin:
        places.append(Path(spec.origin).parent)
    for place in places:
        # A packaged pipeline keeps its data one level down, in a folder named for its version.
        for config in [place / "config.cfg", *sorted(place.glob("*-*/config.cfg"))]:
            if config.exists() and config.with_name("meta.json").exists():
                return config.parent
    if name in PINNED or name in PUBLISHED:
        return (PINNED.get(name) or _model(name)).path()
    if places[0].exists():
        raise LingprofError(f"{name} is not a spaCy pipeline: it lacks config.cfg or meta.json.")
    packaged = [point.name for point in metadata.entry_points(group="spacy_models")]
    raise unknown("model", name, [BLANK, *PINNED, *packaged, *PUBLISHED], "A path works too.")
