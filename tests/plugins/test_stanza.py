"""The Stanza backend, on small models that Stanza's own trainers make."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import platformdirs
import pytest

import lingprof
from lingprof import Extractor, LingprofError, testing
from support import EXAMPLES, gold_features, run, shared, values

stanza = pytest.importorskip("stanza", reason="needs the extra `stanza`")

TEXTS = [path.read_text("utf-8") for path in sorted(EXAMPLES.glob("texts/*"))]
PARAGRAPHS = [" ".join(part.split()) for text in TEXTS for part in text.split("\n\n")]
ITALIAN = "L'amico della zia va al mare. Piove sul tetto dell'albergo."


@pytest.fixture(scope="module")
def models():
    if folder := os.environ.get("LINGPROF_TEST_STANZA"):
        deadline = time.monotonic() + 600
        while not Path(folder).exists() and time.monotonic() < deadline:
            time.sleep(1)
        return folder
    folder = Path(platformdirs.user_cache_dir("lingprof-tests"), f"stanza-{stanza.__version__}")
    if not folder.exists():
        draft = folder.with_name("training")
        trainer = shared("tools/train_stanza.py")
        subprocess.run([sys.executable, trainer, "it", "en", "--out", draft], check=True)
        draft.rename(folder)
    return str(folder)


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    def refuse(*arguments):
        raise AssertionError("Stanza reached for the network")

    lingprof.Extractor("t_syll", model="blank")
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


@pytest.mark.parametrize(("language", "texts"), [("en", PARAGRAPHS), ("it", [ITALIAN])])
def test_raw_text_gives_what_stanza_itself_gives(models, language, texts):
    nlp = stanza.Pipeline(language, dir=models, download_method=None)
    documents = [nlp(text) for text in texts]
    settings = {"language": language, "backend": "stanza", "model": models}
    table = lingprof.extract(texts, **settings)
    assert table.equals(lingprof.extract(documents, **settings))
    for row, document in zip(table.iter_rows(named=True), documents, strict=True):
        words = list(document.iter_words())
        links = [abs(w.head - w.id) for w in words if w.head and w.upos != "PUNCT"]
        assert row["t_token"] == len(words) and row["t_sent"] == len(document.sentences)
        assert row["n_noun"] == sum(word.upos == "NOUN" for word in words)
        assert row["avg_links_len"] == pytest.approx(sum(links) / len(links))
        if language == "en":
            heights = [sentence.constituency.depth() - 1 for sentence in document.sentences]
            assert row["tree_height"] == pytest.approx(sum(heights) / len(heights))
            assert row["t_n_ent"] == len(document.ents)


def test_a_multi_word_token_is_one_word(models):
    row = values(ITALIAN, "t_word,t_token,t_char", language="it", backend="stanza", model=models)
    assert (row["t_word"], row["t_char"]) == (12, 46) and row["t_token"] > 14


@pytest.mark.parametrize(
    ("features", "processors"),
    [
        ("t_sent", []),
        ("n_noun", ["pos"]),
        ("t_n_ent", ["ner"]),
        ("avg_max_depth", ["pos", "lemma", "depparse"]),
        ("yngve_mean", ["pos", "constituency"]),
    ],
)
def test_only_the_processors_needed(models, features, processors):
    signature = Extractor(features, backend="stanza", model=models).signature["backend"]
    assert signature["processors"] == ["tokenize", "mwt", *processors]


def test_an_endless_sentence_is_split(models):
    settings = {"backend": "stanza", "model": models, "level": "sentence"}
    table = lingprof.extract(
        "and we didn't walk " * 2000, "t_word,t_token,avg_max_depth", **settings
    )
    assert table["t_word"].sum() == 8000 and table["t_token"].max() <= 400


def test_what_is_missing_is_refused_with_the_command(models, tmp_path):
    with pytest.raises(LingprofError, match=r"stanza\.download\('fr'"):
        Extractor("t_word", backend="stanza", model=models, language="fr")
    with pytest.raises(LingprofError, match="entities of type DATE"):
        Extractor("t_n_ent_date", backend="stanza", model=models)
    shutil.copytree(models, tmp_path, dirs_exist_ok=True)
    shutil.rmtree(tmp_path / "en" / "pretrain")
    with pytest.raises(LingprofError, match=r"phrase trees.*stanza\.download\('en'"):
        Extractor("tree_height", backend="stanza", model=tmp_path)


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(LingprofError, match="pip install"):
        lingprof.extract("Hi", "t_word", backend="stanza")


@pytest.mark.parametrize(("language", "text"), [("en", TEXTS[1]), ("it", ITALIAN)])
def test_annotate_and_read_back(models, tmp_path, language, text):
    source, out = tmp_path / "a.txt", tmp_path / "a.conllu"
    source.write_text(text, "utf-8")
    run("annotate", source, "-o", out, "--backend", "stanza", "--model", models, "-l", language)
    direct = lingprof.extract(source, language=language, backend="stanza", model=models)
    assert lingprof.extract(out, language=language).equals(direct.drop("^.*space.*$"))


def test_with_workers(models):
    settings = {"backend": "stanza", "model": models}
    table = lingprof.extract(TEXTS, "treeshape", workers=2, **settings)
    assert table.equals(lingprof.extract(TEXTS, "treeshape", **settings))


@pytest.mark.filterwarnings("ignore:.*reads like:lingprof.LingprofWarning")
@pytest.mark.parametrize(
    ("language", "name"),
    [("en", "UD_English-EWT/en_ewt-ud-dev"), ("it", "UD_Italian-ISDT/it_isdt-ud-dev")],
)
def test_gold_trees_as_a_document_and_as_a_file(language, name):
    from stanza.utils.conll import CoNLL

    sentences = shared(f"data/treebanks/{name}.conllu").read_text("utf-8").split("\n\n")[:500]
    text = "\n\n".join(sentences).replace("# newdoc", "# olddoc") + "\n\n"
    for level in ("document", "paragraph", "sentence"):
        settings = {"features": gold_features(language), "language": language, "level": level}
        from_file = lingprof.extract(text, backend="treebank", **settings)
        from_document = lingprof.extract(CoNLL.conll2doc(input_str=text), **settings)
        assert from_document.drop("id").equals(from_file.drop("id"))


def test_the_conformance_checks(models):
    testing.check_backend("stanza", model=models)
    nlp = stanza.Pipeline("en", dir=models, download_method=None)
    testing.check_backend("stanza", [nlp(text) for text in TEXTS])
    testing.check_family("phrasetree", backend="stanza", model=models)
