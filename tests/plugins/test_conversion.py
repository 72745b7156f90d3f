"""spaCy's English trees as Universal Dependencies, and `lingprof annotate`."""

import json
import random
import re
import subprocess
import sys

import polars as pl
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

import lingprof
from lingprof import Extractor, LingprofError, LingprofWarning, Task, testing
from lingprof_spacy.schemes import _CLEARNLP
from support import EXAMPLES, corpus, gold_features, load_spacy, run, shared, values

pytestmark = pytest.mark.filterwarnings("ignore:.*reads like:lingprof.LingprofWarning")


def arcs(batch, _):
    tokens = batch.tokens
    rows = zip(tokens.form, tokens.relation, tokens.form[tokens.head], tokens.morph, strict=True)
    return [list(rows)]


ARCS = Task("arcs", arcs, needs={"dependencies", "morphology", "sentences"})


def rows_of(text):
    return [line.split("\t") for line in text.splitlines() if re.match(r"\d+\t", line)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The key is on the table.", "key nsubj table, is cop table, on case table"),
        ("There is a dog in the garden.", "There expl is, dog nsubj is, in case garden"),
        ("We bought apples, pears and plums.", "plums conj apples, and cc plums"),
        ("He was bitten by a dog.", "He nsubj:pass bitten, dog obl:agent bitten, by case dog"),
        ("She wants to leave without paying.", "to mark leave, paying advcl leave"),
        ("It closed because of the rain.", "because case rain, of fixed because, rain obl closed"),
        ("Barack Obama paid $5.", "Obama flat Barack, Barack nsubj paid, 5 nummod $"),
    ],
)
def test_structures(nlp, text, expected):
    for source in (text, nlp(text)):
        found = {" ".join(row[:3]) for row in Extractor(ARCS).extract(source)["result"][0]}
        assert set(expected.split(", ")) <= found


def test_verbs_get_mood_and_agreement():
    morph = {
        row[0]: row[3] for row in Extractor(ARCS).extract("We walked. Close the door.")["result"][0]
    }
    assert morph["walked"] == "Mood=Ind|Number=Plur|Person=1|Tense=Past|VerbForm=Fin"
    assert morph["Close"] == "Mood=Imp|VerbForm=Fin"


def test_attachment_on_ewt_dev(tmp_path):
    gold = shared("data/treebanks/UD_English-EWT/en_ewt-ud-dev.conllu")
    scorer = [sys.executable, shared("tools/attachment_score.py")]
    (tmp_path / "dev.txt").write_bytes(subprocess.check_output([*scorer, "--text", gold]))
    out = tmp_path / "dev.conllu"
    run("annotate", tmp_path / "dev.txt", "-o", out)
    printed = subprocess.check_output([*scorer, gold, out], text=True)
    print(printed)
    _, uas, _, las = printed.split()
    assert float(uas) >= 84 and float(las) >= 80
    for sentence in out.read_text("utf-8").strip().split("\n\n"):
        rows = rows_of(sentence)
        assert [row[7] for row in rows if row[6] == "0" or row[7] == "root"] == ["root"]
        assert all(len(row) == 10 and all(row) for row in rows)
    # The reader refuses cycles and relations that are not universal.
    assert lingprof.extract(out, "avg_max_depth")["problem"].count() == 0


FORMS = (
    "is was because of as well in order so that rather than there $ Anna said made up to".split()
)
TAGS = [
    ("VBZ", "AUX"),
    ("VB", "VERB"),
    ("NNP", "PROPN"),
    ("IN", "ADP"),
    ("CD", "NUM"),
    ("$", "SYM"),
]


