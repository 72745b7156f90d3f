"""Repeats the papers' experiments and writes docs/results.md. Name papers to run only those."""

import importlib
import re
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]

PAPERS = ("lee", "brunato", "wieling", "francois", "post")
OPENING = """# Results

The main tables of the five works that lingprof implements, beside ours. This page is written by
`python tests/papers/run.py`, which needs the public corpora in `../shared` and takes about 50 minutes.
Times are from one core of the machine described in [Performance](performance.md).
"""


def main(names):
    page = TESTS.parent / "docs" / "results.md"
    for name in names or PAPERS:
        text = importlib.import_module(f"papers.{name}").section()
        old = re.split(r"\n<!-- (\w+) -->\n", page.read_text("utf-8")) if page.exists() else []
        sections = dict(zip(old[1::2], old[2::2], strict=True)) | {name: text}
        parts = [f"\n<!-- {paper} -->\n{sections[paper]}" for paper in PAPERS if paper in sections]
        page.write_text(OPENING + "".join(parts), "utf-8")


if __name__ == "__main__":
    sys.path[0] = str(TESTS)
    main(sys.argv[1:])
