"""The manual's examples run, and its generated pages are current."""

import doctest
import re
import runpy
import shutil

import pytest

from lingprof._registry import HOOKS
from support import EXAMPLES, ROOT, in_terminal

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(
        rf"^```(?:{kind})\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, clone):
    if "sentence_transformers" in page.read_text("utf-8"):
        pytest.importorskip("sentence_transformers", reason="needs sentence-transformers")
    flags = doctest.NORMALIZE_WHITESPACE
    result = doctest.testfile(str(page), module_relative=False, optionflags=flags, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_command_examples(page, clone):
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, shown = example.split("\n", 1)
        assert in_terminal(command, clone) == shown


def test_the_readme_shows_real_output(clone):
    command = blocks(PAGES[0], "sh")[0].split(".venv/bin/")[-1]
    assert in_terminal(command, clone) == blocks(PAGES[0], "text")[0]


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_other_code_is_that_of_the_example_packs(page):
    files = [path for path in EXAMPLES.glob("*_pack/*") if path.suffix in (".py", ".toml")]
    code = "".join(path.read_text("utf-8") for path in files)
    assert [block for block in blocks(page, "python|toml") if block not in code] == []


def test_generated_pages_are_current():
    for name, page in runpy.run_path(str(ROOT / "docs" / "generate.py"))["PAGES"].items():
        assert (ROOT / "docs" / name).read_text("utf-8") == page(), "run docs/generate.py"


def test_every_hook_is_documented():
    page = (ROOT / "docs" / "plugins.md").read_text("utf-8")
    assert [hook for hook in HOOKS if f"`lingprof_{hook}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