@given(st.integers(0, 2**32))
def test_any_tree_stays_a_tree(nlp, seed):
    rng, docs = random.Random(seed), []
    labels = [*sorted(_CLEARNLP - {"ROOT"}), *["prep", "pobj", "conj", "compound", "ccomp"] * 6]
    for _ in range(40):
        size, start = rng.randint(1, 9), rng.randrange(len(FORMS))
        order = rng.sample(range(size), size)
        head = {node: rng.choice(order[: max(i, 1)]) for i, node in enumerate(order)}
        tags, pos = zip(*rng.choices(TAGS, k=size), strict=True)
        docs.append(
            Doc(
                nlp.vocab,
                words=(FORMS * 2)[start : start + size],
                heads=[head[i] for i in range(size)],
                deps=["ROOT" if head[i] == i else rng.choice(labels) for i in range(size)],
                tags=list(tags),
                pos=list(pos),
                morphs=["Number=Sing"] * size,
                ents=["B-PERSON"] * size,
            )
        )
    testing.check_backend("spacy", docs)


def test_german_trees_are_refused():
    with pytest.raises(LingprofError, match="--backend stanza"):
        Extractor("avg_max_depth", language="de", model="de_core_news_sm")
    with pytest.raises(LingprofError, match="--backend stanza"):
        values(load_spacy("de_core_news_sm")("Der Hund schläft."), "avg_max_depth", language="de")


@pytest.mark.parametrize("level", ["document", "paragraph", "sentence"])
def test_extracting_from_annotate_gives_the_same_table(tmp_path, level):
    texts = [*corpus("clear")["text"][:20], *corpus("hateval")["text"][:200], "", "* * *", None]
    source, out = tmp_path / "in.jsonl", tmp_path / "out.conllu"
    pl.DataFrame({"text": texts, "grade": range(len(texts))}).write_ndjson(source)
    run("annotate", source, "-o", out, "--lines", "paragraph", code=1)
    with pytest.warns(LingprofWarning, match="1 of 223 texts failed"):
        direct = lingprof.extract(source, "all", level=level, lines="paragraph")
    with pytest.warns(LingprofWarning, match="1 of 223 texts failed"):
        assert lingprof.extract(out, "all", level=level).equals(direct.drop("^.*space.*$"))


def test_annotate_without_a_model_and_on_a_treebank():
    printed = run("annotate", "--model", "blank", input="It rains.").stdout
    assert [row[1] for row in rows_of(printed)] == ["It", "rains", "."]
    assert json.loads(printed.splitlines()[1].partition("=")[2])["signature"]["language"] == "en"
    gold = EXAMPLES / "birds.conllu"
    assert rows_of(run("annotate", gold).stdout) == rows_of(gold.read_text("utf-8"))


@pytest.mark.parametrize(
    ("language", "name"),
    [("en", "UD_English-EWT/en_ewt-ud-dev"), ("it", "UD_Italian-ISDT/it_isdt-ud-dev")],
)
def test_gold_trees_as_a_doc_and_as_a_file(nlp, language, name):
    text = shared(f"data/treebanks/{name}.conllu").read_text("utf-8")
    sentences = [s for s in text.strip().split("\n\n") if not re.search(r"^\d+-", s, re.MULTILINE)]
    sentences = [s for s in sentences if any(row[5] != "_" for row in rows_of(s))]
    vocab, docs = nlp.vocab if language == "en" else spacy.blank("it").vocab, []
    for sentence in sentences:
        _, form, lemma, pos, tag, morph, head, relation, _, misc = zip(
            *rows_of(sentence), strict=True
        )
        docs.append(
            Doc(
                vocab,
                words=list(form),
                spaces=["SpaceAfter=No" not in cell for cell in misc],
                lemmas=[f if x == "_" else x for f, x in zip(form, lemma, strict=True)],
                pos=list(pos),
                tags=list(tag),
                morphs=list(morph),
                heads=[int(h) - 1 if h != "0" else i for i, h in enumerate(head)],
                deps=list(relation),
            )
        )
    settings = {"features": gold_features(language), "language": language}
    files = ["\n".join(map("\t".join, rows_of(sentence))) for sentence in sentences]
    from_file = lingprof.extract(files, backend="treebank", **settings)
    assert len(docs) > 100 and lingprof.extract(docs, **settings).drop("id").equals(
        from_file.drop("id")
    )
