"""What the tests share."""

import contextlib
import functools
import os
import re
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

import lingprof

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "docs" / "examples"
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "lingprof"]


def shared(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs {name} from the folder of public corpora, ../shared")
    return path


@functools.cache
def corpus(name):
    return pl.read_csv(shared(f"data/corpora/{name}.csv"), infer_schema_length=None)


@functools.cache
def load_spacy(name):
    import spacy

    from lingprof_spacy.models import locate

    return spacy.load(locate(name))


def values(text, features, **settings):
    row = lingprof.Extractor(features, **settings).extract_one(text)
    assert row.pop("problem") is None
    return row


def run(*arguments, input=None, code=0, cwd=None, **environment):
    """Run the command line in a process of its own."""
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=input or "",
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, **environment},
        timeout=600,
    )
    assert result.returncode == code, result.stderr
    assert "Traceback" not in result.stderr
    return result


def conllu(*rows):
    """CoNLL-U from rows whose cells stand apart by spaces; missing cells are `_`."""
    lines = []
    for row in rows:
        cells = row.split()
        whole = row.startswith("#") or not row
        lines.append(row if whole else "\t".join(cells + ["_"] * (10 - len(cells))))
    return "\n".join(lines) + "\n\n"


def in_terminal(command, cwd):
    """What a shell command prints on a terminal 100 columns wide, without its messages."""
    if os.name != "posix":
        pytest.skip("needs a pseudo-terminal")
    reader, terminal = os.openpty()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "COLUMNS": "100", "TERM": "xterm", "PATH": path}
    process = subprocess.Popen(command, shell=True, cwd=cwd, env=environment, stdout=terminal)
    os.close(terminal)
    shown = b""
    # Linux ends a closed terminal with an error, and macOS with an empty read.
    with contextlib.suppress(OSError):
        while chunk := os.read(reader, 2**16):
            shown += chunk
    os.close(reader)
    assert process.wait() == 0
    lines = re.sub(r"\x1b\[[\d;]*m", "", shown.decode()).splitlines()
    return "".join(line.rstrip() + "\n" for line in lines)


def gold_features(language):
    """Every standard feature that a plain UD treebank can give."""
    return list(lingprof.Extractor(backend="treebank", language=language).features)


def features_table(values, **columns):
    """A table like one from `extract`, with these numbers under real features' keys."""
    keys = [feature.key for feature in lingprof.search_features(branch="syntax")]
    keys = [key for key in keys if not key.startswith("t_")]
    own = pl.DataFrame(values, keys[: values.shape[1]], orient="row", nan_to_null=True)
    start = pl.DataFrame({"id": range(len(own)), **columns, "problem": None})
    return start.hstack(own)
