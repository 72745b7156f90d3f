"""For commands, plugins' included: the options that they share, and their input and output."""

from __future__ import annotations

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import attrs
from typer import Argument, Option

import lingprof
from lingprof._console import say as say
from lingprof._display import show as show
from lingprof._display import show_table as show_table
from lingprof._errors import LingprofError
from lingprof._files import replacing
from lingprof._process import worker_count

if TYPE_CHECKING:
    from lingprof._corpus import Corpus
    from lingprof._extractor import Extractor


def _option(panel: str, help: str, metavar: str, *names: str) -> Any:
    return Option(*names, help=help, metavar=metavar, rich_help_panel=panel)


Model = Annotated[
    str | None, _option("Parsing", "A model's name or path, or `blank` for rules alone.", "NAME")
]
Workers = Annotated[
    int | None, _option("Parsing", "Processes to use; by default, large inputs get all cores.", "N")
]
Words = Annotated[
    list[str] | None,
    _option(
        "Features",
        "Make features from your own word list, or table of ratings, levels or categories.",
        "NAME=FILE",
        "--words",
    ),
]


def output(help: str) -> Any:
    """The annotation's option for `-o`."""
    return Option("--output", "-o", metavar="FILE", help=help)


@attrs.frozen
class Files:
    """The files to read. A command's parameter of this type stands for all these options."""

    inputs: Annotated[
        list[str] | None,
        Argument(
            metavar="INPUT...",
            help="Documents, folders, tables or treebanks. A dash reads standard input.",
        ),
    ] = None
    format: Annotated[
        str | None,
        _option(
            "Input", "The format, where no suffix tells: txt, csv, conllu...", "FORMAT", "--format"
        ),
    ] = None
    encoding: Annotated[
        str | None, _option("Input", "The encoding, if it is not recognised.", "NAME")
    ] = None

    def files(self, paths: Sequence[Path]) -> list[Path]:
        """The files that these inputs stand for, none of which an output may replace."""
        from lingprof._io.files import find_files

        return find_files(paths, bool(self.format))[0]

    def how(self) -> dict[str, Any]:
        """The options that were given, as `lingprof.read` takes them."""
        return _given(
            self, [f for f in attrs.fields(type(self))[1:] if f.name in attrs.fields_dict(Input)]
        )

    @contextlib.contextmanager
    def paths(self) -> Iterator[list[Path]]:
        """The inputs as files. Pipes are copied first, as tables are read twice."""
        if not self.inputs and sys.stdin.isatty():
            raise LingprofError("No input. Name files or folders, or pipe text in.")
        with tempfile.TemporaryDirectory() as folder:
            paths = []
            for name in self.inputs or ["-"]:
                path = Path(name)
                if name == "-" or path.is_fifo() or path.is_char_device():
                    copy = Path(folder, "stdin" if name == "-" else path.name)
                    with copy.open("wb") as file, contextlib.ExitStack() as stack:
                        pipe = (
                            sys.stdin.buffer
                            if name == "-"
                            else stack.enter_context(path.open("rb"))
                        )
                        shutil.copyfileobj(pipe, file)
                    path = copy
                paths.append(path)
            yield paths


@attrs.frozen
class Input(Files):
    """The files, and where their texts and labels are."""

    text_column: Annotated[
        str | None, _option("Input", "A table's column of texts, if not `text`.", "COLUMN")
    ] = None
    id_column: Annotated[
        str | None, _option("Input", "A table's column of ids, if not `id`.", "COLUMN")
    ] = None
    labels: Annotated[
        Path | None,
        _option("Input", "A table of grades or the like, to join by file name.", "FILE"),
    ] = None


@attrs.frozen
class Parsing(Input):
    """The files, and how to annotate their texts."""

    lines: Annotated[
        str,
        _option("Input", "What a line is: a mere `wrap`, a `sentence` or a `paragraph`.", "KIND"),
    ] = "wrap"
    ignore: Annotated[
        str | None, _option("Input", "Remove what matches, such as speaker labels.", "REGEX")
    ] = None
    language: Annotated[
        str, _option("Parsing", "The texts' language.", "CODE", "--language", "-l")
    ] = "en"
    backend: Annotated[
        str | None, _option("Parsing", "The annotator; by default the input decides.", "NAME")
    ] = None
    model: Model = None
    workers: Workers = None
    scheduler: Annotated[
        str | None, _option("Parsing", "Run on the Dask cluster at this address.", "ADDRESS")
    ] = None
    options: Annotated[
        list[str] | None,
        _option(
            "Features",
            "Set an option, as in `stop_words=false`. `lingprof plugins` lists them.",
            "OPTION=VALUE",
            "--set",
        ),
    ] = None

    def settings(self) -> dict[str, Any]:
        """The options that were given, as `Extractor` takes them."""
        settings = _given(self, attrs.fields(type(self))[len(attrs.fields(Input)) :])
        settings["options"] = option_values(self.options, settings.pop("words", None))
        return {name: value for name, value in settings.items() if value != {}}

    @contextlib.contextmanager
    def running(self, features: Any = None, **other: Any) -> Iterator[tuple[Extractor, Corpus]]:
        """The extractor and the corpus that the options describe."""
        settings = self.settings() | other | ({"features": features} if features else {})
        with self.paths() as paths:
            corpus = lingprof.read(
                *paths, **self.how(), language=self.language, backend=self.backend
            )
            settings.setdefault(
                "workers", 1 if self.scheduler else worker_count(corpus.size or 0, corpus.total)
            )
            with lingprof.Extractor(**settings) as extractor:
                yield extractor, corpus


@attrs.frozen
class Extraction(Parsing):
    """The files, how to annotate them, and which features to compute."""

    features: Annotated[
        list[str] | None,
        _option(
            "Features",
            "Keys, families, branches, globs or presets such as `lftk`; by default `standard`.",
            "A,B",
            "--features",
            "-f",
        ),
    ] = None
    level: Annotated[
        str, _option("Features", "One row for each `document`, `paragraph` or `sentence`.", "UNIT")
    ] = "document"
    words: Words = None


def _given(group: Files, fields: Sequence[attrs.Attribute[Any]]) -> dict[str, Any]:
    values = {field.name: getattr(group, field.name) for field in fields}
    return {f.name: values[f.name] for f in fields if values[f.name] not in (f.default, [])}


def option_values(options: list[str] | None, words: list[str] | None = None) -> dict[str, Any]:
    """The values of `--set` and `--words`, as `Extractor` takes them."""
    return _pairs("--set", options) | ({"word_tables": _pairs("--words", words)} if words else {})


def _pairs(flag: str, items: list[str] | None) -> dict[str, Any]:
    result = {}
    for item in items or ():
        name, equals, value = item.partition("=")
        if not equals:
            raise LingprofError(f"{flag} takes NAME=VALUE; got {item!r}.")
        result[name.strip()] = value.strip()
    return result


@contextlib.contextmanager
def writing(path: Path, corpus: Corpus, suffixes: Sequence[str]) -> Iterator[Path]:
    """A draft to write, which becomes the output if all goes well. It never replaces an input."""
    lingprof.check_output(path, corpus.paths, suffixes)
    with replacing(path) as draft:
        yield draft
