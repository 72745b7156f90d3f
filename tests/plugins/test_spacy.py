import pytest
import spacy
from spacy.tokens import Doc

import lingprof
from lingprof import LingprofError, LingprofWarning
from support import EXAMPLES, load_spacy, values

TEXTS = [" ".join(path.read_text("utf-8").split()) for path in sorted(EXAMPLES.glob("texts/*"))]


def test_docs_give_the_table_of_their_texts(nlp, lftk):
    assert lingprof.extract(nlp.pipe(TEXTS), "lftk").equals(lftk.extract(TEXTS))


def test_a_doc_or_a_span_is_one_document(nlp):
    doc = nlp("The dog ran. It was very fast.")
    assert lingprof.extract(doc, "t_word")["t_word"].to_list() == [7]
    assert lingprof.extract(doc.sents, "t_word")["t_word"].to_list() == [3, 4]


def test_docs_are_cleaned_too(nlp):
    doc = nlp("\ufeffResults\n\nThe  pump isn’t\nwor\u00adking \u200b now.")
    assert values(doc, "t_word,t_sent,t_char,n_space,n_uspace") == {
        "t_word": 6,
        "t_sent": 2,
        "t_char": 28,
        "n_space": 3,
        "n_uspace": 3,
    }
    table = lingprof.extract(doc, "t_word", level="paragraph", lines="paragraph")
    assert table["text"].to_list() == ["Results", "The pump isn't", "working now."]


def test_missing_tags_are_an_error_and_not_zero(nlp):
    untagged = nlp.make_doc("The dog ran.")
    with pytest.raises(LingprofError, match=r"n_noun.*part-of-speech tags"):
        lingprof.extract([untagged], "n_noun")
    with pytest.warns(LingprofWarning, match="1 of 2 texts failed"):
        table = lingprof.extract([nlp("The dog ran."), untagged], "n_noun")
    assert table["n_noun"].to_list() == [1, None]


def test_docs_from_different_vocabularies():
    docs = [Doc(spacy.blank("en").vocab, words=words) for words in (["zork", "zork"], ["blorft"])]
    assert lingprof.extract(docs, "t_char")["t_char"].to_list() == [8, 6]


def test_docs_in_another_language_are_refused():
    with pytest.raises(LingprofError, match="language 'de'"):
        lingprof.extract([spacy.blank("de")("Der Hund")], "t_word")


def test_a_pipeline_by_path_with_a_component_of_its_own(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PER", "pattern": "Zork"}])
    nlp.to_disk(tmp_path)
    assert values("Zork met Zork. Hi.", "t_n_ent_person,t_sent", model=tmp_path) == {
        "t_n_ent_person": 2,
        "t_sent": 2,
    }
    with pytest.raises(LingprofError, match="entities of type ORG"):
        lingprof.Extractor("t_n_ent_org", model=tmp_path)


def test_german_entities_are_mapped_or_refused():
    text = "Angela Merkel besuchte gestern Hamburg."
    for source in (text, load_spacy("de_core_news_sm")(text)):
        assert values(source, "t_n_ent_person", language="de") == {"t_n_ent_person": 1}
        with pytest.raises(LingprofError, match="entities of type DATE"):
            values(source, "t_n_ent_date", language="de")


@pytest.mark.parametrize(
    "sentences",
    [
        ["He left.", '"Why?" she asked.', '"Stop!"', "(It rained.)", "We waited... and went."],
        ["Mr. Lee paid 3.50 at 5 p.m. on Monday.", "it was cheap!", "ok"],
    ],
)
def test_sentences_by_rule(sentences):
    table = lingprof.extract(" ".join(sentences), "t_word", model="blank", level="sentence")
    assert table["text"].to_list() == sentences


def test_blank_refuses_what_needs_a_model():
    with pytest.raises(LingprofError, match=r"n_noun.*Leave out --model blank"):
        lingprof.Extractor("n_noun", model="blank")


def test_a_model_for_another_language_is_refused():
    with pytest.raises(LingprofError, match="--language en"):
        lingprof.Extractor("t_word", model="en_core_web_sm", language="fr")


def test_a_missing_segmenter_is_refused_with_the_command():
    with pytest.raises(LingprofError, match="pip install pythainlp"):
        lingprof.Extractor("t_word", model="blank", language="th")


def test_a_huge_run_without_spaces_names_the_limit():
    row = lingprof.Extractor("t_word", model="blank").extract_one("!" * 1_000_000)
    assert "limit of 5,000" in row["problem"]


def test_the_component_alone_in_a_pipe_in_workers_and_from_disk(tmp_path):
    from lingprof_spacy.models import locate

    nlp = spacy.load(locate("en_core_web_sm"))
    nlp.add_pipe("lingprof")
    texts = ["Hi", "", "Anna saw the bridge in Lisbon, because it was old. She went home.", "?"]
    expected = lingprof.extract(texts, options={"spacy_route": "spacy"}).drop("id").to_dicts()
    nlp.to_disk(tmp_path)
    assert [nlp(text)._.lingprof for text in texts] == expected
    assert [doc._.lingprof for doc in nlp.pipe(texts, batch_size=2, n_process=2)] == expected
    assert [doc._.lingprof for doc in spacy.load(tmp_path).pipe(texts)] == expected
