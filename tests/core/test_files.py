import json

import polars as pl
import pytest

import lingprof
from lingprof import LingprofError, LingprofWarning

CLEAN = 'id,grade,text\n007,2,"Café, “crème” isn’t cheap."\n008,,"Two\nlines"\n009,6,NA\n'
ROWS = [("007", 2, None, 4, 18), ("008", None, None, 2, 8), ("009", 6, None, 1, 2)]
SEMICOLONS = 'ID;grade;Text\n007;2;Café, “crème” isn’t cheap.\n008;;"Two\nlines"\n009;6;NA\n'


@pytest.fixture(scope="module")
def counts():
    return lingprof.Extractor("t_word,t_char", model="blank")


def saved(folder, name, content, encoding="utf-8"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        SEMICOLONS,
        SEMICOLONS.replace(";", "\t"),
        "sep=;\n" + SEMICOLONS,
        "Essays, spring term\n\n" + CLEAN,
        "Essays;;\n;;\n" + SEMICOLONS + ";;\n\n",
        CLEAN.replace("id,grade,text", "id, grade, text").replace(',"', ', "'),
    ],
)
def test_a_table_however_it_is_saved(tmp_path, counts, content, encoding):
    assert counts.extract(saved(tmp_path, "a.csv", content, encoding)).rows() == ROWS


def test_tabs_without_quoting(tmp_path, counts):
    path = saved(tmp_path, "a.tsv", 'id\ttext\n1\t"Open quote\n2\tclosed here"\n3\t"Hi," he said\n')
    assert counts.extract(path)["t_word"].to_list() == [2, 2, 3]


def test_one_column_needs_no_quoting(tmp_path, counts):
    path = saved(tmp_path, "a.csv", "text\nFine\nWell, no\n")
    assert counts.extract(path)["t_word"].to_list() == [1, 2]


