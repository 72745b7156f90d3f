"""Syllables and formulas of the five languages."""

import csv

import pytest

import lingprof
from lingprof import LingprofError
from lingprof._registry import installed
from lingprof_lexical.norms import LEXIQUE
from support import shared, values

HARD_CASES = {
    "it": """a-e-re-o po-e-ta pa-e-se ma-e-stro pa-u-ra i-de-a au-to fio-re uo-mo pia-no a-iuo-la
        cit-tà per-ché ac-qua guer-ra gior-no ca-mi-cia fa-mi-glia scien-za mi-o vi-a du-e zi-a
        far-ma-ci-a bi-o-lo-gi-a sto-ria ma-te-ria miei tuoi no-ia co-sì lu-ne-dì que-sto cuo-re
        at-tu-a-le ri-a-pri-re e-ro-e a-zio-ne eu-ro piz-ze-ri-a""",
    "es": """i-de-a a-mi-go a-é-re-o po-e-ta pa-ís dí-a rí-o ba-úl ciu-dad cui-da-do ai-re hoy rey
        U-ru-guay buey gue-rra que-so pin-güi-no a-ho-ra bú-ho prohi-bir ahu-ma-do ca-ca-hue-te
        le-er o-í-do can-ción tam-bién a-yer ma-yo y es-tu-diáis ve-hí-cu-lo al-co-hol""",
    "de": """A-bend o-der Ei-er Bäu-me Feu-er Frau-en Lie-be Fa-mi-li-e Fe-ri-en Na-tion The-a-ter
        Mu-se-um I-dee I-de-en Boot Quel-le be-en-den ge-öff-net be-ach-ten Ru-i-ne Cha-os Phy-sik
        Bay-ern ak-tu-ell schrei-en Stra-ße Pa-ti-ent Ra-di-o schläft Ko-o-pe-ra-tion""",
    "fr": """ta-bleau é-cole homme po-ète na-ïf pa-ys ou-vri-er pied oi-seau é-tu-diant
        cré-er par-laient len-te-ment ligue vo-ya-ger No-ël""",
}


@pytest.mark.parametrize("code", HARD_CASES)
def test_hard_cases(code):
    count, wrong = installed().language(code).syllables, []
    for case in HARD_CASES[code].split():
        spelt = case.lower()
        if count(spelt.replace("-", "")) != spelt.count("-") + 1:
            wrong.append(case)
    assert wrong == []


