import contextlib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lingprof
from lingprof import LingprofError, LingprofWarning
from support import EXAMPLES, conllu, shared

ITALIAN = conllu(
    "# newdoc id = first",
    "1 L' il DET _ _ 2 det _ SpaceAfter=No",
    "2 amico amico NOUN _ _ 0 root",
    "3-4 della",
    "3 di di ADP _ _ 5 case",
    "4 la il DET _ _ 5 det",
    "4.1 era essere AUX",
    "5 zia zia NOUN _ _ 2 nmod _ SpaceAfter=No",
    "6 . . PUNCT _ _ 2 punct",
    "",
    "# newpar",
    "1 Piove piovere VERB _ _ 0 root",
    "",
    "# newdoc id = second",
    "1 Ecco ecco ADV _ _ 0 root",
)


def extract(text, features, **settings):
    return lingprof.extract(text, features, backend="treebank", **settings).drop("problem")


def test_multi_word_tokens_empty_nodes_and_documents():
    table = extract(ITALIAN, "t_word,t_char,t_sent,n_det,n_adp,n_aux", language="it")
    assert table.rows() == [("first", 5, 19, 2, 2, 1, 0), ("second", 1, 4, 1, 0, 0, 0)]


def test_paragraphs():
    assert extract(ITALIAN, "t_word", language="it", level="paragraph").rows() == [
        ("first", 1, "L'amico della zia.", 4),
        ("first", 2, "Piove", 1),
        ("second", 1, "Ecco", 1),
    ]


def test_a_file_without_newdoc_is_one_document(tmp_path):
    path = tmp_path / "plain.conllu"
    path.write_text(re.sub("# newdoc.*\n", "", ITALIAN), "utf-8")
    assert lingprof.extract(path, "t_sent", language="it").rows() == [("plain.conllu", None, 3)]


def test_counts_equal_a_gold_file():
    path = shared("data/treebanks/UD_English-EWT/en_ewt-ud-dev.conllu")
    text = path.read_text("utf-8")
    table = lingprof.extract(path, "n_noun,n_verb,n_punct")
    assert table["id"].to_list() == re.findall("# newdoc id = (.*)", text)
    for tag in ("NOUN", "VERB", "PUNCT"):
        gold = len(re.findall(rf"^\d+\t[^\t]*\t[^\t]*\t{tag}\t", text, re.MULTILINE))
        assert table[f"n_{tag.lower()}"].sum() == gold


def test_what_the_file_lacks_is_refused():
    with pytest.raises(LingprofError, match="named entities"):
        lingprof.extract(EXAMPLES / "birds.conllu", "t_n_ent")
    with pytest.raises(LingprofError, match="UPOS"):
        extract(conllu("1 Rain"), "n_noun")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["1 a a X _ _ 0 root", "3 b b X _ _ 1 dep"], "line 2: expected token 2"),
        (["1 a a X _ _ 2 dep", "2 b b X _ _ 1 dep"], "cycle"),
        (["1 a a X _ _ 5 dep"], "line 1: the head lies outside"),
        (["1 a a X _ _ x dep"], "not a number"),
        (["1-3 ab", "1 a", "2 b"], "missing token 3"),
    ],
)
def test_malformed_files_name_the_line(rows, message):
    with pytest.raises(LingprofError, match=message):
        extract(conllu(*rows), "t_word")


def test_one_malformed_document_costs_no_other():
    with pytest.warns(LingprofWarning, match="line 18: 1 tab-separated"):
        table = extract(ITALIAN + "# newdoc\nplain words\n", "t_word", language="it")
    assert table["t_word"].to_list() == [5, 1, None]


@pytest.mark.filterwarnings("ignore::lingprof.LingprofWarning")
@given(st.integers(0, len(ITALIAN)), st.integers(0, 9), st.text("\t\n_-.#0129a ", max_size=3))
def test_damage_gives_a_result_or_a_clear_error(at, cut, inserted):
    with contextlib.suppress(LingprofError):
        damaged = ITALIAN[:at] + inserted + ITALIAN[at + cut :]
        table = lingprof.extract(damaged, "standard", backend="treebank", language="it")
        assert all(", line " in problem for problem in table["problem"].drop_nulls())
