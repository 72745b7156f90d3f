"""Any Unicode, awkward sizes and a full disk."""

import math
import os
import subprocess

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lingprof
from lingprof._registry import installed
from support import COMMAND, EXAMPLES, corpus, run

pytestmark = pytest.mark.filterwarnings("ignore::lingprof.LingprofWarning")

PIECES = [
    "The dog ran. ",
    "l'été ",
    "👩‍👩‍👧",
    "\u202eשלום ",
    "مرحبا",
    "\0",
    "\x1b[0m",
    "\n\n",
    "e\u0301",
    "İß",
    "²½ ",
    "-",
    "'",
]
PIECE = st.one_of(st.sampled_from(PIECES), st.text(st.characters(), max_size=8))
LONE = st.just("a\ud83db")
TEXTS = st.lists(st.one_of(st.lists(PIECE, max_size=12).map("".join), LONE), max_size=5)


@pytest.fixture(scope="module", params=["en", "fr", "de", "it", "es"])
def everything(request, tmp_path_factory):
    """Every feature that the language can have, those from users' files included."""
    reference = tmp_path_factory.mktemp("limits") / "reference.npz"
    settings = {
        "language": request.param,
        "model": "blank" if request.param in ("it", "es") else None,
    }
    if request.param == "fr":
        pytest.importorskip("fr_core_news_sm", reason="needs the French model")
    if request.param == "en":
        run("reference", EXAMPLES / "texts", "-o", reference)
        files = {"word_tables": {"mine": EXAMPLES / "levels.csv"}, "reference": reference}
        settings |= {"options": files, "model": "en_core_web_md"}
    return lingprof.Extractor("all", **settings)


@given(TEXTS)
def test_any_unicode_gives_one_finite_row(everything, texts):
    table = everything.extract(texts)
    assert table["id"].to_list() == list(range(len(texts)))
    for text, (_, problem, *values) in zip(texts, table.rows(), strict=True):
        assert (problem is not None) == any("\ud800" <= c <= "\udfff" for c in text), problem
        assert all(value is None or math.isfinite(value) for value in values)


@given(TEXTS)
def test_any_unicode_gives_one_row_of_patterns(texts):
    options = {"tsg_sweeps": 2}
    vectorizer = lingprof.PatternVectorizer(
        list(installed().patterns), options=options, remember=False
    )
    rows, matrix = vectorizer.fit_extract(["Hi.", *texts])
    assert matrix.shape[0] == len(texts) + 1
    assert all("lone surrogate" in problem for problem in rows["problem"].drop_nulls())


@given(
    st.lists(st.text(st.characters(codec="utf-8"), min_size=1, max_size=6), min_size=1, max_size=4)
)
def test_any_unicode_in_the_leaves_of_phrase_trees(tmp_path_factory, words):
    leaves = " ".join(f"(NN {lingprof.Tree.escape(word)})" for word in words)
    (path := tmp_path_factory.getbasetemp() / "any.ptb").write_text(f"(S (NP {leaves}))", "utf-8")
    _, problem, *values = lingprof.extract(path, "all").row(0)
    assert "Error" not in (problem or "") and all(v is None or math.isfinite(v) for v in values)


def test_a_megabyte_without_a_space_names_the_limit():
    for text in ("a" * 10**6, "!?" * 500_000):
        assert "limit of 5,000" in lingprof.Extractor().extract_one(text)["problem"]


def test_a_megabyte_without_a_sentence_end():
    row = lingprof.Extractor().extract_one("and then we walked " * 53_000)
    assert (row["problem"], row["t_word"]) == (None, 212_000)


def test_a_million_rows_of_one_word():
    texts = (f"w{i % 50_000}" for i in range(10**6))
    tables = lingprof.Extractor("readformula,t_word", model="blank").stream(texts)
    assert sum(table["t_word"].sum() for table in tables) == 10**6


def test_twenty_million_characters():
    row = lingprof.Extractor("t_word,t_sent", model="blank").extract_one(
        "Rain fell today. " * 1_200_000
    )
    assert row == {"problem": None, "t_word": 3_600_000, "t_sent": 1_200_000}


def limited(size, *arguments, **environment):
    """Run a command that can write no file past this size, which is how a full disk looks to it."""
    resource = pytest.importorskip("resource", reason="needs limits on a process")
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".parquet"])
def test_a_full_disk_leaves_the_old_output(tmp_path, suffix):
    corpus("hateval").write_csv(source := tmp_path / "in.csv")
    (out := tmp_path / f"out{suffix}").write_text("old")
    result = limited(150_000, "extract", source, "-f", "readformula", "--model", "blank", "-o", out)
    assert result.returncode == 2 and "too large" in result.stderr.splitlines()[-1]
    assert out.read_text() == "old"


def test_a_full_cache_stays_whole(tmp_path):
    arguments = "extract", EXAMPLES / "texts", "-f", "fkgl", "--model", "blank"
    result = limited(100_000, *arguments, LINGPROF_CACHE=str(tmp_path))
    assert result.returncode == 2 and "Could not fetch cmudict" in result.stderr
    assert [p.name for p in tmp_path.rglob("*") if p.is_file() and p.name != "lock"] == []


def test_compiled_code_that_cannot_be_kept_still_runs(tmp_path):
    arguments = "extract", EXAMPLES / "texts", "-f", "mtld", "--model", "blank"
    result = limited(2000, *arguments, NUMBA_CACHE_DIR=str(tmp_path))
    again = limited(10**9, *arguments, NUMBA_CACHE_DIR=str(tmp_path))
    assert (result.returncode, result.stdout) == (0, again.stdout)


def test_two_first_runs_at_once(tmp_path):
    command = [*COMMAND, "extract", EXAMPLES / "texts", "-f", "fkgl,mtld", "--model", "blank"]
    environment = os.environ | {"LINGPROF_CACHE": str(tmp_path)}
    runs = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (process.communicate()[0] for process in runs)
    assert [process.returncode for process in runs] == [0, 0] and first == second
    assert pl.read_csv(first)["fkgl"].count() == 3
