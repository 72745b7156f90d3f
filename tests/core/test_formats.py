"""Documents, workbooks, JSON and gzip, labels, and the limits on them."""

import datetime
import gzip
import io
import json
import zipfile

import docx
import openpyxl
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lingprof
from lingprof import LingprofError, LingprofWarning

PROSE = "My Summer\n\nWe went to a café & swam in the sea.\n\nFirst point\n\nIt was well-known."
LONG = "This essay was typed inside a table, as a template often asks. " * 2 + "The end."


def documents(*paths, **how):
    return [d for block in lingprof.read(*paths, **how).blocks() for d in block.documents]


def saved(folder, name, content):
    (path := folder / name).parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


MARKDOWN = """---
title: Ignored
---
# My *Summer*

    We went to a [café](https://example.org) & **swam**
in the sea. ![A beach](beach.png)

```python
print("no prose")
```

| a | b |
|---|---|
| 1 | 2 |

- First point
<!-- a comment -->

> It was `well-known`.
"""
HTML = """<!doctype html><html><head><meta charset="iso-8859-15"><title>No</title>
<style>p {}</style>
<body><nav><ul><li>Home<li>About</ul></nav><h1>My Summer</h1><script>if (a < b) "</p>"</script>
<p>We went to a <a href="x">café</a> &amp; <b>sw</b>am
   in the sea.<div hidden><div>No</div>no</div><table><tr><td>1<td><p>2</table>
<ul><li>First point</ul><pre>code</pre>It was well-known.<footer>Contact</footer>"""


def word_file(change=lambda xml: xml):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Page header"
    document.add_heading("My Summer")
    paragraph = document.add_paragraph("We went to a café & ")
    paragraph.add_run("sw").bold = True
    paragraph.add_run("hidden").font.hidden = True
    paragraph.add_run("am in the sea.")
    document.add_paragraph()
    document.add_table(1, 2).cell(0, 0).text = "Mark: 7"
    document.add_paragraph("First point", "List Bullet")
    document.add_paragraph("It was well-known.")
    document.save(plain := io.BytesIO())
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed := io.BytesIO(), "w") as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, change(content.decode()) if name == "word/document.xml" else content)
    return changed.getvalue()


def with_tracked_changes(xml):
    return xml.replace(
        "<w:r><w:t>It was well-known.</w:t></w:r>",
        "<w:ins><w:r><w:t>It was well</w:t><w:noBreakHyphen/></w:r></w:ins>"
        "<w:del><w:r><w:delText>un</w:delText></w:r></w:del>"
        "<w:moveFrom><w:r><w:t>away</w:t></w:r></w:moveFrom><w:r><w:t>known.</w:t></w:r>",
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", MARKDOWN),
        ("a.MD", MARKDOWN.replace("\n", "\r\n").encode("utf-16")),
        ("a.html", HTML.encode("iso-8859-15")),
        ("a.htm.gz", gzip.compress(HTML.encode())),
        ("a.txt.gz", gzip.compress(PROSE.encode("cp1252"))),
        ("a.docx", word_file()),
        ("a.docx", word_file(with_tracked_changes)),
    ],
    ids=lambda value: value if str(value).startswith("a.") else "",
)
def test_only_the_prose_is_read(tmp_path, name, content):
    assert documents(saved(tmp_path, name, content)) == [PROSE]


def test_an_essay_inside_a_table_is_prose(tmp_path):
    word = saved(tmp_path, "a.docx", word_file(lambda xml: xml.replace("Mark: 7", LONG)))
    page = saved(tmp_path, "a.html", f"<table><tr><td>Name<td><table><td>{LONG}</table></table>")
    assert all(LONG in text and "Name" not in text for text in documents(word, page))