def test_french_syllables_agree_with_lexique():
    count = installed().language("fr").syllables
    with LEXIQUE.path().open(encoding="cp1252", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    # A form such as "président" has two pronunciations; the first is the one that counts here.
    forms = {row[0].lower(): int(row[23]) for row in reversed(rows)}
    share = sum(count(form) == syllables for form, syllables in forms.items()) / len(forms)
    print(f"{share:.1%} of {len(forms)} forms")
    assert len(forms) > 120_000 and share >= 0.95


ENTCHEN = (
    "Alle meine Entchen schwimmen auf dem See, Köpfchen unters Wasser, Schwänzchen in die Höh."
)


@pytest.mark.parametrize(
    ("language", "text", "wanted"),
    [
        ("it", "Il gatto dorme sul divano.", {"t_char": 21, "t_syll": 9, "gulpease": 107}),
        ("it", "Il gatto dorme sul divano.", {"flesch_vacca_1972": 84, "flesch_vacca_1986": 102.5}),
        (
            "fr",
            "Le chat dort sur le tapis.",
            {"kandel_moles": 115.0433, "kandel_moles_209": 122.7667},
        ),
        ("fr", "Le président aime la télévision.", {"n_cognate": 2, "uitdenbogerd": 10}),
        ("de", "Der Hund schläft am Abend.", {"t_syll": 6, "amstad": 104.8}),
        (
            "de",
            ENTCHEN,
            {"t_syll": 22, "amstad": 74.0714, "lix": 42.5714, "rix": 4, "wiener_1": 3.7701},
        ),
        ("de", ENTCHEN, {"wiener_2": 3.4987, "wiener_3": 1.5526, "wiener_4": 2.0254}),
        ("es", "El perro camina por la cocina.", {"fernandez_huerta": 90.72, "szigriszt": 86.6183}),
        (
            "en",
            "Thou hast no patience; abilities, I'm told, fade.",
            {"p_dated": 25, "p_apostrophe": 12.5},
        ),
        (
            "en",
            "Thou hast no patience; abilities fade,\n\nOK?",
            {"p_nominalization": 200 / 7, "p_semicolon": 10, "a_word_pp": 3.5},
        ),
        ("en", "We ate a banana.", {"forcast": 8.75, "linsear_write": 2, "word_len_p50": 2.5}),
        ("en", "Go. We went home. It was very late then.", {"sent_len_sd": 2, "sent_len_p90": 4.6}),
    ],
)
def test_formulas_from_text(language, text, wanted):
    assert values(text, wanted, language=language, model="blank") == pytest.approx(wanted, abs=1e-4)


@pytest.mark.parametrize(
    ("key", "counts", "expected"),
    [
        ("dale_chall_1948", (6, 132, 7), 5.2895),
        ("dale_chall_1948", (20, 131, 9), 6.7691),
        ("dale_chall_1948", (17, 111, 6), 6.9724),
        ("dale_chall", (5.2895, 6, 132), 1.6530),
        ("dale_chall", (6.7691, 20, 131), 6.7691),
        ("dale_chall_1995", (10, 100, 10), 47.6),
        ("linsear_write", (100, 5, 20), 14),
        ("linsear_write", (100, 7, 20), 9),
        ("spache", (6, 30, 2), 4.114),
        ("spache_1953", (6, 30, 2), 4.674),
    ],
)
def test_formulas_from_counts(tmp_path, key, counts, expected):
    (tmp_path / "list.txt").write_text("a\n")
    extractor = lingprof.Extractor(key, options={"spache_list": tmp_path / "list.txt"})
    assert extractor.features[key].function(*counts) == pytest.approx(expected, abs=1e-4)


def test_dale_chall_counts_tokens():
    once, twice = (
        values("The enzyme split the enzyme. " * n, "n_dale_chall,dale_chall") for n in (1, 2)
    )
    assert twice == {"n_dale_chall": 2 * once["n_dale_chall"], "dale_chall": once["dale_chall"]}
    assert once["n_dale_chall"] == 3  # The list lacks "split" too.


@pytest.mark.parametrize(
    "text",
    ["Mara jumped over the tallest walls.", "The 12 happiest babies were running and hoping."],
)
def test_names_numbers_and_inflections_are_easy(text):
    assert values(text, "n_dale_chall") == {"n_dale_chall": 0}


def test_spache_counts_each_unfamiliar_word_once():
    options = {"spache_list": shared("data/lexicons/en_spache.txt")}
    row = values("The dogs saw an enzyme and an enzyme.", "n_spache,spache", options=options)
    assert row == pytest.approx({"n_spache": 1, "spache": 0.121 * 8 + 0.082 * 12.5 + 0.659})


def test_a_list_of_cognates(tmp_path):
    (tmp_path / "list.txt").write_text("chat\ntapis\n")
    settings = {
        "language": "fr",
        "model": "blank",
        "options": {"cognate_list": tmp_path / "list.txt"},
    }
    assert values("Le chat dort ici.", "uitdenbogerd_list", **settings) == {"uitdenbogerd_list": 15}


def test_another_language_gets_the_general_features():
    row = values(
        "Küçük kedi bahçede uyuyor.", "lix,yule_k,zipf_coverage", language="tr", model="blank"
    )
    assert row == {"lix": 29, "yule_k": 0, "zipf_coverage": 100}
    with pytest.raises(LingprofError, match="syllables of Turkish"):
        lingprof.Extractor("p_monosyll", language="tr")
