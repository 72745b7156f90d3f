"""For commands, plugins' included: the options that they share, and their input and output."""

from __future__ import annotations

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import lingprof
from lingprof._console import say as say
from lingprof._errors import LingprofError
from lingprof._files import replacing

if TYPE_CHECKING:
    from lingprof._corpus import Corpus
    from lingprof._extractor import Extractor


def _option(panel: str, help: str, *names: str, metavar: str) -> Any:
    return Option(*names, help=help, metavar=metavar, rich_help_panel=panel)


Inputs = Annotated[
    list[str] | None,
    Argument(
        metavar="INPUT...",
        help="Text files, folders, tables (CSV, TSV, JSON Lines, Parquet) or CoNLL-U. "
        "A dash reads standard input.",
    ),
]
TextColumn = Annotated[
    str | None, _option("Input", "A table's column of texts, if not `text`.", metavar="COLUMN")
]
IdColumn = Annotated[
    str | None, _option("Input", "A table's column of ids, if not `id`.", metavar="COLUMN")
]
Format = Annotated[
    str | None,
    _option("Input", "The format, where no suffix tells: txt, csv, conllu...", metavar="FORMAT"),
]
Encoding = Annotated[
    str | None, _option("Input", "The encoding, if it is not recognised.", metavar="NAME")
]
Lines = Annotated[
    str,
    _option(
        "Input",
        "What a line is: a mere `wrap`, a `sentence` or a `paragraph`.",
        "--lines",
        metavar="KIND",
    ),
]
Ignore = Annotated[
    str | None,
    _option("Input", "Remove what matches, such as speaker labels.", metavar="REGEX"),
]
Language = Annotated[
    str, _option("Parsing", "The texts' language.", "--language", "-l", metavar="CODE")
]
Backend = Annotated[
    str | None,
    _option("Parsing", "The annotator; by default the input decides.", metavar="NAME"),
]
Model = Annotated[
    str | None,
    _option("Parsing", "A model's name or path, or `blank` for rules alone.", metavar="NAME"),
]
Set = Annotated[
    list[str] | None,
    _option(
        "Features",
        "Set an option, as in `stop_words=false`. `lingprof plugins` lists them.",
        "--set",
        metavar="OPTION=VALUE",
    ),
]
Words = Annotated[
    list[str] | None,
    _option(
        "Features",
        "Make features from your own word list, or table of ratings, levels or categories.",
        "--words",
        metavar="NAME=FILE",
    ),
]
Workers = Annotated[
    int | None,
    _option("Parsing", "Processes to use; by default, large inputs get all cores.", metavar="N"),
]
Scheduler = Annotated[
    str | None, _option("Parsing", "Run on the Dask cluster at this address.", metavar="ADDRESS")
]

# A worker takes about as long to start as to parse this many bytes.
_BYTES_PER_WORKER = 1_000_000


def _worker_count(workers: int | None, scheduler: str | None, corpus: Corpus) -> int:
    if workers is not None or scheduler is not None:
        return 1 if workers is None else workers
    from loky import cpu_count

    worth = (corpus.size or 0) // _BYTES_PER_WORKER
    return max(1, min(int(cpu_count()), worth, corpus.total or worth))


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
def reading(inputs: list[str] | None, **how: Any) -> Iterator[Corpus]:
    """The corpus that the arguments name. Pipes are copied first, as tables are read twice."""
    if not inputs and sys.stdin.isatty():
        raise LingprofError("No input. Name files or folders, or pipe text in.")
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for name in inputs or ["-"]:
            path = Path(name)
            if name == "-" or path.is_fifo() or path.is_char_device():
                copy = Path(folder, "stdin" if name == "-" else path.name)
                with copy.open("wb") as file, contextlib.ExitStack() as stack:
                    pipe = sys.stdin.buffer if name == "-" else stack.enter_context(path.open("rb"))
                    shutil.copyfileobj(pipe, file)
                path = copy
            paths.append(path)
        yield lingprof.read(*paths, **how)


@contextlib.contextmanager
def writing(path: Path, corpus: Corpus, suffixes: Sequence[str]) -> Iterator[Path]:
    """A draft to write, which becomes the output if all goes well. It never replaces an input."""
    from lingprof._io.write import check_output

    check_output(path, corpus, suffixes)
    with replacing(path) as draft:
        yield draft


@contextlib.contextmanager
def running(
    features: Any, arguments: Mapping[str, Any], **settings: Any
) -> Iterator[tuple[Extractor, Corpus]]:
    """The extractor and corpus that a command's arguments describe, by their usual names."""

    def given(*names: str) -> dict[str, Any]:
        return {name: arguments[name] for name in names if name in arguments}

    how = given("text_column", "id_column", "format", "encoding", "language", "backend")
    settings |= given("language", "backend", "model", "level", "lines", "ignore", "scheduler")
    settings.setdefault("options", option_values(arguments["options"], arguments.get("words")))
    with reading(arguments["inputs"], **how) as corpus:
        workers = _worker_count(arguments.get("workers", 1), arguments.get("scheduler"), corpus)
        with lingprof.Extractor(features, workers=workers, **settings) as extractor:
            yield extractor, corpus