def test_a_teachers_folder(tmp_path, capsys):
    for name in ("Anna.docx", "~$Anna.docx", "old/007.docx"):
        saved(tmp_path, name, word_file())
    for name in ("Ben.md", "Cleo.txt", "scan.pdf", "README.md", "broken.docx"):
        saved(tmp_path, name, "Two words")
    saved(tmp_path, "report.html", '<meta name="generator" content="lingprof">')
    rows = [["Grades"], [], ["Pupil", "Grade"], ["anna ", 5], ["BEN.md", 3], [7, 4], ["Dora", 1]]
    grades = workbook(tmp_path, rows)
    for source in (tmp_path, tmp_path / "**" / "*"):
        with pytest.warns(LingprofWarning, match="no row for 2 documents: Cleo.txt, broken.docx"):
            corpus = lingprof.read(source, labels=grades)
        with pytest.warns(LingprofWarning, match="broken.docx is damaged, has a password"):
            table = lingprof.extract(corpus, "t_word", model="blank")
        assert table["id", "Grade", "t_word"].rows() == [
            ("Anna.docx", 5, 16),
            ("Ben.md", 3, 2),
            ("Cleo.txt", None, 2),
            ("broken.docx", None, None),
            ("old/007.docx", 4, 16),
        ]
        said = capsys.readouterr().err
        assert "Skipped: README.md, a.xlsx, report.html, scan.pdf." in said and "Dora" in said
    assert len(documents(*sorted(tmp_path.glob("*Anna*")), tmp_path / "scan.pdf")) == 1


def test_labels_are_never_guessed(tmp_path):
    for name in ("x/a.txt", "y/a.txt", "1.txt", "2.txt"):
        saved(tmp_path, name, "Hi")

    def grades(**columns):
        corpus = lingprof.read(tmp_path, labels=pl.DataFrame(columns))
        return next(corpus.blocks()).rows["grade"].to_list()

    names = ["2", "1.txt", "C:\\essays\\y\\a.txt", "x/a"]
    assert grades(file=names, grade=[1, 2, 3, 4]) == [2, 1, 4, 3]
    with pytest.warns(LingprofWarning, match="x/a.txt, y/a.txt"):
        assert grades(file=["1", "2", "a.txt"], grade=[2, 1, 3]) == [2, 1, None, None]
    with pytest.raises(LingprofError, match="could both name"):
        grades(pupil=[1, 2], grade=[2, 1])
    with pytest.raises(LingprofError, match=r"2 different rows for 1\.txt"):
        grades(file=["1", "1.txt"], grade=[7, 8])
    with pytest.raises(LingprofError, match="No column of the labels names"):
        grades(file=["b"], grade=[7])


def workbook(folder, rows, before=()):
    book = openpyxl.Workbook()
    for row in before:
        book.active.append(row)
    sheet = book.create_sheet("Essays")
    for row in rows:
        sheet.append(row)
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


def test_a_workbook_as_people_lay_it_out(tmp_path):
    rows = [[], [None, "Essays, spring"], [], [None, "ID", "Text ", "mark", "day"]]
    rows += [[None, "007", "Two\nlines", 0.1234567890123, datetime.date(2026, 2, 1)], []]
    rows += [[None, 8, "NA", 2], [None, "x", 1984, 1e-12]]
    path = workbook(tmp_path, rows, before=[["Read me first"]])
    assert lingprof.extract(path, "t_word", model="blank").drop("problem").rows() == [
        ("007", 0.1234567890123, "2026-02-01", 2),
        ("8", 2, None, 1),
        ("x", 1e-12, None, 1),
    ]
    words = workbook(tmp_path, [["Word", "Age"], ["dog", 3.5], ["null", 9]])
    table = lingprof.read_word_table(words)
    assert (table.words, table.numbers) == (["dog", "null"], {"Age": [3.5, 9]})


def test_text_stays_text_in_a_workbook(tmp_path):
    notes = ["=1+1", "007", "https://example.org", "<r><t>x</t></r>", "{=A1}", "a\x07_x0041_\r\n"]
    frame = pl.DataFrame({"text": "Hi you", "note": notes, "big": 2**60 + 1})
    extractor = lingprof.Extractor("t_word,a_char_pw,mtld", model="blank")
    extractor.write(frame, path := tmp_path / "a.xlsx")
    cells = list(openpyxl.load_workbook(path).active.iter_rows(min_row=2))
    assert [(row[1].data_type, row[1].hyperlink) for row in cells] == [("s", None)] * 6
    assert [cell.value for cell in cells[0]] == [0, "=1+1", str(2**60 + 1), None, 2, 2.5, None]
    assert lingprof.read_table(path)["note"].to_list() == notes
    assert lingprof.read_signature(path) == extractor.signature
    with pytest.raises(LingprofError, match="32,767 characters"):
        extractor.write(frame.with_columns(note=pl.lit("x" * 40_000)), path)
    assert lingprof.read_table(path).height == 6


RECORDS = [{"id": "007", "text": "NA"}, {"id": "b", "text": "Café\ntime"}]