def test_a_cell_that_says_text_is_not_the_header(tmp_path, counts):
    path = saved(tmp_path, "a.csv", "kind,body\nimage,A cat\ntext,Some more words\n")
    assert counts.extract(path, text_column="body")["t_word"].to_list() == [2, 3]
    with pytest.raises(LingprofError, match="'kind', 'body'"):
        counts.extract(path)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,Fine\n2,Well, no\n3,Fine\n", "line 3: 3 cells under a header of 2"),
        ("a.csv", 'id,text\n1,"Never closed\n2,Fine\n', "line 2: .*unpaired"),
        ("a.csv", "The dog ran home.\nIt rained.\n", "No column is named text"),
        ("a.csv", "text,text\na,b\n", "several columns named text"),
        ("a.csv", "", "empty"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', "line 2: bad JSON"),
        ("a.jsonl", "[" * 100_000, "line 1: .*nested"),
        ("a.parquet", "no table", "not a Parquet file"),
        ("a.pdf", "x", "unknown suffix"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_files(tmp_path, name, content, message):
    with pytest.raises(LingprofError, match=message):
        lingprof.read(saved(tmp_path, name, content))


def test_a_folder(tmp_path, counts, capsys):
    saved(tmp_path, "essay10.txt", "One two.\n")
    saved(tmp_path, "essay2.TXT", "Größe", "cp1252")
    saved(tmp_path, "more/binary.txt", "\0\0")
    for name in (".hidden.txt", "~$lock.txt", "grades.csv"):
        saved(tmp_path, name, "x")
    with pytest.warns(LingprofWarning, match="zero bytes"):
        table = counts.extract(tmp_path)
    assert table["id", "t_char"].rows() == [
        ("essay2.TXT", 5),
        ("essay10.txt", 6),
        ("more/binary.txt", None),
    ]
    assert capsys.readouterr().err.endswith("Skipped: grades.csv.\n")


def test_the_language_gives_the_code_page(tmp_path):
    path = saved(tmp_path, "a.txt", "Чай горячий", "cp1251")
    table = lingprof.extract(path, "t_word", language="ru", model="blank", level="paragraph")
    assert table["text"].to_list() == ["Чай горячий"]


def test_several_tables(tmp_path, counts):
    first = saved(tmp_path, "a.csv", "id,text,grade\n1,One,3\n")
    second = saved(tmp_path, "b.jsonl", '{"id": 2, "text": "One two", "school": "x"}\n')
    assert counts.extract([first, second]).rows() == [
        (1, 3, None, None, 1, 3),
        (2, None, "x", None, 2, 6),
    ]


@pytest.mark.parametrize(
    ("suffix", "read"),
    [
        (".csv", lambda path: pl.read_csv(path, schema_overrides={"id": pl.String})),
        (".tsv", lambda p: pl.read_csv(p, separator="\t", schema_overrides={"id": pl.String})),
        (".json", pl.read_json),
        (".jsonl", pl.read_ndjson),
        (".parquet", pl.read_parquet),
    ],
)
def test_writing(tmp_path, counts, suffix, read):
    out = tmp_path / f"out{suffix}"
    assert counts.write(saved(tmp_path, "a.csv", CLEAN), out) == 0
    assert read(out).rows() == ROWS
    assert lingprof.read_signature(out) == counts.signature
    assert not list(tmp_path.glob(".*"))


def test_parquet_in(tmp_path, counts):
    pl.DataFrame({"text": ["a b"] * 9000, "n": range(9000)}).write_parquet(tmp_path / "a.parquet")
    table = counts.extract(tmp_path / "a.parquet")
    assert table["id"].equals(table["n"]) and table["t_word"].sum() == 18_000


def test_json_values_come_through(tmp_path, counts):
    records = [{"id": 1, "meta": {"tags": ["é"]}}, {"id": "b", "meta": 2**70}]
    lines = "".join(json.dumps({**record, "text": "Hi"}) + "\n" for record in records)
    counts.write(saved(tmp_path, "a.jsonl", lines), tmp_path / "out.jsonl")
    written = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert [{"id": row["id"], "meta": row["meta"]} for row in written] == records


def test_formulas_stay_text_and_read_back(tmp_path, counts):
    notes = ["=1+1", "@SUM(A1)", "-0.5", "'=x", "'plain", "- item"]
    counts.write(pl.DataFrame({"text": "Hi", "note": notes}), tmp_path / "out.csv")
    written = pl.read_csv(tmp_path / "out.csv")["note"].to_list()
    assert written == ["'=1+1", "'@SUM(A1)", "-0.5", "''=x", "'plain", "'- item"]
    block = next(lingprof.read(tmp_path / "out.csv", text_column="note").blocks())
    assert block.documents == notes


def test_the_output_never_replaces_an_input(tmp_path, counts):
    path = saved(tmp_path, "a.csv", CLEAN)
    with pytest.raises(LingprofError, match="is an input"):
        counts.write(path, path)
    assert path.read_text("utf-8") == CLEAN


def test_a_failed_run_leaves_the_old_output(tmp_path, counts):
    def texts():
        yield from ["word " * 1000] * 100
        raise RuntimeError

    out = saved(tmp_path, "out.csv", "old")
    with pytest.raises(RuntimeError):
        counts.write(texts(), out)
    assert out.read_text() == "old"


def test_mixed_json_ids_come_through_unchanged(tmp_path, counts):
    lines = "".join(json.dumps({"id": id, "text": "Hi"}) + "\n" for id in (1, "007", 'é"', ""))
    path = saved(tmp_path, "a.jsonl", lines)
    assert counts.extract(path)["id"].to_list() == [
        "1",
        "007",
        'é"',
        "",
    ]
    counts.write(path, tmp_path / "out.csv")
    assert "\n007," in (tmp_path / "out.csv").read_text("utf-8")


def test_a_row_of_totals_is_no_text_and_no_word(tmp_path, counts):
    path = saved(tmp_path, "a.csv", CLEAN + "Total,8,\n")
    assert counts.extract(path).rows() == ROWS and len(lingprof.read_table(path)) == 3
    for last, words in (("7,5", ["a", "b"]), ("9", ["a", "b", "total"])):
        path = saved(tmp_path, f"{last}.csv", f"word;age\na;3,5\nb;4\ntotal;{last}\n")
        assert lingprof.read_word_table(path).words == words
