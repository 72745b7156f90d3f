from pathlib import Path

import numpy as np
import polars as pl
import pytest

import lingprof
import lu_reference
from lingprof import LingprofError
from support import EXAMPLES, conllu, shared, values

ARITY = ["avg_verb_edges", *(f"verb_edges_dist_{n}" for n in range(7))]
CLAUSES = ["verbal_head_per_sent", "verbal_root_perc", "avg_token_per_clause"]
CLAUSES += ["principal_proposition_dist", "subordinate_proposition_dist", "subordinate_post"]
CLAUSES += ["subordinate_pre", "avg_subordinate_chain_len"]
CLAUSES += [f"subordinate_dist_{n}" for n in range(1, 4)]


def annotated(text, features):
    return (
        lingprof.extract(text, features, backend="treebank")
        .drop("id", "problem")
        .row(0, named=True)
    )


def test_root_and_punctuation_are_no_links():
    row = lingprof.extract(EXAMPLES / "birds.conllu", "treeshape").row(0)[2:]
    assert row == (1.5, 1.2, 1.5, 2)


def test_wrapping_changes_no_link():
    wrapped, straight = (
        "The farmer sold the\nold red tractor.",
        "The farmer sold the old red tractor.",
    )
    assert values(wrapped, "treeshape") == values(straight, "treeshape")


# If you ask, the top of the list of names is Rome, which I love and visit.
SENTENCE = conllu(
    "1 If if SCONJ _ _ 3 mark",
    "2 you you PRON _ Person=2 3 nsubj",
    "3 ask ask VERB _ Tense=Pres|VerbForm=Fin 11 advcl",
    "4 the the DET _ _ 5 det",
    "5 top top NOUN _ Number=Sing 11 nsubj",
    "6 of of ADP _ _ 7 case",
    "7 lists list NOUN _ Number=Plur 5 nmod",
    "8 of of ADP _ _ 9 case",
    "9 names name NOUN _ Number=Plur 7 nmod",
    "10 is be AUX _ Number=Sing|Person=3|Tense=Pres|VerbForm=Fin 11 cop",
    "11 Rome Rome PROPN _ Number=Sing 0 root",
    "12 which which PRON _ PronType=Int,Rel 14 obj",
    "13 I I PRON _ Person=1|PronType=Prs 14 nsubj",
    "14 loved love VERB _ Tense=Past|VerbForm=Fin 11 acl:relcl",
    "15 and and CCONJ _ _ 16 cc",
    "16 left leave VERB _ Tense=Past|VerbForm=Fin 14 conj",
    "17 . . PUNCT _ _ 11 punct",
)


def test_a_sentence_by_hand():
    wanted = {
        "upos_dist_NOUN": 300 / 17,
        "lexical_density": 7 / 16,
        "verbs_tense_dist_Past": 200 / 3,
        "verbs_mood_dist_Ind": None,
        "aux_num_pers_dist_Sing+3": 100,
        "morph_dist_Number_Plur": 40,
        "morph_dist_PronType_Rel": 50,
        "dep_dist_acl": 0,
        "dep_total_acl": 100 / 17,
        "avg_max_depth": 4,
        "max_links_len": 8,
        "n_verbal_head": 4,
        "verbal_root_perc": 100,
        "avg_verb_edges": 2,
        "n_prepositional_chains": 1,
        "prep_dist_2": 100,
        "subordinate_proposition_dist": 200 / 3,
        "subordinate_pre": 50,
        "obj_pre": 100,
        "ttr_form_chunks_100": None,
    }
    assert annotated(SENTENCE, wanted) == pytest.approx(wanted)
    counts = {"W": 16, "S": 1, "VP": 3, "C": 3, "T": 1, "DC": 2, "CT": 1, "CP": 1}
    row = annotated(SENTENCE, "l2sca")
    assert len(row) == 23 and {name: row[name] for name in counts} == counts
    assert (row["MLC"], row["DC/C"], row["C/T"]) == (16 / 3, 2 / 3, 3)


TREE = (
    "( (S (NP-SBJ (DT The) (NN dog)) (VP (VBD did) (RB n't) (VP (VB bark) (NP (-NONE- *)))) (. .)))"
)


