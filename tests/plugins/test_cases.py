"""Small inputs that other tools get wrong."""

import pytest

import lingprof
from support import values

NAMES = {"W": "t_word", "S": "t_sent", "Y": "t_syll", "L": "t_char"}
BARN = {"W": 6, "Y": 6, "L": 18, "fkre": 116.145, "fkgl": -1.45, "cole": -3.0933}


@pytest.mark.parametrize("model", [None, "blank"])
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The dog ran to the barn.", BARN),
        ("The dog ran to the barn.\n\n", BARN),
        ("Wait ... then go.", {"W": 3}),
        ("The dog’s bowl isn’t full.", {"W": 5, "Y": 6, "t_stopword": 3}),
        ("Read this now https://example.org/a/very/long/path", {"W": 3, "L": 11}),
        ("a well-known co-owner", {"W": 3, "Y": 6}),
        ("Dr. Vale paid 3.50 for the tea on Monday.", {"S": 1, "W": 9}),
        ("Results\n\nThe pump failed twice.", {"S": 2}),
        ("The farmer sold the\nold red tractor.", {"fkre": 90.9586}),
        ("idea about many area ocean", {"Y": 12}),
        ("she he me the", {"Y": 4}),
        ("The blorft hummed.", {"Y": 3}),
        ("The copper kettle sang.", {"fogi": 1.6}),
        ("We ate a banana.", {"smog": 8.8418}),
        ("Go go GO", {"simp_ttr_no_lem": 1 / 3}),
        ("Rain fell today. " * 70_000, {"W": 210_000}),
        ("and then we walked " * 2_000, {"W": 8_000}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_values(text, wanted, model):
    wanted = {NAMES.get(name, name): value for name, value in wanted.items()}
    assert values(text, wanted, model=model) == pytest.approx(wanted, abs=1e-4)


def test_lemmas_and_forms():
    row = values("The dog chased the dogs.", "simp_ttr,simp_ttr_no_lem")
    assert row == {"simp_ttr": 0.6, "simp_ttr_no_lem": 0.8}


def test_curly_apostrophes_change_nothing(lftk):
    curly, straight = "The dog’s bowl isn’t full.", "The dog's bowl isn't full."
    assert lftk.extract_one(curly) == lftk.extract_one(straight)


def test_a_heading_is_a_paragraph():
    table = lingprof.extract("Results\n\nThe pump failed twice.", "t_word", level="paragraph")
    assert table["paragraph", "text", "t_word"].rows() == [
        (1, "Results", 1),
        (2, "The pump failed twice.", 4),
    ]


def test_empty_and_wordless_texts(lftk):
    table = lftk.extract(["Rain fell.", "", "?!", "  "])
    assert table["t_word", "t_sent"].rows() == [(2, 1), (0, 0), (0, 0), (0, 0)]
    assert table["problem"].count() == 0
    for key in ("a_word_ps", "a_char_pw", "simp_ttr", "fkre", "smog", "a_punct_pw", "uber_ttr"):
        assert table[key].to_list()[1:] == [None] * 3


def test_a_book_has_all_its_sentences():
    assert values("Rain fell today. " * 70_000, "t_sent", model="blank") == {"t_sent": 70_000}


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        (
            "en",
            "U.S.-based firms, e.g. AT&T, hire Ph.D. staff",
            "U.S.-based firms e.g AT&T hire Ph.D staff",
        ),
        (
            "en",
            "It ended.Then—at 10:30—we paid $1,200.50",
            "It ended Then at 10:30 we paid 1,200.50",
        ),
        ("en", "friends/new people(all) 'quoted' dogs'", "friends new people all quoted dogs"),
        ("en", "Mail ann@example.org, see www.example.org or example.com/a.", "Mail see or"),
        ("en", "#tag @name 🙂 + 5%", "tag name 5"),
        ("fr", "Donne-moi l'adresse du rendez-vous.", "Donne moi l' adresse du rendez-vous"),
        ("fr", "Qu'a-t-il vu aujourd'hui ? Va-t'en !", "Qu' a t-il vu aujourd'hui Va t' en"),
        ("fr", "C'est-à-dire peut-être, dis-le-lui", "C'est-à-dire peut-être dis le lui"),
        ("it", "L'amico della zia, un po' dell'anno", "L' amico della zia un po dell' anno"),
        ("de", "Geht's um die E-Mail-Adresse?", "Geht's um die E-Mail-Adresse"),
        ("hi", "मुझे किताबें पसंद हैं।", "मुझे किताबें पसंद हैं"),
        ("zh", "我们喜欢学习。", "我们 喜欢 学习"),
    ],
)
def test_written_words(language, text, words):
    extractor = lingprof.Extractor("t_word", language=language, model="blank")
    assert extractor.explain(text)["text"].to_list() == words.split()


def test_italian_letters():
    assert values("Il gatto dorme sul divano.", "t_char", language="it", model="blank") == {
        "t_char": 21
    }
