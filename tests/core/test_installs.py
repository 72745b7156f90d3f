"""Real installs: of third parties' packs, and of lingprof itself outside its checkout."""

import functools
import json
import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import lingprof
from support import EXAMPLES, ROOT, run


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "-q", *map(str, arguments)], check=True)


@pytest.fixture(scope="module")
def with_packs(tmp_path_factory):
    target = tmp_path_factory.mktemp("packs")
    pip("install", "--no-deps", "--target", target, *(ROOT / "tests" / "packs").iterdir())
    return functools.partial(run, PYTHONPATH=str(target))


def test_a_pack_appears_in_search_extract_and_signature(with_packs, tmp_path):
    found = json.loads(with_packs("features", "in capitals", "shout", "--json").stdout)
    assert [record["key"] for record in found] == ["t_shout", "a_shout_pw"]
    out = tmp_path / "out.csv"
    with_packs("extract", "-f", "a_shout_pw,loudness", "-o", out, input="STOP that NOW please")
    assert out.read_text() == "id,problem,a_shout_pw,CAPS\nstdin,,0.5,2\n"
    signature = lingprof.read_signature(out)
    assert signature["plugins"] == {"tiny-pack": "1.2"}
    assert signature["renamed"] == {"CAPS": "t_shout"}


def test_a_pack_is_in_all_but_not_in_standard(with_packs):
    for group, present in [("all", True), ("standard", False)]:
        result = with_packs("extract", "-f", group, "--model", "blank", input="Hi")
        assert ("t_shout" in result.stdout) == present


def test_a_pack_adds_a_language_and_a_command(with_packs):
    result = with_packs("extract", "-l", "cy", "--model", "blank", "-f", "t_syll", input="bore da")
    assert result.stdout.endswith(",4\n")
    assert with_packs("greet").stdout == "hello\n"


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("import", "a_library_that_is_missing"),
        ("clash", "'t_word' belongs to both lingprof_surface and broken_pack"),
        ("hook", "unknown hook 'lingprof_famlies'"),
    ],
)
def test_a_broken_pack_is_reported_and_stops_nothing(with_packs, fault, message):
    result = with_packs("plugins", FAULT=fault)
    assert message in result.stdout and message in result.stderr
    assert "families: shouting" in result.stdout and "families: wordsent" in result.stdout


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_lingprof_installed_elsewhere_fetches_its_model_and_runs(tmp_path, kind):
    if kind == "wheel":
        pip("wheel", "--no-deps", "-w", tmp_path, ROOT)
        (source,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("needs a git checkout")
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", {"base": tmp_path / "env", "platbase": tmp_path / "env"})
    scripts = Path(paths["scripts"])
    pip("--python", tmp_path / "env", "install", "--no-deps", source)
    # The libraries are borrowed. The checkout is not: a folder's own .pth files are not followed.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    environment = {**os.environ, "LINGPROF_CACHE": str(tmp_path / "cache"), "PYTHONPATH": ""}
    command = [scripts / "lingprof", "extract", EXAMPLES / "texts", "-f", "lftk"]
    result = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
    )
    assert result.stdout == run("extract", EXAMPLES / "texts", "-f", "lftk").stdout
    assert "Fetching en_core_web_sm" in result.stderr


def test_the_example_packs_install_and_pass_their_tests(tmp_path):
    packs = sorted(EXAMPLES.glob("*_pack"))
    pip("install", "--no-deps", "--target", tmp_path, *packs)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *packs]
    environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0 and "6 passed" in result.stdout, result.stdout
    table = run("extract", EXAMPLES / "texts", "--features", "social", PYTHONPATH=str(tmp_path))
    assert table.stdout.startswith("id,problem,t_url,t_hashtag")