@pytest.mark.parametrize("suffix", [".json", ".json.gz"])
@pytest.mark.parametrize(
    "content",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        json.dumps({"version": 1, "data": RECORDS}, indent=2),
        json.dumps({"id": ["007", "b"], "text": ["NA", "Café\ntime"]}),
        json.dumps({r["id"]: {"text": r["text"]} for r in RECORDS}),
        pd.DataFrame(RECORDS).to_json(),
        pd.DataFrame(RECORDS).to_json(orient="records", lines=True, force_ascii=False),
    ],
)
def test_json_in_its_usual_shapes(tmp_path, content, suffix):
    packed = gzip.compress(content.encode()) if suffix.endswith("gz") else content
    block = next(lingprof.read(saved(tmp_path, f"a{suffix}", packed)).blocks())
    assert list(zip(block.rows["id"], block.documents, strict=True)) == [
        ("007", "NA"),
        ("b", "Café\ntime"),
    ]


def test_bad_json_and_gzip_name_the_place(tmp_path):
    with pytest.raises(LingprofError, match=r"a\.json, line 3: bad JSON"):
        documents(saved(tmp_path, "a.json", '[\n{"text": "a"},\n{"text" "b"}\n]'))
    with pytest.raises(LingprofError, match=r"a\.csv\.gz cannot be read"):
        documents(
            saved(tmp_path, "a.csv.gz", gzip.compress(b"text\n" + b"Hi there\n" * 9999)[:-30])
        )


def test_what_unpacks_too_far_is_refused(tmp_path):
    member = gzip.compress(b"a" * 2**24)
    for name in ("a.jsonl.gz", "a.csv.gz", "a.conllu.gz"):
        with pytest.raises(LingprofError, match="limit"):
            raise_first(documents(saved(tmp_path, name, member * 1000)))
    assert "limit" in str(documents(saved(tmp_path, "a.txt.gz", member * 1000))[0])
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * (2**28 + 1))
    assert "256 MiB" in str(documents(tmp_path / "a.docx")[0])
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "text"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(LingprofError, match="stray cell"):
        documents(tmp_path / "a.xlsx")


def raise_first(found):
    raise found[0]


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    table = 'id;text\n1;"One; two"\n2;Three\n'
    return folder, {
        ".csv": table.encode(),
        ".csv.gz": gzip.compress(table.encode()),
        ".json": json.dumps({"data": RECORDS}, indent=1).encode(),
        ".jsonl": "\n".join(map(json.dumps, RECORDS)).encode(),
        ".html": HTML.encode(),
        ".md": MARKDOWN.encode(),
        ".docx": word_file(),
        ".xlsx": workbook(folder, [["id", "text"], [1, "One two"]]).read_bytes(),
        ".ptb": b"(ROOT (S (NP (PRP It)) (VP (VBD rained)) (. .)))\n( (NP (NN Rain)))\n",
    }


@pytest.mark.filterwarnings("ignore::lingprof.LingprofWarning")
@pytest.mark.parametrize("suffix", ".csv .csv.gz .json .jsonl .html .md .docx .xlsx .ptb".split())
@given(st.data())
def test_damage_gives_a_result_or_a_clear_error(samples, suffix, data):
    def damaged(content):
        at, cut = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 40))
        pieces = st.sampled_from(
            [*(bytes([c]) for c in b'<>![]{}()"\n;,\0\xff'), b"<![", b"\\ud800"]
        )
        return (
            content[:at] + b"".join(data.draw(st.lists(pieces, max_size=4))) + content[at + cut :]
        )

    folder, content = samples[0], samples[1][suffix]
    if suffix in (".docx", ".xlsx") and data.draw(st.booleans()):
        with (
            zipfile.ZipFile(io.BytesIO(content)) as old,
            zipfile.ZipFile(packed := io.BytesIO(), "w") as new,
        ):
            for name in old.namelist():
                main = name.endswith(("/document.xml", "sheet2.xml"))
                new.writestr(name, damaged(old.read(name)) if main else old.read(name))
        content = packed.getvalue()
    else:
        content = damaged(content)
    path = saved(folder, f"damaged{suffix}", content)
    try:
        table = lingprof.extract(path, "t_word", model=None if suffix == ".ptb" else "blank")
    except LingprofError as error:
        assert str(error)
    else:
        assert all("Error: " not in problem for problem in table["problem"].drop_nulls())
        assert table["t_word"].count() + table["problem"].count() == len(table)
