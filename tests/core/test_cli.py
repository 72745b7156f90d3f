import json
import subprocess
import sys

import pytest

from support import COMMAND, EXAMPLES, in_terminal, run

QUICK = ("--model", "blank", "-f", "t_word")


def test_a_pipe_gets_csv_and_the_signature_goes_to_stderr():
    result = run("extract", *QUICK, input="The dog ran.")
    assert result.stdout == "id,problem,t_word\nstdin,,3\n"
    assert "model:blank" in result.stderr


def test_a_table_on_standard_input_with_one_bad_text():
    lines = '{"text": "One two"}\n{"text": null}\n'
    result = run("extract", "-", "--format", "jsonl", *QUICK, input=lines, code=1)
    assert result.stdout == "id,problem,t_word\n0,,2\n1,The text is missing.,\n"
    assert "1 of 2 texts failed" in result.stderr


def test_a_terminal_gets_a_wide_table_on_its_side():
    shown = in_terminal("lingprof extract essays.csv -f lftk", EXAMPLES).splitlines()
    assert shown[0].split() == ["id", "001", "002", "003"]
    assert shown[3].split() == ["t_word", "17", "21", "20"]


@pytest.mark.parametrize(
    ("arguments", "nearest"),
    [
        (["--features", "fkr"], "fkre"),
        (["--text-column", "txt"], "text"),
        (["--model", "en_core_web_small"], "en_core_web_sm"),
        (["--language", "eng"], "en"),
        (["-o", "out.parque"], ".parquet"),
        (["essay.csv"], "essays.csv"),
    ],
)
def test_an_unknown_name_is_one_line(arguments, nearest):
    result = run("extract", "essays.csv", *arguments, code=2, cwd=EXAMPLES)
    assert result.stderr.count("\n") == 1 and f"Nearest: {nearest}" in result.stderr


def test_features_as_json():
    (record,) = json.loads(run("features", "reading ease", "--json", "-l", "en").stdout)
    assert record["key"] == "fkre" and record["inputs"] == ["t_word", "t_sent", "t_syll"]


def test_explain():
    shown = run("explain", "smog", "-", input="We ate a banana.").stdout
    assert "1.043 * sqrt(30 * t_syll2 / t_sent) + 3.1291" in shown
    assert "smog = 8.842" in shown and "t_syll2 = 1\n    banana\n" in shown


def test_resources(tmp_path):
    cache = {"LINGPROF_CACHE": str(tmp_path)}
    assert (
        "LINGPROF_OFFLINE"
        in run("resources", "fetch", "cmudict", code=2, LINGPROF_OFFLINE="1", **cache).stderr
    )
    run("resources", "fetch", "cmudict", **cache)
    cached = [
        line.split()[0] for line in run("resources", **cache).stdout.splitlines() if " yes " in line
    ]
    assert cached == ["cmudict"]


@pytest.mark.parametrize(
    "arguments", [["--help"], ["extract", "--help"], ["features"], ["plugins"]]
)
def test_looking_around_imports_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "typer" in imported and imported.isdisjoint({"spacy", "numba", "polars"})


def test_a_small_model_does_not_wait_for_pytorch():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "extract", "-f", "n_noun"]
    done = subprocess.run(command, input="A dog.", capture_output=True, text=True, check=True)
    assert done.stdout.endswith(",1\n") and "torch._C" not in done.stderr
