import base64
import re
import xml.etree.ElementTree as ET

import polars as pl
import pytest

import lingprof
from lingprof_study import compare
from support import corpus, run

NASTY = r"<script>alert(1)</script> $\frac{$ =1+1 & 中" + "\x07"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    data = corpus("complexity_en")[:120].with_columns(rating=pl.mean_horizontal("^judgement.*$"))
    data = data.with_columns(
        kind=pl.when(pl.col("rating") > 2.5).then(pl.lit(NASTY)).otherwise(pl.lit("=easy"))
    )
    data.write_csv(folder / "texts.csv", separator=";", decimal_comma=True)
    run("extract", "texts.csv", "-f", "surface", "-o", "table.csv", cwd=folder)
    return folder


def check_page(path, images):
    page = path.read_text("utf-8")
    assert "<script" not in page and "Methods" in page and "No entry for" not in page
    assert not re.search(r'(src|href)="(?!data:)', page)
    figures = re.findall(r'base64,([^"]+)', page)
    assert len(figures) == images
    for figure in figures:
        assert not [e for e in ET.fromstring(base64.b64decode(figure)).iter() if "script" in e.tag]
    return page


@pytest.mark.parametrize(
    ("arguments", "images"),
    [
        ("correlate table.csv -t rating --by kind --control t_word", 2),
        ("compare table.csv -t kind", 2),
        ("agreement table.csv --ratings judge* --threshold 12", 1),
        ("select table.csv -t kind", 2),
        ("cocluster texts.csv --patterns word_ngrams --clusters 2", 1),
    ],
)
def test_reports_and_saved_files(folder, tmp_path, arguments, images):
    shown = run(
        *arguments.split(), "--report", tmp_path / "a.html", "--save", tmp_path / "all", cwd=folder
    )
    page = check_page(tmp_path / "a.html", images)
    assert ("Definitions" in page) == (" -t " in arguments)
    assert len(list((tmp_path / "all").glob("*.svg"))) == images
    printed = shown.stdout.splitlines()
    assert printed in [
        path.read_text("utf-8").splitlines() for path in (tmp_path / "all").glob("*.csv")
    ]
    assert all(r"\frac" not in path.read_text("utf-8") for path in (tmp_path / "all").glob("*.tex"))
    assert ",=easy" not in shown.stdout


def test_texts_and_their_table_give_the_same_model(folder, tmp_path):
    scores = [
        run(
            "train",
            name,
            "-t",
            "kind",
            "-f",
            "surface",
            "-o",
            tmp_path / "m.npz",
            "--report",
            tmp_path / "a.html",
            cwd=folder,
        ).stdout
        for name in ("texts.csv", "table.csv")
    ]
    assert scores[0] == scores[1]
    check_page(tmp_path / "a.html", 1)
    run(
        "predict",
        tmp_path / "m.npz",
        "texts.csv",
        "--explain",
        "-o",
        tmp_path / "p.csv",
        "--report",
        tmp_path / "b.html",
        cwd=folder,
    )
    assert "&lt;script&gt;" in check_page(tmp_path / "b.html", 1)
    table = lingprof.read_table(tmp_path / "p.csv")
    assert set(table["predicted"]) == {NASTY, "=easy"}
    assert (table["predicted"] == table["kind"]).mean() > 0.8


def test_agreement_leaves_a_table_of_features(folder, tmp_path):
    items = tmp_path / "items.csv"
    run("agreement", "table.csv", "--ratings", "judge*", "--threshold", 14, "-o", items, cwd=folder)
    result = compare(items, "agreed")
    assert "en_core_web_sm" in result.methods.paragraph
    assert set(result.table["feature"]) <= set(lingprof.select_features("surface"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("correlate table.csv -t ratng", "Nearest: rating"),
        ("correlate texts.csv -t ratng", "Nearest: rating"),
        ("correlate table.csv -t rating -o table.csv", "is an input"),
        ("correlate *.csv -t rating -o texts.csv", "is an input"),
        ("train table.csv -t rating --patterns cfg", "counted in texts"),
        ("train table.csv -t kind --method svr", "does not suit"),
        ("train table.csv -t kind -o model.pkl", "Unknown output format"),
        ("predict table.csv texts.csv", "not a model"),
        ("cocluster table.csv", "Unknown column 'site'"),
    ],
)
def test_mistakes(folder, arguments, message):
    assert message in run(*arguments.split(), cwd=folder, code=2).stderr