def test_a_phrase_tree_by_hand():
    # Yngve: The 3, dog 2, did 3, n't 2, bark 1, stop 0. Frazier: The 2.5, did 1, bark 1.
    wanted = {"t_word": 4, "tree_height": 4, "n_phrase": 4, "n_phrase_np": 1, "len_phrase_vp": 2}
    wanted |= {"yngve_mean": 11 / 6, "yngve_max": 3, "frazier_mean": 4.5 / 6, "len_phrase_pp": None}
    assert annotated(TREE, wanted) == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(S (NN a))\n(S (NN b)\n", "line 2: a bracket is never closed"),
        ("(S (NN a)))", "outside any tree"),
        ("(S (NN a b))", "one token"),
        ("(S " * 5000 + "a" + ")" * 5000, "limit of 250"),
    ],
    ids=range(4),
)
def test_malformed_trees(text, message):
    with pytest.raises(LingprofError, match=message):
        annotated(text, "tree_height")


def test_spacy_has_no_phrase_trees():
    with pytest.raises(LingprofError, match="phrase trees"):
        values("Hi", "yngve_mean")


def faults():
    """Counts the constructions on which Profiling-UD goes wrong."""
    family = lingprof.Family("faults")

    @family.count
    def copulas(tokens):
        usual = tokens.pos.isin(["ADJ", "NOUN", "PRON", "ADV"])
        usual &= ~tokens.relation.isin(["parataxis", "amod"])
        unusual = tokens.has_dependent(tokens.relation == "cop") & ~usual & (tokens.pos != "VERB")
        return unusual | (tokens.is_root & (tokens.pos == "AUX"))

    @family.count
    def arities(tokens):
        many = tokens.dependents(~tokens.relation.isin(["punct", "aux"])) > 6
        helped = tokens.has_dependent(tokens.relation.isin(["aux:pass", "cop"]))
        return (tokens.pos == "VERB") & (many | helped)

    return family


def test_profiling_ud():
    expected = pl.read_csv(shared("data/expected/profiling_ud.csv"), infer_schema_length=None)
    files = [shared(f"data/treebanks/profiling-ud/{name}") for name in expected["Filename"]]
    table = lingprof.extract(files, ["profiling-ud", faults()], language="it")
    equal = {
        k: np.isclose(table[k].fill_null(0), expected[k], 0, 1e-6) for k in expected.columns[1:]
    }
    differing = {key for key, rows in equal.items() if rows.mean() < 0.95}
    assert len(equal) == 140 and differing == {*ARITY, *CLAUSES} and len(differing) <= 20
    for keys, fault in [(ARITY, "arities"), (CLAUSES, "copulas")]:
        unaffected = (table[fault] == 0).to_numpy()
        assert unaffected.sum() >= 5
        assert all(equal[key][unaffected].mean() >= 0.95 for key in keys)


@pytest.fixture(scope="module")
def gum():
    return sorted(shared("data/treebanks/GUM/const").iterdir())


@pytest.mark.filterwarnings("ignore:.*reads like:lingprof.LingprofWarning")
def test_clauses_and_t_units_agree_with_lu_on_gum(gum):
    trees = (lu_reference.read(path.read_text("utf-8")) for path in gum)
    expected = pl.DataFrame(list(map(lu_reference.counts, trees)))
    files = [Path(path.parents[1], "dep", path.stem + ".conllu") for path in gum]
    table = lingprof.extract(files, "l2sca")
    for name in expected.columns:
        ours, lu = table[name].to_numpy(), expected[name].to_numpy()
        r, error = np.corrcoef(ours, lu)[0, 1], np.mean(abs(ours - lu) / np.maximum(lu, 1))
        print(f"{name}: r {r:.3f}, mean relative error {error:.1%}")
        assert r >= 0.95 and error < (0.1 if name in ("C", "T") else 0.2)


@pytest.mark.filterwarnings("ignore:.*reads like:lingprof.LingprofWarning")
def test_gums_phrase_trees(gum):
    table = lingprof.extract(gum[::6], "t_token,n_phrase_np")
    for path, tokens, nouns in zip(gum[::6], table["t_token"], table["n_phrase_np"], strict=True):
        nodes = [n for tree in lu_reference.read(path.read_text("utf-8")) for n in tree.walk()]
        assert tokens == sum(node.word is not None for node in nodes)
        assert nouns == sum(node.label == "NP" for node in nodes)
